// The ledger: every point with its occasion, and who would win if the battle ended now.

import { Dialog } from "../common/dialog.js";
import { button, classes, groups, h } from "../common/dom.js";
import { other, sideName, SIDES } from "../common/names.js";
import { clock, listed, t } from "../common/words.js";
import { showReport } from "./combat.js";
import { placeName } from "./objectives.js";
import { inReturn, lineText, pointsFor, scoredBy, signed } from "./points.js";
import { Reading } from "./reading.js";
import { lead, scoreTable, uncounted } from "./score.js";
import { verdict } from "./sentences.js";
import { CHITS } from "./topbar.js";

/** @typedef {{briefing: Briefing, view: View, log: GameEvent[]}} Game */

/** The points that a landing would take away again. @param {View} view */
function notAshore(view) {
  return view.score.ledger.filter((line) => line.kind === "stop" && line.provisional);
}

/** For the top bar. @param {Game} game */
export function standing(game) {
  const { view } = game;
  const { winner, level, margin } = view.score.if_ended;
  const details = { side: sideName(margin < 0 ? "us" : "japan"), count: Math.abs(margin) };
  const when = t(view.over ? "page.standing.over" : "page.standing.now");
  // The last events of a finished game are still being played out.
  const withheld = Boolean(view.result) && !view.over;
  const words = !winner
    ? t(margin ? "page.standing.draw" : "page.standing.level", details)
    : level === "resigned"
      ? t("page.standing.resigned", { side: sideName(other(winner)) })
      : t(`page.standing.wins.${winner}`, details);
  const loads = notAshore(view).find((line) => line.side === (margin < 0 ? "us" : "japan"));
  const caveat = !view.result && loads && t("page.standing.not_ashore", { count: loads.count });
  const spoken = listed([`${when}: ${words}`, ...(caveat ? [caveat] : [])]);
  return button(
    [h("small", {}, when), h("b", {}, withheld ? "…" : words), caveat && h("small", {}, caveat)],
    () => showLedger(game),
    {
      class: classes("if-ended", !withheld && winner),
      disabled: withheld,
      "data-key": "if-ended",
      "data-term": "score",
      "aria-label": !withheld && t("page.standing.open", { standing: spoken }),
    },
  );
}

/** @param {Game} game */
export function showLedger(game) {
  const { briefing, view } = game;
  const { if_ended } = view.score;
  const levels = t("page.briefing.levels", briefing.scenario.victory);
  new Dialog(t("report.ledger.heading"), "ledger").show([
    h(
      "div",
      { class: classes("prospect", if_ended.winner), "data-term": "score" },
      h("p", { class: "eyebrow" }, t(view.over ? "page.standing.over" : "page.ledger.if_ended")),
      h("strong", {}, verdict(if_ended)),
      h("p", {}, [lead(if_ended.margin), levels].join(t("report.space"))),
      notAshore(view).map(({ side, points }) => {
        const [to, whose] = [`to.${side}`, `whose.${other(side)}`].map((key) =>
          t(`report.ledger.${key}`),
        );
        return h("p", {}, t("page.ledger.not_ashore", { count: points, side: to, whose }));
      }),
    ),
    !view.over && uncounted(briefing, view.side),
    scoreTable(view),
    ledgerLines(game),
  ]);
}

/** @param {Game} game */
export function ledgerLines(game) {
  const { briefing, view } = game;
  const { ledger } = view.score;
  if (!ledger.length) return [h("p", { class: "aside" }, t("page.ledger.empty"))];
  const marked = (/** @type {LedgerLine} */ line) => view.over && line.hidden_from && " †";
  const row = (/** @type {LedgerLine} */ line) =>
    h(
      "tr",
      { class: classes(line.provisional && "provisional") },
      h("th", { scope: "row" }, lineText(briefing, line), marked(line)),
      SIDES.map((side) => h("td", { class: side }, side === line.side && signed(line.points))),
    );
  const occasions = groups(ledger, ({ kind, turn, phase, report, at_the_end }) =>
    JSON.stringify([kind === "handicap", turn, phase, report, at_the_end]),
  );
  const table = h(
    "table",
    { class: "grid ledger-lines", "data-term": "score" },
    h(
      "thead",
      {},
      h(
        "tr",
        {},
        h("td", {}, t("page.ledger.lines")),
        SIDES.map((side) => h("th", { scope: "col" }, sideName(side))),
      ),
    ),
    [...occasions.values()].map((lines) =>
      h(
        "tbody",
        {},
        h("tr", {}, h("th", { scope: "rowgroup", colspan: 3 }, occasion(game, lines[0]))),
        lines.map(row),
      ),
    ),
    h(
      "tfoot",
      {},
      h(
        "tr",
        {},
        h("th", { scope: "row" }, t("page.score.total")),
        SIDES.map((side) => h("td", {}, pointsFor(ledger, side))),
      ),
    ),
  );
  return [table, ledger.some(marked) && h("p", { class: "aside" }, t("report.ledger.hidden"))];
}

/** @param {Game} game @param {LedgerLine} line */
function occasion({ briefing, view, log }, line) {
  const { kind, report, turn } = line;
  if (kind === "handicap") return t("report.ledger.start");
  if (line.at_the_end) return t(line.provisional ? "page.ledger.provisional" : "report.ledger.end");
  const time = h("small", {}, t("page.bar.when", clock(briefing.turns[turn - 1].time)));
  if (!report && kind === "written_off" && line.phase > 0 && line.phase <= CHITS.length)
    return [t("report.ledger.way_home"), time];
  if (!report) return [t(`report.ledger.${inReturn(line) ? "return" : "reorganise"}`), time];
  const title = t(`report.ledger.in.${report.kind}`, {
    whose: report.side && t(`report.ledger.whose.${report.side}`),
    place: placeName(briefing, report.hex),
  });
  const n = log.findIndex((event) => scoredBy(line, event));
  const open = () => showReport(new Reading(briefing, view, log, n));
  return [n < 0 ? title : button(title, open, { class: "link" }), time];
}
