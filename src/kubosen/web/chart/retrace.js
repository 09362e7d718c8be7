// @ts-nocheck
// The chart between two views, made by moving the pieces as the log says that they moved.

import { same } from "./hexes.js";

/**
 * The view just after an event, as far as the chart and the top bar show it.
 * @param {View} view before it @param {GameEvent} event
 * @param {View} latest says which of the side's own markers has which label @returns {View}
 */
export function after(view, event, latest) {
  const { kind, side, turn, phase } = event;
  const hex = /** @type {Hex} */ (event.hex);
  const meant = (/** @type {Marker} */ m) => m.side === side && m.label === event.label;
  const changed = (/** @type {Partial<Marker>} */ fields) => ({
    ...view,
    markers: view.markers.map((m) => (meant(m) ? { ...m, ...fields } : m)),
  });
  /** @param {string} label @param {Hex} at @returns {Marker} */
  const dealt = (label, at) => {
    const known = (/** @type {Marker} */ m) => m.side === side && m.label === label;
    const own = side === view.side ? latest.markers.find(known) : undefined;
    const old = view.markers.find((m) => known(m) && same(m.hex, at));
    const sighting = { contacted: old?.contacted ?? false, seen: old?.seen ?? [] };
    return {
      ...(own ?? old),
      side,
      label,
      hex: at,
      ...sighting,
      column: null,
      blanks: 0,
      acted: false,
    };
  };
  switch (kind) {
    case "turn_began":
      return {
        ...view,
        turn,
        phase,
        night: event.night,
        step: "reorganise",
        first: null,
        chits: { japan: [], us: [] },
      };
    case "initiative":
      return { ...stillFlying(view, latest), phase, first: side };
    case "raid":
    case "strike_failed":
      return stillFlying(view, latest);
    case "chit_drawn": {
      const chits = { ...view.chits, [side]: [...view.chits[side], event.chit] };
      return { ...view, chits, step: event.chit, to_move: side };
    }
    case "deployed": {
      const placed = event.markers.map((/** @type {Marker} */ m) => dealt(m.label, m.hex));
      return { ...view, markers: [...view.markers.filter((m) => m.side !== side), ...placed] };
    }
    case "regrouped": {
      const rest = view.markers.filter((m) => m.side !== side || !same(m.hex, hex));
      return {
        ...view,
        markers: [...rest, ...event.after.map((/** @type {string} */ l) => dealt(l, hex))],
      };
    }
    case "moved":
      return changed({ hex });
    case "contacted":
      return changed({ contacted: true, seen: event.seen });
    case "contact_lost":
      return changed({ contacted: false, seen: [] });
    case "dummy_removed":
    case "fleet_lost":
      return { ...view, markers: view.markers.filter((m) => !meant(m)) };
    case "sunk": {
      if (side !== view.side) {
        return {
          ...view,
          enemy: { ...view.enemy, sunk: { ...view.enemy.sunk, [event.ship]: hex } },
        };
      }
      const ships = {
        ...view.own.ships,
        [event.ship]: { ...view.own.ships[event.ship], wreck: hex },
      };
      return { ...view, own: { ...view.own, ships } };
    }
    default:
      return view;
  }
}

/**
 * The view after these first events of the log.
 * @param {View} latest @param {GameEvent[]} events @returns {View}
 */
export function retrace(latest, events) {
  const afloat = Object.entries(latest.own.ships).map(([id, ship]) => [
    id,
    { ...ship, wreck: null },
  ]);
  /** @type {View} */
  const start = {
    ...latest,
    turn: 1,
    phase: 0,
    step: "setup",
    over: false,
    chits: { japan: [], us: [] },
    markers: [],
    own: { ...latest.own, ships: Object.fromEntries(afloat), strikes: [] },
    enemy: { ...latest.enemy, sunk: {}, strikes: [] },
  };
  return events.reduce((view, event) => after(view, event, latest), start);
}

/** The view without the strikes that have since come down. @param {View} view @param {View} latest */
function stillFlying(view, latest) {
  const among = (/** @type {Strike[]} */ strikes) => (/** @type {Strike} */ old) =>
    strikes.some(({ target, turn }) => target === old.target && turn === old.turn);
  return {
    ...view,
    own: { ...view.own, strikes: view.own.strikes.filter(among(latest.own.strikes)) },
    enemy: { ...view.enemy, strikes: view.enemy.strikes.filter(among(latest.enemy.strikes)) },
  };
}

/**
 * The latest sighting of each enemy fleet, by its column. It has a `label` for as long as
 * the marker can be followed on the chart.
 * @typedef {{column: number, label: string, hex: Hex, turn: number, seen: string[], blanks: number}} Sighting
 * @param {Briefing} briefing @param {GameEvent[]} log @param {Side} side the one that is looking
 */
export function sightings(briefing, log, side) {
  /** @type {Map<number, Sighting>} */
  const found = new Map();
  const afloat = new Map(Object.entries(briefing.ships).filter(([, ship]) => ship.side !== side));
  /** The label under air attack, if the last fight was a raid. */
  let raided = "";
  for (const event of log) {
    if (["raid", "surface_battle", "turn_began"].includes(event.kind)) raided = event.target ?? "";
    if (event.side === side) continue;
    if (event.kind === "sunk") {
      afloat.delete(event.ship);
      const left = [...afloat.values()].filter(({ type }) => type === event.type).length;
      strikeOff([...found.values()], event, raided, left);
    }
    const { kind, column, label, hex, turn, seen, blanks } = event;
    const gone = kind === "regrouped" ? event.before : kind === "fleet_lost" ? [label] : [];
    for (const old of found.values()) if (gone.includes(old.label)) old.label = "";
    if (kind !== "contacted" || !hex) continue;
    // A later, poorer look does not wipe out what a better one showed.
    const best = found.get(column);
    const look =
      best && best.seen.length + best.blanks > seen.length + blanks ? best : { seen, blanks };
    found.set(column, { column, label, hex, turn, seen: look.seen, blanks: look.blanks });
  }
  return [...found.values()].sort((a, b) => a.column - b.column);
}

/**
 * Take a sunken ship out of each sighting that must have included her.
 * @param {Sighting[]} all @param {GameEvent} sinking @param {string} raided
 * @param {number} left how many of her type are afloat
 */
function strikeOff(all, { type, hex, turn, scuttled }, raided, left) {
  const count = (/** @type {Sighting} */ { seen }) => seen.filter((each) => each === type).length;
  const fought = (/** @type {Sighting} */ each) =>
    raided ? each.label === raided : each.turn === turn && same(each.hex, hex);
  const holders = all.filter(count);
  const there = scuttled ? [] : holders.filter(fought);
  for (const each of holders) {
    if (count(each) <= left && !(there.length === 1 && there[0] === each)) continue;
    each.seen = each.seen.toSpliced(each.seen.indexOf(type), 1);
    each.blanks += 1;
  }
}
