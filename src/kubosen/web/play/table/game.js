// Opening a game: the table, or between two players at one screen, the hand-over screen.

import { icon } from "../../chart/silhouettes.js";
import { complain } from "../../common/api.js";
import { closeDialogs, Dialog } from "../../common/dialog.js";
import { button, classes, fill, h } from "../../common/dom.js";
import { languageChoice, speakTo } from "../../common/language.js";
import { sideName } from "../../common/names.js";
import { local, t } from "../../common/words.js";
import { Table } from "./table.js";
import { Seat } from "../seats/seat.js";

/** A press that was meant for the last table must not take the next. */
const COVER_GUARD_MS = 700;

/**
 * @param {HTMLElement} root @param {string} id @param {string} token
 * @param {AbortSignal} signal aborted when the player goes elsewhere
 */
export async function openGame(root, id, token, signal) {
  let seat = new Seat(id, token);
  signal.addEventListener("abort", () => seat.leave());
  await seat.sent();
  const [briefing, coast, status] = await Promise.all([
    seat.insist("briefing"),
    seat.insist("chart"),
    seat.insist("view"),
  ]);
  signal.throwIfAborted();

  /** @param {Status} now */
  async function sit(now) {
    const [side, sitter] = [now.view?.side ?? now.handover ?? "japan", seat];
    const whose = now.mode === "hotseat" ? `${id}.${side}` : "";
    await speakTo(whose).catch(complain);
    sitter.signal.throwIfAborted();
    document.title = t("page.title");
    // At one screen, the earlier copy may have had the other side at the table.
    const again = now.mode === "hotseat" ? cover : sitAgain;
    if (now.view) whenPutBack(seat, now, () => again().then(sayPutBack, complain));
    const languages = () => languageChoice(now.view ? sitAgain : () => sit(now), whose);
    if (now.view)
      new Table(root, seat, briefing, coast, now, () => cover().catch(complain), languages);
    else showCover(root, local(briefing.scenario), side, [takeButton(side, take), languages()]);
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
    if (signal.aborted) return;
    rise();
    showCover(root, local(briefing.scenario), null, []);
    await sit(await seat.send("handover", { side: null }));
  }

  async function sitAgain() {
    const now = await seat.insist("view");
    rise();
    await sit(now);
  }

  /**
   * Asked once, and never kept: the table must not open later, before whoever is there then.
   * @param {Side} side
   */
  async function take(side) {
    const asker = seat;
    try {
      const now = await asker.ask("handover", { side });
      if (root.querySelector(".handover")) await sit(now);
    } catch (error) {
      complain(error);
      if (!asker.signal.aborted) await cover().catch(complain);
    }
  }

  if (status.mode === "hotseat" && !status.over) await cover();
  else await sit(status);
}

/**
 * A game goes back only when its host restores a backup. The table then holds a log and chat that
 * the server does not.
 * @param {Seat} seat @param {Pulse} last @param {() => unknown} then
 */
function whenPutBack(seat, last, then) {
  /** @type {("version" | "chat_length" | "joined" | "over")[]} */
  const growing = ["version", "chat_length", "joined", "over"];
  seat.watchers.add((pulse) => {
    if (growing.some((count) => pulse[count] < last[count])) then();
    last = pulse;
  });
}

function sayPutBack() {
  new Dialog(t("line.went_back_title"), "narrow").show(h("p", {}, t("line.went_back")));
}

/**
 * @param {HTMLElement} root @param {string} name of what is being played
 * @param {Side | null} side the next to move, once the server has said @param {Node[]} controls
 */
export function showCover(root, name, side, [take, languages]) {
  const title = side ? t("page.handover.title", { side: sideName(side) }) : t("cover.title");
  const heading = h("h1", { tabindex: -1 }, title);
  fill(
    root,
    h(
      "main",
      { class: classes("handover", side) },
      side && h("div", { class: `emblem ${side}` }, icon(side)),
      h("p", { class: "eyebrow" }, name),
      heading,
      side && h("p", {}, t("page.handover.text")),
      take,
      h("a", { href: "#" }, t("page.menu.leave")),
      languages,
    ),
  );
  // Not the button, or the Enter that ended a step would press it.
  heading.focus();
}

/** @param {Side} side @param {(side: Side) => void} take */
export function takeButton(side, take) {
  const label = t("page.handover.take", { side: sideName(side) });
  const made = button(label, () => take(side), { class: "primary take", disabled: true });
  setTimeout(() => (made.disabled = false), COVER_GUARD_MS);
  return made;
}
