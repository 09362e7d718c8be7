// Grease pencil on the chart: courses, strikes, searches, ranges and lit hexes.

import { classes, h, pressable, s } from "../common/dom.js";
import { apart, centre, distance, hexNumber, hexPath, outline, within } from "./hexes.js";
import { dot, tag } from "./lettering.js";
import { square } from "./room.js";
import { icon, sign } from "./silhouettes.js";

/**
 * @typedef {object} Line
 * @property {"course" | "strike" | "search"} kind
 * @property {Side} side
 * @property {Hex} from
 * @property {Hex} hex
 * @property {"plan" | "plotted" | "past"} [tone] the staff's proposal, a course to come, or done
 * @property {string} [text]
 * @property {boolean} [raised] drawn over the counters, which could hide a short line
 */
/**
 * `hexes` are those inside it, where that is not all within its range. One that is a `side`'s has
 * its colour.
 * @typedef {{kind: "ring", hex: Hex, range: number, hexes?: Hex[], text: string, side?: Side, dashed?: boolean}} Ring
 */
/** @typedef {{kind: "cloud", hex: Hex, hexes: Hex[], penalty: number, bound_for?: Hex, text: string}} Cloud */
/** @typedef {{kind: "zone", side: Side, hexes: Hex[]}} Zone */
/** @typedef {{kind: "pulse" | "burst", hex: Hex, text?: string}} Flash */
/** @typedef {{kind: "ruler", from: Hex, hex: Hex, text: string}} Ruler */
/** @typedef {Line | Ring | Cloud | Zone | Flash | Ruler} Mark */
/**
 * A hex to give an order in.
 * @typedef {{hex: Hex, kind: string, label: string, text?: string, press: () => void}} Lit
 */

/** @typedef {import("./lettering.js").Label} Label */
/** @typedef {import("./room.js").Box} Box */
/**
 * What goes under the counters and over them, its words, and the `strokes` that would cross out
 * words with no paper behind them.
 * @typedef {{under?: SVGElement, over?: SVGElement, labels?: Label[], strokes?: Box[]}} Drawn
 */

/** Where along a line its words may stand, the best first. */
const ALONG = [0.5, 0.42, 0.58, 0.34, 0.66, 0.26, 0.74, 0.18, 0.82, 0.1, 0.9];
const RING_NAME_PIXELS = 24;
/** A circle this large just covers a hex, so a cloud has no holes. */
const PUFF = 58;
/** A drift arrow's ends, from the middle of its cloud, and half the width of its head. */
const DRIFT = { tail: 30, tip: 100, barb: 12 };

/** @param {Mark} mark @param {number} pixel chart units to a pixel of the screen @returns {Drawn} */
export function drawMark(mark, pixel) {
  if (mark.kind === "zone") {
    const area = s("path", { class: "area", d: mark.hexes.map((hex) => hexPath(hex)).join("") });
    const edge = s("path", { d: outline(mark.hexes) });
    return { under: s("g", { class: `zone ${mark.side}` }, area, edge) };
  }
  if (mark.kind === "ring") return drawRing(mark);
  if (mark.kind === "cloud") return drawCloud(mark);
  if (mark.kind === "ruler") return drawRuler(mark, pixel);
  if ("from" in mark) return drawLine(mark, pixel);
  const at = centre(mark.hex);
  const shape =
    mark.kind === "burst"
      ? sign("burst", { x: 0, y: 0 }, 84)
      : s("circle", { class: "pulse", r: 64 });
  return {
    over: s("g", { transform: `translate(${at.x} ${at.y})` }, s("g", { class: "flash" }, shape)),
    labels: tagged(mark.text, "news", [{ x: at.x, y: at.y - 72 }]),
  };
}

/** @param {Ring} ring @returns {Drawn} */
function drawRing({ hex, range, hexes = within(hex, range), text, side, dashed }) {
  const reach = Math.max(1, ...hexes.map((each) => distance(each, hex)));
  const [middle, out] = [centre(hex), hexes.length > 1 ? (reach + 0.5) / reach : 0.5];
  // Its name goes to the south, or wherever else its edge is in sight.
  const edge = (hexes.length > 1 ? hexes : within(hex, 1))
    .filter((each) => distance(each, hex) === reach)
    .map((each) => between(middle, centre(each), out))
    .sort((a, b) => b.y - a.y);
  return {
    under: s("path", { class: classes("ring", side, dashed && "dashed"), d: outline(hexes) }),
    labels: tagged(text, classes(dashed ? "station" : "range", side), edge, RING_NAME_PIXELS),
  };
}

/** A wash over its hexes, darker as it hinders more, with an arrow for its drift. @param {Cloud} cloud @returns {Drawn} */
function drawCloud({ hex, hexes, penalty, bound_for, text }) {
  const middle = centre(hex);
  const puffs = hexes.map(centre).map(({ x, y }) => s("circle", { cx: x, cy: y, r: PUFF }));
  const to = bound_for && centre(bound_for);
  const angle = to && (Math.atan2(to.y - middle.y, to.x - middle.x) * 180) / Math.PI;
  const transform = `translate(${middle.x} ${middle.y}) rotate(${angle})`;
  const { tail, tip, barb } = DRIFT;
  const d = `M${tail} 0H${tip}m${-1.5 * barb} ${-barb}L${tip} 0l${-1.5 * barb} ${barb}`;
  const under = s(
    "g",
    { class: "cloud" },
    s("g", { class: "puffs", opacity: Math.min(0.5, 0.11 * penalty) }, puffs),
    to && s("path", { class: "drift", d, transform }),
  );
  const strokes = [];
  for (let far = tail + barb / 2; to && far < tip; far += barb)
    strokes.push(square(between(middle, to, far / apart(middle, to)), 2 * barb));
  const at = [hex, ...hexes].map(centre);
  return { under, strokes, labels: [{ node: tag(text, "weather"), at, bare: true }] };
}

