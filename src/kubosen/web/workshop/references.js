// Values that name something else in the battle, such as a fleet's zone.

import { other, shortType, SIDES, typeName } from "../common/names.js";
import { local } from "../common/words.js";

/** @typedef {import("./keys.js").Key} Key */
/** @typedef {[value: string, label: string][]} Options */

/** A key with `*` for its side and its places, such as `*.fleets.*.zone`. @param {Key} key */
export function pattern(key) {
  const varies = (/** @type {string | number} */ part, /** @type {number} */ n) =>
    typeof part === "number" || (!n && SIDES.some((side) => side === part));
  return key.map((part, n) => (varies(part, n) ? "*" : part)).join(".");
}

/** @param {Scenario} battle @param {Side} side */
export function shipsOf(battle, side) {
  return battle[side].fleets.flatMap((fleet) => fleet.ships);
}

/** @param {Key} key */
export function sideOf(key) {
  return /** @type {Side} */ (key[0]);
}

/** The list whose items a value names. @param {Key} key */
function named(key) {
  const [side, last] = [sideOf(key), key.at(-1)];
  if (last === "only_if" || last === "unless" || key[0] === "chosen") return "what_ifs.*.id";
  return {
    "*.fleets.*.zone": `${side} *.zones.*.id`,
    "*.routes.*.base": `${side} *.bases.*.name`,
    "*.objectives.*.ship": `${other(side)} *.fleets.*.ships.*.name`,
    "*.history.sunk.*": `${side} *.fleets.*.ships.*.name`,
    "*.history.damaged.*": `${side} *.fleets.*.ships.*.name`,
  }[pattern(key)];
}

/** What it is, in the terms of `named`. @param {Key} key */
function naming(key) {
  return key[0] === "what_ifs" ? pattern(key) : `${key[0]} ${pattern(key)}`;
}

/** Every text in the scenario, with its key. @param {any} here @param {Key} key @returns {Generator<[Key, string, any]>} */
function* texts(here, key = []) {
  for (const [name, value] of Object.entries(here)) {
    const inner = [...key, Array.isArray(here) ? Number(name) : name];
    if (typeof value === "string") yield [inner, value, here];
    else if (value && inner[0] !== "rules") yield* texts(value, inner);
  }
}

/** @type {WeakMap<object, Map<string, Options>>} */
const gathered = new WeakMap();

/** @param {any} battle */
function namesIn(battle) {
  const names = gathered.get(battle) ?? new Map();
  if (gathered.has(battle)) return names;
  for (const [key, value, holder] of texts(battle)) {
    if (key.at(-1) !== "id" && key.at(-1) !== "name") continue;
    if (!names.has(naming(key))) names.set(naming(key), []);
    names.get(naming(key)).push([value, local(holder) || value]);
  }
  gathered.set(battle, names);
  return names;
}

/** What a value may be, if it names something. @param {any} battle @param {Key} key @param {Roster} roster @returns {Options | undefined} */
export function optionsFor(battle, key, roster) {
  const list = named(key);
  if (list) return [...new Map(namesIn(battle).get(list))];
  if (pattern(key) === "*.fleets.*.ships.*.type")
    return Object.keys(battle.rules.ships).map((type) => [type, `${type} · ${typeName(type)}`]);
  if (!pattern(key).endsWith(".air.*.type")) return undefined;
  const known = roster.aircraft;
  return [...new Set([...Object.keys(known), ...Object.keys(battle.rules.aircraft)])]
    .filter((type) => known[type]?.side !== other(sideOf(key)))
    .map((type) => [
      type,
      [...new Set([type, known[type] ? local(known[type]) : shortType(type)])].join(" "),
    ]);
}

/** The values that name this one, and so must change with it. @param {any} battle @param {Key} key @param {unknown} name */
export function followers(battle, key, name) {
  /** @type {Options} */
  const all = namesIn(battle).get(naming(key)) ?? [];
  if (all.filter(([each]) => each === name).length !== 1) return [];
  return [...texts(battle)]
    .filter(([there, value]) => value === name && named(there) === naming(key))
    .map(([there]) => there);
}
