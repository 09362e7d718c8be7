// Grease pencil on the chart: courses, strikes, searches, ranges and lit hexes.

import { classes, pressable, s } from "../common/dom.js";
import { apart, centre, HEX, hexNumber, hexPath, outline, within } from "./hexes.js";
import { textWidth } from "./sea.js";
import { sign } from "./silhouettes.js";

/**
 * @typedef {object} Line
 * @property {"course" | "strike" | "search"} kind
 * @property {Side} side
 * @property {Hex} from
 * @property {Hex} hex
 * @property {"plan" | "plotted" | "past"} [tone] the staff's proposal, a course to come, or done
 * @property {string} [text]
 */
/** @typedef {{kind: "ring", hex: Hex, range: number, text: string}} Ring */
/** @typedef {{kind: "zone", side: Side, hexes: Hex[]}} Zone */
/** @typedef {{kind: "pulse" | "burst", hex: Hex, text?: string}} Flash */
/** @typedef {Line | Ring | Zone | Flash} Mark */
/**
 * A hex to give an order in.
 * @typedef {{hex: Hex, kind: string, label: string, text?: string, press: () => void}} Lit
 */

/**
 * A mark, as the parts that go under and over the counters.
 * @param {Mark} mark @param {number} pixel chart units to a pixel of the screen
 * @returns {[SVGElement | null, SVGElement | null]}
 */
export function drawMark(mark, pixel) {
  if (mark.kind === "zone") {
    const area = s("path", { class: "area", d: mark.hexes.map((hex) => hexPath(hex)).join("") });
    return [
      s("g", { class: `zone ${mark.side}` }, area, s("path", { d: outline(mark.hexes) })),
      null,
    ];
  }
  const to = centre(mark.hex);
  if (mark.kind === "ring") {
    const edge = s("path", { class: "ring", d: outline(within(mark.hex, mark.range)) });
    const reach = (mark.range + 0.5) * HEX;
    // A wide ring is named at both ends, since one may be out of sight.
    const tags = (mark.range > 2 ? [-reach, reach] : [reach]).map((dy) =>
      tag({ x: to.x, y: to.y + dy }, mark.text, pixel, "range"),
    );
    return [s("g", {}, edge, mark.text && tags), null];
  }
  if ("from" in mark) return drawLine(mark, pixel);
  const shape =
    mark.kind === "burst"
      ? sign("burst", { x: 0, y: 0 }, 84)
      : s("circle", { class: "pulse", r: 64 });
  const flash = s(
    "g",
    { transform: `translate(${to.x} ${to.y})` },
    s("g", { class: "flash" }, shape),
  );
  return [
    null,
    s("g", {}, flash, mark.text && tag({ x: to.x, y: to.y - 72 }, mark.text, pixel, "news")),
  ];
}

/** @param {Line} line @param {number} pixel @returns {[SVGElement | null, SVGElement | null]} */
function drawLine(line, pixel) {
  const [from, to] = [centre(line.from), centre(line.hex)];
  const look = classes("line", line.kind, line.side, line.tone);
  const length = apart(from, to);
  if (!length) return [s("circle", { class: look, cx: to.x, cy: to.y, r: 62 }), null];
  const way = { x: (to.x - from.x) / length, y: (to.y - from.y) / length };
  // Flights are bowed, so that two between the same hexes do not hide each other.
  const bow = line.kind === "strike" ? 0.16 * length : 0;
  const bend = { x: (from.x + to.x) / 2 + way.y * bow, y: (from.y + to.y) / 2 - way.x * bow };
  const short = line.kind === "course" && line.tone ? 0 : 48;
  const last = apart(bend, to);
  const heading = { x: (to.x - bend.x) / last, y: (to.y - bend.y) / last };
  const tip = { x: to.x - heading.x * short, y: to.y - heading.y * short };
  const barb = line.tone === "past" ? 0 : 8 * pixel;
  const end = { x: tip.x - heading.x * barb, y: tip.y - heading.y * barb };
  const angle = (Math.atan2(heading.y, heading.x) * 180) / Math.PI;
  const course = line.kind === "course";
  const d = `M${from.x} ${from.y}${course ? "L" : `Q${bend.x} ${bend.y} `}${end.x} ${end.y}`;
  const head = s("path", {
    class: "head",
    d: line.kind === "search" ? "M-4-4a4 4 0 1 0 .01 0z" : "M0 0-13-6-10 0-13 6z",
    transform: `translate(${tip.x} ${tip.y}) rotate(${angle}) scale(${pixel})`,
  });
  const middle = { x: (from.x + 2 * bend.x + to.x) / 4, y: (from.y + 2 * bend.y + to.y) / 4 };
  const turn = (Math.atan2(way.y, way.x) * 180) / Math.PI + 90;
  const beside = { x: middle.x, y: middle.y + (line.kind === "strike" ? 22 * pixel : 0) };
  return [
    s("g", { class: look }, s("path", { class: "shaft", d }), head),
    s(
      "g",
      { class: look },
      line.kind === "strike" && sign("dive", middle, 26 * pixel, turn),
      line.text && tag(beside, line.text, pixel, line.tone ?? ""),
    ),
  ];
}

/** A lit hex's colour, which goes under the counters. @param {Lit} lit */
export function drawGlow(lit) {
  return s("path", { class: `glow ${lit.kind}`, d: hexPath(lit.hex, 0.93) });
}

/** Its button, which goes over them. @param {Lit} lit @param {number} pixel */
export function drawLit(lit, pixel) {
  const at = centre(lit.hex);
  const number = hexNumber(lit.hex);
  return s(
    "g",
    { class: `lit ${lit.kind}`, "data-key": `hex ${number}`, ...pressable(lit.label, lit.press) },
    s("title", {}, lit.label),
    s("path", { d: hexPath(lit.hex) }),
    lit.text && tag({ x: at.x, y: at.y + 24 }, lit.text, pixel * 0.85, ""),
  );
}

/**
 * A slip of paper with a few words, at a steady size.
 * @param {Point} at @param {string} text @param {number} pixel @param {string} kind
 */
export function tag(at, text, pixel, kind) {
  const width = textWidth(text) * 6.4 + 12;
  return s(
    "g",
    { class: `tag ${kind}`, transform: `translate(${at.x} ${at.y}) scale(${pixel})` },
    s("rect", { x: -width / 2, y: -9, width, height: 18, rx: 3 }),
    s("text", { y: 4.3 }, text),
  );
}
