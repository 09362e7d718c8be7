// Cardboard counters.

import { classes, s } from "../common/dom.js";
import { byValue, contactWords, mainType, markerName, shortType, tally } from "../common/names.js";
import { language, local, t } from "../common/words.js";
import { hexNumber } from "./hexes.js";
import { OUTLINES } from "./shapes.js";
import { shipShape, sign } from "./silhouettes.js";

const CAPTION_ROOM = 58;
const ROOM_BESIDE_EYE = 22;
/** @type {Map<string, number>} */
const widths = new Map();

/**
 * All that is printed on a counter.
 * @typedef {object} Face
 * @property {Side} side
 * @property {"fleet" | "dummy" | "unknown" | "sighted"} kind
 * @property {string} label
 * @property {string} corner
 * @property {string} caption
 * @property {string} type the silhouette, if any
 * @property {string} role
 * @property {boolean} contacted
 * @property {boolean} [reported] a poor search has seen it
 * @property {boolean} damaged
 */

/**
 * @param {Briefing} briefing @param {View} view @param {Marker} marker
 * @param {string[]} remembered the types seen in it before contact was lost @returns {Face}
 */
export function faceOf(briefing, view, marker, remembered = []) {
  const { side, label, contacted, ships } = marker;
  const kind = marker.dummy ? "dummy" : ships ? "fleet" : contacted ? "sighted" : "unknown";
  const types =
    ships?.map((id) => briefing.ships[id].type) ?? (contacted ? marker.seen : remembered);
  const report = kind === "unknown" ? marker.report : null;
  const type = (report ? typical(briefing, side, report) : mainType(briefing, types)) ?? "";
  const force = side === view.side ? view.own : view.revealed;
  const count = types.filter((each) => each === type).length;
  const captions = {
    fleet: () => shortName(briefing, marker, type),
    dummy: () => t("page.counter.dummy"),
    sighted: () =>
      type ? t("page.tally", { count, type: shortType(type) }) : t("page.counter.real"),
    unknown: () => {
      if (report) return t(`page.counter.reported.${report}`);
      return type ? t("page.counter.was", { type: shortType(type) }) : "";
    },
  };
  return {
    side,
    kind,
    label,
    corner: ships?.length ? t("page.counter.ships", { count: ships.length }) : "",
    caption: captions[kind](),
    type,
    role: briefing.rules.ships[type]?.role ?? "",
    contacted,
    reported: Boolean(marker.report),
    damaged: ships?.some((id) => force?.ships[id].damage) ?? false,
  };
}

/**
 * The side's largest ship of the kind that a report speaks of.
 * @param {Briefing} briefing @param {Side} side @param {string} report
 */
function typical(briefing, side, report) {
  const cards = Object.values(briefing.ships).filter((card) => card.side === side);
  const types = cards.filter(({ kind }) => report === `${kind.role}s`).map(({ type }) => type);
  return byValue(briefing, types).at(0);
}

/**
 * The admiral, where the fleet's name gives him in brackets, or else its main ship.
 * @param {Briefing} briefing @param {Marker} marker @param {string} type
 */
function shortName(briefing, marker, type) {
  const admiral = markerName(briefing, marker).match(/[(（](.+)[)）]/)?.[1];
  const ship = marker.ships?.map((id) => briefing.ships[id]).find((card) => card.type === type);
  return admiral ?? (ship ? local(ship) : "");
}

/** A counter centred on the origin. @param {Face} face */
export function drawCounter(face) {
  const [d, hidden] = [OUTLINES[face.side], face.kind === "unknown"];
  const caption = [...face.caption].slice(0, 14).join("");
  const long = captionWidth(caption) > CAPTION_ROOM;
  const fit = long ? squeezed(CAPTION_ROOM) : {};
  const seen = face.contacted || face.reported;
  const beside = seen && face.corner.length > 2 ? squeezed(ROOM_BESIDE_EYE) : {};
  // It stays within the top strip, which shows in a stack.
  const eye = face.corner ? { x: -3, y: -28, r: 10 } : { x: 22, y: -24, r: 12 };
  return s(
    "g",
    { class: classes("piece", face.side, face.kind, face.reported && "reported") },
    face.kind !== "dummy" && [
      s("path", { class: "shadow", d, transform: "translate(4 6)" }),
      s("path", { class: "edge", d, transform: "translate(1.5 3)" }),
    ],
    s("path", { class: "face", d }),
    face.kind !== "dummy" && s("path", { class: "bevel", d, transform: "scale(.93)" }),
    face.type &&
      s(
        "g",
        { class: "hull", transform: "translate(-34 -9.5) scale(.68 .78)" },
        shipShape(face.type, face.role),
      ),
    ((hidden && !face.reported) || (face.kind === "sighted" && !face.type)) &&
      s("text", { class: classes("query", caption && "small"), y: caption ? 12 : 25 }, "?"),
    s("text", { class: "label", x: -28, y: -14 }, face.label, " "),
    face.corner && s("text", { class: "corner", x: 29, y: -17, ...beside }, face.corner, " "),
    caption && s("text", { class: "caption", y: 30, ...fit }, caption),
    face.damaged && sign("burst", { x: -36, y: 4 }, 24),
    seen && [
      s("circle", { class: "seen", cx: eye.x, cy: eye.y, r: eye.r }),
      face.contacted
        ? sign("eye", eye, 1.6 * eye.r)
        : s("text", { class: "doubt", x: eye.x, y: eye.y + 6.5 }, "?"),
    ],
  );
}

/** @param {number} textLength */
function squeezed(textLength) {
  return { textLength, lengthAdjust: "spacingAndGlyphs" };
}

/** Measured, since fonts differ from one device and language to another. @param {string} text */
function captionWidth(text) {
  const key = `${language()} ${text}`;
  if (!widths.has(key)) {
    const sample = s("text", { class: "caption" }, text);
    const scrap = s("svg", { class: "piece", width: 0, height: 0 }, sample);
    document.body.append(scrap);
    widths.set(key, sample.getComputedTextLength());
    scrap.remove();
  }
  return widths.get(key) ?? 0;
}

/** A counter for use among text. @param {Face} face */
export function counterIcon(face) {
  const frame = { class: "counter-icon", viewBox: "-48 -49 96 96", "aria-hidden": true };
  return s("svg", frame, drawCounter(face));
}

/**
 * A counter in words. They begin with what is printed on it, so that it can be called by voice.
 * @param {Briefing} briefing @param {Marker} marker @param {Face} face
 */
export function describeMarker(briefing, marker, face) {
  const types = marker.ships?.map((id) => briefing.ships[id].type) ?? marker.seen;
  const details = {
    face: [face.label, face.corner, face.caption].filter(Boolean).join(" "),
    name: markerName(briefing, marker),
    hex: hexNumber(marker.hex),
    contact: contactWords(marker),
    ships: tally(briefing, types),
  };
  return t(types.length ? "page.counter.about_ships" : "page.counter.about", details);
}