/** A pair of dividers' line, ticked at each hex of its length. @param {Ruler} ruler @param {number} pixel @returns {Drawn} */
function drawRuler({ from, hex, text }, pixel) {
  const [a, b, count] = [centre(from), centre(hex), distance(from, hex)];
  const ticks = Array.from({ length: count + 1 }, (_, n) =>
    dot(between(a, b, n && n / count), (n % count ? 2.5 : 4.5) * pixel),
  );
  const d = `${hexPath(from)}${hexPath(hex)}M${a.x} ${a.y}L${b.x} ${b.y}`;
  const along = ALONG.map((share) => between(a, b, share));
  return {
    over: s("g", { class: "ruler" }, s("path", { class: "cursor", d }), ticks),
    labels: tagged(text, "measured", along),
  };
}

/** @param {Line} line @param {number} pixel @returns {Drawn} */
function drawLine(line, pixel) {
  const [from, to] = [centre(line.from), centre(line.hex)];
  const look = classes("line", line.kind, line.side, line.tone);
  const length = apart(from, to);
  if (!length) {
    const under = s("circle", { class: look, cx: to.x, cy: to.y, r: 62 });
    return { under, labels: tagged(line.text, line.tone, [to]) };
  }
  const way = { x: (to.x - from.x) / length, y: (to.y - from.y) / length };
  // Flights are bowed, so that two between the same hexes do not hide each other.
  const bow = line.kind === "strike" ? 0.16 * length : 0;
  const bend = { x: (from.x + to.x) / 2 + way.y * bow, y: (from.y + to.y) / 2 - way.x * bow };
  const short = line.kind === "course" && line.tone ? 0 : 48;
  const barb = line.tone === "past" ? 0 : 8 * pixel;
  const [tip, end] = [short, short + barb].map((back) => between(to, bend, back / apart(bend, to)));
  const angle = (Math.atan2(to.y - bend.y, to.x - bend.x) * 180) / Math.PI;
  const course = line.kind === "course";
  const d = `M${from.x} ${from.y}${course ? "L" : `Q${bend.x} ${bend.y} `}${end.x} ${end.y}`;
  const head = s("path", {
    class: "head",
    d: line.kind === "search" ? "M-4-4a4 4 0 1 0 .01 0z" : "M0 0-13-6-10 0-13 6z",
    transform: `translate(${tip.x} ${tip.y}) rotate(${angle}) scale(${pixel})`,
  });
  const at = ALONG.map((n) => between(between(from, bend, n), between(bend, end, n), n));
  const labels = tagged(line.text, line.tone, at);
  if (line.kind === "strike") {
    const node = h("span", { class: classes("flight", line.side, line.tone) }, icon("dive"));
    node.style.rotate = `${Math.atan2(way.y, way.x) + Math.PI / 2}rad`;
    labels.unshift({ node, at, reach: 0 });
  }
  const shaft = s("path", { class: "shaft", d });
  const drawn = s("g", { class: classes(look, line.raised && "raised") }, shaft, head);
  return { [line.raised ? "over" : "under"]: drawn, labels };
}

/** Brackets round what an order can aim at. @param {Box} box @param {number} pixel */
export function drawSights({ x, y, width, height }, pixel) {
  const corner = (/** @type {number} */ across, /** @type {number} */ down) =>
    `M${x + across * (width / 2 + 5 * pixel)} ${y + down * (height / 2 - 7 * pixel)}` +
    `v${down * 13 * pixel}h${-across * 13 * pixel}`;
  const d = [-1, 1].map((across) => corner(across, -1) + corner(across, 1)).join("");
  return s("path", { class: "sights", d });
}

/** A lit hex's colour, which goes under the counters. @param {Lit} lit */
export function drawGlow(lit) {
  return s("path", { class: `glow ${lit.kind}`, d: hexPath(lit.hex, 0.93) });
}

/** Its button, which goes over them. @param {Lit} lit */
export function drawLit({ hex, kind, label, press }) {
  return s(
    "g",
    { class: `lit ${kind}`, "data-key": `hex ${hexNumber(hex)}`, ...pressable(label, press) },
    s("title", {}, label),
    s("path", { d: hexPath(hex) }),
  );
}

/** @param {Lit} lit */
export function litLabel({ hex, text }) {
  return tagged(text, "", [centre(hex)]);
}

/**
 * @param {string | undefined} text @param {string | undefined} kind @param {Point[]} at
 * @param {number} [reach] @returns {Label[]}
 */
function tagged(text, kind, at, reach) {
  return text ? [{ node: tag(text, kind), at, reach }] : [];
}

/** @param {Point} a @param {Point} b @param {number} share of the way from one to the other */
function between(a, b, share) {
  return { x: a.x + (b.x - a.x) * share, y: a.y + (b.y - a.y) * share };
}
