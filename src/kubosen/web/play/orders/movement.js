// Placing markers at set-up, and moving them.

import { hexNumber, same, within } from "../../chart/hexes.js";
import { rangesFrom } from "../../chart/plot.js";
import { complain } from "../../common/api.js";
import { confirmed } from "../../common/dialog.js";
import { button, h } from "../../common/dom.js";
import { other, ownName, SIDES } from "../../common/names.js";
import { chance, listed, t } from "../../common/words.js";
import { warnings } from "../help/warnings.js";
import { giveAsShown, legal, ownKey, pieceAt } from "./desk.js";
import { oddsSheet } from "./odds.js";

/** @typedef {import("./desk.js").Desk} Desk */
/** @typedef {import("./desk.js").Orders} Orders */
/** @typedef {import("../../chart/marks.js").Mark} Mark */

/** @param {Desk} desk @returns {Orders} */
export function placeOrders(desk) {
  const zones = SIDES.flatMap((side) =>
    [
      ...new Set(
        Object.values(desk.briefing.markers[side])
          .filter(({ arrives }) => arrives === 1)
          .map(({ zone }) => zone),
      ),
    ].map(
      (zone) =>
        /** @type {Mark} */ ({ kind: "zone", side, hexes: desk.briefing.zones[side][zone] }),
    ),
  );
  return { ...sailing(desk, "place"), marks: [...zones, ...beaches(desk)] };
}

/** @param {Desk} desk @returns {Orders} */
export function moveOrders(desk) {
  return { ...sailing(desk, "move"), marks: [...beaches(desk), ...carrierWaters(desk)] };
}

/**
 * While a marker is picked, the waters within a strike of each carrier in sight.
 * @param {Desk} desk @returns {Mark[]}
 */
function carrierWaters(desk) {
  const { briefing, view } = desk;
  if (!pieceAt(desk, desk.picked)?.own) return [];
  const { ships } = briefing.rules;
  const hexes = view.markers
    .filter((m) => m.side !== view.side && m.seen.some((type) => ships[type].role === "carrier"))
    .flatMap((m) => within(m.hex, rangesFrom(view, m.hex).threat));
  const once = [...new Map(hexes.map((hex) => [String(hex), hex])).values()];
  return once.length ? [{ kind: "zone", side: other(view.side), hexes: once }] : [];
}

/** @param {Desk} desk @returns {Mark[]} */
function beaches({ briefing, view }) {
  const text = t("page.move.beach");
  return briefing.goals[view.side]
    .filter(({ kind }) => kind !== "station")
    .map(({ hex, radius, hexes }) => ({ kind: "ring", hex, range: radius, hexes, text }));
}

/** @param {Desk} desk @param {"place" | "move"} verb @returns {Orders} */
function sailing(desk, verb) {
  const all = legal(desk, verb, "dash");
  const picked = pieceAt(desk, desk.picked);
  const id = picked?.own && picked.marker ? picked.word : "";
  const mine = all.filter((action) => action.piece === id);
  const name = id && ownName(desk.briefing, desk.view, id);
  const stage = mine.length ? "picked" : id ? "stuck" : all.length ? "pick" : "done";
  return {
    prompt: t(`page.${verb}.${stage}`, { name }),
    able: new Set(all.map((action) => ownKey(desk, action.piece))),
    lit: mine.map((action) => lit(desk, action)),
    controls: [
      ...mine
        .filter(({ arrival }) => arrival)
        .map((action) => h("p", { class: "given", "data-term": "chit_fleet" }, moveText(action))),
      mine.some((action) => action.verb === "dash") &&
        h("p", { class: "aside" }, t("page.move.dash_note")),
      mine.some((action) => action.encounter) &&
        h("p", { class: "aside" }, t("page.move.encounter_note")),
      verb === "move" &&
        carrierWaters(desk).length > 0 &&
        h("p", { class: "aside" }, t("page.move.carrier_note")),
      stage === "stuck" &&
        picked &&
        button(t("page.why"), () => desk.explain(`${verb} ${id} ${hexNumber(picked.hex)}`)),
    ],
    hex: (hex) => {
      if (id && !same(hex, picked?.hex)) desk.explain(`${verb} ${id} ${hexNumber(hex)}`);
    },
  };
}

/** @param {Arrival} arrival */
function errands({ lands, bombards, holds_fire }) {
  const words = [lands && "land", bombards && "bombard", holds_fire && "hold_fire"].filter(Boolean);
  return words.length ? words : ["nothing"];
}

/** All that a move will do. @param {Action} action */
export function moveText({ verb, target, encounter, meets, arrival }) {
  const move = t(meets ? `page.move.meet.${verb}` : `page.move.to.${verb}`, { hex: target });
  const notes = arrival
    ? errands(arrival).map((word) => t(`page.move.will.${word}`, { count: arrival.lands }))
    : [];
  if (meets && (arrival?.lands || arrival?.bombards)) notes.push(t("page.move.unopposed"));
  if (encounter) notes.push(t("page.move.caught", { chance: chance(encounter) }));
  return notes.length ? t("page.move.noted", { move, notes: listed(notes) }) : move;
}

/** @param {Desk} desk @param {Action} action @returns {import("../../chart/marks.js").Lit} */
function lit(desk, action) {
  const { verb, encounter, meets, arrival } = action;
  return {
    hex: /** @type {Hex} */ (action.hex),
    kind: meets ? "meet" : encounter ? "risky" : verb,
    label: moveText(action),
    text: encounter ? chance(encounter) : arrival && t(`page.move.tag.${errands(arrival)[0]}`),
    press: () => sail(desk, action).catch(complain),
  };
}

/**
 * A move that brings a roll or a sighting cannot be undone, so it is asked about first.
 * @param {Desk} desk @param {Action} action
 */
async function sail(desk, action) {
  const { text, meets, encounter, target } = action;
  const give = giveAsShown(desk);
  if (meets || encounter) {
    const [blunder] = meets ? await warnings(desk, [text]) : [];
    const warning = [
      h("p", { class: "given", "data-term": "chit_fleet" }, moveText(action)),
      meets &&
        (blunder ?? h("p", {}, t(`page.move.meet_text.${other(desk.view.side)}`, { hex: target }))),
      meets && oddsSheet(desk, [text]),
      encounter
        ? h("p", {}, t("page.move.encounter_text", { need: encounter, chance: chance(encounter) }))
        : null,
      h("p", { class: "aside" }, t("page.move.final")),
    ];
    const title = t(meets ? "page.move.meet_title" : "page.move.encounter_title");
    if (!(await confirmed(title, warning, t("page.move.go")))) return;
  }
  desk.pick("");
  await give([text]);
}
