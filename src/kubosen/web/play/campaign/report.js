// The campaign so far, or the whole of it: the verdict, the losses, and each battle in turn.

import { icon } from "../../chart/silhouettes.js";
import { button, classes, h } from "../../common/dom.js";
import { other, sideName, SIDES } from "../../common/names.js";
import { listed, local, t } from "../../common/words.js";
import { lead } from "../../reports/score.js";
import { verdict } from "../../reports/sentences.js";
import { account } from "./count.js";
import { choicesIn, figure, hasMen, named, shipName, shipsOf, silhouette } from "./pieces.js";
import { factList, isForgone, sheet, sideHeading } from "./sheets.js";

/** @param {CampaignView} view */
export function banner({ verdict: found }) {
  const { winner, level, margin } = found;
  const why =
    level === "resigned" && winner
      ? t("page.result.resignation", { side: sideName(other(winner)) })
      : lead(margin);
  const emblems = (winner ? [winner] : SIDES).map((side) =>
    h("span", { class: `emblem ${side}` }, icon(side)),
  );
  return h(
    "div",
    { class: classes("verdict", winner) },
    h("div", {}, emblems),
    h("strong", {}, verdict(found)),
    h("p", {}, why),
  );
}

/** @param {CampaignView} view */
export function toll({ outline, outcomes }) {
  const sunk = outcomes.flatMap((outcome) => outcome.sunk);
  const columns = SIDES.map((side) => {
    const ships = shipsOf(outline, side, sunk);
    const counts = {
      sunk: ships.length,
      aircraft: outcomes.reduce((n, outcome) => n + outcome.aircraft[side], 0),
    };
    const rows = ships.map((ship) => h("li", { class: "ship" }, silhouette(ship), shipName(ship)));
    return h(
      "div",
      {},
      sideHeading(side),
      h("p", {}, t("campaign.toll.counts", counts)),
      h("ul", { class: "wrecks" }, rows),
    );
  });
  return sheet(t("campaign.toll.title"), "toll", h("div", { class: "columns" }, columns));
}

/**
 * @param {CampaignView} view @param {number} number of a battle that is over
 * @param {() => unknown} open goes to its chart and replay
 */
export function chapter({ outline, outcomes, verdict: found }, number, open) {
  const [battle, outcome] = [outline.battles[number], outcomes[number]];
  const { result, fought } = outcome;
  if (isForgone(outcome)) return false;
  const columns = SIDES.map((side) => {
    const names = (/** @type {string[]} */ ids) => named(shipsOf(outline, side, ids));
    const [before, after] = [outcomes[number - 1]?.after, outcome.after];
    const landed = hasMen(outline) && after.men[side] - (before?.men[side] ?? 0);
    const prize = outline.prize && outline.pieces[outline.prize];
    const damage = prize && prize.side === side && after.damage[outline.prize];
    const facts = factList({
      chose: listed(choicesIn(battle, side, outcome.plans[side]).map((each) => local(each))),
      sent: names(outcome.sent),
      absent: names(outcome.absent),
      sunk: names(outcome.sunk),
      damaged: names(outcome.damaged),
      aircraft: outcome.aircraft[side],
      landed: landed && figure(landed),
      airfield: damage && t("campaign.count.prize", { base: local(prize), damage }),
    });
    const points = { side: sideName(side), points: total(result[side]) };
    return h("div", {}, sideHeading(side, t("campaign.fact.points", points)), facts);
  });
  return sheet(
    local(battle),
    "battle-told",
    h(
      "p",
      { class: "outcome-line" },
      h("b", {}, verdict(result)),
      fought
        ? result.level !== "resigned" && h("span", {}, margin(result))
        : t("campaign.walkover"),
      fought && button(t("campaign.open_battle"), open, { "data-key": `battle ${number}` }),
    ),
    h("div", { class: "columns" }, columns),
    h("p", { class: "aside" }, account(found.accounts[number])),
  );
}

/** @param {BareResult} result */
function margin({ margin: points, japan, us }) {
  const par = total(japan) - total(us) - points;
  const handicap = { side: sideName(par > 0 ? "us" : "japan"), points: Math.abs(par) };
  return [lead(points), t("report.space"), par !== 0 && t("page.result.par", handicap)];
}

/** @param {BareScore} score */
function total({ sunk, damaged, aircraft, objectives }) {
  return sunk + damaged + aircraft + objectives;
}
