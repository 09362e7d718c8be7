// What the campaign's screens are built from.

import { icon } from "../../chart/silhouettes.js";
import { classes, h } from "../../common/dom.js";
import { sideName } from "../../common/names.js";
import { clock, local, t } from "../../common/words.js";
import { verdict } from "../../reports/sentences.js";

/** @typedef {import("../../common/dom.js").Child} Child */

/** Where the rulebook's chapter on campaigns begins. */
export const RULES = "15.1";

/** @param {string} title @param {string} kind @param {Child[]} body */
export function sheet(title, kind, ...body) {
  return h("section", { class: classes("paper leaf", kind) }, h("h2", {}, title), ...body);
}

/** @param {Side} side */
export function sideHeading(side, text = sideName(side)) {
  return h("h3", { class: `whose-side ${side}` }, icon(side), text);
}

/** Those that have something to say. @param {Record<string, Child>} facts by key under `campaign.fact` */
export function factList(facts) {
  const lines = Object.entries(facts).flatMap(([fact, text]) =>
    text ? [h("dt", {}, t(`campaign.fact.${fact}`)), h("dd", {}, text)] : [],
  );
  return h("dl", {}, lines);
}

/** Whether the campaign was resigned before this battle began. @param {BattleOutcome} outcome */
export function isForgone({ fought, result }) {
  return !fought && result.level === "resigned";
}

/**
 * The battles in a row, with the result of each that is over.
 * @param {CampaignOutline} outline @param {BattleOutcome[]} outcomes @param {number} next
 */
export function timeline({ battles }, outcomes = [], next = -1) {
  const resigned = outcomes.at(-1)?.result.level === "resigned";
  const stops = battles.map((battle, n) => {
    const result = n < outcomes.length && !isForgone(outcomes[n]) ? outcomes[n].result : undefined;
    const ahead = resigned
      ? t("campaign.not_fought")
      : t("campaign.turns", { count: battle.turns });
    const newYear = battle.start.slice(0, 4) !== battles[n - 1]?.start.slice(0, 4);
    return h(
      "li",
      { class: classes(result && "fought", result?.winner), "aria-current": n === next && "step" },
      h("small", {}, clock(battle.start)[newYear ? "date" : "day"]),
      h("b", {}, local(battle)),
      h("span", {}, result ? verdict(result) : ahead),
      battle.weight > 1 && h("em", {}, t("campaign.weight", { weight: battle.weight })),
    );
  });
  return h("ol", { class: "campaign-line" }, stops);
}
