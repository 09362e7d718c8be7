// Panning and zooming the chart, by mouse, touch and keys.

import { apart, ARROWS, centre, HEX } from "./hexes.js";
import { clamp } from "./room.js";

/** @typedef {Point & {scale: number}} Framing */

const CLOSEST = 2.2; // pixels per chart unit
const FRAMED = { least: 0.48, most: 0.78 };
const DRAG_PIXELS = 6;
// The zoom buttons lie along the right edge, and the latest news along the bottom.
const COVERED = { x: 48, y: 96, share: 0.14 }; // pixels, but no more than this share
const SPANS = /** @type {const} */ ({ x: "width", y: "height" });
const GLIDE_MS = 450;
const SETTLE_MS = 120;

export class Camera {
  x = 0;
  y = 0;
  scale = 0.5;
  width = 0;
  height = 0;
  /** The player has moved the chart himself, so it stays where he put it. */
  steered = false;
  /** How far it may draw back to frame the action. */
  widest = FRAMED.least;
  /** @type {Map<number, Point>} */
  #pointers = new Map();
  #dragged = 0;
  #glide = 0;
  #settling = 0;

  /**
   * @param {HTMLElement} element @param {Point} size of the map
   * @param {() => void} moved @param {() => void} settled
   */
  constructor(element, size, moved, settled) {
    this.element = element;
    this.size = size;
    this.moved = moved;
    this.settled = settled;
    new ResizeObserver(() => this.#measure() && this.#go(this.x, this.y, this.scale)).observe(
      element,
    );
    element.addEventListener("pointerdown", (event) => this.#down(event));
    element.addEventListener("pointermove", (event) => this.#move(event));
    for (const type of /** @type {const} */ (["pointerup", "pointercancel", "pointerleave"])) {
      element.addEventListener(type, (event) => this.#pointers.delete(event.pointerId));
    }
    // A drag must not end in a click on whatever it stops over.
    element.addEventListener("click", (event) => this.#swallow(event), true);
    element.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    element.addEventListener("keydown", (event) => this.#key(event));
  }

  /** The part of the chart in sight. */
  get box() {
    const [width, height] = [this.width / this.scale, this.height / this.scale];
    return { x: this.x - width / 2, y: this.y - height / 2, width, height };
  }

  /** The same, given by its centre. @returns {import("./room.js").Box} */
  get sight() {
    return { ...this.box, x: this.x, y: this.y };
  }

  /** The part of the chart that an element lies on. @param {Element} element */
  boxOf(element) {
    const { x, y, width, height } = element.getBoundingClientRect();
    const middle = this.under({ clientX: x + width / 2, clientY: y + height / 2 });
    return { ...middle, width: width / this.scale, height: height / this.scale };
  }

  /** @param {{clientX: number, clientY: number}} event @returns {Point} */
  under({ clientX, clientY }) {
    const [frame, box] = [this.element.getBoundingClientRect(), this.box];
    return {
      x: box.x + (clientX - frame.left) / this.scale,
      y: box.y + (clientY - frame.top) / this.scale,
    };
  }

  /**
   * Show all of `hexes` if they fit, and otherwise favour `first`, or failing that its first hex.
   * @param {Hex[]} hexes @param {Hex[]} first
   * @param {number} widest it draws back as far as this scale, if that shows them all
   */
  frame(hexes, first = hexes, glide = false, widest = this.widest) {
    this.take(this.framing(hexes, first, widest), glide);
  }

  /** @param {Framing | undefined} framing @param {boolean} glide */
  take(framing, glide) {
    if (!framing) return;
    this.steered = false;
    this.#travel(framing.x, framing.y, framing.scale, glide);
  }

  /** Whether these hexes would be in sight, and clear of the buttons. @param {Framing} framing @param {Hex[]} hexes */
  wouldShow(framing, hexes) {
    const box = bounds(hexes, 0.6 * HEX);
    return /** @type {const} */ (["x", "y"]).every((axis) => {
      const [span, covered] = [SPANS[axis], this.#covered(axis) / framing.scale];
      const slack = (this[span] / framing.scale - covered - box[span]) / 2;
      return Math.abs(framing[axis] - box[axis] - covered / 2) <= slack;
    });
  }

  /**
   * Where `frame` would go.
   * @param {Hex[]} hexes @param {Hex[]} first @returns {Framing | undefined}
   */
  framing(hexes, first, widest = this.widest) {
    if (!hexes.length || !this.#measure()) return;
    const [all, own] = [bounds(hexes, 1.3 * HEX), bounds(first.length ? first : hexes, HEX)];
    const fit = Math.min(
      this.width / all.width,
      (this.height - this.#covered("y") / 2) / all.height,
    );
    const scale = fit < widest ? this.widest : Math.min(fit, FRAMED.most);
    const along = (/** @type {"x" | "y"} */ axis) => {
      const span = SPANS[axis];
      const sight = this[span] / scale;
      const crowd = hexes.reduce((sum, hex) => sum + centre(hex)[axis], 0) / hexes.length;
      const wish =
        all[span] <= sight + HEX ? this.#keepInSight(axis, all[axis], all, scale) : crowd;
      const kept = own[span] > sight ? bounds([first[0] ?? hexes[0]], 2.5 * HEX) : own;
      return this.#keepInSight(axis, wish, kept, scale);
    };
    return { x: along("x"), y: along("y"), scale };
  }

  /** If these hexes are out of sight, pan to them and the sea round them. @param {Hex[]} hexes */
  reveal(hexes, glide = true) {
    if (!hexes.length || !this.width) return;
    const along = (/** @type {"x" | "y"} */ axis) => {
      const within = (/** @type {number} */ margin) =>
        this.#keepInSight(axis, this[axis], bounds(hexes, margin), this.scale);
      return Math.abs(within(0.6 * HEX) - this[axis]) < 1 ? this[axis] : within(2 * HEX);
    };
    const [x, y] = [along("x"), along("y")];
    if (x !== this.x || y !== this.y) this.#travel(x, y, this.scale, glide);
  }

  /** @param {Point} point */
  visit({ x, y }) {
    this.#travel(x, y, this.scale, true);
  }

  /** @param {number} factor @param {Point} about */
  zoom(factor, about = { x: this.x, y: this.y }) {
    const shrink = this.scale / this.#allowed(this.scale * factor);
    const [x, y] = [about.x + (this.x - about.x) * shrink, about.y + (this.y - about.y) * shrink];
    this.#steer(x, y, this.scale / shrink);
  }

  /**
   * Along one axis: the centre nearest `wish` from which a box is in sight and uncovered.
   * @param {"x" | "y"} axis @param {number} wish
   * @param {ReturnType<typeof bounds>} box @param {number} scale
   */
  #keepInSight(axis, wish, box, scale) {
    const [span, covered] = [SPANS[axis], this.#covered(axis) / scale];
    const slack = Math.max(0, this[span] / scale - covered - box[span]) / 2;
    const middle = box[axis] + covered / 2;
    return clamp(wish, middle - slack, middle + slack);
  }

  /** @param {"x" | "y"} axis */
  #covered(axis) {
    return Math.min(COVERED[axis], COVERED.share * this[SPANS[axis]]);
  }

  #measure() {
    this.width = this.element.clientWidth;
    this.height = this.element.clientHeight;
    return this.width > 0 && this.height > 0;
  }

  /** @param {number} scale */
  #allowed(scale) {
    const whole = Math.min(this.width / this.size.x, this.height / this.size.y) * 0.92;
    return clamp(scale, Math.min(whole, FRAMED.least), CLOSEST);
  }

  /** @param {number} x @param {number} y @param {number} scale */
  #go(x, y, scale) {
    [this.x, this.y, this.scale] = [clamp(x, 0, this.size.x), clamp(y, 0, this.size.y), scale];
    this.moved();
    clearTimeout(this.#settling);
    this.#settling = setTimeout(this.settled, SETTLE_MS);
  }

  /** @param {number} x @param {number} y @param {number} scale */
  #steer(x, y, scale) {
    cancelAnimationFrame(this.#glide);
    this.steered = true;
    this.#go(x, y, scale);
  }

  /** @param {number} x @param {number} y @param {number} scale @param {boolean} glide */
  #travel(x, y, scale, glide) {
    cancelAnimationFrame(this.#glide);
    if (!glide || document.hidden || matchMedia("(prefers-reduced-motion: reduce)").matches) {
      this.#go(x, y, scale);
      clearTimeout(this.#settling);
      this.settled();
      return;
    }
    const [from, began] = [{ x: this.x, y: this.y, scale: this.scale }, performance.now()];
    const step = () => {
      const part = Math.min(1, (performance.now() - began) / GLIDE_MS);
      const mix = (/** @type {number} */ a, /** @type {number} */ b) =>
        a + (b - a) * part * part * (3 - 2 * part);
      this.#go(mix(from.x, x), mix(from.y, y), mix(from.scale, scale));
      if (part < 1) this.#glide = requestAnimationFrame(step);
    };
    step();
  }

  /** @param {PointerEvent} event */
  #down(event) {
    if (event.button !== 0) return;
    if (!this.#pointers.size) this.#dragged = 0;
    this.#pointers.set(event.pointerId, { x: event.clientX, y: event.clientY });
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const [last, now] = [
      this.#pointers.get(event.pointerId),
      { x: event.clientX, y: event.clientY },
    ];
    if (!last) return;
    this.#pointers.set(event.pointerId, now);
    this.#dragged += apart(last, now);
    if (this.#dragged < DRAG_PIXELS) return;
    this.element.setPointerCapture(event.pointerId);
    const share = this.scale * this.#pointers.size;
    this.#steer(this.x - (now.x - last.x) / share, this.y - (now.y - last.y) / share, this.scale);
    const thumb = [...this.#pointers].find(([id]) => id !== event.pointerId)?.[1];
    if (thumb && apart(last, thumb) > 0) {
      const between = { clientX: (now.x + thumb.x) / 2, clientY: (now.y + thumb.y) / 2 };
      this.zoom(apart(now, thumb) / apart(last, thumb), this.under(between));
    }
  }

  /** @param {MouseEvent} event */
  #swallow(event) {
    if (this.#dragged >= DRAG_PIXELS && event.detail > 0) event.stopImmediatePropagation();
  }

  /** @param {WheelEvent} event */
  #wheel(event) {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
    this.zoom(Math.exp(-pixels * (event.ctrlKey ? 0.01 : 0.0015)), this.under(event));
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const way = ARROWS[event.key];
    if (way) this.#steer(this.x + way[0] * HEX, this.y + way[1] * HEX, this.scale);
    else if (event.key === "+" || event.key === "=") this.zoom(1.25);
    else if (event.key === "-") this.zoom(0.8);
    else return;
    event.preventDefault();
  }
}

/** The centre and size of a box round the hexes. @param {Hex[]} hexes @param {number} margin */
function bounds(hexes, margin) {
  const points = hexes.map(centre);
  const [xs, ys] = [points.map((p) => p.x), points.map((p) => p.y)];
  const [left, right] = [Math.min(...xs) - margin, Math.max(...xs) + margin];
  const [top, bottom] = [Math.min(...ys) - margin, Math.max(...ys) + margin];
  return {
    x: (left + right) / 2,
    y: (top + bottom) / 2,
    width: right - left,
    height: bottom - top,
  };
}
