// A map's coastline.

import { ask } from "../common/api.js";
import { corner, HEX } from "./hexes.js";

/** @param {string} map @returns {Promise<Coast>} */
export function chartOf(map) {
  return ask(`charts/${encodeURIComponent(map)}`);
}

/**
 * A designer's own map has no chart, so its land hexes serve.
 * @param {Briefing} briefing @returns {Promise<Coast>}
 */
export async function coastOf({ map, charted }) {
  const shore = (/** @type {Hex} */ hex) =>
    [0, 1, 2, 3, 4, 5].map((n) => {
      const [x, y] = corner(hex, n).split(" ").map(Number);
      return /** @type {[number, number]} */ ([x / HEX, y / HEX]);
    });
  const plain = () => ({ coast: map.land.map(shore), places: [], meridians: [], parallels: [] });
  return charted ? chartOf(map.id).catch(plain) : plain();
}
