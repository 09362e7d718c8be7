// The report of a raid, a surface battle or any other fight, stage by stage with its dice.

import { hexNumber } from "../chart/hexes.js";
import { icon, shipIcon } from "../chart/silhouettes.js";
import { Dialog } from "../common/dialog.js";
import { classes, groups, h } from "../common/dom.js";
import { byValue, other, pieceName, shortType, sideName, SIDES } from "../common/names.js";
import { clock, t } from "../common/words.js";
import { aircraftIn, lossesLine } from "./air-losses.js";
import { dice, die, eventDice } from "./dice.js";
import { landingReport } from "./landing.js";
import { columnsOf } from "./lookups.js";
import { pointsScored } from "./points.js";
import { hasReport } from "./reading.js";
import { sentence } from "./sentences.js";
import { blows, stage, stagesOfFire } from "./volleys.js";

/** @typedef {import("./reading.js").Reading} Reading */
/** @typedef {import("../common/dom.js").Child} Child */

const PRELUDE = ["approach", "interception", "contacted", "dummy_removed"];
const AFTERMATH = "engaged checked damaged sunk air_lost runway fleet_lost moved".split(" ");

/** @param {Reading} reading @param {Fight} event */
export function reportTitle(reading, event) {
  const target = event.kind !== "surface_battle" && reading.target(event.side, aimOf(event));
  return t(`page.report.${event.kind}`, { target, hex: hexNumber(event.hex) });
}

/** @param {Exclude<Fight, SurfaceBattleEvent>} event */
function aimOf(event) {
  return event.kind === "bombardment" ? event.base : event.target;
}

/**
 * Resolves when it is closed, to false if the player wants no more reports for now.
 * @param {Reading} reading at the fight or landing @param {boolean} more follow
 */
export async function showReport(reading, more = false) {
  const { briefing, event } = reading;
  if (!hasReport(event)) return true;
  const { title, forces, stages } =
    event.kind === "landed" ? landingReport(reading, event) : fightReport(reading, event);
  const [dialog, hex] = [new Dialog(title, "report"), hexNumber(event.hex)];
  stages.forEach((each, index) => each.style.setProperty("--order", String(index)));
  let wanted = true;
  const rest = more && dialog.closer(t("page.report.skip_rest"), () => (wanted = false), "");
  const when = t("page.report.when", { ...clock(briefing.turns[event.turn - 1].time), hex });
  const night = briefing.turns[event.turn - 1].night;
  const plate = h(
    "div",
    { class: classes("plate", night && "dark") },
    h("p", { class: "eyebrow" }, when),
    h("div", {}, forces),
  );
  await dialog.show([plate, ...stages], [rest, dialog.closer(t("page.report.continue"))]).closed;
  return wanted;
}

