// One phase of a finished game, through one side's eyes or as it was.

import { ownMarkers, pieceHex } from "../common/names.js";
import { remembered, wakes } from "../chart/plot.js";

/** @typedef {import("../chart/marks.js").Mark} Mark */

const FIGHTS = new Set(["raid", "surface_battle", "bombardment"]);

/** @param {Briefing} briefing @param {Recording} recording @param {Eyes} eyes @param {number} phase */
export function frameOf(briefing, recording, eyes, phase) {
  const heard = recording.events
    .slice(0, phase + 1)
    .map((events) => events.filter(({ told }) => eyes === "truth" || told.includes(eyes)));
  const [log, events] = [heard.flat(), heard[phase]];
  const view = eyes === "truth" ? truth(recording, phase) : recording.views[eyes][phase];
  const marks = [
    ...wakes(view, log),
    ...events.flatMap((event) => mark(briefing, recording.views[event.side]?.[phase], event)),
  ];
  const overlay = {
    marks,
    remembered: eyes === "truth" ? undefined : remembered(briefing, log, eyes),
  };
  const markers = view.markers.map((marker) => ({ ...marker, acted: false }));
  return { view: { ...view, markers, to_move: null }, overlay, events };
}

/** Each side's own half of its view. @param {Recording} recording @param {number} phase @returns {View} */
function truth(recording, phase) {
  const [japan, us] = [recording.views.japan[phase], recording.views.us[phase]];
  return { ...japan, markers: [japan, us].flatMap(ownMarkers), revealed: us.own };
}

/** @param {Briefing} briefing @param {View} own of the side that the event is about @param {GameEvent} event @returns {Mark[]} */
function mark(briefing, own, { kind, side, hex, origin, by }) {
  if (!hex) return [];
  if (FIGHTS.has(kind)) return [{ kind: "burst", hex }];
  if (kind === "strike_seen" || kind === "long_range_warning") {
    return [{ kind: "strike", side, from: origin, hex }];
  }
  const from = kind === "searched" && pieceHex(briefing, own, by);
  return from ? [{ kind: "search", side, from, hex }] : [];
}
