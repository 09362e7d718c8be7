// The counters and silhouettes of a battle that is not yet in play.

import { shipShape } from "../chart/silhouettes.js";
import { s } from "../common/dom.js";
import { local, t } from "../common/words.js";
import { typesOf } from "./titles.js";

/** @typedef {import("../chart/counters.js").Face} Face */

const PLAIN = { label: "", corner: "", type: "", role: "", contacted: false, damaged: false };

/** @param {Ruleset} rules @param {Side} side @param {FleetEntry} fleet @param {number} n @returns {Face} */
export function fleetFace(rules, side, fleet, n) {
  const types = typesOf(rules, fleet.ships).filter((type) => rules.ships[type]);
  const withRole = (/** @type {string} */ role) =>
    types.find((type) => rules.ships[type].role === role);
  const type = withRole("carrier") ?? withRole("transport") ?? types[0] ?? "";
  const main = fleet.ships.find((ship) => ship.type === type);
  return {
    side,
    kind: "fleet",
    label: String.fromCharCode(65 + (n % 26)),
    corner: t("page.counter.ships", { count: fleet.ships.length }),
    caption: local(fleet).match(/[(（](.+)[)）]/)?.[1] ?? (main ? local(main) : ""),
    type,
    role: rules.ships[type]?.role ?? "",
    contacted: Boolean(fleet.reported),
    damaged: fleet.ships.some((ship) => ship.damage),
  };
}

/** @param {Side} side @param {number} count @returns {Face} */
export function dummyFace(side, count) {
  const [corner, caption] = [t("page.counter.ships", { count }), t("page.counter.dummy")];
  return { ...PLAIN, side, kind: "dummy", corner, caption };
}

/** @param {Ruleset} rules @param {string} type */
export function silhouette(rules, type) {
  const shape = shipShape(type, rules.ships[type]?.role ?? "auxiliary");
  return s("svg", { class: "ship-icon", viewBox: "0 0 100 30", "aria-hidden": true }, shape);
}
