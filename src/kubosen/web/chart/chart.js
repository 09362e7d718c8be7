// The chart. It draws any side's view of any moment, and knows nothing of orders or the server.

import { classes, fill, groups, h, s } from "../common/dom.js";
import { markerKey, other, ownMarkers, SIDES } from "../common/names.js";
import { local, t } from "../common/words.js";
import { bearings, landfalls, patrolBearings } from "./bearings.js";
import { Camera } from "./camera.js";
import { drawBases, drawWrecks } from "./fixtures.js";
import { centre, distance, hexUnder } from "./hexes.js";
import { dot, lettered, Lettering, tag, tie } from "./lettering.js";
import { drawGlow, drawLit, drawMark, drawSights, litLabel } from "./marks.js";
import { astray } from "./pile.js";
import { grown, holds } from "./room.js";
import { ruler } from "./ruler.js";
import { degrees, drawSea, hexNumbers, mapSize, placeNames, scaleBar } from "./sea.js";
import { icon } from "./silhouettes.js";
import { LEGIBLE_SCALE, Stacks } from "./stacks.js";
import { drawSubmarines } from "./submarines.js";
import { Tools } from "./tools.js";

/** @typedef {import("./lettering.js").Label} Label */
/** @typedef {import("./room.js").Box} Box */
/** Something to be read beside a hex, or the stack in it. @typedef {{hex: Hex, node: HTMLElement}} Slip */
/**
 * What is laid over a view. Pieces are known by `markerKey`, `patrolKey`, or as "base ID".
 * @typedef {object} Overlay
 * @property {import("./marks.js").Mark[]} [marks]
 * @property {import("./marks.js").Lit[]} [lit]
 * @property {string} [picked]
 * @property {Set<string>} [able] pieces that can be given an order
 * @property {Map<string, string>} [targets] pieces that an order can aim at, with the odds
 * @property {Map<string, string[]>} [remembered] ship types last seen under an enemy label
 * @property {Slip[]} [slips]
 */
/** @typedef {{piece?: (key: string) => void, hex?: (hex: Hex) => void}} Listeners */

export class Chart {
  /** @type {View | null} */
  view = null;
  /** @type {Overlay} */
  overlay = {};
  #numbers = s("g");
  #under = s("g", { class: "marks" });
  #ties = s("g", { class: "ties marks" });
  #fixtures = s("g");
  #lit = s("g");
  #over = s("g", { class: "marks" });
  #lettering = new Lettering();
  #scale = h("div", { class: "scale", "aria-hidden": true });
  #settled = "";
  /** The lettering that is still to be done. @type {(() => void) | null} */
  #unlettered = null;
  #stacks;

