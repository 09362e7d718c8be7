// Opening a game: the table, or between two players at one screen, the hand-over screen.

import { coastOf } from "../chart/coast.js";
import { icon } from "../chart/silhouettes.js";
import { ask, complain } from "../common/api.js";
import { closeDialogs } from "../common/dialog.js";
import { button, fill, h } from "../common/dom.js";
import { sideName } from "../common/names.js";
import { local, t } from "../common/words.js";
import { Table } from "../table/table.js";
import { Seat } from "./seat.js";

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
  const coast = await coastOf(briefing.map);
  let seat = new Seat(id, token);
  signal.throwIfAborted();
  signal.addEventListener("abort", () => seat.leave());

  /** @param {Status} now */
  function sit(now) {
    if (now.view) new Table(root, seat, briefing, coast, now, () => cover().catch(complain));
    else fill(root, handOver(briefing, now.handover ?? "japan", take));
    root.querySelector("button.take")?.closest("button")?.focus();
  }

  // The old table goes first, with all that it held.
  async function cover() {
    seat.leave();
    closeDialogs();
    fill(root);
    document.title = t("page.title");
    seat = new Seat(id, token);
    sit(await seat.insist("handover", { side: null }));
  }

  /** @param {Side} side */
  async function take(side) {
    const asker = seat;
    try {
      const now = await asker.insist("handover", { side });
      if (root.querySelector(".handover")) sit(now);
    } catch (error) {
      complain(error);
      if (!asker.signal.aborted) await cover();
    }
  }

  if (status.mode === "hotseat" && !status.over) await cover();
  else sit(status);
}

/** @param {Briefing} briefing @param {Side} side @param {(side: Side) => void} take */
function handOver(briefing, side, take) {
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
  );
}
