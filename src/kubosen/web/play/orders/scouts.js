// Sending dive bombers to help the air search.

import { groups, h } from "../../common/dom.js";
import { pieceHex, pieceName } from "../../common/names.js";
import { listed, t } from "../../common/words.js";
import { unitButton } from "./cap.js";
import { legal } from "./desk.js";

/** @typedef {import("./desk.js").Desk} Desk */

/** @param {Desk} desk */
export function scoutControls(desk) {
  const { briefing, view } = desk;
  const name = (/** @type {string} */ home) => pieceName(briefing, view.side, home);
  const homes = groups(legal(desk, "scout"), ({ piece = "" }) => view.own.air[piece].home);
  const out = {
    count: view.own.scouts.length,
    homes: listed([...homesOut(view).keys()].map(name)),
  };
  return [
    out.count > 0 && h("p", { class: "given" }, t("page.scouts.out", out)),
    homes.size > 0 &&
      h(
        "p",
        { class: "aside", "data-term": "scouting" },
        t("page.scouts.about", briefing.rules.scouting),
      ),
    ...[...homes].map(([home, actions]) =>
      h(
        "div",
        { class: `row ${view.side}` },
        h("b", {}, name(home)),
        actions.map((action) => unitButton(desk, action)),
      ),
    ),
  ];
}

/** The waters that the scouts cover. @param {Desk} desk @returns {import("../../chart/marks.js").Mark[]} */
export function scoutMarks({ briefing, view }) {
  const { range } = briefing.rules.scouting;
  const hexes = [...homesOut(view).keys()].flatMap((home) => {
    const hex = pieceHex(briefing, view, home);
    return hex ? [hex] : [];
  });
  const text = t("page.scouts.ring");
  return [...groups(hexes, String).values()].map(([hex]) => ({ kind: "ring", hex, range, text }));
}

/** @param {View} view */
function homesOut({ own }) {
  return groups(own.scouts, (id) => own.air[id].home);
}
