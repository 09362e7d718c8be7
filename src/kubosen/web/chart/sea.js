// The printed chart: sea, coast, hexes and graticule, and the lettering for the part in sight.

import { h, s } from "../common/dom.js";
import { local, t } from "../common/words.js";
import { centre, COLUMN, corner, HEX, hexAt, hexNumber, hexside } from "./hexes.js";
import { printed } from "./lettering.js";
import { clamp } from "./room.js";

/** @typedef {import("./camera.js").Camera["box"]} Box */
/** @typedef {import("./lettering.js").Label} Label */

/**
 * Each kind of place: its look, its letters' height in pixels, and the scale from which it shows.
 * @type {Record<string, [string, number, number]>}
 */
const LETTERING = {
  sea: ["ocean", 19, 0],
  mainland: ["island", 15, 0],
  island: ["island", 11, 0.3],
  "island group": ["island", 10, 0.4],
  atoll: ["island", 10, 0.4],
  base: ["port", 11, 0.3],
  port: ["port", 11, 0.4],
  reef: ["water", 11, 0.5],
  strait: ["water", 12, 0.6],
  bay: ["water", 11, 0.9],
};
/** @type {[string, number, number]} */
const SMALL_PLACE = ["port", 11, 0.85];
const NUMBERS_FROM = 0.42;

/** @param {Briefing["map"]} map @returns {Point} */
export function mapSize(map) {
  return { x: (map.columns - 1) * COLUMN, y: (map.rows - 0.5) * HEX };
}

/** @param {Briefing["map"]} map @param {Coast} coast */
export function drawSea(map, coast) {
  const size = mapSize(map);
  const sheet = { x: -60, y: -52, width: size.x + 120, height: size.y + 104 };
  const margin = { x: -100, y: -92, width: size.x + 200, height: size.y + 184 };
  const point = (/** @type {number[]} */ xy) => xy.map((n) => (n * HEX).toFixed(1)).join(" ");
  const shores = coast.coast.map((ring) => `M${ring.map(point).join("L")}Z`);
  const graticule = [...coast.meridians, ...coast.parallels].map(
    ({ line }) => `M${line.map(point).join("L")}`,
  );
  // One path for each island and column, so that the browser can skip those out of sight.
  const layer = (/** @type {string} */ name, /** @type {string[]} */ paths) =>
    s(
      "g",
      { class: name },
      paths.map((d) => s("path", { d })),
    );
  return s(
    "g",
    {},
    s("rect", { class: "sheet", ...margin }),
    s("rect", { class: "sea", ...sheet }),
    layer("shelf", shores),
    layer("shoal", shores),
    layer("graticule", graticule),
    layer("land", shores),
    layer(
      "hexes",
      Array.from({ length: map.columns }, (_, column) => columnPath(column, map.rows)),
    ),
    layer(
      "closed",
      map.closed.map(([a, b]) => hexside(a, b)),
    ),
    s("rect", { class: "neatline", ...sheet }),
    s("rect", { class: "neatline bars", ...sheet }),
  );
}

/**
 * Three sides of each hex: its neighbours draw the rest.
 * @param {number} column @param {number} rows
 */
function columnPath(column, rows) {
  const sides = (/** @type {Hex} */ hex) => [3, 4, 5, 6].map((n) => corner(hex, n)).join("L");
  return Array.from({ length: rows }, (_, row) => `M${sides(hexAt(column, row))}`).join("");
}

/** @param {Briefing["map"]} map @param {Box} box @param {number} scale */
export function hexNumbers(map, box, scale) {
  if (scale < NUMBERS_FROM) return null;
  const span = (
    /** @type {number} */ from,
    /** @type {number} */ length,
    /** @type {number} */ most,
  ) =>
    Array.from({ length: Math.ceil(length) + 3 }, (_, n) => Math.floor(from) - 1 + n).filter(
      (n) => n >= 0 && n < most,
    );
  const rows = span(box.y / HEX, box.height / HEX, map.rows);
  const hexes = span(box.x / COLUMN, box.width / COLUMN, map.columns).flatMap((column) =>
    rows.map((row) => hexAt(column, row)),
  );
  const size = Math.max(11, 9 / scale);
  return s(
    "g",
    { class: "numbers", "font-size": size },
    hexes.map((hex) => {
      const { x, y } = centre(hex);
      return s("text", { x, y: y - 48 + size }, hexNumber(hex));
    }),
  );
}

/**
 * @param {Coast} coast @param {Named[]} bases @param {number} scale
 * @param {string} told the briefings: a place that they name is lettered first, at any scale
 * @returns {Label[]}
 */
export function placeNames(coast, bases, scale, told = "") {
  return coast.places
    .map((place) => {
      const look = LETTERING[place.kind] ?? SMALL_PLACE;
      return { place, look, least: told.includes(local(place)) ? 0 : look[2] };
    })
    .filter(({ place, least }) => scale >= least && !bases.some(({ name }) => name === place.name))
    .sort((a, b) => a.least - b.least)
    .map(({ place, look: [kind, pixels] }) => {
      const node = printed(local(place), kind);
      node.style.fontSize = `${pixels}px`;
      const at = [{ x: place.x * HEX, y: place.y * HEX }];
      return { node, at, reach: (kind === "port" ? 1.5 : 3) * pixels, pin: kind === "port" };
    });
}

/**
 * Degrees along the top and left of the part in sight.
 * @param {Coast} coast @param {Box} box @param {number} scale @returns {Label[]}
 */
export function degrees(coast, box, scale) {
  const every = scale < 0.3 ? 5 : scale < 0.7 ? 2 : 1;
  const [left, top] = [Math.max(box.x, -60) + 22 / scale, Math.max(box.y, -50) + 10 / scale];
  return [
    ...coast.meridians.map(({ degrees, line }) => {
      const way = degrees % 180 === 0 ? "equator" : degrees > 0 ? "east" : "west";
      return { degrees, way, x: crossing(line, 1, top), y: top };
    }),
    ...coast.parallels.map(({ degrees, line }) => {
      const way = degrees === 0 ? "equator" : degrees > 0 ? "north" : "south";
      return { degrees, way, x: left, y: crossing(line, 0, left) };
    }),
  ]
    .filter(({ degrees, x, y }) => degrees % every === 0 && !Number.isNaN(x + y))
    .map(({ degrees, way, x, y }) => {
      const text = t(`page.chart.${way}`, { degrees: Math.abs(degrees) });
      return { node: printed(text, "degrees"), at: [{ x, y }], reach: 6 };
    });
}

/**
 * Where a line that runs along one axis passes a mark on it, or NaN if it does not.
 * @param {[number, number][]} line @param {0 | 1} axis @param {number} mark
 */
function crossing(line, axis, mark) {
  const end = line.findIndex((point) => point[axis] * HEX >= mark);
  if (end < 1) return NaN;
  const [a, b] = [line[end - 1], line[end]];
  const share = (mark / HEX - a[axis]) / (b[axis] - a[axis]);
  return (a[1 - axis] + (b[1 - axis] - a[1 - axis]) * share) * HEX;
}

/** @param {Pick<Briefing, "rules">} briefing @param {number} scale */
export function scaleBar({ rules }, scale) {
  const hexes = clamp(Math.round(160 / (HEX * scale)), 1, 10);
  const bar = h(
    "div",
    {},
    Array.from({ length: hexes }, () => h("i")),
  );
  bar.style.width = `${hexes * HEX * scale}px`;
  return h("div", {}, bar, t("page.chart.scale", { miles: hexes * rules.pieces.hex_miles }));
}