  /** @param {Briefing} briefing @param {Coast} coast @param {Listeners} listeners */
  constructor(briefing, coast, listeners = {}) {
    this.briefing = briefing;
    this.coast = coast;
    this.listeners = listeners;
    const redraw = () => this.view && this.draw(this.view, this.overlay);
    const stacks = (this.#stacks = new Stacks(briefing, redraw, listeners.piece));
    // Two sheets, so that moving a counter does not repaint the coast.
    const sea = drawSea(briefing.map, coast);
    const print = s("svg", { class: "print", "aria-hidden": true }, sea, this.#numbers);
    const ground = [this.#under, this.#lettering.ties, this.#ties, this.#fixtures];
    const plot = s("svg", { class: "plot" }, ground, stacks.element, this.#lit, this.#over);
    const about = { role: "group", tabindex: 0, "aria-label": t("page.chart.label") };
    const glass = h("div", { class: "glass", ...about }, print, plot, this.#lettering.element);
    const moved = () => {
      const { x, y, width, height } = this.camera.box;
      const box = `${x} ${y} ${width} ${height}`;
      for (const sheet of [print, plot])
        if (sheet.getAttribute("viewBox") !== box) sheet.setAttribute("viewBox", box);
      this.#lettering.follow(this.camera);
    };
    /** @type {Camera} */
    this.camera = new Camera(glass, mapSize(briefing.map), moved, () => this.#settle());
    /** @type {Tools} */
    this.tools = new Tools(glass, briefing.map, {
      hexOf: (event) => this.#hexOf(event),
      reveal: (hex) => this.camera.reveal([hex]),
      redraw,
    });
    this.tools.button(t("page.chart.frame"), icon("frame"), () => this.frame(true, LEGIBLE_SCALE));
    this.tools.button(t("page.chart.zoom_out"), "−", () => this.camera.zoom(1 / 1.3));
    this.tools.button(t("page.chart.zoom_in"), "+", () => this.camera.zoom(1.3));
    this.tools.add(ruler(briefing));

    glass.addEventListener("click", (event) => listeners.hex?.(hexUnder(this.camera.under(event))));
    glass.addEventListener("pointerdown", (e) => (stacks.byTouch = e.pointerType !== "mouse"));
    glass.addEventListener("keydown", () => (stacks.byTouch = false), true);
    glass.addEventListener("pointerleave", (e) => e.pointerType === "mouse" && stacks.fan());
    for (const type of /** @type {const} */ (["pointermove", "click"]))
      glass.addEventListener(
        type,
        (event) => stacks.fanned && stacks.follow(this.camera.under(event)),
      );
    const { element, hint } = this.tools;
    this.element = h("div", { class: "chart" }, glass, this.#scale, element, hint);
  }

  /** @param {View} view @param {Overlay} overlay */
  draw(view, overlay = {}) {
    [this.view, this.overlay] = [view, overlay];
    const { briefing, camera, tools } = this;
    const { lit = [], picked, able, targets, remembered } = overlay;
    const [stacks, pixel] = [this.#stacks, 1 / camera.scale];
    const look = (/** @type {string} */ key) =>
      classes(
        picked === key && "picked",
        !picked && able?.has(key) && "able",
        targets?.has(key) && "target",
      );
    this.element.classList.toggle("night", view.night);
    // A stack spread out would seem to stand in the hexes that are lit, or pointed at.
    if (lit.length || tools.inHand) stacks.fanned = undefined;

    const bases = drawBases(briefing, view, pixel, look, this.listeners.piece);
    const wrecks = drawWrecks(briefing, view);
    const patrols = drawSubmarines(briefing, view, pixel, look, this.listeners.piece);
    const tool = tools.draw();
    const marks = [...tool.marks, ...(overlay.marks ?? [])].map((mark) => drawMark(mark, pixel));
    stacks.draw(
      view,
      { look, remembered },
      pluck([...bases, ...patrols], "box"),
      pixel,
      camera.sight,
    );
    const strays = stacks.laid.filter(({ pile, hex }) => astray(pile, hex));
    const aimed = stacks.laid.filter(({ counters }) =>
      counters.some(({ key }) => targets?.has(key)),
    );
    const sights = aimed.map(({ box }) => drawSights(box, pixel));
    fill(this.#under, lit.map(drawGlow), pluck(marks, "under"), sights);
    fill(
      this.#ties,
      strays.map(({ hex, pile }) => [tie(centre(hex), pile), dot(centre(hex), 3.5 * pixel)]),
    );
    fill(this.#fixtures, pluck([...wrecks, ...bases, ...patrols], "node"));
    fill(this.#lit, lit.map(drawLit));
    fill(this.#over, pluck(marks, "over"), tool.cursor);

    this.#letter(
      [
        ...this.#odds(bases),
        ...pluck(bases, "label"),
        ...lit.flatMap(litLabel),
        ...marks.flatMap(({ labels }) => labels ?? []),
        ...(overlay.slips ?? []).map(({ hex, node }) => {
          const stack = stacks.in(hex);
          return stack ? { node, at: beside(stack) } : { node, at: [centre(hex)], pin: true };
        }),
        ...pluck([...patrols, ...wrecks], "label"),
      ],
      [
        ...stacks.laid.map(({ box }) => grown(box, 2 * pixel)),
        ...pluck([...bases, ...patrols, ...wrecks], "box"),
      ],
      marks.flatMap(({ strokes }) => strokes ?? []),
    );
  }

  /**
   * Bring the action into sight. The chart must be in the document.
   * @param {number} [widest] it draws back as far as this scale, if that shows everything
   */
  frame(glide = false, widest = undefined) {
    if (!this.view) return;
    const { view, camera, overlay } = this;
    const zones = (/** @type {Side} */ side) =>
      view.step === "setup" ? Object.values(this.briefing.zones[side]).flat() : [];
    const theirs = view.markers.filter(({ side }) => side !== view.side);
    const enemy = [...pluck(theirs, "hex"), ...zones(other(view.side))];
    // Where they cannot all be shown, a cruiser at grips matters more than a carrier far away.
    const urgency = (/** @type {Marker} */ marker) => {
      const ranges = enemy.map((hex) => distance(hex, marker.hex));
      return this.#stacks.weight(marker) / (1 + (ranges.length && Math.min(...ranges))) ** 2;
    };
    const own = ownMarkers(view)
      .filter((marker) => view.step === "setup" || !marker.dummy)
      .sort((a, b) => urgency(b) - urgency(a));
    const afloat = pluck([...view.markers, ...view.own.submarines], "hex");
    const whole = camera.framing([...afloat, ...SIDES.flatMap(zones)], pluck(own, "hex"), widest);

    // What he is asked to choose among comes first, and then what would strike it.
    const hexesOf = (/** @type {Overlay["able" | "targets"]} */ keys) =>
      view.markers.filter((marker) => keys?.has(markerKey(marker))).map(({ hex }) => hex);
    const targets = hexesOf(overlay.targets);
    const hides = whole && targets.length > 0 && !camera.wouldShow(whole, targets);
    const closer = () =>
      camera.framing([...targets, ...hexesOf(overlay.able)], targets, LEGIBLE_SCALE);
    camera.take(hides ? closer() : whole, glide);
  }

  #settle() {
    const { box, scale } = this.camera;
    if (this.#settled === JSON.stringify(box)) return;
    this.#settled = JSON.stringify(box);
    fill(this.#numbers, hexNumbers(this.briefing.map, box, scale));
    fill(this.#scale, scaleBar(this.briefing, scale));
    if (this.view) this.draw(this.view, this.overlay);
  }

  /**
   * The words wait until the rest of the screen is drawn, to keep clear of what it lays on the chart.
   * @param {Label[]} labels @param {Box[]} taken @param {Box[]} strokes
   */
  #letter(labels, taken, strokes) {
    if (!this.#unlettered) queueMicrotask(() => this.#unlettered?.());
    this.#unlettered = () => {
      this.#unlettered = null;
      const { briefing, camera, coast } = this;
      const covers = [...this.element.querySelectorAll(":scope > :not(.glass) > *")]
        .map((panel) => camera.boxOf(panel))
        .filter(({ width, height }) => width && height);
      const counters = this.#stacks.laid.flatMap((stack) => stack.counters);
      const { japan, us } = briefing.scenario;
      const told = [japan, us].map((side) => local(side, "briefing")).join(" ");
      const all = [
        ...bearings(counters, covers, camera, this.overlay.targets),
        ...labels,
        ...(this.view ? patrolBearings(this.view, this.overlay.able, camera) : []),
        ...landfalls(briefing, camera),
        ...placeNames(coast, Object.values(briefing.bases), camera.scale, told),
        ...degrees(coast, camera.box, camera.scale),
      ];
      this.#lettering.write(all, taken, covers, camera, strokes);
    };
  }

  /** @param {ReturnType<typeof drawBases>} bases @returns {Label[]} */
  #odds(bases) {
    const odds = (/** @type {{key: string}} */ { key }) => this.overlay.targets?.get(key) ?? "";
    // In a crowd, the letters say whose odds they are.
    const fleets = this.#stacks.laid.flatMap((stack) =>
      [...groups(stack.counters.filter(odds), odds)].map(([text, alike]) => ({
        node: tag(
          lettered(
            alike.map(({ marker }) => marker.label),
            text,
          ),
          "odds",
        ),
        at: beside(stack),
      })),
    );
    const ashore = bases
      .filter(odds)
      .map((base) => ({ node: tag(odds(base), "odds"), at: [base.box] }));
    return [...fleets, ...ashore];
  }

  /**
   * The hex that is pointed at: a counter's own, wherever it lies. With no pointer, that of the
   * piece in hand, or else the middle of the chart.
   * @param {MouseEvent} [event]
   */
  #hexOf(event) {
    const stacks = this.#stacks;
    const at = event ? this.camera.under(event) : this.camera.sight;
    const key = document.activeElement?.closest(".counter")?.getAttribute("data-key");
    const stack = event
      ? stacks.laid.find(({ box }) => holds(box, at))
      : stacks.holding(key ?? this.overlay.picked);
    return stack?.hex ?? hexUnder(at);
  }
}

/** Where a stack's words belong, even if only its end is in sight. @param {import("./stacks.js").Stack} stack */
function beside({ box, counters }) {
  return [box, counters[0].at, counters[counters.length - 1].at];
}

/** @template T @template {keyof T} K @param {T[]} items @param {K} key */
function pluck(items, key) {
  return items.map((item) => item[key]);
}
