// What is pencilled under the editor's pieces: range rings, sailing times and the ways home.

import { centre, HEX } from "../chart/hexes.js";
import { printed, tag } from "../chart/lettering.js";
import { mapSize } from "../chart/sea.js";
import { s } from "../common/dom.js";
import { sideName } from "../common/names.js";
import { t } from "../common/words.js";

export class Pencil {
  /** @type {import("../chart/marks.js").Mark[]} */
  marks = [];
  /** @type {SVGElement[]} */
  lines = [];
  /** @type {import("../chart/lettering.js").Label[]} */
  labels = [];

  /** @param {import("./draft.js").Draft} draft @param {BattlePlot} plot @param {number} pixel */
  constructor(draft, plot, pixel) {
    this.draft = draft;
    this.plot = plot;
    this.pixel = pixel;
  }

  /** The edge that a side falls back to. @param {Side} side */
  home(side) {
    const { battle, sheet } = this.draft;
    if (!sheet) return;
    const [{ x, y }, { edge }] = [mapSize(sheet.map), battle[side]];
    const upright = edge === "west" || edge === "east";
    const out = edge === "west" || edge === "north" ? -HEX / 3 : (upright ? x : y) + HEX / 3;
    const along = (/** @type {number} */ share) =>
      upright ? { x: out, y: share * y } : { x: share * x, y: out };
    const [from, to] = [along(0), along(1)];
    this.lines.push(
      s("path", { class: `home ${side}`, d: `M${from.x} ${from.y}L${to.x} ${to.y}` }),
    );
    const node = printed(t("workshop.falls_back", { side: sideName(side) }), `home-name ${side}`);
    this.labels.push({ node, at: [0.5, 0.35, 0.65, 0.2, 0.8].map(along), reach: 90 });
  }

  /** @param {Hex} hex @param {boolean} strikes */
  rings(hex, strikes) {
    for (const kind of /** @type {const} */ (["search", "strike"])) {
      const range = this.plot[`${kind}_range`];
      const text = t(`workshop.ring.${kind}`, { count: range });
      if (kind === "search" || strikes) this.marks.push({ kind: "ring", hex, range, text });
    }
  }

  /** The slowest fleet's way to each objective, with a dot for each turn. @param {Side} side @param {number} zone @param {PlottedFleet[]} fleets */
  voyages(side, zone, fleets) {
    const [slowest] = fleets.filter(({ pace }) => pace).sort((a, b) => a.pace - b.pace);
    const ends = new Set();
    for (const [n, { path }] of (this.plot.sides[side].zones[zone]?.voyages ?? []).entries()) {
      if (path.length < 2 || ends.has(String(path.at(-1)))) continue;
      ends.add(String(path.at(-1)));
      const [points, turn, count] = [
        smoothed(path.map(centre)),
        slowest?.reaches[n],
        path.length - 1,
      ];
      const stops = points.filter(
        (_, step) => step === count || (slowest && step % slowest.pace === 0),
      );
      this.lines.push(
        s(
          "g",
          { class: `voyage ${side}` },
          s("path", { d: `M${points.map(({ x, y }) => `${x} ${y}`).join("L")}` }),
          stops.map(({ x, y }) => s("circle", { cx: x, cy: y, r: 4 * this.pixel })),
        ),
      );
      const text = turn ? t("workshop.voyage", { count, turn }) : t("workshop.hexes", { count });
      const late = Boolean(turn && turn > this.plot.nights.length);
      const at = points
        .slice(1)
        .reverse()
        .slice(Math.min(1, count - 1));
      this.labels.unshift({ node: tag(text, late ? "alarm" : "measured"), at });
    }
  }
}

/** A course from hex to hex, without its zigzags. @param {Point[]} points */
function smoothed(points) {
  return points.map((here, n) => {
    const [a, b] = [points[n - 1], points[n + 1]];
    return a && b ? { x: (a.x + 2 * here.x + b.x) / 4, y: (a.y + 2 * here.y + b.y) / 4 } : here;
  });
}
