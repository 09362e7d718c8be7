// The score, part by part.

import { grid } from "../common/dom.js";
import { t } from "../common/words.js";

/** @param {string[]} names @param {Score[]} scores */
export function scoreTable(names, scores) {
  const parts = /** @type {const} */ (["sunk", "damaged", "aircraft", "objectives", "total"]);
  const table = grid(
    ["", ...names],
    parts.map((part) => [t(`page.score.${part}`), ...scores.map((score) => score[part])]),
  );
  table.classList.add("totalled");
  return table;
}
