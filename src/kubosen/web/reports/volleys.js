// A fight's fire, stage by stage, drawn from its volleys alone.

import { icon } from "../chart/silhouettes.js";
import { classes, groups, h } from "../common/dom.js";
import { shortType, sideName } from "../common/names.js";
import { listed, local, t } from "../common/words.js";
import { die } from "./dice.js";
import { column } from "./lookups.js";

/** @typedef {import("./reading.js").NamedVolley} NamedVolley */
/** @typedef {import("../common/dom.js").Child} Child */

/** @param {string} title @param {Child} body */
export function stage(title, body, kind = "") {
  return h(
    "section",
    { class: classes("combat-stage", kind) },
    h("h3", {}, title),
    h("div", {}, body),
  );
}

/** @param {Briefing} briefing @param {NamedVolley[]} volleys */
export function stagesOfFire(briefing, volleys) {
  const stageOf = (/** @type {Volley} */ v) =>
    `${v.stage === "return_fire" ? "intercept" : v.stage} ${v.round}`;
  return [...groups(volleys, stageOf).values()].map((all) => {
    const rows = all.some(({ rolls }) => rolls.length) ? diceRows : tableRows;
    const doubled = all.some(({ scores }) => scores.flat().some((score) => score > 1));
    return stage(
      t(`page.report.stage.${all[0].stage}`, all[0]),
      [rows(briefing, all), doubled && h("p", { class: "aside" }, t("page.report.doubled"))],
      `stage-${all[0].stage}`,
    );
  });
}

/** @param {Briefing} briefing @param {NamedVolley[]} volleys of one stage */
function diceRows(briefing, volleys) {
  // Sisters share a row for their misses, so that the hits stand out.
  const alike = groups(volleys, (v) =>
    [
      v.side,
      v.stage,
      v.by,
      v.at,
      v.weapon,
      v.need,
      v.hits && (v.firer || v.mark) ? [v.firer, v.mark] : "",
    ].join(" "),
  );
  return bySide(alike).map((row) => volleyRow(briefing, row, thrown(row)));
}

/**
 * A row for each strength that was read, with where its hits fell.
 * @param {Briefing} briefing @param {NamedVolley[]} volleys of one stage
 */
function tableRows(briefing, volleys) {
  return bySide(groups(volleys, (v) => [v.side, v.stage, v.weapon].join(" "))).map((row) => {
    const spread = new Set(row.map((volley) => parties(briefing, volley).at)).size > 1;
    const fell = spread && blows(briefing, row, "on");
    const columns = row.flatMap(({ lookups }) => lookups.map(column));
    return volleyRow(briefing, row, [columns, fell && h("small", { class: "fell" }, fell)]);
  });
}

/** @param {Map<string, NamedVolley[]>} rows */
function bySide(rows) {
  return [...rows.values()].sort((a, b) => a[0].side.localeCompare(b[0].side));
}

/**
 * Such as "2 bombs on Shokaku, 1 torpedo on CA", or with "from" who fired them.
 * @param {Briefing} briefing @param {NamedVolley[]} volleys @param {"on" | "from"} way
 */
export function blows(briefing, volleys, way) {
  const party = (/** @type {NamedVolley} */ v) => parties(briefing, v)[way === "on" ? "at" : "by"];
  const missile = (/** @type {Volley} */ v) => v.weapon.replace(/^.*_/, "");
  const telling = volleys.filter(({ hits, weapon }) => hits && !["gun", "flak"].includes(weapon));
  const alike = [...groups(telling, (v) => `${missile(v)} ${party(v)}`).values()];
  return listed(
    alike.map((all) => {
      const hits = t(`page.report.missile.${missile(all[0])}`, { count: hitsOf(all) });
      return t(`page.report.${way}`, { hits, name: party(all[0]) });
    }),
  );
}

/** @param {Briefing} briefing @param {NamedVolley} volley */
function parties(briefing, { by, at, firer = "", mark = "", stage, weapon }) {
  const [ship, target] = [briefing.ships[firer], briefing.ships[mark] ?? briefing.bases[at]];
  const gunners = stage === "flak" ? "page.report.flak" : "page.report.gunners";
  const nobody = weapon === "torpedo" ? "page.submarine.boat" : gunners;
  return {
    by: ship ? local(ship) : shortType(by) || t(nobody),
    at: target ? local(target) : shortType(at) || t("page.report.bombers"),
  };
}

/** @param {Volley[]} volleys */
function hitsOf(volleys) {
  return volleys.reduce((sum, volley) => sum + volley.hits, 0);
}

/** The dice of volleys that are alike but for them. @param {Volley[]} volleys */
function thrown(volleys) {
  return volleys[0].need.map((number, link) => {
    const drawn = volleys.flatMap(({ rolls, scores }) =>
      rolls[link].flatMap((roll, n) => {
        const count = scores[link][n];
        const times = count > 1 && h("b", { class: "times" }, t("page.report.times", { count }));
        return [die(roll, number, count > 0), times];
      }),
    );
    const label = t(link ? "page.report.then" : "page.report.need", { need: number });
    return drawn.length ? [h("small", {}, label), ...drawn] : [];
  });
}

/** @param {Briefing} briefing @param {NamedVolley[]} volleys @param {Child} shown */
function volleyRow(briefing, volleys, shown) {
  const [{ side, weapon }] = volleys;
  const hits = hitsOf(volleys);
  const named = (/** @type {"by" | "at"} */ role) =>
    listed([...new Set(volleys.map((volley) => parties(briefing, volley)[role]))]);
  return h(
    "div",
    { class: `volley ${side}` },
    h(
      "span",
      { class: "who", title: sideName(side) },
      icon(side),
      t(`page.report.fires.${weapon}`, { by: named("by"), at: named("at") }),
    ),
    h("span", { class: "dice" }, shown),
    h(
      "b",
      { class: classes(!hits && "none") },
      hits ? t("page.report.hits", { count: hits }) : "–",
    ),
  );
}
