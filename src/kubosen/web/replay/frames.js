// One phase of a finished game, through one side's eyes or as it was.

import { ownMarkers, SIDES } from "../common/names.js";
import { areas, remembered, stations, wakes } from "../chart/plot.js";
import { markOf } from "../reports/marks.js";
import { Reading } from "../reports/reading.js";

/** @param {Briefing} briefing @param {Recording} recording @param {Eyes} eyes @param {number} phase */
export function frameOf(briefing, recording, eyes, phase) {
  const heard = recording.events
    .slice(0, phase + 1)
    .map((events) => events.filter(({ told }) => eyes === "truth" || told.includes(eyes)));
  const [log, events] = [heard.flat(), heard[phase]];
  const view = eyes === "truth" ? truth(recording, phase) : recording.views[eyes][phase];
  const marks = [
    ...areas(view),
    ...stations(briefing),
    ...wakes(view, log),
    ...events.flatMap(
      (event) =>
        markOf(briefing, event.side ? recording.views[event.side][phase] : view, event) ?? [],
    ),
  ];
  const overlay = {
    marks,
    remembered: eyes === "truth" ? undefined : remembered(recording.columns[eyes][phase]),
  };
  const markers = view.markers.map((marker) => ({ ...marker, acted: false }));
  const score = eyes === "truth" ? trueScore(recording, phase) : view.score;
  const reader = { side: eyes === "truth" ? null : eyes, markers, over: false, score };
  const first = log.length - events.length;
  const readings = events.map((_, n) => new Reading(briefing, reader, log, first + n));
  const owners = (eyes === "truth" ? SIDES : [eyes]).map((side) => recording.views[side][phase]);
  return {
    view: { ...view, markers, to_move: null },
    overlay,
    readings,
    owners,
    ledger: score.ledger,
  };
}

/** Each side knows all that its enemy has scored. @param {Recording} recording @param {number} phase */
function trueScore(recording, phase) {
  const against = (/** @type {Side} */ side) =>
    recording.views[side][phase].score.ledger.filter((line) => line.side !== side);
  return { ledger: SIDES.flatMap(against) };
}

/** Each side's own half of its view. @param {Recording} recording @param {number} phase @returns {View} */
function truth(recording, phase) {
  const [japan, us] = [recording.views.japan[phase], recording.views.us[phase]];
  return { ...japan, markers: [japan, us].flatMap(ownMarkers), revealed: us.own };
}
