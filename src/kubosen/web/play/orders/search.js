// Assigning searches, and bringing a dummy back.

import { hexNumber } from "../../chart/hexes.js";
import { rangesFrom } from "../../chart/plot.js";
import { button, groups, h } from "../../common/dom.js";
import { holder, ownName, targetName } from "../../common/names.js";
import { chance, t } from "../../common/words.js";
import { enemyKey, legal, modifiers, ownKey, pieceAt } from "./desk.js";
import { scoutControls, scoutMarks } from "./scouts.js";

/** @typedef {import("./desk.js").Desk} Desk */

/** @param {Desk} desk @returns {import("./desk.js").Orders} */
export function searchOrders(desk) {
  const { briefing, view } = desk;
  const all = legal(desk, "search").toSorted((a, b) => (b.need ?? 0) - (a.need ?? 0));
  const picked = pieceAt(desk, desk.picked);
  const own = picked?.own ?? false;
  const offered = picked
    ? all.filter((action) => (own ? action.piece : action.target) === picked.word)
    : [];
  // Either end can be picked first. A click on the other end takes its best method.
  const farEnd = (/** @type {Action} */ action) =>
    own ? enemyKey(desk, action.target) : ownKey(desk, action.piece);
  const ends = groups(offered, farEnd);
  const assign = (/** @type {Action} */ action) => {
    // A base may go on to search others.
    if (!own || picked?.marker) desk.pick("");
    desk.give([action.text]);
  };
  const choices = offered.map((action) => {
    const name = own
      ? targetName(briefing, view.side, action.target ?? "")
      : ownName(briefing, view, action.piece ?? "");
    const label = [
      h(
        "span",
        {},
        t(`page.search.${action.option}`, { name, count: action.range }),
        " ",
        h("small", {}, modifiers(action)),
      ),
      h("b", {}, searchOdds(action)),
    ];
    return button(label, () => assign(action), { class: "offer", "data-key": action.text });
  });
  const range = picked ? rangesFrom(view, picked.hex).search : 0;
  const stage = offered.length
    ? own
      ? "target"
      : "searcher"
    : !all.length
      ? view.own.searches.length
        ? "done"
        : "none"
      : picked
        ? "nothing"
        : "pick";
  return {
    prompt: t(`page.search.${stage}`),
    able: new Set(all.map((action) => ownKey(desk, action.piece))),
    targets: new Map([...ends].map(([key, [best]]) => [key, chance(best.need ?? 0)])),
    marks:
      picked && own
        ? [{ kind: "ring", hex: picked.hex, range, text: t("page.search.range", { count: range }) }]
        : scoutMarks(desk),
    controls: [
      ...choices,
      offered.some(({ sure }) => sure !== undefined) &&
        h("p", { class: "aside", "data-term": "wrong_reports" }, t("page.reported.unsure")),
      ...scoutControls(desk),
      recalls(desk),
    ],
    piece: (key) => {
      const [best, clicked] = [ends.get(key)?.[0], pieceAt(desk, key)];
      if (best) assign(best);
      else if (picked && own && clicked?.marker && !clicked.own) {
        desk.explain(`search ${picked.word} ${clicked.word} ${view.night ? "fleet" : "air"}`);
      } else return false;
      return true;
    },
  };
}

/** Of finding it, and of being sure of it if that is less. @param {Action} action */
function searchOdds({ need = 0, sure }) {
  if (sure === undefined) return chance(need);
  const key = sure ? "page.reported.sure" : "page.reported.never_sure";
  return t(key, { chance: chance(need), sure: chance(sure) });
}

/** @param {Desk} desk */
function recalls(desk) {
  const hosts = legal(desk, "recall").map(({ piece = "", text }) => {
    const hex = holder(desk.view, piece)?.hex;
    const at = {
      name: ownName(desk.briefing, desk.view, piece),
      hex: hex && hexNumber(hex),
    };
    return button(t("page.forces.at", at), () => desk.give([text]), { "data-key": text });
  });
  return hosts.length > 0 && h("div", { class: "row" }, h("p", {}, t("page.search.recall")), hosts);
}
