// One phase of a finished game, through one side's eyes or as it was.

import { ownMarkers } from "../common/names.js";
import { remembered, wakes } from "../chart/plot.js";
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
  const reader = { side: eyes === "truth" ? null : eyes, markers };
  const first = log.length - events.length;
  const readings = events.map((_, n) => new Reading(briefing, reader, log, first + n));
  return { view: { ...view, markers, to_move: null }, overlay, readings };
}

/** Each side's own half of its view. @param {Recording} recording @param {number} phase @returns {View} */
function truth(recording, phase) {
  const [japan, us] = [recording.views.japan[phase], recording.views.us[phase]];
  return { ...japan, markers: [japan, us].flatMap(ownMarkers), revealed: us.own };
}
