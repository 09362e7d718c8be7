// A costly decision in the replay: the chart as its side saw it, with both sets of orders.

import { areas, remembered } from "../chart/plot.js";
import { h } from "../common/dom.js";
import { clock, t } from "../common/words.js";

/** @param {Decision} decision @returns {ReturnType<typeof import("./frames.js").frameOf>} */
export function decisionFrame({ view, strokes, columns }) {
  /** @type {import("../chart/marks.js").Mark[]} */
  const orders = strokes.map(({ kind, origin, hex, text, better }) => ({
    kind,
    side: view.side,
    from: origin,
    hex,
    text,
    tone: better ? "plan" : undefined,
    raised: better,
  }));
  return {
    view: { ...view, markers: view.markers.map((m) => ({ ...m, acted: false })), to_move: null },
    overlay: { marks: [...areas(view), ...orders], remembered: remembered(columns) },
    readings: [],
    owners: [view],
    ledger: view.score.ledger,
  };
}

/** @param {Briefing} briefing @param {Decision} decision */
export function decisionCard(briefing, { view, letter, title, text, given, better, ...more }) {
  const lines = (/** @type {string[]} */ texts) => texts.map((line) => h("p", {}, line));
  const when = { ...clock(briefing.turns[view.turn - 1].time), phase: t(`page.step.${view.step}`) };
  return h(
    "section",
    { class: "decision", role: "status" },
    h("h3", {}, t("replay.position", when)),
    h("h4", {}, h("b", {}, letter), title),
    h("p", {}, text),
    h("div", { class: view.side }, h("h5", {}, t("report.decisions.given")), lines(given)),
    h(
      "div",
      { class: "better" },
      h("h5", {}, more.advice),
      lines(better),
      more.reason && h("p", { class: "reason" }, more.reason),
    ),
  );
}
