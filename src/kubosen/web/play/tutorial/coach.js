// The coach's slip, which stands in for the prompt and the staff's plan in the tutorial.

import { classes, h } from "../../common/dom.js";
import { t } from "../../common/words.js";
import { marked } from "../help/glossary.js";
import { enemyKey, ownKey, pieceAt } from "../orders/desk.js";
import { pointAt, stopPointing } from "./pointer.js";

/** @typedef {import("../orders/desk.js").Desk} Desk */

/** @param {Status} status */
export function isTutorial(status) {
  return status.opponent === "tutor";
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
  const slip = h(
    "div",
    { class: "coach", role: "status", "data-topic": lesson.topic },
    lesson.recap.length > 0 &&
      h(
        "p",
        { class: "recap" },
        lesson.recap.flatMap((each) => [...marked(each), " "]),
      ),
    h("h3", {}, lesson.title, pips),
    h("p", {}, marked(lesson.reason)),
  );
  pointAt(slip, way(table, lesson), (hex) => table.reveal([hex]));
  return slip;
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
