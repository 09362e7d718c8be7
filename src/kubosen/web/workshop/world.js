// Choosing a sea: a box on the map of the world, or its four edges.

import { Camera } from "../chart/camera.js";
import { clamp } from "../chart/room.js";
import { button, fill, h, s } from "../common/dom.js";
import { t } from "../common/words.js";

const DEGREE = 10; // chart units
const LEFT = -30; // so that the Pacific is whole
const TOP = 82;
const EDGES = /** @type {const} */ (["north", "south", "west", "east"]);
const LEAST = 2; // degrees across

export class World {
  #drawn = s("g");
  /** @type {{edges: (keyof SeaBox)[], from: Point, was: SeaBox} | null} */
  #held = null;

  /** @param {WorldMap} world @param {SeaBox} box @param {() => void} changed */
  constructor(world, box, changed) {
    /** Its east may pass 180, so that it is always the greater. */
    this.box = box;
    this.most = world.most_latitude;
    this.changed = changed;
    const size = { x: 360 * DEGREE, y: 2 * TOP * DEGREE };
    const shore = world.shores
      .map(
        (ring) =>
          `M${ring.map(([east, north]) => `${((east - LEFT) * DEGREE).toFixed(0)} ${((TOP - north) * DEGREE).toFixed(0)}`).join("L")}Z`,
      )
      .join("");
    const lines = Array.from(
      { length: 37 },
      (_, n) => `M${n * 10 * DEGREE} 0V${size.y}M0 ${(2 + n * 10) * DEGREE}H${size.x}`,
    ).join("");
    const land = [0, size.x].map((x) => s("path", { d: shore, transform: `translate(${x})` }));
    const sheet = s(
      "svg",
      { width: size.x, height: size.y },
      s("rect", { class: "sea", width: size.x, height: size.y }),
      s("g", { class: "graticule" }, s("path", { d: lines })),
      s("g", { class: "land" }, land),
    );
    const print = s("svg", { class: "print", "aria-hidden": true }, sheet);
    const plot = (this.plot = s("svg", { class: "plot", "aria-hidden": true }, this.#drawn));
    const glass = h(
      "div",
      { class: "glass", role: "group", tabindex: 0, "aria-label": t("workshop.world.label") },
      print,
      plot,
    );
    const moved = () => {
      const { x, y, width, height } = this.camera.box;
      for (const each of [print, plot])
        each.setAttribute("viewBox", `${x} ${y} ${width} ${height}`);
      this.#draw();
    };
    /** @type {Camera} */
    this.camera = new Camera(glass, size, moved, () => {});
    this.camera.scale = 0.6;
    glass.addEventListener(
      "click",
      (event) =>
        event.target === plot && !this.#dropped && this.#centreOn(this.camera.under(event)),
    );
    glass.addEventListener("pointerdown", () => (this.#dropped = false));
    plot.addEventListener("pointermove", (event) => this.#drag(event));
    for (const type of ["pointerup", "pointercancel"])
      plot.addEventListener(type, () => (this.#held = null));
    const zoom = (
      /** @type {string} */ name,
      /** @type {string} */ face,
      /** @type {number} */ by,
    ) => button(face, () => this.camera.zoom(by), { "aria-label": t(`page.chart.${name}`) });
    this.element = h(
      "div",
      { class: "chart world" },
      glass,
      h("div", { class: "chart-tools" }, zoom("zoom_in", "+", 1.4), zoom("zoom_out", "−", 1 / 1.4)),
    );
  }

  /** The click that ends a drag of the box. */
  #dropped = false;

  /** @param {SeaBox} box with its longitudes in any turn of the globe */
  show({ north, south, west, east }) {
    const turned = (/** @type {number} */ degrees) => ((degrees % 360) + 360) % 360;
    const left = LEFT + turned(west - LEFT);
    this.box = { north, south, west: left, east: left + turned(east - west) };
    const middle = point((north + south) / 2, (this.box.west + this.box.east) / 2);
    if (this.camera.width) this.camera.visit(middle);
    else Object.assign(this.camera, middle);
    this.#draw();
  }

  #draw() {
    const { north, south, west, east } = this.box;
    const [from, to, pixel] = [point(north, west), point(south, east), 1 / this.camera.scale];
    const [width, height] = [Math.max(0, to.x - from.x), Math.max(0, to.y - from.y)];
    const area = s("rect", {
      class: "sea-box",
      ...from,
      width,
      height,
      onpointerdown: (event) => this.#hold(event, [...EDGES]),
    });
    const corners = EDGES.slice(0, 2).flatMap((up) =>
      EDGES.slice(2).map((across) => {
        const { x, y } = point(this.box[up], this.box[across]);
        const onpointerdown = (/** @type {PointerEvent} */ event) =>
          this.#hold(event, [up, across]);
        return s("circle", {
          class: `corner ${up} ${across}`,
          cx: x,
          cy: y,
          r: 7 * pixel,
          "stroke-width": 16 * pixel,
          onpointerdown,
        });
      }),
    );
    fill(this.#drawn, area, corners);
  }

  /** @param {PointerEvent} event @param {(keyof SeaBox)[]} edges */
  #hold(event, edges) {
    event.stopPropagation();
    this.plot.setPointerCapture(event.pointerId);
    this.#held = { edges, from: this.camera.under(event), was: this.box };
    this.#dropped = true;
  }

  /** @param {PointerEvent} event */
  #drag(event) {
    if (!this.#held) return;
    const [{ edges, from, was }, now] = [this.#held, this.camera.under(event)];
    this.#shift(was, edges, now.x - from.x, now.y - from.y);
  }

  /** @param {Point} at */
  #centreOn({ x, y }) {
    const { north, south, west, east } = this.box;
    const middle = point((north + south) / 2, (west + east) / 2);
    this.#shift(this.box, [...EDGES], x - middle.x, y - middle.y);
  }

  /** @param {SeaBox} was @param {(keyof SeaBox)[]} edges @param {number} x @param {number} y */
  #shift(was, edges, x, y) {
    const moves = (/** @type {keyof SeaBox} */ edge) => edges.includes(edge);
    const [tall, wide] = [was.north - was.south - LEAST, was.east - was.west - LEAST];
    const up = clamp(
      Math.round(-y / DEGREE),
      moves("south") ? -this.most - was.south : -tall,
      moves("north") ? this.most - was.north : tall,
    );
    const right = clamp(
      Math.round(x / DEGREE),
      moves("west") ? LEFT - was.west : -wide,
      moves("east") ? LEFT + 360 - was.east : wide,
    );
    this.box = { ...was };
    for (const edge of edges) this.box[edge] += edge === "north" || edge === "south" ? up : right;
    this.#draw();
    this.changed();
  }
}

/** @param {number} north @param {number} east @returns {Point} */
function point(north, east) {
  return { x: (east - LEFT) * DEGREE, y: (TOP - north) * DEGREE };
}
