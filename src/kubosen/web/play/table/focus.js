// Giving orders by keyboard: the focus goes where the next key is wanted, and stays in sight.
// It is never put on something that gives an order, or a second Enter would give it unseen.

import { ARROWS, hexUnder } from "../../chart/hexes.js";

/** How much more a step to the side counts than one ahead. */
const SWERVE = 2.5;

export class Focus {
  /** Where the keys were last at work. @type {"" | "chart" | "controls"} */
  #place = "";
  /** The key of the piece that last had the focus. */
  #piece = "";

  /** @param {HTMLElement} screen @param {import("../../chart/chart.js").Chart} chart @param {AbortSignal} signal */
  constructor(screen, chart, signal) {
    this.screen = screen;
    this.chart = chart;
    screen.addEventListener("pointerdown", () => (this.#place = ""));
    screen.addEventListener("keydown", (event) => this.#key(event), true);
    // Listening on the chart's SVG itself would make that a stop for Tab.
    screen.addEventListener("focusin", ({ target }) => this.#arrive(target));
    document.addEventListener("close", () => this.rest(), { capture: true, signal });
  }

  /** Go to the next piece that can be given an order or aimed at. @param {number} way */
  next(way) {
    const all = [...this.screen.querySelectorAll(".plot :is(.able, .target, .picked)")];
    all.sort((a, b) => keyOf(a).localeCompare(keyOf(b)));
    const now = all.findIndex((piece) => piece === document.activeElement);
    focus(all.at(now < 0 ? Math.min(way, 0) : (now + way) % all.length));
  }

  /** A piece has been picked on the chart, so go to any choices that it has in the prompt. */
  offer() {
    if (this.#place === "chart" && !this.screen.querySelector(".lit")) focus(this.#controls());
  }

  /** What had the focus may have gone with the order that it gave. */
  recover() {
    if (!isLost()) return;
    const piece = this.screen.querySelector(`.plot [data-key="${CSS.escape(this.#piece)}"]`);
    if (this.#place) focus((this.#place === "controls" && this.#controls()) || piece);
    if (isLost()) this.rest();
  }

  /** After a step or a dialog, it waits just before the prompt's buttons. */
  rest() {
    if (!isLost() && !document.activeElement?.closest(".prompt .buttons")) return;
    const prompt = this.screen.querySelector(".prompt");
    if (prompt instanceof HTMLElement) prompt.focus({ preventScroll: true });
  }

  #controls() {
    return this.screen
      .querySelector(".prompt .controls button:not([data-key=invite])")
      ?.closest(".controls");
  }

  /** @param {EventTarget | null} target */
  #arrive(target) {
    if (!(target instanceof Element) || !target.closest(".plot")) return;
    if (!target.matches(".lit")) this.#piece = keyOf(target);
    if (!target.matches(":focus-visible")) return;
    const { camera } = this.chart;
    const { x, y } = middle(target);
    camera.reveal([hexUnder(camera.under({ clientX: x, clientY: y }))]);
  }

  /** The arrows go from piece to piece, or from a picked one among its lit hexes, and do not pan. @param {KeyboardEvent} event */
  #key(event) {
    const { target, key } = event;
    if (!(target instanceof Element)) return;
    this.#place = target.closest(".plot") ? "chart" : target.closest(".controls") ? "controls" : "";
    if (this.chart.tools.inHand) return;
    if (this.#place !== "chart" || !ARROWS[key] || event.ctrlKey || event.metaKey || event.altKey)
      return;
    event.preventDefault();
    event.stopPropagation();
    const sailing = target.matches(".lit, .picked") && this.screen.querySelector(".lit");
    const kin = sailing ? ".lit" : ".plot [role=button]:not(.lit)";
    focus(nearest(target, [...this.screen.querySelectorAll(kin)], ARROWS[key]));
  }
}

function isLost() {
  return document.activeElement?.matches("body, dialog:not([open]) *") ?? true;
}

/** @param {Element} element */
function keyOf(element) {
  return element.getAttribute("data-key") ?? "";
}

/** @param {Element | null | undefined} element */
function focus(element) {
  if (element instanceof HTMLElement) element.focus();
  else if (element instanceof SVGElement) element.focus({ preventScroll: true });
}

/** Of its shape, leaving out any lettering. @param {Element} element */
function middle(element) {
  const shape = element.querySelector("path, circle, rect") ?? element;
  const { x, y, width, height } = shape.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}

/** @param {Element} from @param {Element[]} others @param {[number, number]} way */
function nearest(from, others, way) {
  const start = middle(from);
  const costs = others.map((other) => {
    const at = middle(other);
    const [x, y] = [at.x - start.x, at.y - start.y];
    const ahead = x * way[0] + y * way[1];
    return ahead > 1 ? ahead + SWERVE * Math.abs(x * way[1] - y * way[0]) : Infinity;
  });
  const least = Math.min(...costs);
  return least < Infinity ? others[costs.indexOf(least)] : undefined;
}
