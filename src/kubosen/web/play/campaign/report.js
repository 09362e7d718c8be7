// The campaign so far, or the whole of it: the count, the losses, and each battle in turn.

import { icon } from "../../chart/silhouettes.js";
import { button, classes, grid, h } from "../../common/dom.js";
import { other, sideName, SIDES } from "../../common/names.js";
import { listed, local, t } from "../../common/words.js";
import { lead } from "../../reports/score.js";
import { verdict } from "../../reports/sentences.js";
import { figure, named, shipName, shipsOf, silhouette } from "./pieces.js";
import { sheet, sideHeading } from "./sheets.js";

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

/** Each line's points, in the column of the side that they are for. @param {CampaignView} view */
export function standing({ outline, verdict: found, over, prize_damage: damage }) {
  const { accounts, margin, prize } = found;
  const sum = (/** @type {keyof Account} */ part) => accounts.reduce((n, a) => n + a[part], 0);
  /** @param {string} label @param {number} points */
  const line = (label, points) => [label, points > 0 ? points : "", points < 0 ? -points : ""];
  const battles = accounts.map((account, n) => {
    const battle = outline.battles[n];
    const weighted = t("campaign.count.weighted", { battle: local(battle), weight: battle.weight });
    return line(battle.weight > 1 ? weighted : local(battle), account.battle);
  });
  const base = outline.prize && local(outline.pieces[outline.prize]);
  const more = [
    sum("scored_before") !== 0 && line(t("campaign.count.scored_before"), sum("scored_before")),
    outline.men_per_point > 0 && line(t("campaign.count.troops"), sum("troops")),
    base !== "" && line(t("campaign.count.prize", { base, damage }), prize),
    sum("par") !== 0 && line(t("campaign.count.par"), sum("par")),
  ].filter((row) => row !== false);
  const table = grid(
    ["", ...SIDES.map(sideName)],
    [...battles, ...more, line(t("campaign.count.lead"), margin)],
  );
  table.classList.add("totalled");
  return sheet(
    t(over ? "campaign.count.final" : "campaign.count.title"),
    "the-count",
    accounts.length > 0 && [h("p", { class: "headline" }, lead(margin)), table],
    h("p", { class: "aside" }, howItIsWon(outline)),
  );
}

/** @param {CampaignOutline} outline */
export function howItIsWon(outline) {
  const { prize, prize_points: points, men_per_point: perPoint, men_per_hit: perHit } = outline;
  const base = prize && local(outline.pieces[prize]);
  const side = prize && sideName(other(outline.pieces[prize].side));
  return [
    t("campaign.how.battles"),
    perPoint > 0 && t("campaign.how.men", { men: figure(perPoint) }),
    points > 0 && t("campaign.how.prize", { base, side, points }),
    perHit > 0 && t("campaign.how.siege", { base, side, men: figure(perHit) }),
    t("page.briefing.levels", { ...outline }),
  ]
    .filter(Boolean)
    .join(t("report.space"));
}

/** @param {CampaignView} view */
export function toll({ outline, outcomes }) {
  const sunk = outcomes.flatMap((outcome) => outcome.sunk);
  const columns = SIDES.map((side) => {
    const ships = shipsOf(outline, side, sunk);
    const counts = {
      sunk: ships.length,
      aircraft: outcomes.reduce((n, outcome) => n + outcome.aircraft[side], 0),
      men: figure(outcomes.at(-1)?.after.men[side] ?? 0),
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
export function chapter({ outline, outcomes }, number, open) {
  const [battle, outcome] = [outline.battles[number], outcomes[number]];
  const { result, fought } = outcome;
  const columns = SIDES.map((side) => {
    const names = (/** @type {string[]} */ ids) => named(shipsOf(outline, side, ids));
    const facts = {
      chose: chosen(battle, side, outcome.plans[side]),
      sent: names(outcome.sent),
      absent: names(outcome.absent),
      sunk: names(outcome.sunk),
      damaged: names(outcome.damaged),
      aircraft: outcome.aircraft[side],
    };
    const lines = Object.entries(facts).flatMap(([fact, text]) =>
      text ? [h("dt", {}, t(`campaign.fact.${fact}`)), h("dd", {}, text)] : [],
    );
    const points = { side: sideName(side), points: total(result[side]) };
    return h("div", {}, sideHeading(side, t("campaign.fact.points", points)), h("dl", {}, lines));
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

/** @param {CampaignBattle} battle @param {Side} side @param {WarPlan} plan */
export function chosen(battle, side, plan) {
  const made = battle.choices[side].filter(({ id }) => plan.choices.includes(id));
  return listed(made.map((each) => local(each)));
}
