// The counters on the chart. Each keeps its node from one drawing to the next, so that it glides.

import { classes, fill, groups, pressable, s } from "../common/dom.js";
import { markerKey } from "../common/names.js";
import { describeMarker, drawCounter, faceOf } from "./counters.js";
import { same } from "./hexes.js";
import { fanOut, layPiles, placeIn } from "./pile.js";
import { grown, holds } from "./room.js";
import { COUNTER, OUTLINES } from "./shapes.js";

/** @typedef {import("./room.js").Box} Box */
/** @typedef {import("./pile.js").Pile} Pile */
/** @typedef {{marker: Marker, key: string, at: Point, letter: Point, node: SVGGElement}} Counter */
/** `pile` is where it rests, and `box` where it is now. @typedef {{hex: Hex, pile: Box, box: Box, counters: Counter[]}} Stack */
/**
 * @typedef {object} Looks
 * @property {(key: string) => string} look a piece's classes
 * @property {Map<string, string[]>} [remembered] ship types last seen under an enemy label
 */

/** Farther out than this, counters shrink with the chart, or there would be no sea to be seen. */
export const LEGIBLE_SCALE = 0.36;

export class Stacks {
  element = s("g");
  /** @type {Stack[]} */
  laid = [];
  /** The hex whose stack is spread out under the pointer. @type {Hex | undefined} */
  fanned;
  byTouch = false;
  /** @type {Map<string, {node: SVGGElement, print: string}>} */
  #counters = new Map();
  /** Most drawings move no marker. @type {{lie: string, piles: Pile[]}} */
  #piled = { lie: "", piles: [] };

  /** @param {Briefing} briefing @param {() => void} redraw @param {(key: string) => void} [press] */
  constructor(briefing, redraw, press) {
    this.briefing = briefing;
    this.redraw = redraw;
    this.press = press;
  }

  /**
   * @param {View} view @param {Looks} looks @param {Box[]} fixed what they must not cover
   * @param {number} pixel @param {Box} sight
   */
  draw(view, { look, remembered }, fixed, pixel, sight) {
    const unit = Math.min(pixel, 1 / LEGIBLE_SCALE);
    const stacks = [...groups(view.markers, ({ hex }) => String(hex))]
      .sort(([a], [b]) => (a < b ? -1 : 1))
      .map(([, markers]) => ({ hex: markers[0].hex, count: markers.length, markers }));
    const lie = JSON.stringify([unit, fixed, stacks.map(({ hex, count }) => [hex, count])]);
    if (lie !== this.#piled.lie) this.#piled = { lie, piles: layPiles(stacks, fixed, unit) };
    const { piles } = this.#piled;
    /** @type {Map<SVGGElement, number>} */
    const heights = new Map();
    this.laid = stacks.map(({ hex, count, markers }, place) => {
      const fanned = count > 1 && same(hex, this.fanned);
      const box = fanned ? fanOut(piles[place], count, pixel, sight) : piles[place];
      markers.sort((a, b) => a.side.localeCompare(b.side) || this.weight(a) - this.weight(b));
      const counters = markers.map((marker, n) => {
        const [key, at] = [markerKey(marker), placeIn(box, n, count)];
        const seen = marker.side === view.side ? [] : remembered?.get(marker.label);
        const node = this.#counter(key, marker, faceOf(this.briefing, view, marker, seen));
        node.setAttribute("class", classes("counter", look(key), marker.acted && "acted"));
        node.toggleAttribute("data-plain", Boolean(box.plain));
        node.style.transform = `translate(${at.x}px, ${at.y}px) scale(${box.size / COUNTER})`;
        heights.set(node, (fanned ? 100 : 0) + n);
        const letter = { x: at.x - 0.27 * box.size, y: at.y - 0.27 * box.size };
        return { marker, key, at, letter, node };
      });
      return { hex, pile: piles[place], box, counters };
    });
    for (const [key, { node }] of this.#counters) {
      if (heights.has(node)) continue;
      node.remove();
      this.#counters.delete(key);
    }
    this.#stackUp([...heights].sort((a, b) => a[1] - b[1]).map(([node]) => node));
  }

  /** What matters most goes on top of its stack. @param {Marker} marker */
  weight({ ships, seen, contacted }) {
    const types = ships?.map((id) => this.briefing.ships[id].type) ?? seen;
    return Math.max(
      Number(contacted),
      ...types.map((type) => this.briefing.rules.ships[type].value),
    );
  }

  /** @param {Hex | undefined} hex */
  in(hex) {
    return this.laid.find((stack) => same(stack.hex, hex));
  }

  /** @param {string | undefined} key */
  holding(key) {
    return this.laid.find(({ counters }) => counters.some((counter) => counter.key === key));
  }

  /** @param {Hex} [hex] none to close it */
  fan(hex) {
    if (String(hex) === String(this.fanned)) return;
    this.fanned = hex;
    this.redraw();
  }

  /** The fan closes when the pointer has left it. @param {Point} pointer */
  follow(pointer) {
    const stack = this.in(this.fanned);
    const under = (/** @type {Box} */ box) => holds(grown(box, COUNTER / 5), pointer);
    if (!stack || ![stack.box, stack.pile].some(under)) this.fan();
  }

  /** @param {string} key @returns {boolean} whether its stack has just been spread out */
  #spread(key) {
    const stack = this.holding(key);
    if (!stack || stack.counters.length < 2 || same(stack.hex, this.fanned)) return false;
    this.fan(stack.hex);
    return Boolean(this.fanned);
  }

  /** @param {string} key @param {Marker} marker @param {import("./counters.js").Face} face */
  #counter(key, marker, face) {
    const counter = this.#counters.get(key) ?? { node: this.#node(key), print: "" };
    this.#counters.set(key, counter);
    const about = describeMarker(this.briefing, marker, face);
    const print = JSON.stringify([face, about]);
    if (print !== counter.print) {
      const halo = { d: OUTLINES[marker.side], transform: "translate(.7 2.5) scale(1.14 1.11)" };
      fill(
        counter.node,
        s("title", {}, about),
        s("path", { class: "halo", ...halo }),
        drawCounter(face),
      );
      counter.node.setAttribute("aria-label", about);
      counter.print = print;
    }
    return counter.node;
  }

  /** @param {string} key */
  #node(key) {
    const press = () => {
      // A finger cannot hover, so its first tap spreads a stack.
      if (this.byTouch && !node.matches(".picked") && this.#spread(key)) return;
      if (this.byTouch) this.fan();
      this.press?.(key);
    };
    const role = this.press
      ? pressable("", press)
      : { role: "img", onclick: () => this.#spread(key) };
    const node = s("g", { "data-key": key, ...role });
    node.onpointerenter = (event) => {
      if (!this.fanned && event.pointerType === "mouse") this.#spread(key);
    };
    return node;
  }

  /**
   * Put nodes in this order. Moving one ends its glide and its focus, so few are moved.
   * @param {SVGGElement[]} nodes
   */
  #stackUp(nodes) {
    const focused = document.activeElement;
    const now = [...this.element.children];
    let last = -1;
    for (const node of nodes) {
      const place = now.indexOf(node);
      if (place > last) last = place;
      else {
        this.element.append(node);
        last = Infinity;
      }
    }
    if (focused instanceof SVGElement && focused !== document.activeElement) focused.focus();
  }
}
