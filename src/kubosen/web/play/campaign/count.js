// Who leads the campaign, and why.

import { grid, h } from "../../common/dom.js";
import { other, sideName, SIDES } from "../../common/names.js";
import { listed, local, t } from "../../common/words.js";
import { lead } from "../../reports/score.js";
import { figure } from "./pieces.js";
import { isForgone, sheet } from "./sheets.js";

/** Each line's points, in the column of the side that they are for. @param {CampaignView} view */
export function standing({ outline, outcomes, verdict: found, over, prize_damage: damage }) {
  const { accounts, margin, prize, level } = found;
  const sum = (/** @type {keyof Account} */ part) => accounts.reduce((n, a) => n + a[part], 0);
  /** A level line would look unfinished if both were blank. @param {string} label @param {number} points */
  const line = (label, points) =>
    points ? [label, points > 0 ? points : "", points < 0 ? -points : ""] : [label, "–", "–"];
  const battles = accounts.flatMap((account, n) => {
    const battle = outline.battles[n];
    const weighted = t("campaign.count.weighted", { battle: local(battle), weight: battle.weight });
    if (isForgone(outcomes[n])) return [];
    return [line(battle.weight > 1 ? weighted : local(battle), account.battle)];
  });
  const base = outline.prize && local(outline.pieces[outline.prize]);
  const [japan, us] = SIDES.map((side) => figure(outcomes.at(-1)?.after.men[side] ?? 0));
  const more = [
    sum("scored_before") !== 0 && line(t("campaign.count.scored_before"), sum("scored_before")),
    outline.men_per_point > 0 && line(t("campaign.count.troops", { japan, us }), sum("troops")),
    base !== "" && line(t("campaign.count.prize", { base, damage }), prize),
    sum("par") !== 0 && line(t("campaign.count.par"), sum("par")),
  ].filter((row) => row !== false);
  const table = grid(
    ["", ...SIDES.map(sideName)],
    [...battles, ...more, line(t("campaign.count.lead"), margin)],
  );
  table.classList.add("totalled");
  const coming = outline.battles.slice(accounts.length).reduce((n, { par }) => n - par, 0);
  const headline = level === "resigned" ? t("campaign.count.resigned") : lead(margin);
  return sheet(
    t(over ? "campaign.count.final" : "campaign.count.title"),
    "the-count",
    accounts.length > 0 && [
      h("p", { class: "headline" }, headline),
      table,
      !over && coming !== 0 && h("p", {}, t("campaign.count.coming", { gain: gain(coming) })),
    ],
    h("p", { class: "aside" }, howItIsWon(outline)),
  );
}

/** What one battle added to the count. @param {Account} added */
export function account(added) {
  const parts = Object.entries(added)
    .filter(([, points]) => points)
    .map(([part, points]) => t(`campaign.account.${part}`, { gain: gain(points) }));
  return parts.length > 0 && t("campaign.account.all", { parts: listed(parts) });
}

/** @param {number} points for Japan */
function gain(points) {
  const side = sideName(points > 0 ? "japan" : "us");
  return t("campaign.count.gain", { side, points: Math.abs(points) });
}

/** @param {CampaignOutline} outline */
export function howItIsWon(outline) {
  const { prize, prize_points: points, men_per_point: perPoint, men_per_hit: perHit } = outline;
  const base = prize && local(outline.pieces[prize]);
  const side = prize && sideName(other(outline.pieces[prize].side));
  const pars = outline.battles
    .filter(({ par }) => par)
    .map((battle) => t("campaign.how.par", { battle: local(battle), gain: gain(-battle.par) }));
  return [
    t("campaign.how.battles"),
    perPoint > 0 && t("campaign.how.men", { men: figure(perPoint) }),
    points > 0 && t("campaign.how.prize", { base, side, points }),
    perHit > 0 && t("campaign.how.siege", { base, side, men: figure(perHit) }),
    pars.length > 0 && t("campaign.how.pars", { pars: listed(pars) }),
    t("page.briefing.levels", { ...outline }),
  ]
    .filter(Boolean)
    .join(t("report.space"));
}
