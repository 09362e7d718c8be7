// Where hexes lie on the chart. A hex is 100 units from flat to flat.

export const HEX = 100;
export const COLUMN = (HEX * Math.sqrt(3)) / 2;
const RADIUS = HEX / Math.sqrt(3);
/** The way that each arrow key points. @type {Record<string, [number, number]>} */
export const ARROWS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** @param {Hex} hex @returns {Point} */
export function centre([q, r]) {
  return { x: q * COLUMN, y: (r + q / 2) * HEX };
}

/** @param {number} column @param {number} row both from 0 @returns {Hex} */
export function hexAt(column, row) {
  return [column, row - Math.floor(column / 2)];
}

/** Its column and row, both from 0. @param {Hex} hex */
export function offset([q, r]) {
  return [q, r + Math.floor(q / 2)];
}

/** In hexes. @param {Hex} a @param {Hex} b */
export function distance(a, b) {
  const [q, r] = [a[0] - b[0], a[1] - b[1]];
  return Math.max(Math.abs(q), Math.abs(r), Math.abs(q + r));
}

/** @param {Point} point @returns {Hex} */
export function hexUnder(point) {
  const left = Math.floor(point.x / COLUMN);
  const [a, b] = [left, left + 1].map(
    (q) => /** @type {Hex} */ ([q, Math.round(point.y / HEX - q / 2)]),
  );
  return apart(centre(a), point) <= apart(centre(b), point) ? a : b;
}

/** @param {Point} a @param {Point} b */
export function apart(a, b) {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

/** The number printed on the chart. @param {Hex} hex */
export function hexNumber(hex) {
  const parts = offset(hex).map((n) => n + 1);
  const digits = parts.some((n) => n > 99) ? 3 : 2;
  return parts.map((n) => String(n).padStart(digits, "0")).join("");
}

/** @param {string} number @returns {Hex} */
export function numbered(number) {
  const half = number.length / 2;
  return hexAt(Number(number.slice(0, half)) - 1, Number(number.slice(half)) - 1);
}

/** @param {Hex | undefined} a @param {Hex | undefined} b */
export function same(a, b) {
  return a !== undefined && b !== undefined && a[0] === b[0] && a[1] === b[1];
}

/** Corner 0 is due east, and they run clockwise. @param {Hex} hex @param {number} n */
export function corner(hex, n, size = 1) {
  const { x, y } = centre(hex);
  const [angle, radius] = [(n * Math.PI) / 3, RADIUS * size];
  return `${(x + radius * Math.cos(angle)).toFixed(1)} ${(y + radius * Math.sin(angle)).toFixed(1)}`;
}

/** @param {Hex} hex */
export function hexPath(hex, size = 1) {
  return `M${[0, 1, 2, 3, 4, 5].map((n) => corner(hex, n, size)).join("L")}Z`;
}

/** The neighbour across the side from corner n to corner n + 1. @type {Hex[]} */
const ACROSS = [
  [1, 0],
  [0, 1],
  [-1, 1],
  [-1, 0],
  [0, -1],
  [1, -1],
];

/** The side that two neighbours share. @param {Hex} a @param {Hex} b */
export function hexside(a, b) {
  const n = ACROSS.findIndex(([q, r]) => same([a[0] + q, a[1] + r], b));
  return `M${corner(a, n)}L${corner(a, n + 1)}`;
}

/** The edge of a group of hexes. @param {Hex[]} hexes */
export function outline(hexes) {
  const inside = new Set(hexes.map(String));
  return hexes
    .flatMap((hex) =>
      ACROSS.map(([q, r]) => /** @type {Hex} */ ([hex[0] + q, hex[1] + r]))
        .filter((next) => !inside.has(String(next)))
        .map((next) => hexside(hex, next)),
    )
    .join("");
}

/** @param {Hex} hex @param {number} range @returns {Hex[]} */
export function within([q, r], range) {
  /** @type {Hex[]} */
  const hexes = [];
  for (let dq = -range; dq <= range; dq += 1) {
    const last = Math.min(range, range - dq);
    for (let dr = Math.max(-range, -range - dq); dr <= last; dr += 1) hexes.push([q + dq, r + dr]);
  }
  return hexes;
}
