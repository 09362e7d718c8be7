// A scenario's objectives, in words.

import { hexNumber, numbered, same } from "../chart/hexes.js";
import { other, pieceName } from "../common/names.js";
import { listed, local, t } from "../common/words.js";

/** The base in a hex, or else its number. @param {Briefing} briefing @param {Hex} hex */
export function placeName(briefing, hex) {
  const base = Object.values(briefing.bases).find((each) => same(each.hex, hex));
  return base ? local(base) : t("report.ledger.hex", { hex: hexNumber(hex) });
}

/**
 * The ships that scored. Any beyond the station's limit are not told, to either side.
 * @param {Briefing} briefing @param {Side} side @param {Hex} hex @param {number} count
 */
export function onStation(briefing, side, hex, count) {
  const full = objectivesOf(briefing, side).some(
    (each) => each.kind === "station" && each.hex === hexNumber(hex) && each.most === count,
  );
  return t(full ? "report.ledger.ships.full" : "report.ledger.ships.all", { count });
}

/** Those that score: one worth nothing only names a beach. @param {Briefing} briefing @param {Side} side */
export function objectivesOf(briefing, side) {
  return (briefing.scenario[side].objectives ?? []).filter(({ points }) => points);
}

/** @param {Briefing} briefing @param {Side} side whose it is @param {Objective} objective */
export function objectiveText(briefing, side, objective) {
  const { kind, points, radius = 0, most, every_turn, after_landing } = objective;
  const beaches = briefing.goals[other(side)].filter(({ kind }) => kind !== "station");
  const named = objective.hex ? [numbered(objective.hex)] : [];
  const hexes = kind === "stop" ? beaches.map(({ hex }) => hex) : named;
  const places = [...new Set(hexes.map((hex) => placeName(briefing, hex)))];
  if (kind === "take")
    return t("page.objective.take", { points, place: places[0], count: objective.loads ?? 1 });
  if (kind === "sink") {
    const ship = pieceName(briefing, other(side), objective.ship ?? "");
    return t("page.objective.sink", { points, ship });
  }
  const whose = t(`report.ledger.whose.${other(side)}`);
  const details = { points, place: listed(places), count: radius, whose };
  const limit = { most: (most ?? 0) * points };
  if (kind !== "station") {
    const text = t(
      `page.objective.${kind === "stop" && places.length ? "stop_at" : kind}`,
      details,
    );
    return most ? t("page.objective.most", { text, ...limit }) : text;
  }
  let text = t(radius ? "page.objective.station" : "page.objective.station_in", details);
  if (radius && briefing.rules.victory.station_by === "sea")
    text = t("page.objective.by_sea", { text });
  text = t(`page.objective.${every_turn ? "every_turn" : "at_the_end"}`, { text });
  if (most) text = t(`page.objective.${every_turn ? "most_each" : "most"}`, { text, ...limit });
  return after_landing ? t("page.objective.after_landing", { text }) : text;
}
