// Each event in words, from data/messages/LANGUAGE/log.toml.

import { hexNumber } from "../chart/hexes.js";
import { other, shortType, sideName, SIDES, tally } from "../common/names.js";
import { clock, listed, t } from "../common/words.js";
import { onStation } from "./objectives.js";
import { blows } from "./volleys.js";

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
  "labelled",
  "engaged",
  "cap_launched",
  "scouted",
  "strike_sent",
  "forecast",
]);

const WAYS = ["north", "north_east", "south_east", "south", "south_west", "north_west"];

/** @param {GameEvent} event */
export function isRoutine(event) {
  if (event.kind === "searched") return event.method === "submarine" && !event.made;
  return ROUTINE.has(event.kind) || (event.kind === "air_lost" && event.cause === "aboard");
}

/** @param {import("./reading.js").Reading} reading */
export function sentence(reading) {
  const { briefing, event } = reading;
  if (event.kind === "turn_began")
    return t(`log.turn_began.${event.night ? "night" : "day"}`, {
      ...event,
      ...clock(briefing.turns[event.turn - 1].time),
    });
  if (event.kind === "game_over") {
    const { winner, level } = event.result;
    const side = winner && sideName(other(winner));
    const key = level === "resigned" ? "log.resigned" : "log.game_over";
    return t(key, { side, verdict: verdict(event.result) });
  }
  if (event.kind === "forecast") {
    const { wind, clouds } = event.weather;
    const each = clouds.map(({ front, hex }) =>
      t(`log.cloud.${front ? "front" : "squall"}`, { hex: hexNumber(hex) }),
    );
    return t("log.forecast", { way: t(`report.compass.${WAYS[wind]}`), clouds: listed(each) });
  }
  if (event.kind === "surface_battle") {
    const [japan, us] = SIDES.map((side) => tally(briefing, event.ships[side]));
    return t("log.surface_battle", { hex: hexNumber(event.hex), japan, us });
  }
  const { kind, side } = event;
  const own = reading.reader.side === side;
  const piece = (/** @type {string} */ id) => reading.piece(side, id);
  const aimer = kind === "interception" ? other(side) : side;
  const common = {
    ...event,
    side: sideName(side),
    hex: "hex" in event && hexNumber(event.hex),
    origin: "origin" in event && hexNumber(event.origin),
    marker: "label" in event && reading.marker(side, event.label),
    target: "target" in event && reading.target(aimer, event.target),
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
    case "labelled": {
      const each = Object.entries(event.labels).map(([id, label]) =>
        t("log.label", { label, marker: piece(id) }),
      );
      return say("", { markers: listed(each) });
    }
    case "engaged":
      return say("", { ships: listed([...new Set(event.named)].filter(Boolean).map(piece)) });
    case "searched": {
      const next = reading.log
        .slice(reading.n + 1, reading.n + 3)
        .find((e) => e.kind !== "checked");
      const poor = next?.kind === "reported" && next.label === event.label;
      return say(poor ? "glimpsed" : `${event.method}_${outcome}`, {
        by: piece(event.by),
        marker: reading.marker(other(side), event.label),
      });
    }
    case "contacted": {
      const details = { ...common, ships: tally(briefing, event.seen) };
      if (!own) return say(event.seen.length ? "seen" : "unseen", details);
      return t(event.seen.length ? "log.own.contacted_seen" : "log.own.contacted", details);
    }
    case "reported": {
      const report = t(`page.reported.${event.said}`);
      return own ? t("log.own.reported", { ...common, report }) : say(event.said);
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
    case "rearmed":
      return say(event.for_land ? "land" : "ships", { home: piece(event.home) });
    case "long_range_warning":
      return say("", {
        base: piece(briefing.routes[event.route].base),
        target: reading.target(side, event.route),
      });
    case "strike_failed":
      return say(event.cause);
    case "approach":
    case "interception": {
      const made = event.rolls.filter(({ made }) => made).length;
      const told = say("", { made, count: event.rolls.length });
      const cloud = kind === "approach" ? event.cloud.map((by) => `−${by}`) : [];
      return cloud.length ? t("log.in_cloud", { told, by: listed(cloud) }) : told;
    }
    case "raid":
      return say("", { count: event.hits });
    case "surfaced":
      if (!reading.reader.side) return t("log.whose_surfaced", common);
      return own ? t("log.own.surfaced", common) : say();
    case "submarine_attack":
      return say(event.sunk ? "sunk" : "fired", { count: event.hits });
    case "bombardment":
      return say("", { base: piece(event.base), count: event.hits });
    case "checked": {
      const byLabel = event.purpose === "refuse" || event.purpose === "report";
      const name = byLabel ? reading.marker(side, event.piece) : piece(event.piece);
      return say(`${event.purpose}_${outcome}`, { piece: name });
    }
    case "damaged": {
      const { hull } = briefing.ships[event.ship].kind;
      const state = event.deck_closed ? "closed" : event.damage ? "afloat" : "unharmed";
      return say(state, { ship: piece(event.ship), hull });
    }
    case "sunk": {
      const taken = reading.volleys().filter(({ mark }) => mark === event.ship);
      const hits = blows(briefing, taken, "from");
      const how = event.scuttled ? "scuttled" : hits ? "sunk_by" : "sunk";
      return say(how, { ship: piece(event.ship), type: shortType(event.type), hits });
    }
    case "air_lost":
      return say(event.cause, { unit: piece(event.unit), count: event.steps });
    case "diverted":
      return say("", { unit: piece(event.unit), home: piece(event.home) });
    case "runway":
      return say(event.closed ? "closed" : "open", { base: piece(event.base) });
    case "arrived": {
      const each = event.markers.map(({ label, hex }) =>
        t("log.placed", { marker: reading.marker(side, label), hex: hexNumber(hex) }),
      );
      return say("", { markers: listed(each) });
    }
    case "flew_in":
    case "taken":
      return say("", { base: piece(event.base), enemy: sideName(other(side)) });
    case "on_station":
      return say("", { ships: onStation(briefing, side, event.hex, event.count) });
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
