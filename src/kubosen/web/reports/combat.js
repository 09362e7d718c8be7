// The report of a raid, a surface battle or a bombardment, stage by stage with its dice.

import { hexNumber } from "../chart/hexes.js";
import { icon, shipIcon } from "../chart/silhouettes.js";
import { Dialog } from "../common/dialog.js";
import { classes, groups, h } from "../common/dom.js";
import {
  byValue,
  markerName,
  other,
  pieceName,
  shortType,
  sideName,
  SIDES,
  targetName,
} from "../common/names.js";
import { clock, listed, t } from "../common/words.js";
import { sentence } from "./sentences.js";
import { dice, die, eventDice } from "./dice.js";

/** @typedef {import("../common/dom.js").Child} Child */

const AFTERMATH = ["checked", "damaged", "sunk", "air_lost", "runway", "fleet_lost", "moved"];
const PRELUDE = ["approach", "interception", "contacted", "dummy_removed"];

/** @param {GameEvent} event @returns {event is Fight} */
export function hasReport(event) {
  return ["raid", "surface_battle", "bombardment"].includes(event.kind);
}

/**
 * @param {Briefing} briefing @param {Fight} event
 * @param {View} [view] at the time, to name the side's own fleet
 */
export function reportTitle(briefing, event, view) {
  const hex = hexNumber(event.hex);
  if (event.kind === "surface_battle") return t("page.report.surface_battle", { hex });
  const [{ kind, side }, aim] = [event, aimOf(event)];
  const marker = view?.markers.find((m) => m.side !== side && m.label === aim);
  const name = marker ? markerName(briefing, marker) : targetName(briefing, side, aim);
  return t(`page.report.${kind}`, { target: name, hex });
}

/** @param {RaidEvent | BombardmentEvent} event */
function aimOf(event) {
  return event.kind === "raid" ? event.target : event.base;
}

/** @param {Volley[]} volleys */
function hitsOf(volleys) {
  return volleys.reduce((sum, volley) => sum + volley.hits, 0);
}

/**
 * Resolves when it is closed, to false if the player wants no more reports for now.
 * @param {Briefing} briefing @param {GameEvent[]} log @param {number} n @param {boolean} more follow
 * @param {View} [view] at the time
 */
export async function showReport(briefing, log, n, more = false, view) {
  const event = log[n];
  if (!hasReport(event)) return true;
  const hex = hexNumber(event.hex);
  const dialog = new Dialog(reportTitle(briefing, event, view), "report");
  const [before, following] = [run(log, n, -1, PRELUDE), run(log, n, 1, AFTERMATH)];
  const rolled = before.filter(
    (each) => "rolls" in each && event.kind === "raid" && each.target === event.target,
  );
  const stages = [
    ...rolled.map((each) =>
      stage(t(`page.report.stage.${each.kind}`), eventRow(briefing, each), `stage-${each.kind}`),
    ),
    ...(event.kind === "raid" && event.sky
      ? [stage(t("page.report.stage.sky"), sky(briefing, event.sky), "stage-sky")]
      : []),
    ...fire(briefing, event.volleys),
    stage(t("page.report.stage.result"), outcome(briefing, event, following), "outcome"),
  ];
  stages.forEach((each, index) => each.style.setProperty("--order", String(index)));
  let wanted = true;
  const rest = more && dialog.closer(t("page.report.skip_rest"), () => (wanted = false), "");
  const when = t("page.report.when", { ...clock(briefing.turns[event.turn - 1].time), hex });
  const night = briefing.turns[event.turn - 1].night;
  const plate = h(
    "div",
    { class: classes("plate", night && "dark") },
    h("p", { class: "eyebrow" }, when),
    h("div", {}, lineUp(briefing, event)),
  );
  await dialog.show([plate, ...stages], [rest, dialog.closer(t("page.report.continue"))]).closed;
  return wanted;
}

/**
 * The events of these kinds next to the nth, in its phase.
 * @param {GameEvent[]} log @param {number} n @param {number} way @param {string[]} kinds
 */
function run(log, n, way, kinds) {
  const found = [];
  for (let at = n + way; kinds.includes(log[at]?.kind) && log[at].phase === log[n].phase; at += way)
    found.push(log[at]);
  return way < 0 ? found.reverse() : found;
}

/** @param {string} title @param {Child} body */
function stage(title, body, kind = "") {
  return h(
    "section",
    { class: classes("combat-stage", kind) },
    h("h3", {}, title),
    h("div", {}, body),
  );
}

/** The types that fought. @param {Briefing} briefing @param {Fight} event */
function lineUp(briefing, event) {
  const { kind, side, volleys } = event;
  const ships = (/** @type {string[]} */ types) =>
    [...groups(byValue(briefing, types), (type) => type)].map(([type, all]) =>
      h(
        "span",
        {},
        shipIcon(briefing, type),
        t("page.tally", { count: all.length, type: shortType(type) }),
      ),
    );
  const aircraft = (/** @type {string[]} */ types) =>
    types.map((type) => h("span", {}, icon(briefing.rules.aircraft[type].role), shortType(type)));
  const force = (/** @type {Side} */ owner, /** @type {Child[]} */ ...pieces) =>
    h("div", { class: `force ${owner}` }, h("b", {}, sideName(owner)), h("p", {}, ...pieces));
  if (kind === "surface_battle") return SIDES.map((each) => force(each, ships(event.ships[each])));
  const id = aimOf(event);
  const base = briefing.bases[id] && h("span", {}, icon("runway"), pieceName(briefing, side, id));
  if (kind === "bombardment")
    return [force(side, ships(volleys.map((v) => v.by))), force(other(side), base)];
  const found =
    base ?? (event.ships.length ? ships(event.ships) : h("span", {}, t("page.report.empty_sea")));
  return [
    force(side, aircraft(event.attackers)),
    force(other(side), found, aircraft(event.defenders)),
  ];
}