/** @param {Reading} reading @param {Fight} event */
function fightReport(reading, event) {
  const { briefing, log, n } = reading;
  const [before, following] = [run(log, n, -1, PRELUDE), run(log, n, 1, AFTERMATH)];
  const rolled = before.filter(
    (each) => "rolls" in each && event.kind === "raid" && each.target === event.target,
  );
  const stages = [
    ...rolled.map((each) =>
      stage(t(`page.report.stage.${each.kind}`), eventRow(reading, each), `stage-${each.kind}`),
    ),
    ...(event.kind === "raid" && event.sky
      ? [stage(t("page.report.stage.sky"), sky(event), "stage-sky")]
      : []),
    ...(event.kind === "submarine_attack"
      ? [stage(t("page.report.stage.screen"), screen(event), "stage-screen")]
      : []),
    ...stagesOfFire(briefing, reading.volleys()),
    ...(event.kind === "raid" ? arms(briefing, event, rolled) : []),
    stage(t("page.report.stage.result"), outcome(reading, event, following), "outcome"),
  ];
  return { title: reportTitle(reading, event), forces: lineUp(briefing, event), stages };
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
  if (kind === "submarine_attack") {
    const patrol = h("span", {}, icon("submarine"), t("page.submarine.boat"));
    return [force(side, patrol), force(other(side), ships(event.ships))];
  }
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

/** @param {SubmarineAttackEvent} attack */
function screen({ screen_roll: roll, screen_need: need, sunk }) {
  const words = t(`page.report.screen.${sunk ? "sunk" : need ? "passed" : "none"}`);
  const thrown = need > 0 && [
    h("small", {}, t("page.report.need", { need })),
    die(roll, need, sunk),
  ];
  return h("p", { class: "event" }, thrown, words);
}

/**
 * What the arms did. The attacker knows what he sent, and the defender only what shows.
 * @param {Briefing} briefing @param {RaidEvent} raid @param {GameEvent[]} prelude
 */
function arms({ rules, bases, turns }, { target, turn, volleys }, prelude) {
  // They make no difference to a night raid on an airfield.
  if (!rules.options.arming || (bases[target] && turns[turn - 1].night)) return [];
  const armed = (/** @type {string[]} */ ...roles) =>
    volleys.filter((v) => v.stage === "attack" && roles.includes(rules.aircraft[v.by]?.role));
  const count = prelude.find((each) => each.kind === "approach")?.for_land ?? 0;
  const bombers = armed("dive", "torpedo").length > 0;
  const atShips = [
    bombers && count > 0 && t("page.report.arms.sent", { ...rules.arming, count }),
    armed("torpedo").some(({ weapon }) => weapon === "bomb") && t("page.report.arms.ships"),
  ];
  const lines = (
    bases[target] ? [bombers && t("page.report.arms.airfield", rules.arming)] : atShips
  ).filter((line) => typeof line === "string");
  const words = h("p", { class: "aside", "data-term": "arming" }, lines.join(t("report.space")));
  return lines.length ? [stage(t("page.report.stage.arms"), words, "stage-arms")] : [];
}

/** @param {RaidEvent} raid */
function sky({ sky: roll, sky_bonus: by }) {
  const words = t(`page.report.sky.${by > 0 ? "good" : by < 0 ? "bad" : "even"}`, {
    by: Math.abs(by),
  });
  return h("p", { class: "event" }, die(roll), words);
}

/** @param {Reading} reading @param {GameEvent} event */
function eventRow(reading, event, rolled = eventDice(event)) {
  const columns = columnsOf(event);
  return h(
    "p",
    { class: classes("event", event.side) },
    h("span", {}, sentence(reading.at(event))),
    columns.length ? columns : rolled,
  );
}

/** @param {Reading} reading @param {Fight} event @param {GameEvent[]} following */
function outcome(reading, event, following) {
  const [{ briefing }, { kind, side }] = [reading, event];
  const hits = (/** @type {Side} */ by) => {
    const fired = reading.volleys().filter((volley) => volley.side === by);
    const details = { side: sideName(by), hits: blows(briefing, fired, "on") };
    const words = t(details.hits ? "page.report.strikes" : "page.report.misses", details);
    return h("p", { class: "headline" }, words);
  };
  const vain = inVain(briefing, event);
  const aircraft = briefing.rules.pieces.step_aircraft;
  const losses = event.kind === "raid" && {
    attackers: event.attackers_lost * aircraft,
    defenders: event.defenders_lost * aircraft,
  };
  return [
    ...(vain
      ? [h("p", { class: "headline" }, vain)]
      : (kind === "surface_battle" ? SIDES : [side]).map(hits)),
    pointsScored(reading),
    losses &&
      losses.attackers + losses.defenders > 0 &&
      h("p", {}, t("page.report.shot_down", losses)),
    ...aftermath(reading, following),
  ];
}

/** Why there was nothing to hit, or nobody to fire. @param {Briefing} briefing @param {Fight} event */
function inVain({ bases }, event) {
  if (event.kind === "submarine_attack") return event.sunk && t("page.report.boat_sunk");
  const empty = event.kind === "raid" && !event.ships.length && !bases[event.target];
  return empty && t("page.report.dummy");
}

/**
 * The worst first: sinkings with their causes, then the checks that came to something, and the
 * last state of each ship that is still afloat.
 * @param {Reading} reading @param {GameEvent[]} events
 */
function aftermath(reading, events) {
  const { briefing } = reading;
  /** @template {GameEvent["kind"]} K @param {K} kind */
  const of = (kind) => /** @type {EventOf<K>[]} */ (events.filter((each) => each.kind === kind));
  const damaged = of("damaged").filter(
    (each) => events.findLast((last) => "ship" in last && last.ship === each.ship) === each,
  );
  const checks = of("checked").filter((each) => each.made && each.purpose !== "ground");
  const rows = (/** @type {CheckedEvent[]} */ some) =>
    [...groups(some, (each) => sentence(reading.at(each))).values()].map((rolls) =>
      eventRow(reading, rolls[0], dice(rolls)),
    );
  const sunk = of("sunk").map(({ ship }) => ship);
  const fatal = checks.filter(
    ({ piece, purpose }) => sunk.includes(piece) && ["critical", "fire"].includes(purpose),
  );
  const astray = of("air_lost").filter(({ cause }) => cause === "astray");
  const homing = checks.filter(({ purpose }) => purpose === "astray");
  const count = aircraftIn(briefing, of("air_lost")) - aircraftIn(briefing, astray);
  const sinkings = of("sunk").map((each) =>
    h(
      "p",
      { class: `sinking ${each.side}` },
      shipIcon(briefing, each.type),
      sentence(reading.at(each)),
    ),
  );
  return [
    ...rows(fatal),
    h("div", { class: "row" }, sinkings),
    ...rows(
      checks.filter(
        ({ piece, purpose }) => !sunk.includes(piece) && !["break_off", "astray"].includes(purpose),
      ),
    ),
    ...[...damaged, ...of("runway")].map((each) => eventRow(reading, each)),
    ...rows(checks.filter(({ purpose }) => purpose === "break_off")),
    ...of("moved").map((each) => eventRow(reading, each)),
    astray.length > 0 &&
      h(
        "p",
        { class: classes("event", astray[0].side) },
        h("span", {}, lossesLine(briefing, astray)),
        dice(homing),
      ),
    count > 0 && h("p", { class: "event" }, t("page.report.air_lost", { count })),
  ];
}
