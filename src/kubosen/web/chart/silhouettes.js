// Ships and signs, as elements.

import { s } from "../common/dom.js";
import { BY_ROLE, PIERCED, SHIPS, SIGNS } from "./shapes.js";

/**
 * A ship's shape. A designer's own type borrows that of its role.
 * @param {string} type @param {string} role
 */
export function shipShape(type, role) {
  const parts = SHIPS[type] ?? SHIPS[BY_ROLE[role]];
  return s("path", { d: parts.join("") });
}

/** A ship for use among text. @param {Briefing} briefing @param {string} type */
export function shipIcon(briefing, type) {
  const shape = shipShape(type, briefing.rules.ships[type].role);
  return s("svg", { class: "ship-icon", viewBox: "0 0 100 30", "aria-hidden": true }, shape);
}

/** A sign on the chart. @param {string} name @param {Point} at its centre @param {number} size */
export function sign(name, at, size, turn = 0) {
  const transform = `translate(${at.x} ${at.y}) rotate(${turn}) scale(${size / 24}) translate(-12 -12)`;
  return s("path", { class: `sign ${name}`, d: SIGNS[name], "fill-rule": rule(name), transform });
}

/** A sign for use among text. @param {string} name */
export function icon(name) {
  const shape = s("path", { d: SIGNS[name], "fill-rule": rule(name) });
  return s("svg", { class: `icon icon-${name}`, viewBox: "0 0 24 24", "aria-hidden": true }, shape);
}

/** @param {string} name */
function rule(name) {
  return PIERCED.includes(name) ? "evenodd" : "nonzero";
}
