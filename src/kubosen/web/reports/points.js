// What a report, a landing or a Return scored, from the lines of the ledger.

import { same } from "../chart/hexes.js";
import { h } from "../common/dom.js";
import { other, pieceName, sideName, SIDES } from "../common/names.js";
import { listed, t } from "../common/words.js";
import { onStation, placeName } from "./objectives.js";

/** @typedef {import("./reading.js").Reading} Reading */

/** @param {LedgerLine[]} lines @param {Side} side */
export function pointsFor(lines, side) {
  return lines.reduce((sum, line) => sum + (line.side === side ? line.points : 0), 0);
}

/** @param {number} points */
export function signed(points) {
  return points < 0 ? `−${-points}` : `+${points}`;
}

/** What a line is for. @param {Briefing} briefing @param {LedgerLine} line */
export function lineText(briefing, { kind, side, points, count, ship, hex }) {
  return t(`report.ledger.for.${points < 0 ? "taken_back" : kind}`, {
    count,
    aircraft: count * briefing.rules.pieces.step_aircraft,
    whose: t(`report.ledger.whose.${other(side)}`),
    ships: hex && onStation(briefing, side, hex, count),
    ship: ship && pieceName(briefing, other(side), ship),
    place: hex && placeName(briefing, hex),
  });
}

/** @param {LedgerLine} line @param {GameEvent} event */
export function scoredBy({ turn, phase, report, ship }, event) {
  if (turn !== event.turn || phase !== event.phase) return false;
  // Only a scuttling scores a ship outside a report.
  if (!report) return event.kind === "sunk" && event.ship === ship;
  if (event.kind === "submarine_attack" && event.earlier !== report.earlier) return false;
  const target = "target" in event ? event.target : "base" in event ? event.base : "";
  const alike = report.kind === event.kind && report.side === event.side;
  return alike && report.target === target && "hex" in event && same(report.hex, event.hex);
}

/** @param {Reading} reading */
function linesOf({ reader, event }) {
  return reader.score.ledger.filter((line) => scoredBy(line, event));
}

/** Such as "Japan +14". @param {LedgerLine[]} lines @param {Side} side */
function gain(lines, side) {
  return t("page.points.gain", { side: sideName(side), points: signed(pointsFor(lines, side)) });
}

/** @param {LedgerLine[]} lines */
function scorers(lines) {
  return SIDES.filter((side) => lines.some((line) => line.side === side));
}

/** @param {LedgerLine[]} lines */
function tags(lines) {
  return scorers(lines).map((side) =>
    h("b", { class: `gain ${side}`, "data-term": "score" }, gain(lines, side)),
  );
}

/** For the event's line in a log. @param {Reading} reading */
export function pointsTags(reading) {
  return tags(linesOf(reading));
}

/** For the event's report. @param {Reading} reading */
export function pointsScored(reading) {
  const { briefing, reader, event } = reading;
  const lines = linesOf(reading);
  const rows = scorers(lines).map((side) => {
    const own = lines.filter((line) => line.side === side);
    const items = own.map((line) => {
      const what = lineText(briefing, line);
      return own.length > 1 ? t("page.points.item", { what, points: signed(line.points) }) : what;
    });
    return h("p", {}, tags(own), " ", listed(items));
  });
  const unseen = !reader.over && reader.side && hitsBy(event, reader.side) > 0;
  const notes = [
    !rows.length && t(unseen ? "page.points.none_known" : "page.points.none"),
    unseen && t("page.points.later"),
  ].filter((note) => typeof note === "string");
  return h(
    "div",
    { class: "scoring", "data-term": "score" },
    rows,
    notes.length > 0 && h("p", { class: "aside" }, notes.join(t("report.space"))),
  );
}

/** @param {GameEvent} event @param {Side} side */
function hitsBy(event, side) {
  if (event.kind === "surface_battle") return event.hits[side] ?? 0;
  return "hits" in event && event.side === side ? event.hits : 0;
}

/**
 * What was scored in the Return that this event follows, if it follows one.
 * @param {Reading} reading
 */
export function returnBefore({ briefing, reader, event }) {
  const ended = event.kind === "game_over" && event.result.level !== "resigned";
  const turn = ended ? event.turn : event.kind === "turn_began" ? event.turn - 1 : 0;
  return turn > 0 && returnScored(briefing, reader.score.ledger, turn);
}

/** @param {Briefing} briefing @param {LedgerLine[]} ledger @param {number} turn */
export function returnScored(briefing, ledger, turn) {
  const lines = ledger.filter((line) => line.turn === turn && inReturn(line));
  const gains = scorers(lines).map((side) => {
    const own = lines.filter((line) => line.side === side);
    const points = listed(own.map((line) => lineText(briefing, line)));
    return t("page.points.item", { what: gain(lines, side), points });
  });
  return t(gains.length ? "page.points.return" : "page.points.return_none", {
    gains: listed(gains),
  });
}

/** What has no report was scored in Return, unless in Reorganisation or at the end. @param {LedgerLine} line */
export function inReturn({ report, phase, at_the_end }) {
  return !report && phase > 0 && !at_the_end;
}
