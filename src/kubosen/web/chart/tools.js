// What can be taken in hand to point at hexes, by mouse, finger or keys: the ruler, and any that
// a screen adds. While one is in hand, the chart takes no orders.

import { button, fill, h, s } from "../common/dom.js";
import { t } from "../common/words.js";
import { ARROWS, hexAt, hexNumber, hexPath, offset, same } from "./hexes.js";
import { clamp } from "./room.js";
import { icon } from "./silhouettes.js";

/**
 * Its name and hint are `page.tool.NAME`.
 * @typedef {object} Tool
 * @property {string} name which is also its sign
 * @property {string} key
 * @property {(hex: Hex) => void} choose
 * @property {() => void} [drop]
 * @property {(cursor: Hex) => {hint: string, marks: import("./marks.js").Mark[]} | undefined} [read]
 */

export class Tools {
  element = h("div", { class: "chart-tools" });
  #hint = h("p", { role: "status" });
  hint = h("div", { class: "tool-hint" }, this.#hint);
  /** @type {Tool | null} */
  inHand = null;
  /** @type {Hex} */
  #cursor = [0, 0];
  /** @type {Map<Tool, HTMLElement>} */
  #buttons = new Map();

  /**
   * @param {HTMLElement} glass @param {Briefing["map"]} map
   * @param {{hexOf: (event?: MouseEvent) => Hex, reveal: (hex: Hex) => void, redraw: () => void}} chart
   *   `hexOf` gives the hex under the pointer, or without one the hex to start from
   */
  constructor(glass, map, chart) {
    this.glass = glass;
    this.map = map;
    this.chart = chart;
    glass.addEventListener("pointermove", (event) => {
      if (this.inHand && !event.buttons) this.#point(offset(chart.hexOf(event)));
    });
    glass.addEventListener("click", (event) => this.#click(event), true);
    glass.addEventListener("keydown", (event) => this.#steer(event), true);
  }

  /** @param {string} label @param {Node | string} face @param {() => void} press */
  button(label, face, press) {
    const made = button(face, press, { "aria-label": label, title: label });
    this.element.prepend(made);
    return made;
  }

  /** @param {Tool} tool */
  add(tool) {
    const made = this.button(t(`page.tool.${tool.name}.name`), icon(tool.name), () =>
      this.take(tool),
    );
    made.setAttribute("aria-pressed", "false");
    made.setAttribute("aria-keyshortcuts", tool.key);
    this.#buttons.set(tool, made);
  }

  /** Take a tool in hand, or put it down if it is there. @param {Tool | null} tool */
  take(tool) {
    const was = this.inHand;
    was?.drop?.();
    this.inHand = tool === was ? null : tool;
    for (const [each, made] of this.#buttons)
      made.setAttribute("aria-pressed", String(each === this.inHand));
    this.glass.classList.toggle("pointing", Boolean(this.inHand));
    if (this.inHand) {
      this.#cursor = this.#onMap(offset(this.chart.hexOf()));
      this.glass.focus({ preventScroll: true });
    } else if (was && this.glass.contains(document.activeElement)) {
      // On the chart, one Enter too many would give an order.
      this.#buttons.get(was)?.focus({ preventScroll: true });
    }
    this.chart.redraw();
  }

  /** A key pressed anywhere on the screen. @param {string} key @returns {boolean} if it was taken */
  key(key) {
    const tool = [...this.#buttons.keys()].find((each) => each.key === key);
    if (!tool && !(key === "escape" && this.inHand)) return false;
    this.take(tool ?? null);
    return true;
  }

  /** What the tool in hand puts on the chart. */
  draw() {
    const { inHand } = this;
    const reading = inHand?.read?.(this.#cursor);
    const hex = hexNumber(this.#cursor);
    const hint = inHand ? (reading?.hint ?? t(`page.tool.${inHand.name}.hint`, { hex })) : "";
    if (hint !== this.#hint.textContent) fill(this.#hint, hint || null);
    const cursor = inHand && s("path", { class: "cursor", d: hexPath(this.#cursor) });
    return { cursor, marks: reading?.marks ?? [] };
  }

  /** @param {number[]} place a column and a row */
  #onMap([column, row]) {
    return hexAt(clamp(column, 0, this.map.columns - 1), clamp(row, 0, this.map.rows - 1));
  }

  /** @param {number[]} place */
  #point(place) {
    const hex = this.#onMap(place);
    if (same(hex, this.#cursor)) return;
    this.#cursor = hex;
    this.chart.redraw();
  }

  #choose() {
    this.inHand?.choose(this.#cursor);
    this.chart.redraw();
  }

  /** @param {MouseEvent} event */
  #click(event) {
    if (!this.inHand || (event.target instanceof Element && event.target.closest("button"))) return;
    event.stopPropagation();
    if (event.detail > 1 && same(this.chart.hexOf(event), this.#cursor)) return;
    this.#point(offset(this.chart.hexOf(event)));
    this.#choose();
  }

  /** @param {KeyboardEvent} event */
  #steer(event) {
    const { key, target } = event;
    if (!this.inHand || target instanceof HTMLButtonElement) return;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (ARROWS[key]) {
      this.#point(offset(this.#cursor).map((n, axis) => n + ARROWS[key][axis]));
      this.chart.reveal(this.#cursor);
    } else if (key === "Enter" || key === " ") this.#choose();
    else if (key === "Escape") this.take(null);
    else return;
    event.preventDefault();
    event.stopImmediatePropagation();
  }
}
