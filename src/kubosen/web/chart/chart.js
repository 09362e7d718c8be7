// The chart. It draws any side's view of any moment, and knows nothing of orders or the server.

import { button, classes, fill, groups, h, pressable, s } from "../common/dom.js";
import { markerKey, ownMarkers } from "../common/names.js";
import { t } from "../common/words.js";
import { Camera, clamp } from "./camera.js";
import { describeMarker, drawCounter, faceOf } from "./counters.js";
import { drawBase, drawWrecks } from "./fixtures.js";
import { centre, HEX, hexUnder, same } from "./hexes.js";
import { drawGlow, drawLit, drawMark, tag } from "./marks.js";
import { pile } from "./pile.js";
import { degrees, drawSea, hexNumbers, mapSize, placeNames } from "./sea.js";
import { COUNTER, OUTLINES } from "./shapes.js";
import { icon } from "./silhouettes.js";

/**
 * What is laid over a view. Pieces are known by `markerKey`, or as "base ID".
 * @typedef {object} Overlay
 * @property {import("./marks.js").Mark[]} [marks]
 * @property {import("./marks.js").Lit[]} [lit]
 * @property {string} [picked]
 * @property {Set<string>} [able] pieces that can be given an order
 * @property {Map<string, string>} [targets] pieces that an order can aim at, with the odds
 * @property {Map<string, string[]>} [remembered] ship types last seen under an enemy label
 * @property {(pixel: number) => SVGElement[]} [notes] drawn over the counters
 */
/** @typedef {{piece?: (key: string) => void, hex?: (hex: Hex) => void}} Listeners */
/** `reach` is half its width when it is spread out. @typedef {{hex: Hex, reach: number}} Stack */

const COUNTER_PIXELS = 42; // counters grow against the hexes to stay near this size

export class Chart {
  /** @type {View | null} */
  view = null;
  /** @type {Overlay} */
  overlay = {};
  /** @type {Map<string, {node: SVGGElement, print: string, stack?: Stack}>} */
  #counters = new Map();
  /** The stack that is spread out under the pointer. @type {Stack | null} */
  #fanned = null;
  #byTouch = false;
  #lettered = "";
  #lettering = s("g");
  #fixtures = s("g");
  #under = s("g", { class: "marks" });
  #pieces = s("g");
  #over = s("g", { class: "marks" });
  #lit = s("g");
  #scale = h("div", { class: "scale", "aria-hidden": true });

