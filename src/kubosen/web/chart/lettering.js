// All the words on the chart, at a steady size, each in the room that is left for it.

import { fill, h, s } from "../common/dom.js";
import { apart } from "./hexes.js";
import { FAR, grown, holds, nearestIn, roomFor, square } from "./room.js";

/** @typedef {import("./room.js").Box} Box */
/**
 * @typedef {object} Label
 * @property {HTMLElement} node
 * @property {Point[]} at where it may stand, the best first
 * @property {number} [reach] in pixels. It is left out if there is no room so near. With no reach
 *   it goes as far as it must, and is tied to its place by a line.
 * @property {boolean} [always] it is shown even if its place is not
 * @property {boolean} [bare] it has no paper behind it, so it keeps off strokes too
 * @property {boolean} [pin] its place is marked with a dot
 */

const GAP_PIXELS = 3;
/** How much worse each place is than the one before, in pixels. */
const NEXT_BEST = 3;
/** A label as near as this needs no line. */
const TOUCHING_PIXELS = 16;

export class Lettering {
  element = h("div", { class: "lettering marks" });
  /** The lines and pins, which go under the counters. */
  ties = s("g", { class: "ties marks" });
  #scale = 1;

  /** Keep up with the chart until it is lettered again. @param {import("./camera.js").Camera} camera */
  follow({ box, scale }) {
    const [x, y] = [box.x, box.y].map((n) => Math.round(-n * scale));
    this.element.style.transform = `translate(${x}px, ${y}px) scale(${scale / this.#scale})`;
  }

  /**
   * @param {Label[]} all the most needed first @param {Box[]} pieces
   * @param {Box[]} covers the panels that lie on the chart
   * @param {import("./camera.js").Camera} camera @param {Box[]} strokes
   */
  write(all, pieces, covers, camera, strokes = []) {
    let taken = [...pieces, ...covers];
    const { sight, scale } = camera;
    const pixel = 1 / scale;
    this.#scale = scale;
    this.follow(camera);
    const shows = (/** @type {Point} */ point) =>
      holds(sight, point) && !covers.some((cover) => holds(grown(cover, -2 * pixel), point));
    const labels = all
      .map((label) => ({ ...label, at: label.always ? label.at : label.at.filter(shows) }))
      .filter(({ at }) => at.length);
    fill(
      this.element,
      labels.map(({ node }) => node),
    );
    // All are measured before any is moved, so that the page is laid out once.
    const sizes = labels.map(({ node }) => ({
      width: (node.offsetWidth + GAP_PIXELS) * pixel,
      height: (node.offsetHeight + GAP_PIXELS) * pixel,
    }));
    const ties = labels.map(({ node, at, reach, pin, bare }, n) => {
      const pins = pin ? [square(at[0], 5 * pixel)] : [];
      const inTheWay = [...taken, ...pins, ...(bare ? strokes : [])];
      const best = bestOf(at, sizes[n], inTheWay, reach ?? FAR, camera);
      if (!best) return void node.remove();
      const { box, from } = best;
      taken = [...taken, ...pins, box];
      const corner = (/** @type {number} */ middle, /** @type {number} */ span) =>
        `${Math.round((middle - span / 2) * scale + GAP_PIXELS / 2)}px`;
      node.style.translate = `${corner(box.x, box.width)} ${corner(box.y, box.height)}`;
      const tied =
        reach === undefined && apart(from, nearestIn(box, from)) > TOUCHING_PIXELS * pixel;
      return [tied && tie(from, box), pin && dot(from, 2 * pixel)];
    });
    fill(this.ties, ties);
  }
}

/**
 * @param {Point[]} places @param {{width: number, height: number}} size @param {Box[]} taken
 * @param {number} reach @param {import("./camera.js").Camera} camera
 */
function bestOf(places, size, taken, reach, { sight, scale }) {
  let [best, least] = [/** @type {{box: Box, from: Point} | null} */ (null), Infinity];
  for (const [n, from] of places.entries()) {
    const worth = Math.min(reach, least - n * NEXT_BEST - 1);
    const box = roomFor({ x: from.x, y: from.y, ...size }, taken, 1 / scale, worth, sight);
    if (box) [best, least] = [{ box, from }, box.far + n * NEXT_BEST];
  }
  return best;
}

/** A line to something that has been moved from its place. @param {Point} from @param {Box} box */
export function tie(from, box) {
  const to = nearestIn(box, from);
  return s("path", { d: `M${from.x} ${from.y}L${to.x} ${to.y}` });
}

/** @param {Point} at @param {number} r */
export function dot({ x, y }, r) {
  return s("circle", { cx: x, cy: y, r });
}

/** A slip of paper with a few words. @param {string} text @param {string} kind */
export function tag(text, kind = "") {
  return h("span", { class: `tag ${kind}`, "aria-hidden": true }, text);
}

/** Markers' letters, and their odds if any. @param {string[]} letters @param {string} [odds] */
export function lettered(letters, odds) {
  return letters.join(" ") + (odds ? ` · ${odds}` : "");
}

/** Words printed on the sea. @param {string} text @param {string} kind */
export function printed(text, kind) {
  return h("span", { class: `printed ${kind}`, "aria-hidden": true }, text);
}
