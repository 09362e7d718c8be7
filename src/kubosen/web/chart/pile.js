// Laying a stack so that every label shows, and no neighbour is covered.

import { clamp } from "./camera.js";
import { HEX, within } from "./hexes.js";
import { COUNTER } from "./shapes.js";

const STRIP = 26; // what shows of a buried counter: its label, and whether it is contacted
const SMALLEST = 0.74;
/** How far north or south of its hex's centre a stack may lie, by what is in the next hex. */
const REACH = { taken: 0.47 * HEX, free: 0.74 * HEX };

/**
 * @param {Hex} hex @param {number} count @param {Set<string>} taken the hexes with markers
 * @param {number} full a counter's size with room to spare
 * @returns {{size: number, step: Point, shift: number}} `shift` is southward, of the whole stack
 */
export function pile([q, r], count, taken, full) {
  const crowded = within([q, r], 1).filter((hex) => taken.has(String(hex))).length > 1;
  const [north, south] = [r - 1, r + 1].map((row) =>
    taken.has(String([q, row])) ? REACH.taken : REACH.free,
  );
  const [room, buried] = [north + south, count - 1];
  const size = clamp(room / (COUNTER + buried * STRIP), SMALLEST, crowded ? 1 : full);
  const drop = buried && Math.min(STRIP * size, (room - COUNTER * size) / buried);
  const half = (COUNTER * size + buried * drop) / 2;
  const shift = Math.max(0, half - north) - Math.max(0, half - south);
  return { size, step: { x: buried && 6 / buried, y: drop }, shift };
}
