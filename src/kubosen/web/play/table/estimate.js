// The intelligence overlay: the odds of what each enemy marker is. The server works them out.

import { complain } from "../../common/api.js";
import { icon } from "../../chart/silhouettes.js";
import { button, fill, groups, h } from "../../common/dom.js";
import { keep, kept } from "../../common/shelf.js";
import { percent, t } from "../../common/words.js";

const KINDS = /** @type {const} */ (["carriers", "transports", "warships", "dummy"]);

/** @typedef {{label: string, hex: Hex, odds: Record<typeof KINDS[number], number>}} Reading */

export class Estimate {
  #on = kept("estimate") === "on";
  /** @type {{version: number, markers: Reading[]} | null} */
  #known = null;
  /** @type {number | null} */
  #asked = null;
  element = h("div", { class: "estimate" });

  /** @param {import("./sitting.js").Sitting} table @param {() => void} redraw */
  constructor(table, redraw) {
    this.table = table;
    this.redraw = redraw;
  }

  /** Bring the panel up to date, and return what goes on the chart. */
  draw() {
    const { status, view } = this.table;
    const wanted = this.#on && !view.over && view.step !== "setup";
    if (wanted && this.#asked !== status.version) this.#ask(status.version);
    const readings = wanted && this.#known?.version === status.version ? this.#known.markers : [];
    const toggle = button(
      [icon("eye"), h("span", {}, t("page.estimate.title"))],
      () => this.#toggle(),
      {
        "aria-pressed": this.#on,
        "data-key": "estimate",
        title: t("page.estimate.about"),
      },
    );
    this.element.hidden = view.over || view.step === "setup";
    fill(this.element, toggle, readings.length > 0 && oddsTable(readings));
    return [...groups(readings, ({ hex }) => String(hex)).values()].map(gauges);
  }

  /** While other moments are played out, or the table is covered, these odds are not theirs. */
  clear() {
    this.element.querySelector("table")?.remove();
  }

  #toggle() {
    this.#on = !this.#on;
    keep("estimate", this.#on ? "on" : null);
    this.redraw();
  }

  /** @param {number} version */
  async #ask(version) {
    this.#asked = version;
    try {
      const known = await this.table.seat.insist("intelligence");
      if (this.#asked !== version) return;
      this.#known = known;
      this.redraw();
    } catch (error) {
      if (this.#asked === version && !this.table.status.handover) complain(error);
    }
  }
}

/** @param {Reading[]} readings */
function oddsTable(readings) {
  const heading = (/** @type {string} */ kind) =>
    h("th", { scope: "col", class: kind }, t(`page.estimate.kind.${kind}`));
  const row = (/** @type {Reading} */ { label, odds }) => {
    const most = Math.max(...Object.values(odds));
    const cell = (/** @type {number} */ share) =>
      h("td", { class: share === most && "most" }, inWords(share));
    return h(
      "tr",
      {},
      h("th", { scope: "row" }, label),
      KINDS.map((kind) => cell(odds[kind])),
    );
  };
  return h(
    "table",
    { class: "paper", "aria-label": t("page.estimate.about") },
    h("tr", {}, h("td"), KINDS.map(heading)),
    readings.map(row),
  );
}

/** Only what is certain reads as 0 or 100. @param {number} share */
function inWords(share) {
  if (!share) return "–";
  if (share < 0.01) return `<${percent(0.01)}`;
  return share > 0.99 && share < 1 ? `>${percent(0.99)}` : percent(share);
}

/** A bar for each marker of a stack. @param {Reading[]} stack @returns {import("../../chart/chart.js").Slip} */
function gauges(stack) {
  const bars = stack.map(({ label, odds }) => {
    const parts = KINDS.map((kind) => {
      const part = h("i", { class: kind });
      part.style.flexGrow = String(odds[kind]);
      return part;
    });
    return [h("b", {}, label), h("span", {}, parts)];
  });
  return { hex: stack[0].hex, node: h("div", { class: "gauges", "aria-hidden": true }, bars) };
}
