// With many carriers, the page deals in whole fleets, and shows one fleet's decks when it is picked.

import { groups } from "../../common/dom.js";
import { holder, markerName, shortType } from "../../common/names.js";
import { listed, t } from "../../common/words.js";
import { ownKey, pieceAt } from "./desk.js";

/** @typedef {import("./desk.js").Desk} Desk */

const MANY_CARRIERS = 7;

/** @param {Desk} desk */
export function hasTaskGroups({ briefing, view }) {
  const carriers = Object.keys(view.own.ships).filter(
    (id) => briefing.rules.ships[briefing.ships[id].type].role === "carrier",
  );
  return carriers.length >= MANY_CARRIERS;
}

/**
 * Orders for units or decks, by the piece on the chart that holds them.
 * `name` is empty for a base, and wherever there are too few carriers to need grouping.
 * @param {Desk} desk @param {Action[]} actions
 */
export function taskGroups(desk, actions) {
  const many = hasTaskGroups(desk);
  return [...groups(actions, ({ piece }) => ownKey(desk, piece))].map(([key, own]) => {
    const marker = many && pieceAt(desk, key)?.marker;
    return { key, name: marker ? markerName(desk.briefing, marker) : "", actions: own };
  });
}

/**
 * Who is said to act for a deck: with many carriers, its fleet, unless that is picked.
 * @param {Desk} desk @param {string} home
 */
export function spokenFor(desk, home) {
  const pooled = hasTaskGroups(desk) && desk.picked !== ownKey(desk, home);
  return (pooled && holder(desk.view, home)?.id) || home;
}

/** Such as "F6F ×4, TBF ×2". @param {Briefing} briefing @param {(string | undefined)[]} units */
export function unitTally(briefing, units) {
  const types = groups(units, (id = "") => briefing.units[id].type);
  return listed(
    [...types].map(([type, some]) =>
      t("page.group.units", { type: shortType(type), count: some.length }),
    ),
  );
}
