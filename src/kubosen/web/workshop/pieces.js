// What the editor lays on the chart: zones with their counters, bases, objectives and routes.

import { drawCounter } from "../chart/counters.js";
import { centre, HEX, hexNumber, outline } from "../chart/hexes.js";
import { dot, printed, tag, tie } from "../chart/lettering.js";
import { FAR, holds, roomFor, square } from "../chart/room.js";
import { COUNTER, OUTLINES } from "../chart/shapes.js";
import { sign } from "../chart/silhouettes.js";
import { classes, s } from "../common/dom.js";
import { SIDES } from "../common/names.js";
import { t } from "../common/words.js";
import { dummyFace, fleetFace } from "./faces.js";
import { begins } from "./keys.js";
import { Pencil } from "./pencil.js";
import { titleOf } from "./titles.js";

/** @typedef {import("./keys.js").Key} Key */
/**
 * Something to take hold of. A press picks `key`, and a drag changes `moves`.
 * @typedef {{node: SVGElement, box: import("../chart/room.js").Box, name: string, key: Key, moves: Key, hex: Hex}} Handle
 */

const PENNANT = "M-2 26V-26H3L38-12 3 2V26Z";
const COUNTER_PIXELS = 46;
const SLIP_PIXELS = 22;

/** @param {Side} side */
export function pennantIcon(side) {
  const frame = {
    class: `counter-icon pennant ${side}`,
    viewBox: "-26 -40 80 80",
    "aria-hidden": true,
  };
  return s("svg", frame, s("path", { class: "face", d: PENNANT }));
}

/** One drawing of them all. */
export class Pieces extends Pencil {
  /** @type {Handle[]} */
  handles = [];
  /** @type {import("../chart/room.js").Box[]} */
  #taken = [];

  /** @param {import("./bench.js").Bench} bench @param {BattlePlot} plot @param {(number: string) => Hex | undefined} hexOf @param {import("../chart/camera.js").Camera} camera */
  constructor(bench, plot, hexOf, camera) {
    super(bench.draft, plot, 1 / camera.scale);
    this.sight = camera.sight;
    this.bench = bench;
    this.hexOf = hexOf;
    for (const side of SIDES) this.home(side);
    for (const side of SIDES) this.#each(side, "routes", this.#route.bind(this));
    for (const side of SIDES) this.#each(side, "objectives", this.#objective.bind(this));
    for (const side of SIDES) this.#each(side, "bases", this.#base.bind(this));
    // Last, since their counters make way for all else.
    for (const side of SIDES) this.#each(side, "zones", this.#zone.bind(this));
  }

