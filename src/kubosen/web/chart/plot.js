// What stays pencilled on the chart: recent courses, and the searches and strikes under way.

import { same } from "./hexes.js";
import { groups } from "../common/dom.js";
import { markerKey, other, ownMarkers, pieceHex, SIDES, targetHex } from "../common/names.js";
import { t } from "../common/words.js";

/** @typedef {import("./marks.js").Mark} Mark */

/**
 * Each marker's wake in this turn and the last.
 * @param {View} view @param {GameEvent[]} log @returns {Mark[]}
 */
export function wakes(view, log) {
  return log
    .filter((event) => event.kind === "moved")
    .filter(({ turn }) => turn >= view.turn - 1)
    .map(({ side, origin, hex }) => ({ kind: "course", tone: "past", side, from: origin, hex }));
}

/**
 * @param {Briefing} briefing @param {View} view
 * @param {Marker[]} shown the markers as both sides last saw them @returns {Mark[]}
 */
export function underWay(briefing, view, shown = []) {
  const { side } = view;
  /** @type {Mark[]} */
  const marks = [];
  /**
   * @type {(kind: "course" | "strike" | "search", by: Side, from?: Hex, hex?: Hex, text?: string)
   * => void}
   */
  const line = (kind, by, from, hex, text) => {
    if (from && hex) marks.push({ kind, side: by, from, hex, text });
  };
  if (view.step === "fleet" && view.to_move === side) {
    for (const { label, hex } of ownMarkers(view)) {
      const from = shown.find((marker) => marker.side === side && marker.label === label)?.hex;
      if (!same(from, hex)) line("course", side, from, hex);
    }
  }
  for (const { by, label } of view.own.searches) {
    line("search", side, pieceHex(briefing, view, by), targetHex(briefing, view, side, label));
  }
  // Strikes between the same two hexes share one arrow.
  const end = (/** @type {string} */ target) => targetHex(briefing, view, side, target);
  for (const strikes of groups(view.own.strikes, (s) => `${s.origin} ${end(s.target)}`).values()) {
    const count = strikes.flatMap(({ units }) => units).length;
    line("strike", side, strikes[0].origin, end(strikes[0].target), t("page.units", { count }));
  }
  for (const { origin, target } of view.enemy.strikes) {
    line("strike", other(side), origin, targetHex(briefing, view, other(side), target));
  }
  return marks;
}

/** How far a strike and a search reach from a marker's or base's hex. @param {View} view @param {Hex} hex */
export function rangesFrom({ ranges }, hex) {
  return ranges.local.find((each) => same(each.hex, hex)) ?? ranges;
}

/** Both sides' stations. One that they share is drawn once. @param {Briefing} briefing @returns {Mark[]} */
export function stations(briefing) {
  const all = SIDES.flatMap((side) =>
    briefing.goals[side]
      .filter(({ kind }) => kind === "station")
      .map((goal) => ({ ...goal, side })),
  );
  return [...groups(all, ({ hex, radius }) => `${hex} ${radius}`).values()].map((alike) => {
    const [{ hex, radius: range, hexes, side }] = alike;
    const shared = alike.some((each) => each.side !== side);
    const text = shared ? t("page.move.station") : t(`page.move.station_of.${side}`);
    return { kind: "ring", hex, range, hexes, text, dashed: true, side: shared ? undefined : side };
  });
}

/** Where the optional rules apply. @param {View} view @returns {Mark[]} */
export function areas(view) {
  return view.areas.map(({ name, penalty, ...area }) =>
    penalty
      ? { kind: "cloud", ...area, penalty, text: t(name, { penalty }) }
      : { kind: "ring", ...area, range: 0, text: t(name) },
  );
}

/**
 * Round a picked enemy marker, the range at which each side could strike the other.
 * @param {View} view @param {string} picked @returns {Mark[]}
 */
export function reach(view, picked) {
  const marker = view.markers.find((m) => m.side !== view.side && markerKey(m) === picked);
  if (!marker || view.step === "search") return [];
  const [theirs, ours] = [rangesFrom(view, marker.hex).threat, view.ranges.strike];
  const rings = theirs === ours ? { range: ours } : { his_range: theirs, your_range: ours };
  return Object.entries(rings).map(([whose, range]) => ({
    kind: "ring",
    hex: marker.hex,
    range,
    side: { his_range: marker.side, your_range: view.side }[whose],
    text: t(`page.strike.${whose}`, { count: range }),
  }));
}

/**
 * The ship types last seen under each enemy label.
 * @param {Column[]} columns
 */
export function remembered(columns = []) {
  return new Map(columns.map(({ label, seen }) => [label, seen]));
}
