// The editor's chart. Its pieces are dragged by mouse or finger, or moved with the arrow keys.

import { Camera } from "../chart/camera.js";
import {
  ARROWS,
  centre,
  HEX,
  hexAt,
  hexNumber,
  hexUnder,
  numbered,
  offset,
} from "../chart/hexes.js";
import { Lettering } from "../chart/lettering.js";
import { drawMark } from "../chart/marks.js";
import { clamp } from "../chart/room.js";
import { ruler } from "../chart/ruler.js";
import { degrees, drawSea, hexNumbers, mapSize, placeNames, scaleBar } from "../chart/sea.js";
import { icon } from "../chart/silhouettes.js";
import { Tools } from "../chart/tools.js";
import { fill, h, s } from "../common/dom.js";
import { SIDES } from "../common/names.js";
import { t } from "../common/words.js";
import { begins } from "./keys.js";
import { Pieces } from "./pieces.js";

/** @typedef {import("./pieces.js").Handle} Handle */

const DRAG_PIXELS = 5;
const WIDEST = 0.12;
/** Ports and islands are named however far out the chart is, since bases go on them. */
const NAMES_SCALE = 0.4;

export class Board {
  #numbers = s("g");
  #under = s("g", { class: "marks" });
  #pieces = s("g");
  #over = s("g", { class: "marks" });
  #lettering = new Lettering();
  #scale = h("div", { class: "scale", "aria-hidden": true });
  /** @type {Handle[]} */
  #handles = [];
  /** @type {{handle: Handle, from: Point, was: any, moved: boolean, pointer: number} | null} */
  #held = null;

