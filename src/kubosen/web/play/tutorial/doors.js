// The ways into the tutorial, and the way on from it to a real battle.

import { ask, complain } from "../../common/api.js";
import { closeDialogs, Dialog } from "../../common/dialog.js";
import { button, classes, h } from "../../common/dom.js";
import { keep, kept, seats, sitDown } from "../../common/shelf.js";
import { local, t } from "../../common/words.js";
import { marked } from "../help/glossary.js";
import { verdict } from "../../reports/sentences.js";

export function beginTutorial() {
  return ask("tutorial", { body: {} }).then(sitDown).catch(complain);
}

/** For the start screen: a card for a newcomer, and after that a plain button. */
export function tutorialOffer() {
  const start = button(t("tutorial.start"), beginTutorial, { "data-key": "tutorial" });
  if (kept("taught") || Object.keys(seats()).length)
    return h("p", { class: "tutorial-again" }, start);
  return h(
    "section",
    { class: "tutorial-offer" },
    h("h2", {}, t("tutorial.offer_title")),
    h("p", {}, t("tutorial.offer")),
    start,
  );
}

/** In place of a rematch. @param {import("../orders/desk.js").Desk} table @param {() => void} showResult */
export function nextButton(table, showResult) {
  return button(t("tutorial.next"), () => {
    closeDialogs();
    showGraduation(table, showResult).catch(complain);
  });
}

/** @param {import("../orders/desk.js").Desk} table @param {() => void} showResult */
export async function showGraduation({ seat, view }, showResult) {
  const [
    { recap, skills },
    {
      scenarios: [first],
    },
  ] = await Promise.all([seat.ask("lesson"), seat.ask("lobby")]);
  keep("taught", "yes");
  const dialog = new Dialog(t("tutorial.end.title"), "graduation");
  const list = Object.entries(skills).map(([skill, done]) => {
    const sign = h(
      "span",
      { role: "img", "aria-label": t(done ? "tutorial.end.done" : "tutorial.end.missed") },
      done ? "✓" : "–",
    );
    return h("li", { class: classes(done && "done") }, sign, t(`tutorial.skill.${skill}`));
  });
  const fight = () =>
    ask("games", { body: { scenario: first.id, side: view.side, opponent: "captain" } })
      .then(sitDown)
      .catch(complain);
  dialog.show(
    [
      view.result && h("p", { class: "eyebrow" }, verdict(view.result)),
      recap.length > 0 &&
        h(
          "p",
          { class: "recap" },
          recap.flatMap((each) => [...marked(each), " "]),
        ),
      h(
        "p",
        { class: "letter" },
        t(Object.values(skills).every(Boolean) ? "tutorial.end.all" : "tutorial.end.some"),
      ),
      h("ul", { class: "skills" }, list),
      h("p", {}, t("tutorial.end.real")),
    ],
    [
      dialog.closer(t("tutorial.end.result"), showResult, ""),
      button(t("tutorial.end.choose"), () => location.assign("#")),
      dialog.closer(t("tutorial.end.fight", { name: local(first) }), fight),
    ],
  );
}
