// The ways into the tutorial and the puzzles, and the way on from them.

import { ask, complain } from "../../common/api.js";
import { closeDialogs, Dialog } from "../../common/dialog.js";
import { button, classes, h } from "../../common/dom.js";
import { keep, kept, seats, sitDown } from "../../common/shelf.js";
import { local, t } from "../../common/words.js";
import { verdict } from "../../reports/sentences.js";
import { showRule } from "../help/rulebook.js";
import { isPuzzle, recapLine } from "./coach.js";
import { showPuzzles, showVerdict } from "./puzzles.js";

/** @typedef {import("../orders/desk.js").Desk} Desk */

export function beginTutorial() {
  return ask("tutorial", { body: {} }).then(sitDown).catch(complain);
}

/** For the start screen. A newcomer gets a card with one bright button, and the rest in small. */
export function waysToLearn() {
  const start = button(t("tutorial.start"), beginTutorial, { "data-key": "tutorial" });
  const more = [
    button(t("puzzles.title"), () => showPuzzles().catch(complain), { "data-key": "puzzles" }),
    button(t("page.rulebook.title"), () => showRule(null), { "data-key": "rulebook" }),
  ];
  if (kept("taught") || Object.keys(seats()).length)
    return h("p", { class: "tutorial-again row" }, start, more);
  return h(
    "section",
    { class: "tutorial-offer" },
    h("h2", {}, t("tutorial.offer_title")),
    h("p", {}, t("tutorial.offer")),
    h("div", { class: "row" }, start, more),
  );
}

/** In place of a rematch. @param {Desk} table @param {() => void} showResult */
export function nextButton(table, showResult) {
  return button(t("tutorial.next"), () => {
    closeDialogs();
    showEnding(table, showResult).catch(complain);
  });
}

/** @param {Desk} table @param {() => void} showResult */
export function showEnding(table, showResult) {
  return (isPuzzle(table) ? showVerdict : showGraduation)(table, showResult);
}

/** @param {Desk} table @param {() => void} showResult */
async function showGraduation({ seat, view }, showResult) {
  const [{ recap, skills, debrief = [] }, { scenarios }] = await Promise.all([
    seat.ask("lesson"),
    seat.ask("lobby"),
  ]);
  const [[first], won] = [scenarios, view.result?.winner === view.side];
  keep("taught", "yes");
  const dialog = new Dialog(t(won ? "tutorial.end.title" : "tutorial.end.lost"), "graduation");
  const list = Object.entries(skills).map(([skill, done]) => {
    const label = t(done ? "tutorial.end.done" : "tutorial.end.missed");
    const sign = h("span", { class: "tick", role: "img", "aria-label": label }, done ? "✓" : "–");
    return h("li", { class: classes(done && "done") }, sign, t(`tutorial.skill.${skill}`));
  });
  const fight = () =>
    ask("games", { body: { scenario: first.id, side: view.side, opponent: "captain" } })
      .then(sitDown)
      .catch(complain);
  dialog.show(
    [
      recapLine(recap),
      view.result && h("p", { class: classes("stamp", won && "done") }, verdict(view.result)),
      h(
        "ul",
        { class: "debrief" },
        debrief.map((line) => h("li", {}, line)),
      ),
      h("p", { class: "letter" }, t(won ? "tutorial.end.won" : "tutorial.end.not_won")),
      h("ul", { class: "skills" }, list),
      won && h("p", {}, t("tutorial.end.real")),
    ],
    [
      dialog.closer(t("tutorial.end.result"), showResult, ""),
      button(t("puzzles.title"), () => showPuzzles().catch(complain)),
      won
        ? dialog.closer(t("tutorial.end.fight", { name: local(first) }), fight)
        : dialog.closer(t("tutorial.end.again"), beginTutorial),
    ],
  );
}