  /** @param {Briefing} briefing @param {Coast} coast @param {Listeners} listeners */
  constructor(briefing, coast, listeners = {}) {
    this.briefing = briefing;
    this.coast = coast;
    this.listeners = listeners;
    // Two sheets, so that moving a counter does not repaint the coast.
    const print = s("svg", { class: "print", "aria-hidden": true }, drawSea(briefing.map, coast));
    print.append(this.#lettering);
    const plot = s(
      "svg",
      { class: "plot" },
      this.#under,
      this.#fixtures,
      this.#pieces,
      this.#lit,
      this.#over,
    );
    const about = { role: "group", tabindex: 0, "aria-label": t("page.chart.label") };
    const glass = h("div", { class: "glass", ...about }, print, plot);
    const moved = () => {
      const { x, y, width, height } = this.camera.box;
      const box = `${x} ${y} ${width} ${height}`;
      for (const sheet of [print, plot])
        if (sheet.getAttribute("viewBox") !== box) sheet.setAttribute("viewBox", box);
    };
    /** @type {Camera} */
    this.camera = new Camera(glass, mapSize(briefing.map), moved, () => this.#settle());
    glass.addEventListener("click", (event) => listeners.hex?.(hexUnder(this.camera.under(event))));
    glass.addEventListener(
      "pointerdown",
      (event) => (this.#byTouch = event.pointerType !== "mouse"),
    );
    glass.addEventListener("keydown", () => (this.#byTouch = false));
    glass.addEventListener(
      "pointerleave",
      (event) => event.pointerType === "mouse" && this.#fan(null),
    );
    for (const type of /** @type {const} */ (["pointermove", "click"])) {
      glass.addEventListener(type, (event) => this.#closeFan(this.camera.under(event)));
    }
    const tool = (
      /** @type {string} */ label,
      /** @type {Node | string} */ face,
      /** @type {() => void} */ press,
    ) => button(face, press, { "aria-label": label, title: label });
    const tools = h(
      "div",
      { class: "chart-tools" },
      tool(t("page.chart.zoom_in"), "+", () => this.camera.zoom(1.3)),
      tool(t("page.chart.zoom_out"), "−", () => this.camera.zoom(1 / 1.3)),
      tool(t("page.chart.frame"), icon("frame"), () => this.frame(true)),
    );
    this.element = h("div", { class: "chart" }, glass, this.#scale, tools);
  }

  /** @param {View} view @param {Overlay} overlay */
  draw(view, overlay = {}) {
    [this.view, this.overlay] = [view, overlay];
    this.element.classList.toggle("night", view.night);
    // A stack spread out would seem to stand in the hexes that are lit.
    if (overlay.lit?.length) this.#fanned = null;
    const pixel = 1 / this.camera.scale;
    const marks = (overlay.marks ?? []).map((mark) => drawMark(mark, pixel));
    fill(
      this.#under,
      (overlay.lit ?? []).map(drawGlow),
      marks.map(([under]) => under),
    );
    fill(
      this.#over,
      overlay.notes?.(pixel),
      marks.map(([, over]) => over),
    );
    fill(
      this.#lit,
      (overlay.lit ?? []).map((lit) => drawLit(lit, pixel)),
    );
    fill(this.#fixtures, drawWrecks(this.briefing, view, pixel), this.#bases(view, pixel));
    this.#layCounters(view, pixel);
  }

  /** Bring the action into sight. The chart must be in the document. */
  frame(glide = false) {
    if (!this.view) return;
    const { zones } = this.briefing;
    const hexes = this.view.markers.map((marker) => marker.hex);
    const setup = this.view.step === "setup" ? [zones.japan, zones.us].flatMap(Object.values) : [];
    const own = ownMarkers(this.view)
      .filter((marker) => setup.length || !marker.dummy)
      .sort((a, b) => this.#weight(b) - this.#weight(a))
      .map((marker) => marker.hex);
    this.camera.frame([...hexes, ...setup.flat()], own, glide);
  }

  #settle() {
    const { box, scale } = this.camera;
    if (this.#lettered === JSON.stringify(box)) return;
    this.#lettered = JSON.stringify(box);
    const { map, bases, rules } = this.briefing;
    fill(
      this.#lettering,
      hexNumbers(map, box, scale),
      degrees(this.coast, box, scale),
      placeNames(this.coast, Object.values(bases), scale),
    );
    const hexes = clamp(Math.round(160 / (HEX * scale)), 1, 10);
    const bar = h(
      "div",
      {},
      Array.from({ length: hexes }, () => h("i")),
    );
    bar.style.width = `${hexes * HEX * scale}px`;
    fill(this.#scale, bar, t("page.chart.scale", { miles: hexes * rules.pieces.hex_miles }));
    if (this.view) this.draw(this.view, this.overlay);
  }

  /** @param {string} key */
  #look(key) {
    const { picked, able, targets } = this.overlay;
    return classes(
      picked === key && "picked",
      !picked && able?.has(key) && "able",
      targets?.has(key) && "target",
    );
  }

  /** @param {View} view @param {number} pixel */
  #bases(view, pixel) {
    const { piece } = this.listeners;
    return Object.entries(this.briefing.bases).map(([id, base]) => {
      const closed = (view.own.bases[id] ?? view.enemy.bases[id])?.closed ?? false;
      const key = `base ${id}`;
      const [odds, { x, y }] = [this.overlay.targets?.get(key), centre(base.hex)];
      if (odds) this.#over.append(tag({ x, y: y - 26 * pixel }, odds, pixel, "odds"));
      return drawBase(id, base, closed, pixel, this.#look(key), piece && (() => piece(key)));
    });
  }

  /** @param {View} view @param {number} pixel */
  #layCounters(view, pixel) {
    const full = clamp((COUNTER_PIXELS * pixel) / COUNTER, 1, 1.15);
    const taken = new Set(view.markers.map((marker) => String(marker.hex)));
    const gone = new Set(this.#counters.keys());
    /** @type {{node: SVGGElement, height: number}[]} */
    const laid = [];
    for (const stack of groups(view.markers, (marker) => String(marker.hex)).values()) {
      stack.sort((a, b) => a.side.localeCompare(b.side) || this.#weight(a) - this.#weight(b));
      const [at, middle] = [centre(stack[0].hex), (stack.length - 1) / 2];
      const fanned = String(this.#fanned?.hex) === String(stack[0].hex);
      const { size, step, shift } = fanned
        ? { size: full, step: { x: (COUNTER + 5) * full, y: 0 }, shift: 0 }
        : pile(stack[0].hex, stack.length, taken, full);
      stack.forEach((marker, n) => {
        const key = markerKey(marker);
        const node = this.#counter(
          view,
          marker,
          (stack.length > 1 ? middle + 0.6 : 0) * (COUNTER + 5) * full,
        );
        const [x, y] = [at.x + (n - middle) * step.x, at.y + shift + (n - middle) * step.y];
        node.style.transform = `translate(${x}px, ${y}px) scale(${size})`;
        node.setAttribute("class", classes("counter", this.#look(key), marker.acted && "acted"));
        const odds = this.overlay.targets?.get(key);
        const buried =
          !fanned && stack.slice(n + 1).some((m) => this.overlay.targets?.has(markerKey(m)));
        node.classList.toggle("buried", buried);
        if (odds && !buried)
          this.#over.append(tag({ x, y: y + 40 * size + 9 * pixel }, odds, pixel, "odds"));
        laid.push({ node, height: (fanned ? 200 : 0) + (key === this.overlay.picked ? 100 : n) });
        gone.delete(key);
      });
    }
    for (const key of gone) {
      this.#counters.get(key)?.node.remove();
      this.#counters.delete(key);
    }
    this.#stackUp(laid.sort((a, b) => a.height - b.height).map(({ node }) => node));
  }

  /** What matters most goes on top of its stack. @param {Marker} marker */
  #weight({ ships, seen, contacted }) {
    const types = ships?.map((id) => this.briefing.ships[id].type) ?? seen;
    return Math.max(
      Number(contacted),
      ...types.map((type) => this.briefing.rules.ships[type].value),
    );
  }

  /**
   * Put nodes in this order. Moving one ends its glide and its focus, so few are moved.
   * @param {SVGGElement[]} nodes
   */
  #stackUp(nodes) {
    const focused = document.activeElement;
    const now = [...this.#pieces.children];
    let last = -1;
    for (const node of nodes) {
      const place = now.indexOf(node);
      if (place > last) last = place;
      else {
        this.#pieces.append(node);
        last = Infinity;
      }
    }
    if (focused instanceof SVGElement && focused !== document.activeElement) focused.focus();
  }

  /**
   * @param {View} view @param {Marker} marker
   * @param {number} reach half its stack's width when fanned, or 0 alone
   */
  #counter(view, marker, reach) {
    const key = markerKey(marker);
    const { piece } = this.listeners;
    let counter = this.#counters.get(key);
    if (!counter) {
      const role = piece ? pressable("", () => this.#press(key)) : { role: "img" };
      counter = { node: s("g", { "data-key": key, ...role }), print: "" };
      this.#counters.set(key, counter);
    }
    const remembered = marker.side === view.side ? [] : this.overlay.remembered?.get(marker.label);
    const face = faceOf(this.briefing, view, marker, remembered);
    const about = describeMarker(this.briefing, marker, face);
    const print = JSON.stringify([face, about]);
    if (print !== counter.print) {
      const halo = s("path", {
        class: "halo",
        d: OUTLINES[marker.side],
        transform: "translate(.7 1.5) scale(1.13)",
      });
      const sights = s("path", {
        class: "sights",
        d: "M-47-24v-23h23M47-24v-23h-23M-47 26v23h23M47 26v23h-23",
      });
      fill(counter.node, s("title", {}, about), halo, sights, drawCounter(face));
      counter.node.setAttribute("aria-label", about);
      counter.print = print;
    }
    const stack = (counter.stack = reach ? { hex: marker.hex, reach } : undefined);
    counter.node.onpointerenter = (event) => {
      if (stack && !this.#fanned && event.pointerType === "mouse") this.#fan(stack);
    };
    return counter.node;
  }

  /** A finger cannot hover, so its first tap spreads a stack. @param {string} key */
  #press(key) {
    const stack = this.#counters.get(key)?.stack;
    if (
      this.#byTouch &&
      stack &&
      !same(stack.hex, this.#fanned?.hex) &&
      key !== this.overlay.picked
    ) {
      this.#fan(stack);
      if (this.#fanned) return;
    }
    if (this.#byTouch) this.#fan(null);
    this.listeners.piece?.(key);
  }

  /** @param {Point} pointer */
  #closeFan({ x, y }) {
    if (!this.#fanned) return;
    const at = centre(this.#fanned.hex);
    if (Math.abs(x - at.x) > this.#fanned.reach || Math.abs(y - at.y) > 0.7 * HEX) this.#fan(null);
  }

  /** @param {Stack | null} stack */
  #fan(stack) {
    if (stack === this.#fanned) return;
    this.#fanned = stack;
    if (this.view) this.draw(this.view, this.overlay);
  }
}
