// How an event shows on the chart, in a game and in its replay.

import { pieceHex } from "../common/names.js";
import { isFight } from "./reading.js";

/**
 * @param {Briefing} briefing @param {View} view in which a searcher can be found
 * @param {GameEvent} event @returns {import("../chart/marks.js").Mark | undefined}
 */
export function markOf(briefing, view, event) {
  if (isFight(event)) return { kind: "burst", hex: event.hex };
  if (event.kind === "strike_seen" || event.kind === "long_range_warning")
    return { kind: "strike", side: event.side, from: event.origin, hex: event.hex };
  if (event.kind !== "searched") return undefined;
  const from = pieceHex(briefing, view, event.by);
  return from && { kind: "search", side: event.side, from, hex: event.hex };
}
