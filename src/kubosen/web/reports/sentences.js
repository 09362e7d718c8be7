// Each event in words, from data/messages/LANGUAGE/log.toml.

import { hexNumber } from "../chart/hexes.js";
import {
  labelName,
  markerName,
  other,
  ownMarkers,
  ownName,
  pieceName,
  shortType,
  sideName,
  SIDES,
  tally,
  targetName,
} from "../common/names.js";
import { clock, listed, t } from "../common/words.js";

/** Events that the log shows only on request. */
const ROUTINE = new Set([
  "moved",
  "initiative",
  "chit_drawn",
  "serviced",
  "regrouped",
  "checked",
  "approach",
  "interception",
  "deployed",
  "cap_launched",
  "strike_sent",
]);

/** @param {GameEvent} event */
export function isRoutine(event) {
  return ROUTINE.has(event.kind) || (event.kind === "air_lost" && event.cause === "aboard");
}

/**
 * The view without the markers whose labels have been dealt again since the nth event.
 * @param {View} view @param {GameEvent[]} log up to that view @param {number} n
 */
export function labelsAt(view, log, n) {
  const dealt = log
    .slice(n)
    .filter((event) => event.kind === "regrouped")
    .filter(({ side }) => side === view.side)
    .flatMap((event) => [...event.before, ...event.after]);
  return { ...view, markers: ownMarkers(view).filter(({ label }) => !dealt.includes(label)) };
}

/**
 * @param {Briefing} briefing @param {GameEvent} event
 * @param {View} [view] the reader's at the time, so that his own fleets are called by name
 */
export function sentence(briefing, event, view) {
  if (event.kind === "turn_began")
    return t(`log.turn_began.${event.night ? "night" : "day"}`, {
      ...event,
      ...clock(briefing.turns[event.turn - 1].time),
    });
  if (event.kind === "game_over") return t("log.game_over", { verdict: verdict(event.result) });
  if (event.kind === "surface_battle") {
    const [japan, us] = SIDES.map((side) => tally(briefing, event.ships[side]));
    return t("log.surface_battle", { hex: hexNumber(event.hex), japan, us });
  }
  const { kind, side } = event;
  const own = view?.side === side;
  const piece = (/** @type {string} */ id) =>
    own ? ownName(briefing, view, id) : pieceName(briefing, side, id);
  const named = (/** @type {Side} */ owner, /** @type {string} */ label) => {
    const marker = view?.markers.find((m) => m.id && m.side === owner && m.label === label);
    return marker && markerName(briefing, marker);
  };
  const aimer = kind === "interception" ? other(side) : side;
  const common = {
    ...event,
    side: sideName(side),
    hex: "hex" in event && hexNumber(event.hex),
    origin: "origin" in event && hexNumber(event.origin),
    marker: "label" in event && (named(side, event.label) ?? labelName(side, event.label)),
    target:
      "target" in event &&
      (named(other(aimer), event.target) ?? targetName(briefing, aimer, event.target)),
    count: "units" in event ? event.units.length : undefined,
  };
  /** @param {string} variant @param {object} details */
  const say = (variant = "", details = {}) =>
    t(variant ? `log.${kind}.${variant}` : `log.${kind}`, { ...common, ...details });
  const outcome = "made" in event && event.made ? "made" : "failed";
  switch (kind) {
    case "chit_drawn":
      return say("", { chit: t(`page.step.${event.chit}`) });
    case "regrouped":
      return say(event.after.length ? "dealt" : "gone", { after: listed(event.after) });
    case "searched":
      return say(`${event.method}_${outcome}`, {
        by: piece(event.by),
        marker: labelName(other(side), event.label),
      });
    case "contacted": {
      const details = { ...common, ships: tally(briefing, event.seen) };
      if (!own) return say(event.seen.length ? "seen" : "unseen", details);
      return t(event.seen.length ? "log.own.contacted_seen" : "log.own.contacted", details);
    }
    case "contact_lost":
      return own ? t("log.own.contact_lost", common) : say();
    case "dummy_removed":
      return own ? t("log.own.dummy_removed", common) : say();
    case "moved":
      return say(event.rule === "10.4" ? "fell_back" : "sailed");
    case "encounter":
    case "night_approach":
      return say(outcome);
    case "strike_sent":
      return say("", { home: piece(event.home) });
    case "long_range_warning":
      return say("", {
        base: piece(briefing.routes[event.route].base),
        target: targetName(briefing, side, event.route),
        due: event.turn + 1,
      });
    case "strike_failed":
      return say(event.cause);
    case "approach":
    case "interception":
      return say("", {
        made: event.rolls.filter(({ made }) => made).length,
        count: event.rolls.length,
      });
    case "raid":
      return say("", { count: event.hits });
    case "bombardment":
      return say("", { base: piece(event.base), count: event.hits });
    case "checked":
      return say(`${event.purpose}_${outcome}`, { piece: piece(event.piece) });
    case "damaged": {
      const { hull } = briefing.rules.ships[briefing.ships[event.ship].type];
      const state = event.deck_closed ? "closed" : event.damage ? "afloat" : "unharmed";
      return say(state, { ship: piece(event.ship), hull });
    }
    case "sunk":
      return say(event.scuttled ? "scuttled" : "sunk", {
        ship: piece(event.ship),
        type: shortType(event.type),
      });
    case "air_lost":
      return say(event.cause, { unit: piece(event.unit), count: event.steps });
    case "diverted":
      return say("", { unit: piece(event.unit), home: piece(event.home) });
    case "runway":
      return say(event.closed ? "closed" : "open", { base: piece(event.base) });
    case "on_station":
      return say("", { count: event.count });
    case "landed":
      return say("", { count: event.loads });
    default:
      return say();
  }
}

/** @param {Pick<Result, "winner" | "level">} result */
export function verdict({ winner, level }) {
  return winner ? t(`page.result.${level}.${winner}`) : t("page.result.draw");
}
