// A map's coastline.

import { ask } from "../common/api.js";

/** A shipped map's. @param {string} map @returns {Promise<Coast>} */
export function chartOf(map) {
  return ask(`charts/${encodeURIComponent(map)}`);
}
