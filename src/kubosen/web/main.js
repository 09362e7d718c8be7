// The page's entry: choose a language, then show the screen that the address names.

import { ask, complain, Refused } from "./common/api.js";
import { closeDialogs } from "./common/dialog.js";
import { fill, h } from "./common/dom.js";
import { ignoreEchoes } from "./common/echo.js";
import { offerLanguages, speakTo } from "./common/language.js";
import { t } from "./common/words.js";
import { showRule } from "./play/help/rulebook.js";
import { openStop } from "./play/mail/notifications.js";
import { offerReplay } from "./play/papers/result.js";
import { doorway } from "./play/seats/doorway.js";
import { showLine } from "./play/seats/line-strip.js";
import { openInvitation } from "./play/seats/links.js";
import { openOutbox } from "./play/seats/outbox.js";
import { findSeat, openKey, openNoSeat } from "./play/seats/way-back.js";
import { openStart } from "./play/start/start.js";
import { openGame } from "./play/table/game.js";
import { openReplay } from "./replay/open.js";

const root = /** @type {HTMLElement} */ (document.getElementById("page"));
let visit = new AbortController();

function leave() {
  visit.abort();
  visit = new AbortController();
  closeDialogs();
  fill(root);
  document.title = t("page.title");
}

/** @param {Lobby} lobby */
async function route(lobby) {
  leave();
  const { signal } = visit;
  const address = new URLSearchParams(location.hash.slice(1));
  const [game, invite] = [address.get("game") || address.get("campaign"), address.get("invite")];
  try {
    // The last side to sit at one screen may have had another.
    await speakTo();
    signal.throwIfAborted();
    document.title = t("page.title");
    if (invite) await openInvitation(root, invite, signal);
    else if (address.has("stop")) openStop(root, address.get("stop") ?? "");
    else if (address.has("key")) await openKey(root, address.get("key") ?? "", signal);
    else if (address.has("workshop")) {
      // Most visits need none of it.
      const { openWorkshop } = await import("./workshop/open.js");
      await openWorkshop(root, lobby, address.get("workshop") ?? "", () => route(lobby), signal);
    } else if (address.has("campaigns")) {
      const { openCampaigns } = await import("./play/campaign/door.js");
      await openCampaigns(root, lobby, signal);
    } else if (!game) {
      openStart(root, lobby, signal);
      if (address.has("rules")) await showRule(null, address.get("rules") ?? "");
    } else {
      const seat = await findSeat(game);
      signal.throwIfAborted();
      if (!seat) openNoSeat(root, lobby);
      else if (address.has("game")) await openGame(root, game, seat, signal);
      else {
        const { openHeadquarters } = await import("./play/campaign/headquarters.js");
        await openHeadquarters(root, game, seat, signal);
      }
    }
  } catch (error) {
    if (error instanceof Refused) deadEnd(error.message, () => route(lobby));
    else complain(error);
  }
}

/** @param {string} why @param {() => unknown} again */
function deadEnd(why, again) {
  doorway(root, null, again, h("h1", {}, t("page.title")), h("p", { role: "alert" }, why));
}

/** @type {Lobby} */
const lobby = await ask("lobby");
offerLanguages(lobby.languages);
offerReplay(openReplay);
ignoreEchoes();
await speakTo();
showLine();
openOutbox();

addEventListener("hashchange", () => route(lobby));
// The browser may keep a page to show again on Back. It must keep no side's secrets.
addEventListener("pagehide", leave);
addEventListener("pageshow", (event) => event.persisted && route(lobby));
await route(lobby);
