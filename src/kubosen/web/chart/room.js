// Finding room on the chart. Counters and words all take theirs in the same way: the free place
// nearest to where they belong.

/** In chart units, and given by its centre. @typedef {Point & {width: number, height: number}} Box */

/** The farthest that anything is moved, in pixels. */
export const FAR = 260;
const WAYS = 24;

/** Every move that is tried, the shortest first, and each round from the south. */
const MOVES = [{ x: 0, y: 0, far: 0 }];
for (let far = 2; far <= FAR; far = Math.max(far + 2, far * 1.07)) {
  for (let n = 0; n < WAYS; n += 1) {
    const angle = (n * 2 * Math.PI) / WAYS;
    MOVES.push({ x: far * Math.sin(angle), y: far * Math.cos(angle), far });
  }
}

/**
 * The free place nearest to `wish`, and how many pixels away that is.
 * @param {Box} wish @param {Box[]} taken @param {number} pixel chart units to a pixel of the screen
 * @param {number} reach in pixels @param {Box} [frame] which it must stay inside
 * @returns {Box & {far: number} | undefined}
 */
export function roomFor(wish, taken, pixel, reach, frame) {
  const round = grown(wish, reach * pixel);
  const near = taken.filter((box) => overlap(box, round));
  const inside = frame && {
    ...frame,
    width: frame.width - wish.width,
    height: frame.height - wish.height,
  };
  const box = grown(wish, 0);
  /** What was in the way of one move is mostly in the way of the next. @type {Box | undefined} */
  let blocker;
  for (const { x, y, far } of MOVES) {
    if (far > reach) break;
    box.x = wish.x + x * pixel;
    box.y = wish.y + y * pixel;
    if ((inside && !holds(inside, box)) || (blocker && overlap(box, blocker))) continue;
    blocker = near.find((other) => overlap(box, other));
    if (!blocker) return { ...box, far };
  }
}

/** @param {Point} at @param {number} width @returns {Box} */
export function square({ x, y }, width) {
  return { x, y, width, height: width };
}

/** @param {Box} box @param {number} margin on every side @returns {Box} */
export function grown({ x, y, width, height }, margin) {
  return { x, y, width: width + 2 * margin, height: height + 2 * margin };
}

/** @param {Box} box @param {Point} point */
export function holds(box, { x, y }) {
  return Math.abs(x - box.x) * 2 <= box.width && Math.abs(y - box.y) * 2 <= box.height;
}

/** The point of a box that is nearest to another. @param {Box} box @param {Point} point */
export function nearestIn(box, { x, y }) {
  return {
    x: clamp(x, box.x - box.width / 2, box.x + box.width / 2),
    y: clamp(y, box.y - box.height / 2, box.y + box.height / 2),
  };
}

/** @param {number} value @param {number} least @param {number} most */
export function clamp(value, least, most) {
  return Math.max(least, Math.min(most, value));
}

/** @param {Box} a @param {Box} b */
function overlap(a, b) {
  return (
    Math.abs(a.x - b.x) * 2 < a.width + b.width && Math.abs(a.y - b.y) * 2 < a.height + b.height
  );
}
