// A side's briefing: its orders, what scores, the rules in force, and the dice's fingerprint.

import { icon } from "../../chart/silhouettes.js";
import { Dialog } from "../../common/dialog.js";
import { grid, h } from "../../common/dom.js";
import { optionName, other, rulesName, sideName } from "../../common/names.js";
import { clock, local, t } from "../../common/words.js";
import { objectivesOf, objectiveText } from "../../reports/objectives.js";
import { reinforcements } from "../../reports/reinforcements.js";
import { ruleLink } from "../help/glossary.js";
import { TERMS } from "../help/terms.js";
import { isExercise } from "../tutorial/coach.js";

/** @param {import("../orders/desk.js").Desk} desk */
export function showBriefing(desk) {
  const [{ briefing, status }, { side }] = [desk, desk.view];
  const { scenario, turns } = briefing;
  const dialog = new Dialog(local(scenario), "briefing");
  const span = { ...clock(turns[0].time), count: turns.length };
  const aims = (/** @type {Side} */ owner, /** @type {string} */ title) =>
    h(
      "section",
      {},
      h("h3", {}, title),
      h(
        "ul",
        {},
        objectivesOf(briefing, owner).map((each) =>
          h("li", {}, objectiveText(briefing, owner, each)),
        ),
        h("li", {}, t("page.briefing.losses")),
      ),
    );
  const { par, marginal, decisive } = scenario.victory;
  const handicap = { side: sideName(par > 0 ? "us" : "japan"), points: Math.abs(par) };
  dialog.show(
    [
      h(
        "div",
        { class: "letterhead" },
        h("span", { class: `emblem ${side}` }, icon(side)),
        h(
          "div",
          {},
          h("b", {}, t(`page.briefing.to.${side}`)),
          h("small", {}, t("page.briefing.span", span)),
        ),
      ),
      h("p", { class: "letter" }, local(scenario[side], "briefing")),
      status.campaign && inCampaign(status.campaign),
      h(
        "div",
        { class: "columns" },
        aims(side, t("page.briefing.yours")),
        aims(other(side), t("page.briefing.theirs")),
      ),
      h(
        "p",
        {},
        t("page.briefing.levels", { marginal, decisive }),
        t("report.space"),
        par !== 0 && t("page.briefing.par", handicap),
      ),
      coming(briefing, side),
      whatIfs(briefing),
      rulesInForce(desk),
      !isExercise(status) &&
        h(
          "p",
          { class: "aside" },
          t("page.briefing.fingerprint"),
          " ",
          h("code", {}, status.fingerprint),
        ),
    ],
    dialog.closer(t("page.briefing.begin")),
  );
}

/** Which battle of its campaign a game is. @param {Chapter} chapter */
export function placeIn(chapter) {
  const number = chapter.games.findLastIndex(Boolean) + 1;
  return t("campaign.listed", { campaign: local(chapter), number, battles: chapter.battles });
}

/** @param {Chapter} chapter */
function inCampaign(chapter) {
  const last = chapter.games.length === chapter.battles;
  const stakes = t(last ? "campaign.stakes_last" : "campaign.stakes");
  return h("p", {}, h("b", {}, placeIn(chapter)), h("br"), stakes);
}

/** @param {Briefing} briefing @param {Side} side */
function coming(briefing, side) {
  const lists = [side, other(side)].flatMap((owner) => {
    const list = reinforcements(briefing, owner, 1);
    const title = t(owner === side ? "page.due.yours" : "page.due.theirs");
    return list ? [h("section", {}, h("h3", {}, title), list)] : [];
  });
  return lists.length > 0 && h("div", { class: "columns" }, lists);
}

/** @param {Briefing} briefing */
function whatIfs({ scenario: { what_ifs = [], chosen = [] } }) {
  const lines = what_ifs
    .filter(({ id }) => chosen.includes(id))
    .map((each) => h("li", {}, h("b", {}, local(each)), h("br"), local(each, "summary")));
  const title = h("h3", {}, t("page.briefing.what_ifs"));
  return lines.length > 0 && h("section", {}, title, h("ul", {}, lines));
}

/** A guest has not seen the host's files, so every changed value is given. @param {import("../orders/desk.js").Desk} game */
function rulesInForce(game) {
  const [{ rules }, { basis, changes, switched }] = [game.briefing, game.briefing.variant];
  const names = { name: rulesName(rules.name), basis: rulesName(basis), count: changes.length };
  const rows = changes.map(({ key, value, usual }) => [h("code", {}, key), value, usual ?? "–"]);
  const ruleset = changes.length
    ? h(
        "details",
        {},
        h(
          "summary",
          {},
          t(rules.name === basis ? "page.in_force.amended" : "page.in_force.changed", names),
        ),
        grid(["", t("page.in_force.value"), names.basis], rows),
      )
    : names.basis;
  const options = Object.entries(rules.options).flatMap(([name, on]) => {
    const [option, rule] = [optionName(name), TERMS[name]?.[0]];
    // One with a rule of its own is an addition, and its absence is no news.
    if (rule) return on ? [h("span", {}, option, " ", ruleLink(game, rule))] : [];
    return [h("span", {}, on ? option : t(`page.option_off.${name}`))];
  });
  const lines = [ruleset, ...options].map((line) => h("li", {}, line));
  return h(
    "section",
    { class: "in-force" },
    h("h3", {}, t("page.in_force.title")),
    h("ul", {}, lines),
    switched.length > 0 &&
      !isExercise(game.status) &&
      h("p", { class: "aside caution" }, t("page.in_force.switched")),
  );
}
