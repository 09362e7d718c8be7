// The top bar: the clock, the turn track and both sides' chits.

import { icon } from "../chart/silhouettes.js";
import { classes, h } from "../common/dom.js";
import { sideName, SIDES } from "../common/names.js";
import { clock, t } from "../common/words.js";

/** @type {Chit[]} */
export const CHITS = ["search", "fleet", "carrier", "base"];

/** @param {Briefing} briefing @param {View} view */
export function topBar(briefing, view) {
  const { hour, date } = clock(briefing.turns[view.turn - 1].time);
  const turn = t("page.bar.turn", { turn: view.turn, turns: view.turns });
  return [
    h(
      "div",
      { class: "clock" },
      icon(view.night ? "night" : "day"),
      h("strong", {}, hour),
      h("div", {}, h("span", {}, date), h("span", {}, turn)),
    ),
    h(
      "ol",
      { class: "track", "aria-hidden": true },
      briefing.turns.map((each, n) => turnBox(each, n + 1, view)),
    ),
    h(
      "div",
      { class: "cups" },
      SIDES.map((side) => cup(view, side)),
    ),
  ];
}

/** @param {Briefing["turns"][0]} turn @param {number} number @param {View} view */
function turnBox({ time, night }, number, view) {
  const { hour, day } = clock(time);
  const look = classes(
    night && "dark",
    number < view.turn && "past",
    number === view.turn && "now",
  );
  return h("li", { class: look, title: t("page.bar.when", { hour, day }) }, hour.slice(0, 2));
}

/** The chits drawn, in order, and then those left. @param {View} view @param {Side} side */
function cup(view, side) {
  const drawn = view.chits[side];
  const chits = [...drawn, ...CHITS.filter((chit) => !drawn.includes(chit))].map((chit, n) => {
    const state =
      n >= drawn.length ? "left" : n === view.phase - 1 && !view.over ? "playing" : "drawn";
    const label = t(`page.bar.${state}`, { chit: t(`page.step.${chit}`) });
    const moving = state === "playing" && view.to_move === side;
    return h(
      "li",
      {
        class: classes("chit", side, state, moving && "moving"),
        title: label,
        "aria-label": label,
      },
      icon(chit),
      h("small", {}, t(`page.chit.${chit}`)),
    );
  });
  const name = sideName(side);
  return h(
    "div",
    { class: `cup ${side}` },
    h("p", {}, h("b", {}, name), side === view.side && h("span", {}, t("page.bar.you"))),
    h("ol", { "aria-label": t("page.bar.chits", { side: name }) }, chits),
  );
}
