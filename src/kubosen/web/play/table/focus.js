// Giving orders by keyboard: the focus goes where the next key is wanted, and stays in sight.

import { hexUnder } from "../../chart/hexes.js";

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** How much more a step to the side counts than one ahead. */
const SWERVE = 2.5;

export class Focus {
  /** Where the keys were last at work. @type {"" | "chart" | "controls"} */
  #place = "";
  /** The key of the piece that last had the focus. */
  #piece = "";

  /** @param {HTMLElement} screen @param {import("../../chart/chart.js").Chart} chart */
  constructor(screen, chart) {
    this.screen = screen;
    this.chart = chart;
    screen.addEventListener("pointerdown", () => (this.#place = ""));
    screen.addEventListener("keydown", (event) => this.#key(event), true);
    // Listening on the chart's SVG itself would make that a stop for Tab.
    screen.addEventListener("focusin", ({ target }) => this.#arrive(target));
  }

  /** Go to the next piece that can be given an order or aimed at. @param {number} way */
  next(way) {
    const all = [...this.screen.querySelectorAll(".plot :is(.able, .target, .picked)")];
    all.sort((a, b) => keyOf(a).localeCompare(keyOf(b)));
    const now = all.findIndex((piece) => piece === document.activeElement);
    focus(all.at(now < 0 ? Math.min(way, 0) : (now + way) % all.length));
  }

  /** A piece has been picked on the chart, so go to the choices that it has. */
  offer() {
    const from = document.activeElement;
    if (this.#place !== "chart" || !from) return;
    const lit = [...this.screen.querySelectorAll(".lit")];
    focus(nearest(from, lit) ?? this.#control());
  }

  /** What had the focus may have gone with the order that it gave. */
  recover() {
    if (!this.#place || document.activeElement !== document.body) return;
    const piece = this.screen.querySelector(`.plot [data-key="${CSS.escape(this.#piece)}"]`);
    focus((this.#place === "controls" && this.#control()) || piece);
  }

  #control() {
    return this.screen.querySelector(".prompt .controls button:not([data-key=invite])");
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

  /** On a piece or a lit hex the arrows go to the next one, and do not pan. @param {KeyboardEvent} event */
  #key(event) {
    const { target, key } = event;
    if (!(target instanceof Element)) return;
    this.#place = target.closest(".plot") ? "chart" : target.closest(".controls") ? "controls" : "";
    if (this.#place !== "chart" || !ARROWS[key] || event.ctrlKey || event.metaKey || event.altKey)
      return;
    event.preventDefault();
    event.stopPropagation();
    const kin = target.matches(".lit") ? ".lit" : ".plot [role=button]:not(.lit)";
    focus(nearest(target, [...this.screen.querySelectorAll(kin)], ARROWS[key]));
  }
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

/** @param {Element} from @param {Element[]} others @param {[number, number]} [way] */
function nearest(from, others, way) {
  const start = middle(from);
  const costs = others.map((other) => {
    const at = middle(other);
    const [x, y] = [at.x - start.x, at.y - start.y];
    if (!way) return Math.hypot(x, y);
    const ahead = x * way[0] + y * way[1];
    return ahead > 1 ? ahead + SWERVE * Math.abs(x * way[1] - y * way[0]) : Infinity;
  });
  const least = Math.min(...costs);
  return least < Infinity ? others[costs.indexOf(least)] : undefined;
}
