// The coach's slip, which stands in for the prompt and the staff's plan in the tutorial.

import { button, classes, h } from "../../common/dom.js";
import { t } from "../../common/words.js";
import { marked } from "../help/glossary.js";
import { enemyKey, ownKey, pieceAt } from "../orders/desk.js";
import { pointAt, stopPointing } from "./pointer.js";

/** @typedef {import("../orders/desk.js").Desk} Desk */

/** What each aside has the pupil press. @type {Record<string, string>} */
const ASIDES = { ask: ".ask-button", score: ".if-ended" };

/** For each aside of each game, the version at which it is shown, or 0 once it is done. @type {Map<string, number>} */
const shownAt = new Map();

/** The tutorial or a puzzle. @param {Status} status */
export function isExercise(status) {
  return status.opponent === "tutor";
}

/** @param {Desk} table */
export function isPuzzle({ status, briefing }) {
  return isExercise(status) && briefing.scenario.id !== "tutorial";
}

/** @param {string[]} recap */
export function recapLine(recap) {
  const words = recap.flatMap((each) => [...marked(each), " "]);
  return recap.length > 0 && h("p", { class: "recap" }, words);
}

/** @param {Desk} table */
export function coach(table) {
  const lesson = /** @type {Required<Lesson> | null} */ (table.plan);
  if (!lesson) {
    stopPointing();
    return h("div", { class: "coach" }, h("p", { class: "aside" }, t("tutorial.waiting")));
  }
  const skills = Object.values(lesson.skills);
  const progress = t("tutorial.progress", {
    done: skills.filter(Boolean).length,
    count: skills.length,
  });
  const pips = h(
    "span",
    { role: "img", "aria-label": progress, title: progress },
    skills.map((done) => h("i", { class: classes(done && "done") })),
  );
  const aside = lesson.asides.map((name) => asideOf(table, name)).find(Boolean);
  const slip = h(
    "div",
    { class: "coach", role: "status", "data-topic": aside?.name ?? lesson.topic },
    recapLine(lesson.recap),
    h("h3", {}, aside ? t(`tutorial.aside.${aside.name}.title`) : lesson.title, pips),
    h("p", {}, marked(aside ? t(`tutorial.aside.${aside.name}.text`) : lesson.reason)),
    aside && button(t("tutorial.go_on"), aside.finish, { class: "small", "data-key": "go on" }),
  );
  const reveal = (/** @type {Hex} */ hex) => table.reveal([hex]);
  if (aside) pointAt(slip, [[ASIDES[aside.name]]], reveal, aside.finish);
  // No order can be given until the explanations are switched off.
  else pointAt(slip, [[`${ASIDES.ask}[aria-pressed=true]`], ...way(table, lesson)], reveal);
  return slip;
}

/** An aside stands before the lesson until it is done, or an order is given. @param {Desk} table @param {string} name */
function asideOf(table, name) {
  const [key, { version }] = [`${table.seat.id} ${name}`, table.status];
  if (!shownAt.has(key)) shownAt.set(key, version);
  const finish = () => {
    shownAt.set(key, 0);
    table.draw();
  };
  return shownAt.get(key) === version ? { name, finish } : null;
}

/**
 * The clicks that give the lesson's next order, the last first.
 * @param {Desk} table @param {Required<Lesson>} lesson @returns {import("./pointer.js").Click[]}
 */
function way(table, { topic, actions: [{ verb, piece, target, text, hex }] }) {
  const key = (/** @type {string} */ name) => `[data-key="${CSS.escape(name)}"]`;
  const counter = (/** @type {string} */ name) => `.plot ${key(name)}`;
  if (topic === "staff") return [[key("accept")]];
  if (verb === "search") return [[key(text)], [counter(enemyKey(table, target)), hex]];
  if (verb === "strike")
    return [["dialog.strike footer .primary"], [counter(enemyKey(table, target)), hex]];
  if (verb !== "move") return [[key(text)]];
  const fleet = ownKey(table, piece);
  if (table.picked !== fleet) return [[counter(fleet), pieceAt(table, fleet)?.hex]];
  return [["dialog:has(.odds) footer .primary"], [counter(`hex ${target}`), hex]];
}
