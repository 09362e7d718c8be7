// The puzzles: their list, the slip that holds one's goal, and its verdict.

import { ask, complain } from "../../common/api.js";
import { Dialog } from "../../common/dialog.js";
import { button, classes, h } from "../../common/dom.js";
import { keep, kept, sitDown } from "../../common/shelf.js";
import { local, t } from "../../common/words.js";
import { scoreTable } from "../../reports/score.js";
import { marked } from "../help/glossary.js";

/** @typedef {import("../orders/desk.js").Desk} Desk */

/** The puzzle whose hint is open, since its slip is drawn anew after each order. */
let hinted = "";

/** @param {string} id */
function beginPuzzle(id) {
  return ask("puzzles", { body: { id } }).then(sitDown).catch(complain);
}

/** @param {string} id */
function isSolved(id) {
  return Boolean(kept(`solved.${id}`));
}

export async function showPuzzles() {
  const { puzzles } = await ask("puzzles");
  const dialog = new Dialog(t("puzzles.title"), "puzzles");
  const rows = puzzles.map((puzzle, n) => {
    const solved = isSolved(puzzle.id);
    const begin = () => {
      dialog.close();
      beginPuzzle(puzzle.id);
    };
    const face = [
      solved
        ? h("span", { class: "tick", role: "img", "aria-label": t("puzzles.solved") }, "✓")
        : h("span", { class: "tick" }, n + 1),
      h("span", {}, h("b", {}, local(puzzle)), local(puzzle, "summary")),
      h("small", {}, t("puzzles.turns", { count: puzzle.turns })),
    ];
    const row = button(face, begin, { "data-key": `puzzle ${puzzle.id}` });
    return h("li", { class: classes(solved && "done") }, row);
  });
  dialog.show([h("p", {}, t("puzzles.about")), h("ol", {}, rows)]);
}

/** In the place of the staff's plan, which would give the puzzle away. @param {Desk} table */
export function goalSlip({ briefing: { scenario } }) {
  const hint = h(
    "details",
    { open: hinted === scenario.id },
    h("summary", { "data-key": "hint" }, t("puzzles.hint")),
    h("p", {}, marked(t(`puzzle.${scenario.id}.hint`))),
  );
  hint.addEventListener("toggle", () => (hinted = hint.open ? scenario.id : ""));
  return h(
    "div",
    { class: "coach goal" },
    h("h3", {}, local(scenario)),
    h("p", {}, t(`puzzle.${scenario.id}.goal`)),
    hint,
  );
}

/** To win the battle is to solve it. @param {Desk} table @param {() => void} showResult */
export async function showVerdict({ briefing: { scenario }, view, seat }, showResult) {
  const { puzzles } = await seat.ask("puzzles");
  const { id } = scenario;
  const solved = view.result?.winner === view.side;
  if (solved) keep(`solved.${id}`, "yes");
  const next = puzzles.find((each) => !isSolved(each.id));
  const dialog = new Dialog(local(scenario), "graduation");
  const idea = h("p", { class: "letter" }, marked(t(`puzzle.${id}.idea`)));
  dialog.show(
    [
      h(
        "p",
        { class: classes("stamp", solved && "done") },
        t(solved ? "puzzles.solved" : "puzzles.failed"),
      ),
      solved
        ? idea
        : [
            h("p", { class: "letter" }, marked(t(`puzzle.${id}.hint`))),
            h("details", {}, h("summary", {}, t("puzzles.answer")), idea),
          ],
      scoreTable(view),
    ],
    [
      dialog.closer(t("tutorial.end.result"), showResult, ""),
      button(t("puzzles.all"), () => showPuzzles().catch(complain)),
      !solved
        ? dialog.closer(t("tutorial.end.again"), () => beginPuzzle(id))
        : next
          ? dialog.closer(t("puzzles.next", { name: local(next) }), () => beginPuzzle(next.id))
          : dialog.closer(t("page.menu.leave"), () => location.assign("#")),
    ],
  );
}
