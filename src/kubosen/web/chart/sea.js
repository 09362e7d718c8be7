// The printed chart: sea, coast, hexes and graticule, and the lettering for the part in sight.

import { s } from "../common/dom.js";
import { local, t } from "../common/words.js";
import { centre, COLUMN, corner, HEX, hexAt, hexNumber, hexside } from "./hexes.js";

/** @typedef {{x: number, y: number, width: number, height: number}} Box */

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
  reef: ["water", 11, 0.5],
  strait: ["water", 12, 0.6],
  bay: ["water", 11, 0.9],
};
/** @type {[string, number, number]} */
const SMALL_PLACE = ["port", 11, 0.85];
const NUMBERS_FROM = 0.36;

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
  const graticule = [
    ...coast.meridians.map(({ x }) => `M${x * HEX} ${sheet.y}v${sheet.height}`),
    ...coast.parallels.map(({ y }) => `M${sheet.x} ${y * HEX}h${sheet.width}`),
  ];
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
  const size = Math.max(11, 7.5 / scale);
  return s(
    "g",
    { class: "numbers", "font-size": size },
    hexes.map((hex) => {
      const { x, y } = centre(hex);
      return s("text", { x, y: y - 47 + size }, hexNumber(hex));
    }),
  );
}

/**
 * Names at a steady size on the screen. One that would overlap another, or a base, is left out.
 * @param {Coast} coast @param {Base[]} bases @param {number} scale
 */
export function placeNames(coast, bases, scale) {
  /** @type {Box[]} */
  const taken = bases.flatMap((base) => {
    const { x, y } = centre(base.hex);
    const width = (textWidth(local(base)) * 7 + 10) / scale;
    return [
      { x, y, width: 70, height: 70 },
      { x, y: y + 30 + 12 / scale, width, height: 16 / scale },
    ];
  });
  const lettered = coast.places
    .map((place) => ({ place, look: LETTERING[place.kind] ?? SMALL_PLACE }))
    .filter(({ look }) => scale >= look[2])
    .sort((a, b) => a.look[2] - b.look[2]);
  return lettered.map(({ place, look: [kind, pixels] }) => {
    const [name, size] = [local(place), pixels / scale];
    const spot = { x: place.x * HEX, y: place.y * HEX };
    const port = kind === "port";
    const width = textWidth(name) * size * (kind === "ocean" ? 1.1 : port ? 0.55 : 0.78);
    const tries = port
      ? [
          [0.55, 0],
          [-0.55, 0],
        ]
      : [
          [0, 0],
          [0.5, -1],
          [-0.55, 1],
          [0, 2.4],
        ];
    const box = tries
      .map(([dx, dy]) => ({
        x: spot.x + dx * width,
        y: spot.y + dy * size,
        width,
        height: size * 1.3,
      }))
      .find((mine) => !taken.some((box) => overlap(mine, box)));
    if (!box || bases.some((base) => base.name === place.name)) return null;
    taken.push(box);
    return s(
      "g",
      { class: `name ${kind}`, "font-size": size },
      port && s("circle", { cx: spot.x, cy: spot.y, r: 2 / scale }),
      s("text", { x: box.x, y: box.y + size * 0.35 }, name),
    );
  });
}

/**
 * Degrees along the top and left of the part in sight.
 * @param {Coast} coast @param {Box} box @param {number} scale
 */
export function degrees(coast, box, scale) {
  const every = scale < 0.3 ? 5 : scale < 0.7 ? 2 : 1;
  const marked = (/** @type {{degrees: number}} */ line) => line.degrees % every === 0;
  return s(
    "g",
    { class: "degrees", "font-size": 11 / scale },
    coast.meridians.filter(marked).map(({ degrees, x }) => {
      const at = { x: x * HEX + 3 / scale, y: Math.max(box.y, -50) + 13 / scale };
      return s("text", at, t("page.chart.east", { degrees }));
    }),
    coast.parallels.filter(marked).map(({ degrees, y }) => {
      const at = { x: Math.max(box.x, -60) + 4 / scale, y: y * HEX - 3 / scale };
      const key = degrees > 0 ? "page.chart.north" : "page.chart.south";
      return s("text", at, t(key, { degrees: Math.abs(degrees) }));
    }),
  );
}

/** In Latin letters: a Japanese character is nearly two wide. @param {string} text */
export function textWidth(text) {
  return [...text].reduce((sum, letter) => sum + (letter > "\u2e80" ? 1.8 : 1), 0);
}

/** Boxes are given by their centres. @param {Box} a @param {Box} b */
function overlap(a, b) {
  return (
    Math.abs(a.x - b.x) * 2 < a.width + b.width && Math.abs(a.y - b.y) * 2 < a.height + b.height
  );
}
