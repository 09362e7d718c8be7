// Pointers at the chart's edge to the markers and the landing places that are out of sight.

import { button, h } from "../common/dom.js";
import { patrolKey } from "../common/names.js";
import { local, t } from "../common/words.js";
import { apart, centre, same } from "./hexes.js";
import { lettered } from "./lettering.js";
import { FAR, grown, holds } from "./room.js";
import { icon } from "./silhouettes.js";

/** @typedef {import("./stacks.js").Counter} Counter */
/** @typedef {import("./room.js").Box} Box */

/** Markers that lie the same way, to within this many pixels of the edge, share a pointer. */
const SHARED_PIXELS = 64;

/**
 * @param {Counter[]} counters @param {Box[]} covers the panels that lie on the chart
 * @param {import("./camera.js").Camera} camera
 * @param {Map<string, string> | undefined} odds of each piece that an order can aim at
 * @returns {import("./lettering.js").Label[]}
 */
export function bearings(counters, covers, camera, odds) {
  const { sight, scale } = camera;
  const unseen = (/** @type {Point} */ point) =>
    !holds(grown(sight, -2 / scale), point) ||
    covers.some((cover) => holds(grown(cover, 2 / scale), point));
  const hidden = counters
    .filter(({ at, letter }) => unseen(at) || unseen(letter))
    .sort((a, b) => apart(a.at, sight) - apart(b.at, sight));
  /** @type {{edge: Point, kind: string, group: Counter[]}[]} */
  const pointers = [];
  for (const counter of hidden) {
    const [edge, kind] = [toward(counter.at, sight), counter.marker.side + odds?.get(counter.key)];
    const shared = pointers.find(
      (p) => p.kind === kind && apart(p.edge, edge) * scale < SHARED_PIXELS,
    );
    if (shared) shared.group.push(counter);
    else pointers.push({ edge, kind, group: [counter] });
  }
  return pointers.map(({ edge, group }) => {
    const [{ marker, key, at, node: counter }] = group;
    const letters = group.map((each) => each.marker.label).sort();
    const words = lettered(letters, odds?.get(key));
    const about = t(`page.bearing.${marker.side}`, { markers: words });
    return pointer({ key, at, edge, focus: counter }, marker.side, words, about, camera);
  });
}

/**
 * The chart follows the fleets, so the base that a convoy is bound for can be far out of sight.
 * @param {Briefing} briefing @param {import("./camera.js").Camera} camera
 * @returns {import("./lettering.js").Label[]}
 */
export function landfalls({ goals, bases }, camera) {
  const beaches = [...goals.japan, ...goals.us].filter(({ kind }) => kind !== "station");
  return Object.entries(bases).flatMap(([id, base]) => {
    const at = centre(base.hex);
    const wanted = beaches.some(({ hex }) => same(hex, base.hex));
    if (!wanted || holds(camera.sight, at)) return [];
    const target = { key: `base ${id}`, at, edge: toward(at, camera.sight), focus: camera.element };
    const about = t("page.bearing.landfall", { name: local(base) });
    return [pointer(target, "landfall", local(base), about, camera)];
  });
}

/**
 * To the patrols that are waiting for orders out of sight.
 * @param {View} view @param {Set<string> | undefined} able @param {import("./camera.js").Camera} camera
 * @returns {import("./lettering.js").Label[]}
 */
export function patrolBearings({ side, own }, able, camera) {
  return own.submarines.flatMap((patrol) => {
    const [key, at, number] = [patrolKey(patrol), centre(patrol.hex), patrol.id.slice(1)];
    if (!able?.has(key) || holds(camera.sight, at)) return [];
    const target = { key, at, edge: toward(at, camera.sight), focus: camera.element };
    const about = t("page.submarine.bearing", { number });
    return [pointer(target, side, [icon("submarine"), number], about, camera)];
  });
}

/**
 * @param {{key: string, at: Point, edge: Point, focus: SVGElement | HTMLElement}} target
 * @param {string} look @param {string | (Node | string)[]} words @param {string} about
 * @param {import("./camera.js").Camera} camera @returns {import("./lettering.js").Label}
 */
function pointer({ key, at, edge, focus }, look, words, about, camera) {
  const arrow = h("i");
  arrow.style.rotate = `${Math.atan2(at.y - camera.y, at.x - camera.x)}rad`;
  const visit = (/** @type {MouseEvent} */ event) => {
    event.stopPropagation();
    // The pointer is about to go, and the keys must not lose their place.
    if (!event.detail) focus.focus({ preventScroll: true });
    camera.visit(at);
  };
  const node = button([arrow, words].flat(), visit, {
    class: `bearing ${look}`,
    "data-key": `bearing ${key}`,
    "aria-label": about,
    title: about,
  });
  return { node, at: [edge], reach: FAR, always: true };
}

/** The last point in sight on the way to another. @param {Point} point @param {Box} sight */
function toward(point, { x, y, width, height }) {
  const [dx, dy] = [point.x - x, point.y - y];
  const share = Math.min(1, width / 2 / Math.abs(dx), height / 2 / Math.abs(dy));
  return { x: x + dx * share, y: y + dy * share };
}