  /**
   * Each that is on the chart. One that has just been moved takes its area along.
   * @param {Side} side @param {"zones" | "bases" | "routes" | "objectives"} list
   * @param {(side: Side, key: Key, hex: Hex, area: Hex[]) => void} draw
   */
  #each(side, list, draw) {
    /** @type {{hex?: string, centre?: string}[]} */
    const items = this.bench.draft.at([side, list]) ?? [];
    for (const [n, item] of items.entries()) {
      const [spot, number] = [this.plot.sides[side][list][n], item.centre ?? item.hex];
      const hex = number && (this.hexOf(number) ?? spot?.hex);
      if (!hex) continue;
      const [q, r] = spot?.hex ?? hex;
      /** @type {Hex[]} */
      const area = (spot?.hexes ?? []).map(([a, b]) => [a + hex[0] - q, b + hex[1] - r]);
      draw(side, [side, list, n], hex, area);
    }
  }

  /** @param {Key} key */
  #isPicked(key) {
    return begins(this.bench.picked, key);
  }

  /** @param {Key} key @param {Key} moves @param {Hex} hex @param {Point} at @param {number} size @param {string} look @param {(SVGElement | false)[]} shapes */
  #handle(key, moves, hex, at, size, look, shapes) {
    const { form, draft } = this.bench;
    const faults = form.faults(key);
    const wrong =
      faults.length > 0 &&
      s(
        "g",
        {
          class: classes("wrong", faults.every((each) => each.advice) && "advice"),
          transform: "translate(34 -34)",
        },
        s("circle", { r: 15 }),
        s("text", { y: 8 }, "!"),
      );
    const name = t("workshop.piece", { name: titleOf(form, key), hex: hexNumber(hex) });
    const node = s(
      "g",
      {
        class: classes(
          "handle",
          look,
          key[0],
          this.#isPicked(key) && "picked",
          draft.at(key).only_if && "maybe",
        ),
        transform: `translate(${at.x} ${at.y}) scale(${size / COUNTER})`,
      },
      s("title", {}, [name, ...faults.map(({ text }) => text)].join("\n")),
      shapes,
      wrong,
    );
    const box = square(at, size + 4 * this.pixel);
    this.handles.push({ node, box, name, key, moves, hex });
    this.#taken.push(box);
  }

  /** @param {Side} side @param {Key} key @param {Hex} hex @param {Hex[]} area */
  #zone(side, key, hex, area) {
    const { draft, form } = this.bench;
    /** @type {Zone} */
    const zone = draft.at(key);
    const fleets = /** @type {FleetEntry[]} */ (draft.at([side, "fleets"]))
      .map((fleet, n) => ({ fleet, key: [side, "fleets", n], n }))
      .filter(({ fleet }) => fleet.zone === zone.id);
    const counters = [
      { key, face: dummyFace(side, zone.dummies ?? 0) },
      ...fleets.map(({ fleet, key, n }) => ({
        key,
        face: fleetFace(draft.battle.rules, side, fleet, n),
      })),
    ];
    const size = Math.min(Math.max(COUNTER, COUNTER_PIXELS * this.pixel), 1.5 * HEX);
    const pitch = 1.1 * size;
    const columns = Math.min(counters.length, Math.max(2, Math.ceil(Math.sqrt(counters.length))));
    const rows = Math.ceil(counters.length / columns);
    // They stand above a zone that they would hide, and the slip with its name above them.
    const [across, slip] = [(2 * zone.radius + 1) * HEX, SLIP_PIXELS * this.pixel];
    const [width, height] = [columns * pitch, rows * pitch + slip];
    const lift = width > 1.1 * across ? (across + height) / 2 : slip / 2;
    const wish = { x: centre(hex).x, y: centre(hex).y - lift, width, height };
    const frame = holds(this.sight, centre(hex)) ? this.sight : undefined;
    const block = roomFor(wish, this.#taken, this.pixel, FAR, frame) ?? wish;
    const middle = { x: block.x, y: block.y + slip / 2 };
    if (!holds(block, centre(hex)))
      this.lines.push(
        s("g", { class: "ties" }, tie(centre(hex), block), dot(centre(hex), 3.5 * this.pixel)),
      );
    for (const [n, counter] of counters.entries()) {
      const row = Math.floor(n / columns);
      const abreast = Math.min(columns, counters.length - row * columns);
      const at = {
        x: middle.x + ((n % columns) - (abreast - 1) / 2) * pitch,
        y: middle.y + (row - (rows - 1) / 2) * pitch,
      };
      const halo = s("path", { class: "halo", d: OUTLINES[side], transform: "scale(1.14)" });
      this.#handle(counter.key, [...key, "centre"], hex, at, size, "counter", [
        halo,
        drawCounter(counter.face),
      ]);
    }
    this.marks.push({ kind: "zone", side, hexes: area });
    const when = (zone.arrives ?? 1) > 1 && t("workshop.arrives", { turn: zone.arrives });
    const name = tag([titleOf(form, key), when].filter(Boolean).join(" · "), `zone-name ${side}`);
    this.labels.unshift({ node: name, at: [{ x: block.x, y: block.y - (height - slip) / 2 }] });
    this.#taken.push(block);

    const chosen = this.#isPicked(key) ? fleets : fleets.filter((each) => this.#isPicked(each.key));
    if (!chosen.length && !this.#isPicked(key)) return;
    const plotted = chosen.flatMap(({ n }) => this.plot.sides[side].fleets[n] ?? []);
    this.rings(
      hex,
      plotted.some(({ carrier }) => carrier),
    );
    this.voyages(side, Number(key[2]), plotted);
    if (this.#isPicked(key))
      this.#grip(key, hex, zone.radius, block.y + height / 2 - centre(hex).y);
  }

  /** On an area's southern edge, to drag it larger or smaller. @param {Key} key @param {Hex} hex @param {number} radius */
  #grip(key, hex, radius, clear = 0) {
    const at = {
      x: centre(hex).x,
      y: centre(hex).y + Math.max((radius + 0.5) * HEX, clear + 14 * this.pixel),
    };
    const name = t("workshop.grip", { count: radius });
    const node = s(
      "g",
      {
        class: `handle grip ${key[0]}`,
        transform: `translate(${at.x} ${at.y}) scale(${this.pixel})`,
      },
      s("title", {}, name),
      s("circle", { class: "reach", r: 22 }),
      s("circle", { class: "face", r: 11 }),
      s("path", { d: "M0-8 4.5-2h-9zM0 8l4.5-6h-9z" }),
    );
    this.handles.push({
      node,
      box: square(at, 26 * this.pixel),
      name,
      key,
      moves: [...key, "radius"],
      hex,
    });
  }

  /** @param {Side} side @param {Key} key @param {Hex} hex */
  #base(side, key, hex) {
    /** @type {BaseEntry} */
    const base = this.bench.draft.at(key);
    const [airfield, at, r] = [base.kind !== "seaplane", centre(hex), COUNTER / 2];
    const shape =
      side === "japan"
        ? s("circle", { class: "face", r })
        : s("rect", { class: "face", x: -r, y: -r, width: 2 * r, height: 2 * r, rx: 5 });
    const size = Math.max(airfield ? 48 : 38, (airfield ? 28 : 23) * this.pixel);
    this.#handle(key, [...key, "hex"], hex, at, size, "base", [
      shape,
      sign(airfield ? "runway" : "fighter", { x: 0, y: 0 }, r * 1.45),
    ]);
    const name = [titleOf(this.bench.form, key), base.off_map && t("workshop.base.off_map")];
    this.labels.push({
      node: printed(name.filter(Boolean).join(" · "), `base-name ${side}`),
      at: [at],
    });
    if (this.#isPicked(key) && !base.off_map) this.rings(hex, airfield);
  }

  /** @param {Side} side @param {Key} key @param {Hex} hex @param {Hex[]} area */
  #objective(side, key, hex, area) {
    const { form, draft } = this.bench;
    /** @type {Objective} */
    const { kind, points, radius = 0 } = draft.at(key);
    const size = Math.max(60, 34 * this.pixel);
    // Several may stand in one hex: Japan's fly to the left, and the US's to the right.
    const before = this.handles.filter(
      (each) =>
        each.key[0] === side && each.key[1] === "objectives" && String(each.hex) === String(hex),
    );
    const way = side === "japan" ? -1 : 1;
    const at = {
      x: centre(hex).x + way * size * (0.16 + 0.55 * before.length),
      y: centre(hex).y - 0.62 * size,
    };
    const shapes = [
      s("circle", { class: "reach", r: 40 }),
      s("path", { class: "face", d: PENNANT, transform: `scale(${way * 1.25} 1.25)` }),
    ];
    this.#handle(key, [...key, "hex"], hex, at, size, "pennant", shapes);
    this.lines.push(
      s("path", {
        class: classes("station", side, this.#isPicked(key) && "picked"),
        d: outline(area),
      }),
    );
    const text = `${titleOf(form, key)} · ${t("workshop.points", { count: points })}`;
    this.labels.push({
      node: tag(text, `goal ${side}`),
      at: [{ x: at.x + way * size, y: at.y - size / 4 }, at],
      reach: 70,
    });
    if (this.#isPicked(key) && kind === "station") this.#grip(key, hex, radius);
  }

  /** @param {Side} side @param {Key} key @param {Hex} hex */
  #route(side, key, hex) {
    const { draft } = this.bench;
    /** @type {BaseEntry[]} */
    const bases = draft.at([side, "bases"]) ?? [];
    const n = bases.findIndex(({ name }) => name === draft.at(key).base);
    const from = n >= 0 && (this.hexOf(bases[n].hex) ?? this.plot.sides[side].bases[n]?.hex);
    const lit = this.#isPicked(key) || this.#isPicked([side, "bases", n]);
    const size = Math.max(32, 20 * this.pixel);
    const at = {
      x: centre(hex).x + (side === "japan" ? -1 : 1) * size * 1.1,
      y: centre(hex).y + size * 0.4,
    };
    if (from && lit) this.marks.push({ kind: "strike", side, from, hex, tone: "plotted" });
    else if (from)
      this.lines.push(
        s("path", {
          class: `route ${side}`,
          d: `M${centre(from).x} ${centre(from).y}L${at.x} ${at.y}`,
        }),
      );
    this.#handle(key, [...key, "hex"], hex, at, size, "route-end", [
      s("circle", { class: "reach", r: 60 }),
      s("circle", { class: "face", r: COUNTER / 2 }),
      sign("level", { x: 0, y: 0 }, 54),
    ]);
  }
}
