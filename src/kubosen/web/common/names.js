// What to call the pieces, and finding them in a view.

import { groups } from "./dom.js";
import { listed, local, optional, t } from "./words.js";

/** @type {Side[]} */
export const SIDES = ["japan", "us"];

/** @param {Side} side @returns {Side} */
export function other(side) {
  return side === "japan" ? "us" : "japan";
}

/** @param {Side} side */
export function sideName(side) {
  return t(`page.side.${side}`);
}

/** A marker as both sides know it. @param {Side} side @param {string} label */
export function labelName(side, label) {
  return t(`page.marker.${side}`, { label });
}

/** The same through every deal of labels, for a marker whose id is known. @param {Marker} marker */
export function markerKey(marker) {
  return `${marker.side} ${marker.id ? `#${marker.id}` : marker.label}`;
}

/** @param {Briefing} briefing @param {Side} side @param {string} id */
export function fleetName(briefing, side, id) {
  const card = briefing.markers[side][id];
  if (card?.name) return local(card);
  const number = id.slice(1);
  return card ? t("page.marker.dummy", { number }) : t("page.marker.detachment", { number });
}

/** @param {Briefing} briefing @param {Pick<Marker, "side" | "id" | "label" | "dummy">} marker */
export function markerName(briefing, marker) {
  const { side, id, label, dummy } = marker;
  // A dummy's counter shows nothing but its label.
  if (dummy) return t("page.marker.dummy", { number: label });
  return id ? fleetName(briefing, side, id) : labelName(side, label);
}

/**
 * A ship, base or air unit, or one of this side's markers or submarine patrols.
 * @param {Briefing} briefing @param {Side} side @param {string} id @returns {string}
 */
export function pieceName(briefing, side, id) {
  const card = briefing.ships[id] ?? briefing.bases[id];
  if (card) return local(card);
  if (/^S\d+$/.test(id)) return t("page.submarine.name", { number: id.slice(1) });
  const unit = briefing.units[id];
  if (!unit) return fleetName(briefing, side, id);
  return t("page.unit", { type: shortType(unit.type), home: pieceName(briefing, side, unit.home) });
}

/**
 * One of the side's own pieces, as its counter has it now.
 * @param {Briefing} briefing @param {View} view @param {string} id
 */
export function ownName(briefing, view, id) {
  const marker = ownMarkers(view).find((each) => each.id === id);
  return marker ? markerName(briefing, marker) : pieceName(briefing, view.side, id);
}

/**
 * What `side` aims at: an enemy label, a base or a route's end.
 * @param {Briefing} briefing @param {Side} side @param {string} target
 */
export function targetName(briefing, side, target) {
  const route = briefing.routes[target];
  const base = briefing.bases[route?.target || target];
  if (base) return local(base);
  return route ? t("page.hex", { hex: target.split(":")[1] }) : labelName(other(side), target);
}

/**
 * A type of ship or aircraft: its code, unless the language has a word as short.
 * @param {string} type
 */
export function shortType(type) {
  return optional(`page.short.${type}`) ?? type;
}

/** @param {string} type */
export function typeName(type) {
  return optional(`page.type.${type}`) ?? type;
}

/** @param {string} name a ruleset's own */
export function rulesName(name) {
  const id = name.toLowerCase().replaceAll(" ", "-");
  return optional(`page.ruleset.${id}`) ?? name;
}

/** @param {string} option */
export function optionName(option) {
  return optional(`page.option.${option}`) ?? option;
}

/** Types of ship, the most valuable first. @param {Briefing} briefing @param {string[]} types */
export function byValue(briefing, types) {
  const kinds = briefing.rules.ships;
  return types.toSorted((a, b) => kinds[b].value - kinds[a].value);
}

/** The type that a fleet is known by. @param {Briefing} briefing @param {string[]} types */
export function mainType(briefing, types) {
  const sorted = byValue(briefing, types);
  const withRole = (/** @type {string} */ role) =>
    sorted.find((type) => briefing.rules.ships[type].role === role);
  return withRole("carrier") ?? withRole("transport") ?? sorted.at(0);
}

/** Such as "2 CV, 6 DD". @param {Briefing} briefing @param {string[]} types */
export function tally(briefing, types) {
  const counted = [...groups(byValue(briefing, types), (type) => type)];
  return listed(
    counted.map(([type, all]) => t("page.tally", { count: all.length, type: shortType(type) })),
  );
}

/** A submarine patrol's key on the chart. @param {{id: string}} patrol */
export function patrolKey({ id }) {
  return `patrol ${id}`;
}

/** How well the enemy has seen a marker. @param {Marker} marker */
export function contactWords({ contacted, report }) {
  if (report) return t(`page.reported.${report}`);
  return t(contacted ? "page.contacted" : "page.uncontacted");
}

/** @param {View} view */
export function ownMarkers(view) {
  return view.markers.filter((marker) => marker.side === view.side);
}

/** The marker with this id, or that holds this ship. @param {View} view @param {string} id */
export function holder(view, id) {
  return ownMarkers(view).find((marker) => marker.id === id || marker.ships?.includes(id));
}

/**
 * Where one of the side's markers, ships, patrols or bases is.
 * @param {Briefing} briefing @param {View} view @param {string} id @returns {Hex | undefined}
 */
export function pieceHex(briefing, view, id) {
  const patrol = view.own.submarines.find((each) => each.id === id);
  return (briefing.bases[id] ?? patrol ?? holder(view, id))?.hex;
}

/**
 * @param {Briefing} briefing @param {View} view @param {Side} side the attacker
 * @param {string} target @returns {Hex | undefined}
 */
export function targetHex(briefing, view, side, target) {
  const marker = view.markers.find((m) => m.side !== side && m.label === target);
  return (marker ?? briefing.bases[target] ?? briefing.routes[target])?.hex;
}
