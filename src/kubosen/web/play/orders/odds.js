// The likely result of an attack, from what this side knows.

import { Refused } from "../../common/api.js";
import { fill, h } from "../../common/dom.js";
import { typeName } from "../../common/names.js";
import { percent, t } from "../../common/words.js";

/**
 * A sheet that fills itself in when the server has worked them out.
 * @param {import("./desk.js").Desk} desk @param {string[]} orders
 */
export function oddsSheet(desk, orders) {
  const sheet = h(
    "div",
    { class: "odds", "aria-live": "polite", "aria-busy": "true" },
    h("p", { class: "aside" }, t("page.odds.working")),
  );
  const aircraft = desk.briefing.rules.pieces.step_aircraft;
  const show = (/** @type {Parameters<typeof fill>[1]} */ content) => {
    fill(sheet, content);
    sheet.removeAttribute("aria-busy");
  };
  desk.odds(orders).then(
    (odds) =>
      show(odds ? figures(odds, aircraft) : h("p", { class: "aside" }, t("page.odds.none"))),
    (error) => show(h("p", { class: "aside" }, error instanceof Refused ? error.message : "")),
  );
  return sheet;
}

/** @param {Odds} odds @param {number} aircraft in a step */
function figures(odds, aircraft) {
  const type = odds.main && typeName(odds.main);
  const mean = (/** @type {number} */ value) => value.toFixed(1);
  const strike = odds.kind === "strike";
  /** @type {([string, string] | false | "" | null)[]} */
  const rows = [
    odds.real < 1 && [percent(odds.real), t("page.odds.real")],
    strike && [percent(odds.found), t("page.odds.found")],
    !strike && [percent(odds.surprised), t("page.odds.surprised")],
    [mean(odds.hits), t("page.odds.hits")],
    type && [percent(odds.cripple), t("page.odds.cripple", { type })],
    type && [percent(odds.sink), t("page.odds.sink", { type })],
    odds.closed > 0 && [percent(odds.closed), t(type ? "page.odds.deck" : "page.odds.runway")],
    strike && [mean(odds.own_steps * aircraft), t("page.odds.own_aircraft")],
    !strike && [mean(odds.enemy_sunk), t("page.odds.enemy_sunk")],
    !strike && [mean(odds.own_sunk), t("page.odds.own_sunk")],
  ];
  return [
    h(
      "ul",
      {},
      rows.map((row) => (row ? h("li", {}, h("b", {}, row[0]), row[1]) : null)),
    ),
    h("p", { class: "aside" }, t("page.odds.note", { trials: odds.trials })),
  ];
}