  /** @param {import("./bench.js").Bench} bench @param {Sheet} sheet */
  constructor(bench, sheet) {
    this.bench = bench;
    this.sheet = sheet;
    const print = s(
      "svg",
      { class: "print", "aria-hidden": true },
      drawSea(sheet.map, sheet.coast),
      this.#numbers,
    );
    // The pieces are drawn afresh as they move, so their sheet holds the pointer.
    const plot = (this.plot = s(
      "svg",
      { class: "plot" },
      this.#under,
      this.#lettering.ties,
      this.#pieces,
      this.#over,
    ));
    const about = { role: "group", tabindex: 0, "aria-label": t("workshop.chart") };
    const glass = h("div", { class: "glass", ...about }, print, plot, this.#lettering.element);
    const moved = () => {
      const { x, y, width, height } = this.camera.box;
      for (const each of [print, plot])
        each.setAttribute("viewBox", `${x} ${y} ${width} ${height}`);
      this.#lettering.follow(this.camera);
    };
    /** @type {Camera} */
    this.camera = new Camera(glass, mapSize(sheet.map), moved, () => this.#settle());
    this.camera.widest = WIDEST;
    /** @type {Tools} */
    this.tools = new Tools(glass, sheet.map, {
      hexOf: (event) => hexUnder(event ? this.camera.under(event) : this.camera.sight),
      reveal: (hex) => this.camera.reveal([hex]),
      redraw: () => this.draw(),
    });
    this.tools.button(t("page.chart.frame"), icon("frame"), () => this.frame(true));
    this.tools.button(t("page.chart.zoom_out"), "−", () => this.camera.zoom(1 / 1.3));
    this.tools.button(t("page.chart.zoom_in"), "+", () => this.camera.zoom(1.3));
    this.ruled = {
      get rules() {
        return bench.draft.battle.rules;
      },
    };
    this.tools.add(ruler(this.ruled));
    plot.addEventListener("pointermove", (event) => this.#drag(event));
    plot.addEventListener("pointerup", () => this.#drop(true));
    plot.addEventListener("pointercancel", () => this.#drop(false));
    this.element = h(
      "div",
      { class: "chart" },
      glass,
      this.#scale,
      this.tools.element,
      this.tools.hint,
    );
  }

  /** Show the whole battle, or the whole sea while there is little of it. */
  frame(glide = false) {
    const { columns, rows } = this.sheet.map;
    const sides = SIDES.flatMap((side) => this.bench.draft.plot?.sides[side] ?? []);
    const spots = sides.flatMap(({ zones, objectives }) => [...zones, ...objectives]);
    const hexes = spots.flatMap(({ hex, hexes }) => (hex ? [hex, ...hexes] : []));
    const begun = sides.some(({ objectives }) => objectives.length) && hexes.length;
    const all = begun
      ? hexes
      : [0.15, 0.85].map((share) => hexAt(Math.floor(columns * share), Math.floor(rows * share)));
    this.camera.frame(all, all, glide);
  }

  /** Bring what is picked into sight. */
  reveal() {
    const handle = this.#handles.find(({ key }) => begins(this.bench.picked, key));
    if (handle) this.camera.reveal([handle.hex]);
  }

  /** @param {string} hint @param {(hex: string) => void} then */
  place(hint, then) {
    this.tools.take({
      name: "pencil",
      key: "",
      read: (cursor) => ({
        hint: t("workshop.placing", { hint, hex: hexNumber(cursor) }),
        marks: [],
      }),
      choose: (hex) => {
        this.tools.take(null);
        then(hexNumber(hex));
      },
    });
  }

  draw() {
    const { camera, sheet, bench } = this;
    const { plot, battle } = bench.draft;
    if (!plot || !battle || !camera.width) return;
    const pixel = 1 / camera.scale;
    const pieces = new Pieces(bench, plot, (number) => this.#hexOf(number), camera);
    const tool = this.tools.draw();
    const marks = [...tool.marks, ...pieces.marks].map((mark) => drawMark(mark, pixel));
    this.#handles = pieces.handles;
    fill(
      this.#under,
      marks.map(({ under }) => under),
      pieces.lines,
    );
    fill(
      this.#pieces,
      pieces.handles.map((handle) => this.#armed(handle)),
    );
    fill(
      this.#over,
      marks.map(({ over }) => over),
      tool.cursor,
    );
    fill(this.#scale, scaleBar(this.ruled, camera.scale));
    const covers = [this.tools.element, this.#scale].map((panel) => camera.boxOf(panel));
    const labels = [
      ...pieces.labels,
      ...marks.flatMap(({ labels }) => labels ?? []),
      ...placeNames(
        sheet.coast,
        SIDES.flatMap((side) => battle[side].bases ?? []),
        Math.max(camera.scale, NAMES_SCALE),
      ),
      ...degrees(sheet.coast, camera.box, camera.scale),
    ];
    this.#lettering.write(
      labels,
      pieces.handles.map(({ box }) => box),
      covers,
      camera,
    );
  }

  #settle() {
    fill(this.#numbers, hexNumbers(this.sheet.map, this.camera.box, this.camera.scale));
    this.draw();
  }

  /** A latitude and longitude is the server's to find. @param {string} number */
  #hexOf(number) {
    const hex = /^(\d{4}|\d{6})$/.test(number) ? numbered(number) : undefined;
    return hex && String(this.#onMap(offset(hex))) === String(hex) ? hex : undefined;
  }

  /** @param {number[]} place a column and a row */
  #onMap([column, row]) {
    const { columns, rows } = this.sheet.map;
    return hexAt(clamp(column, 0, columns - 1), clamp(row, 0, rows - 1));
  }

  /** @param {Handle} handle */
  #armed(handle) {
    const { node, name, key, moves } = handle;
    const about = {
      role: "button",
      tabindex: "0",
      "aria-label": name,
      "data-key": `${key} ${moves.at(-1)}`,
    };
    for (const [attribute, value] of Object.entries(about)) node.setAttribute(attribute, value);
    node.addEventListener("pointerdown", (event) => {
      if (event.button || this.tools.inHand || this.#held) return;
      event.stopPropagation();
      this.plot.setPointerCapture(event.pointerId);
      const [from, was] = [this.camera.under(event), this.bench.form.value(moves)];
      this.#held = { handle, from, was, moved: false, pointer: event.pointerId };
      node.focus({ preventScroll: true });
    });
    // A screen reader presses with no pointer.
    node.addEventListener("click", (event) => event.detail || this.bench.pick(key));
    node.addEventListener("keydown", (event) => this.#key(event, handle));
    return node;
  }

  /** @param {PointerEvent} event */
  #drag(event) {
    const held = this.#held;
    if (!held || event.pointerId !== held.pointer) return;
    const { handle, from } = held;
    const now = this.camera.under(event);
    const [x, y] = [now.x - from.x, now.y - from.y];
    if (!held.moved && Math.hypot(x, y) * this.camera.scale < DRAG_PIXELS) return;
    if (!held.moved) this.bench.pick(handle.key, false);
    held.moved = true;
    const start = centre(handle.hex);
    const hex = this.#onMap(offset(hexUnder({ x: start.x + x, y: start.y + y })));
    this.#set(
      handle,
      handle.moves.at(-1) === "radius" ? held.was + Math.round(y / HEX) : hexNumber(hex),
    );
  }

  /** @param {boolean} meant */
  #drop(meant) {
    const held = this.#held;
    this.#held = null;
    if (held?.moved) this.bench.draft.endRun();
    else if (held && meant) this.bench.pick(held.handle.key, false);
  }

  /** @param {Handle} handle @param {string | number} value */
  #set({ moves }, value) {
    const { form } = this.bench;
    const { least = 0, most = 0 } = form.spec(moves);
    const allowed = typeof value === "number" ? clamp(value, least, most) : value;
    if (allowed !== form.value(moves)) form.write(moves, allowed, `move ${moves}`);
  }

  /** @param {KeyboardEvent} event @param {Handle} handle */
  #key(event, handle) {
    const { key, moves, hex } = handle;
    const { form, pick } = this.bench;
    const way = ARROWS[event.key];
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === "Enter" || event.key === " ") pick(key, false);
    else if (!way) return;
    else if (moves.at(-1) === "radius") this.#set(handle, form.value(moves) + way[0] + way[1]);
    else {
      const to = this.#onMap(offset(hex).map((n, axis) => n + way[axis]));
      this.#set(handle, hexNumber(to));
      this.camera.reveal([to]);
    }
    event.preventDefault();
    event.stopPropagation();
  }
}