/** @param {Briefing} briefing @param {number} roll */
function sky(briefing, roll) {
  const by = briefing.rules.raid.sky[roll - 1];
  const words = t(`page.report.sky.${by > 0 ? "good" : by < 0 ? "bad" : "even"}`, {
    by: Math.abs(by),
  });
  return h("p", { class: "event" }, die(roll), words);
}

/** @param {Briefing} briefing @param {Volley[]} volleys */
function fire(briefing, volleys) {
  const stageOf = (/** @type {Volley} */ v) =>
    `${v.stage === "return_fire" ? "intercept" : v.stage} ${v.round}`;
  return [...groups(volleys, stageOf).values()].map((all) => {
    const alike = groups(all, (v) => [v.side, v.stage, v.by, v.at, v.weapon, v.need].join(" "));
    const rows = [...alike.values()].sort((a, b) => a[0].side.localeCompare(b[0].side));
    return stage(
      t(`page.report.stage.${all[0].stage}`, all[0]),
      rows.map((row) => volleyRow(briefing, row)),
      `stage-${all[0].stage}`,
    );
  });
}

/**
 * Volleys that are alike but for their dice.
 * @param {Briefing} briefing @param {Volley[]} volleys
 */
function volleyRow(briefing, volleys) {
  const [{ side, by, at, weapon, need, stage }] = volleys;
  const names = {
    by: shortType(by) || t(stage === "flak" ? "page.report.flak" : "page.report.gunners"),
    at: briefing.bases[at]
      ? pieceName(briefing, side, at)
      : shortType(at) || t("page.report.bombers"),
  };
  const links = need.map((number, link) => {
    const rolls = volleys.flatMap((volley) => volley.rolls[link]);
    const label = h(
      "small",
      {},
      t(link ? "page.report.then" : "page.report.need", { need: number }),
    );
    return rolls.length ? [label, ...rolls.map((roll) => die(roll, number, roll <= number))] : [];
  });
  const hits = hitsOf(volleys);
  return h(
    "div",
    { class: `volley ${side}` },
    h(
      "span",
      { class: "who", title: sideName(side) },
      icon(side),
      t(`page.report.fires.${weapon}`, names),
    ),
    h("span", { class: "dice" }, links),
    h(
      "b",
      { class: classes(!hits && "none") },
      hits ? t("page.report.hits", { count: hits }) : "–",
    ),
  );
}

/** @param {Briefing} briefing @param {GameEvent} event */
function eventRow(briefing, event, rolled = eventDice(event)) {
  return h(
    "p",
    { class: classes("event", event.side) },
    h("span", {}, sentence(briefing, event)),
    rolled,
  );
}

/** @param {Briefing} briefing @param {Fight} event @param {GameEvent[]} following */
function outcome(briefing, event, following) {
  const { kind, side, volleys } = event;
  const scored = (/** @type {Side} */ by) => {
    const telling = volleys.filter(
      (v) => v.side === by && v.hits && (kind !== "raid" || v.stage === "attack"),
    );
    const hits = [...groups(telling, (v) => `${v.weapon.replace(/^.*_/, "")} ${v.at}`)].map(
      ([key, all]) => {
        const at = briefing.bases[all[0].at]
          ? pieceName(briefing, by, all[0].at)
          : shortType(all[0].at);
        return t(`page.report.scored.${key.split(" ")[0]}`, { count: hitsOf(all), at });
      },
    );
    const details = { side: sideName(by), hits: listed(hits) };
    return h(
      "p",
      { class: "headline" },
      t(hits.length ? "page.report.scores" : "page.report.misses", details),
    );
  };
  const aircraft = briefing.rules.pieces.step_aircraft;
  const losses = kind === "raid" && {
    attackers: event.attackers_lost * aircraft,
    defenders: event.defenders_lost * aircraft,
  };
  return [
    ...(kind === "surface_battle" ? SIDES : [side]).map(scored),
    losses &&
      losses.attackers + losses.defenders > 0 &&
      h("p", {}, t("page.report.shot_down", losses)),
    ...aftermath(briefing, following),
  ];
}

/**
 * The worst first: sinkings, each ship's last state, and the checks that came to something.
 * @param {Briefing} briefing @param {GameEvent[]} events
 */
function aftermath(briefing, events) {
  /** @template {GameEvent["kind"]} K @param {K} kind */
  const of = (kind) => /** @type {EventOf<K>[]} */ (events.filter((each) => each.kind === kind));
  const damaged = of("damaged").filter(
    (each) => events.findLast((last) => "ship" in last && last.ship === each.ship) === each,
  );
  const checks = of("checked").filter((each) => each.made && each.purpose !== "ground");
  const repeated = [...groups(checks, (each) => sentence(briefing, each)).values()].map((rolls) =>
    eventRow(briefing, rolls[0], dice(rolls)),
  );
  const count =
    of("air_lost").reduce((sum, { steps }) => sum + steps, 0) * briefing.rules.pieces.step_aircraft;
  const sinkings = of("sunk").map((each) =>
    h(
      "p",
      { class: `sinking ${each.side}` },
      shipIcon(briefing, each.type),
      sentence(briefing, each),
    ),
  );
  return [
    h("div", { class: "row" }, sinkings),
    ...[...damaged, ...of("runway")].map((each) => eventRow(briefing, each)),
    ...repeated,
    ...of("moved").map((each) => eventRow(briefing, each)),
    count > 0 && h("p", { class: "event" }, t("page.report.air_lost", { count })),
  ];
}
