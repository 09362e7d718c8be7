// Where counters lie. Every letter shows, and no stack covers another, or a base.

import { centre, hexUnder, same } from "./hexes.js";
import { FAR, grown, nearestIn, roomFor, square } from "./room.js";
import { COUNTER } from "./shapes.js";

/** @typedef {import("./room.js").Box} Box */
/**
 * Counters `size` wide, in rows of `columns` that are `drop` apart.
 * @typedef {Box & {size: number, columns: number, drop: number, plain?: boolean}} Pile
 */

/**
 * A counter's width in pixels: where there is room, the least at which its small print can be
 * read, and without that print.
 */
const PIXELS = { full: 42, legible: 40.4, plain: 29 };
/** What each is worth, as pixels that a stack may slide to avoid it. */
const COSTS = { smaller: 4, legible: 10, plain: 24, astray: 14 };
/** How much shows of a buried counter: its letter, and whether it is contacted. */
const STRIP = { printed: 0.35, plain: 0.42 };
/** From one counter to the next beside it, as a share of their width. */
const PITCH = 1.07;
const TALLEST = 5;
const WIDEST_FAN = 5;

/**
 * A pile for each stack, which depends on the zoom alone, so that none shifts as orders are given.
 * @param {{hex: Hex, count: number}[]} stacks @param {Box[]} fixed @param {number} pixel
 * @returns {Pile[]}
 */
export function layPiles(stacks, fixed, pixel) {
  const [legible, plain] = [PIXELS.legible * pixel, PIXELS.plain * pixel];
  const sizes = [
    { size: fullSize(pixel), cost: 0, plain: false },
    { size: Math.max(legible, 0.85 * COUNTER), cost: COSTS.smaller, plain: false },
    { size: legible, cost: COSTS.legible, plain: false },
    { size: plain, cost: COSTS.plain, plain: true },
  ];
  // Each keeps a place in its own hex until its turn comes. The small go first, as they fit there.
  const taken = stacks.map(({ hex }) => square(centre(hex), Math.max(plain, COUNTER)));
  /** @type {Pile[]} */
  const piles = [];
  for (const n of [...stacks.keys()].sort((a, b) => stacks[a].count - stacks[b].count)) {
    const { hex, count } = stacks[n];
    const others = [...fixed, ...taken.toSpliced(n, 1)];
    // Two stacks that touched would look like one.
    const margin = (count > 1 ? 2.5 : 0.5) * pixel;
    let least = Infinity;
    for (const { size, cost, plain } of sizes) {
      const drop = size * (plain ? STRIP.plain : STRIP.printed);
      const wish = {
        ...arranged(centre(hex), count, size, Math.ceil(count / TALLEST), drop),
        plain,
      };
      const reach = Math.min(FAR, least - cost);
      const place = roomFor(grown(wish, margin), others, pixel, reach);
      const total = place ? cost + place.far + (astray(place, hex) ? COSTS.astray : 0) : Infinity;
      if (total < least || least === Infinity) piles[n] = { ...wish, ...(place && middle(place)) };
      least = Math.min(least, total);
    }
    taken[n] = grown(piles[n], margin);
  }
  return piles;
}

/**
 * A pile spread out, within sight.
 * @param {Pile} pile @param {number} count @param {number} pixel @param {Box} sight @returns {Pile}
 */
export function fanOut(pile, count, pixel, sight) {
  const [size, rows] = [fullSize(pixel), Math.ceil(count / WIDEST_FAN)];
  const fan = arranged(pile, count, size, Math.ceil(count / rows), size * PITCH);
  const room = { ...sight, width: sight.width - fan.width, height: sight.height - fan.height };
  return { ...fan, ...nearestIn(room, pile) };
}

/** The middle of a pile's nth counter. @param {Pile} pile @param {number} n @param {number} count */
export function placeIn({ x, y, width, height, size, columns, drop }, n, count) {
  // The short row is the buried one.
  const slot = n + ((columns - (count % columns)) % columns);
  return {
    x: x - (width - size) / 2 + (slot % columns) * size * PITCH,
    y: y - (height - size) / 2 + Math.floor(slot / columns) * drop,
  };
}

/** Whether it would be taken to stand in another hex. @param {Point} at @param {Hex} hex */
export function astray(at, hex) {
  return !same(hexUnder(at), hex);
}

/** @param {number} pixel */
function fullSize(pixel) {
  return Math.max(PIXELS.full * pixel, COUNTER);
}

/**
 * @param {Point} at @param {number} count @param {number} size @param {number} columns
 * @param {number} drop @returns {Pile}
 */
function arranged(at, count, size, columns, drop) {
  const width = size + (columns - 1) * size * PITCH;
  const height = size + (Math.ceil(count / columns) - 1) * drop;
  return { ...middle(at), width, height, size, columns, drop };
}

/** @param {Point} box */
function middle({ x, y }) {
  return { x, y };
}
