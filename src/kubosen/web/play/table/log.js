// The log. Each line leads to its hex, its rule and, for combat, its report.

import { hexNumber } from "../../chart/hexes.js";
import { button, checkbox, classes, h } from "../../common/dom.js";
import { t } from "../../common/words.js";
import { lossesLine, lostTogether } from "../../reports/air-losses.js";
import { showReport } from "../../reports/combat.js";
import { eventDice } from "../../reports/dice.js";
import { pointsTags, returnBefore } from "../../reports/points.js";
import { hasReport, Reading } from "../../reports/reading.js";
import { showRule } from "../help/rulebook.js";
import { isRoutine, sentence } from "../../reports/sentences.js";

export class Log {
  #lines = h("ol", { class: "log" });
  #told = 0;
  /** The newest turn comes first, and reads downwards. */
  #turn = h("ol");

  /**
   * @param {import("../seats/seat.js").Seat} seat @param {Briefing} briefing
   * @param {(hex: Hex) => void} point
   */
  constructor(seat, briefing, point) {
    this.seat = seat;
    this.briefing = briefing;
    this.point = point;
    const all = checkbox(t("page.log.all"), false, (on) => this.#lines.classList.toggle("all", on));
    this.#lines.append(h("li", {}, this.#turn));
    this.element = h("div", {}, all, this.#lines);
  }

  /** Add the lines that are missing. @param {View} view @param {GameEvent[]} log @param {number} told */
  write(view, log, told) {
    for (; this.#told < told; this.#told += 1) {
      const reading = new Reading(this.briefing, view, log, this.#told);
      const scored = returnBefore(reading);
      if (scored) this.#turn.append(h("li", { class: "return", "data-term": "score" }, scored));
      if (reading.event.kind === "turn_began") {
        this.#turn = h("ol");
        this.#lines.prepend(h("li", {}, h("h3", {}, sentence(reading)), this.#turn));
      } else this.#turn.append(...this.#linesOf(reading));
    }
  }

  /** Many losses have one line between them, and their own only on request. @param {Reading} reading */
  #linesOf(reading) {
    const { event, log, n } = reading;
    const losses = lostTogether(log, n);
    const line = this.#line(reading, isRoutine(event) || losses.length > 0);
    if (losses.at(-1) !== event) return [line];
    const sum = h("span", {}, lossesLine(this.briefing, losses));
    return [line, h("li", { class: classes(event.side, "losses") }, sum)];
  }

  /** @param {Reading} reading @param {boolean} routine */
  #line(reading, routine) {
    const { event } = reading;
    const { rule } = event;
    const hex = "hex" in event && event.hex;
    const link = { class: "link" };
    return h(
      "li",
      { class: classes(event.side, event.kind, routine && "routine") },
      h("span", {}, sentence(reading), " ", eventDice(event), pointsTags(reading)),
      h(
        "span",
        { class: "links" },
        hasReport(event) && button(t("page.log.report"), () => showReport(reading), link),
        hex &&
          button(hexNumber(hex), () => this.point(hex), { ...link, title: t("page.log.show_hex") }),
        button(t("page.log.rule", { rule }), () => showRule(this.seat, rule), link),
      ),
    );
  }
}

/**
 * The last few things worth knowing, for the corner of the chart.
 * @param {Briefing} briefing @param {View} view @param {GameEvent[]} log
 */
export function dispatches(briefing, view, log) {
  const turn = log.at(-1)?.turn ?? 0;
  const lines = [];
  for (let n = log.length - 1; lines.length < 3 && log[n]?.turn >= turn - 1; n -= 1) {
    const [event, losses] = [log[n], lostTogether(log, n)];
    if (isRoutine(event) || ["turn_began", "searched"].includes(event.kind)) continue;
    if (losses.length && losses.at(-1) !== event) continue;
    const words = losses.length
      ? lossesLine(briefing, losses)
      : sentence(new Reading(briefing, view, log, n));
    lines.unshift(h("li", { class: event.side }, words));
  }
  return lines;
}
