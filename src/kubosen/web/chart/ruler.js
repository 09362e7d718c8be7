// The range between any two hexes.

import { t } from "../common/words.js";
import { distance, hexNumber } from "./hexes.js";

/** @param {Pick<Briefing, "rules">} briefing @returns {import("./tools.js").Tool} */
export function ruler(briefing) {
  /** @type {Hex[]} */
  let ends = [];
  return {
    name: "ruler",
    key: "r",
    choose: (hex) => (ends = ends.length === 1 ? [...ends, hex] : [hex]),
    drop: () => (ends = []),
    read(cursor) {
      const [from, hex = cursor] = ends;
      if (!from) return undefined;
      const count = distance(from, hex);
      const text = t("page.tool.ruler.range", {
        count,
        miles: count * briefing.rules.pieces.hex_miles,
      });
      const details = { from: hexNumber(from), to: hexNumber(hex), range: text };
      return {
        hint: t(`page.tool.ruler.${count ? "reading" : "other_end"}`, details),
        marks: [{ kind: "ruler", from, hex, text: count ? text : "" }],
      };
    },
  };
}
