// Playing by mail, as the table sees it: a strip under the prompt, and courses on the chart.

import { complain } from "../../common/api.js";
import { Dialog } from "../../common/dialog.js";
import { button, fill, h } from "../../common/dom.js";
import { t } from "../../common/words.js";
import { Plotter, trackMarks } from "./plotter.js";
import { fetchPresets, showStandingOrders } from "./standing.js";

/** @typedef {import("../orders/desk.js").Desk} Desk */

export class Mail {
  element = h("div", { class: "mail-strip", hidden: true });
  /** Takes over the chart and the prompt while courses are plotted. @type {Plotter | null} */
  plotter = null;
  /** The last version at which the server was told that he is here. */
  #attended = -1;

  /** @param {Desk} table */
  constructor(table) {
    this.table = table;
    // Now, so that standing orders can be given while the line is cut.
    fetchPresets().catch(() => {});
    if (table.status.mode !== "network") return;
    for (const touch of ["pointerdown", "keydown"])
      document.addEventListener(touch, () => this.#attend(), { signal: table.seat.signal });
  }

  /** Draw the strip. Returns the courses in force, as marks. */
  draw() {
    const { status, view } = this.table;
    const { standing, mode, over } = status;
    if (over) this.plotter = null;
    this.element.hidden = over || Boolean(this.plotter) || !(standing || mode === "network");
    const plot = standing?.plot;
    const why = standing?.why && t(`mail.why.${standing.why}`);
    const note = standing?.acting
      ? t("mail.acting")
      : why || (plot && t("mail.plot.until", { turn: plot.until }));
    const set = Object.values(standing?.steps ?? {}).some((policy) => policy !== "ask");
    fill(
      this.element,
      note && h("p", { class: why ? "called" : "" }, note),
      button(t(set ? "mail.open_set" : "mail.open"), () => this.open().catch(complain), {
        class: "small",
        "data-key": "standing",
      }),
      view.step !== "setup" &&
        button(t(plot ? "mail.plot.change" : "mail.plot.open"), () => this.plot().catch(complain), {
          class: "small",
          "data-key": "plot",
        }),
    );
    return plot && !this.plotter ? trackMarks(view, plot.tracks, plot.first, plot.until) : [];
  }

  open() {
    return showStandingOrders(this.table, () => this.plot().catch(complain));
  }

  async plot() {
    const { table } = this;
    const plotter = new Plotter(table, (shown) => {
      this.plotter = shown ? plotter : null;
      table.pick("");
    });
    await plotter.begin();
    this.plotter = plotter;
    table.pick(table.picked);
  }

  /** Whether an order may be given by hand. In Fleet Operations it drops his courses, so he is asked. */
  async allowsOrder() {
    const { status, view } = this.table;
    const plot = status.standing?.plot;
    if (view.step !== "fleet" || plot?.first !== view.turn) return true;
    let dropped = false;
    const dialog = new Dialog(t("broken_off.title"), "narrow");
    await dialog.show(h("p", {}, t("broken_off.text", { turn: plot.until })), [
      dialog.closer(t("broken_off.drop"), () => (dropped = true), ""),
      dialog.closer(t("broken_off.review"), () => this.plot().catch(complain)),
    ]).closed;
    return dropped && status.version === this.table.status.version;
  }

  /** A touch or a key shows that he knows of this wait. An open tab does not. */
  #attend() {
    const { version, actions, over } = this.table.status;
    if (version === this.#attended || !(actions.length || over)) return;
    this.#attended = version;
    // If this is lost, he only gets a message that he did not need.
    this.table.seat.ask("notify/here", { version }).catch(() => {});
  }
}

/** Resolves once the tab is in sight, so that a forgotten one does not use up the playback. */
export async function inSight() {
  while (document.hidden)
    await new Promise((seen) => addEventListener("visibilitychange", seen, { once: true }));
}
