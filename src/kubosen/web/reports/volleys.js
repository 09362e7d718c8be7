// A fight's fire, stage by stage, drawn from its volleys alone.

import { icon } from "../chart/silhouettes.js";
import { classes, groups, h } from "../common/dom.js";
import { shortType, sideName } from "../common/names.js";
import { listed, local, t } from "../common/words.js";
import { die } from "./dice.js";

/** @typedef {import("./reading.js").NamedVolley} NamedVolley */

/** @param {string} title @param {import("../common/dom.js").Child} body */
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
    // Sisters share a row for their misses, so that the hits stand out.
    const alike = groups(all, (v) =>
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
    const rows = [...alike.values()].sort((a, b) => a[0].side.localeCompare(b[0].side));
    const doubled = all.some(({ scores }) => scores.flat().some((score) => score > 1));
    return stage(
      t(`page.report.stage.${all[0].stage}`, all[0]),
      [
        rows.map((row) => volleyRow(briefing, row)),
        doubled && h("p", { class: "aside" }, t("page.report.doubled")),
      ],
      `stage-${all[0].stage}`,
    );
  });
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
function parties(briefing, { by, at, firer = "", mark = "", stage }) {
  const [ship, target] = [briefing.ships[firer], briefing.ships[mark] ?? briefing.bases[at]];
  const nobody = stage === "flak" ? "page.report.flak" : "page.report.gunners";
  return {
    by: ship ? local(ship) : shortType(by) || t(nobody),
    at: target ? local(target) : shortType(at) || t("page.report.bombers"),
  };
}

/** @param {Volley[]} volleys */
function hitsOf(volleys) {
  return volleys.reduce((sum, volley) => sum + volley.hits, 0);
}

/**
 * Volleys that are alike but for their dice.
 * @param {Briefing} briefing @param {NamedVolley[]} volleys
 */
function volleyRow(briefing, volleys) {
  const [{ side, weapon, need }] = volleys;
  const links = need.map((number, link) => {
    const thrown = volleys.flatMap(({ rolls, scores }) =>
      rolls[link].flatMap((roll, n) => {
        const count = scores[link][n];
        const times = count > 1 && h("b", { class: "times" }, t("page.report.times", { count }));
        return [die(roll, number, count > 0), times];
      }),
    );
    const label = t(link ? "page.report.then" : "page.report.need", { need: number });
    return thrown.length ? [h("small", {}, label), ...thrown] : [];
  });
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
    h("span", { class: "dice" }, links),
    h(
      "b",
      { class: classes(!hits && "none") },
      hits ? t("page.report.hits", { count: hits }) : "–",
    ),
  );
}
