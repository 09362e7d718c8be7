// Opening a game: the table, or between two players at one screen, the hand-over screen.

import { coastOf } from "../../chart/coast.js";
import { icon } from "../../chart/silhouettes.js";
import { ask, complain } from "../../common/api.js";
import { closeDialogs } from "../../common/dialog.js";
import { button, fill, h } from "../../common/dom.js";
import { languageChoice, speakTo } from "../../common/language.js";
import { sideName } from "../../common/names.js";
import { local, t } from "../../common/words.js";
import { Table } from "./table.js";
import { Seat } from "../seats/seat.js";

/**
 * @param {HTMLElement} root @param {string} id @param {string} token
 * @param {AbortSignal} signal aborted when the player goes elsewhere
 */
export async function openGame(root, id, token, signal) {
  /** @type {[Briefing, Status]} */
  const [briefing, status] = await Promise.all([
    ask("briefing", { seat: token, signal }),
    ask("view", { seat: token, signal }),
  ]);
  const coast = await coastOf(briefing);
  let seat = new Seat(id, token);
  signal.throwIfAborted();
  signal.addEventListener("abort", () => seat.leave());

  /** @param {Status} now */
  async function sit(now) {
    const [side, sitter] = [now.view?.side ?? now.handover ?? "japan", seat];
    const whose = now.mode === "hotseat" ? `${id}.${side}` : "";
    await speakTo(whose);
    sitter.signal.throwIfAborted();
    document.title = t("page.title");
    const languages = () => languageChoice(now.view ? sitAgain : () => sit(now), whose);
    if (now.view)
      new Table(root, seat, briefing, coast, now, () => cover().catch(complain), languages);
    else fill(root, handOver(briefing, side, take, languages()));
    root.querySelector("button.take")?.closest("button")?.focus();
  }

  // The old table goes first, with all that it held.
  function rise() {
    seat.leave();
    closeDialogs();
    fill(root);
    document.title = t("page.title");
    seat = new Seat(id, token);
  }

  async function cover() {
    rise();
    await sit(await seat.insist("handover", { side: null }));
  }

  async function sitAgain() {
    rise();
    await sit(await seat.insist("view"));
  }

  /** @param {Side} side */
  async function take(side) {
    const asker = seat;
    try {
      const now = await asker.insist("handover", { side });
      if (root.querySelector(".handover")) await sit(now);
    } catch (error) {
      complain(error);
      if (!asker.signal.aborted) await cover();
    }
  }

  if (status.mode === "hotseat" && !status.over) await cover();
  else await sit(status);
}

/**
 * @param {Briefing} briefing @param {Side} side @param {(side: Side) => void} take
 * @param {Node} languages
 */
function handOver(briefing, side, take, languages) {
  const name = { side: sideName(side) };
  return h(
    "main",
    { class: `handover ${side}` },
    h("div", { class: `emblem ${side}` }, icon(side)),
    h("p", { class: "eyebrow" }, local(briefing.scenario)),
    h("h1", {}, t("page.handover.title", name)),
    h("p", {}, t("page.handover.text")),
    button(t("page.handover.take", name), () => take(side), { class: "primary take" }),
    h("a", { href: "#" }, t("page.menu.leave")),
    languages,
  );
}
