// A big strike loses its aircraft unit by unit, which is too many lines to read.

import { t } from "../common/words.js";
import { isRoutine } from "./sentences.js";

const TOO_MANY = 3;

/**
 * The losses that are told together with the nth event: those round it of its side and cause.
 * There are none if they are few enough for a line each.
 * @param {GameEvent[]} log @param {number} n @returns {AirLostEvent[]}
 */
export function lostTogether(log, n) {
  const event = log[n];
  if (event.kind !== "air_lost" || isRoutine(event)) return [];
  const beside = (/** @type {GameEvent | undefined} */ each) =>
    each && ["air_lost", "checked", "diverted"].includes(each.kind);
  let [first, last] = [n, n];
  while (beside(log[first - 1])) first -= 1;
  while (beside(log[last + 1])) last += 1;
  const alike = log
    .slice(first, last + 1)
    .filter((each) => each.kind === "air_lost")
    .filter(({ side, cause }) => side === event.side && cause === event.cause);
  return alike.length < TOO_MANY ? [] : alike;
}

/** @param {Briefing} briefing @param {AirLostEvent[]} losses */
export function aircraftIn(briefing, losses) {
  return losses.reduce((sum, { steps }) => sum + steps, 0) * briefing.rules.pieces.step_aircraft;
}

/** @param {Briefing} briefing @param {AirLostEvent[]} losses with one side and cause */
export function lossesLine(briefing, losses) {
  const [{ side, cause }] = losses;
  const whose = t(`report.ledger.whose.${side}`);
  return t(`page.air_losses.${cause}`, { whose, count: aircraftIn(briefing, losses) });
}
