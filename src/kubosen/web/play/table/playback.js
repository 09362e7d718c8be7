// Playing out what happened: each event has its moment on the chart, at an even pace.

import { icon } from "../../chart/silhouettes.js";
import { button, fill, h } from "../../common/dom.js";
import { sideName } from "../../common/names.js";
import { kept } from "../../common/shelf.js";
import { clock, t } from "../../common/words.js";
import { reportTitle, showReport } from "../../reports/combat.js";
import { markOf } from "../../reports/marks.js";
import { eventDice } from "../../reports/dice.js";
import { returnBefore } from "../../reports/points.js";
import { hasReport, isFight, Reading } from "../../reports/reading.js";
import { sentence } from "../../reports/sentences.js";
import { staged } from "./staging.js";

/** @typedef {import("../../chart/marks.js").Mark} Mark */
/**
 * Shows a view, with the first `told` events of the log.
 * @typedef {(view: View, marks: Mark[], told: number) => void} Show
 */

/**
 * How long each kind of event is dwelt on, in milliseconds. The rest go only to the log.
 * @type {Record<string, number>}
 */
const BEATS = {
  turn_began: 1200,
  chit_drawn: 1000,
  moved: 1000,
  searched: 850,
  contacted: 1100,
  reported: 1300,
  contact_lost: 800,
  dummy_removed: 1100,
  dummy_returned: 900,
  arrived: 1600,
  flew_in: 1200,
  taken: 1600,
  encounter: 1800,
  blundered: 1600,
  night_approach: 1600,
  strike_seen: 1200,
  long_range_warning: 1400,
  strike_failed: 1400,
  raid: 800,
  surface_battle: 800,
  bombardment: 800,
  surfaced: 1400,
  submarine_attack: 800,
  sunk: 900,
  landed: 800,
};
/** @type {Record<string, number>} */
export const PACES = { slow: 1.6, normal: 1, quick: 0.45, instant: 0 };

export class Playback {
  #card = h("div", { class: "stage-card", "aria-live": "polite" });
  #skipper = button(t("page.playback.skip"), () => this.skip(), { class: "skip", hidden: true });
  element = h("div", { class: "stage" }, this.#card, this.#skipper);
  /** Standing orders may have made the player's own moves, so he has not seen them. */
  unattended = false;
  #skipping = false;
  #wake = () => {};

  /**
   * @param {Briefing} briefing @param {import("../../chart/chart.js").Chart} chart @param {Show} show
   * @param {AbortSignal} signal
   */
  constructor(briefing, chart, show, signal) {
    this.briefing = briefing;
    this.chart = chart;
    this.show = show;
    this.signal = signal;
  }

  /** Go straight to the next report, or to the end. */
  skip() {
    this.#skipping = true;
    this.#wake();
  }

  /**
   * @param {View} view as things stood @param {View} latest @param {GameEvent[]} log
   * @param {Scene[]} scenes by the number of events told @param {number} from the first new event
   */
  async play(view, latest, log, scenes, from) {
    this.#skipping = false;
    let reports = true;
    try {
      for (let n = from; n < log.length; n += 1) {
        const [event, before] = [log[n], view];
        view = staged(scenes[n + 1], view, latest, log.slice(n + 1), event);
        const pace = this.#skipping ? 0 : (PACES[kept("pace") ?? ""] ?? 1);
        const ms = pace * this.#beat(log, n, latest.side);
        const report = reports && hasReport(event);
        const reading = new Reading(this.briefing, latest, log, n);
        if (ms || report)
          this.#present(event.kind.endsWith("removed") ? before : view, reading, ms > 0);
        if (ms) await this.#pause(ms);
        this.signal.throwIfAborted();
        if (report) reports = await showReport(reading, log.slice(n + 1).some(hasReport));
      }
    } finally {
      fill(this.#card);
      this.#skipper.hidden = true;
    }
  }

  /** @param {GameEvent[]} log @param {number} n @param {Side} side */
  #beat(log, n, side) {
    const [event, next] = [log[n], log.at(n + 1)];
    if (event.kind === "moved") {
      // A side's moves are shown together, and a player has just seen his own.
      const more = next?.kind === "moved" && next.side === event.side;
      if (more || (event.side === side && event.rule !== "10.4" && !this.unattended)) return 0;
    }
    // Combat has its own report of what was seen.
    if (event.kind === "contacted" && event.rule !== "5.4") return 0;
    if (event.kind === "searched" && event.method === "submarine") return 0;
    return BEATS[event.kind] ?? 0;
  }

  /** @param {View} view @param {Reading} reading @param {boolean} glide */
  #present(view, reading, glide) {
    const { event, n } = reading;
    const marks = this.#marks(view, event);
    // What came of a fight is for its report to tell.
    this.show(view, marks, hasReport(event) ? n : n + 1);
    if (event.kind === "turn_began" && !this.chart.camera.steered) this.chart.frame(glide);
    else if ("hex" in event) this.chart.camera.reveal([event.hex], glide);
    fill(this.#card, this.#caption(view, reading));
    this.#skipper.hidden = !glide;
  }

  /** @param {View} view @param {GameEvent} event @returns {Mark[]} */
  #marks(view, event) {
    if (!("hex" in event) || event.kind === "moved") return [];
    const { hex } = event;
    if (event.kind === "sunk") return [{ kind: "burst", hex }];
    return [markOf(this.briefing, view, event) ?? { kind: "pulse", hex }];
  }

  /** @param {View} view @param {Reading} reading */
  #caption(view, reading) {
    const [event, previous] = [reading.event, reading.log[reading.n - 1]];
    const { kind, side } = event;
    if (kind === "turn_began") {
      const { hour, date } = clock(this.briefing.turns[event.turn - 1].time);
      const turn = t("page.bar.turn", { turn: event.turn, turns: view.turns });
      const scored = h("span", { class: "scored" }, returnBefore(reading));
      const words = h(
        "div",
        {},
        h("strong", {}, hour),
        h("span", {}, date),
        h("span", {}, turn),
        scored,
      );
      return h("div", { class: "slip turn" }, icon(event.night ? "night" : "day"), words);
    }
    if (kind === "chit_drawn") {
      const first = previous?.kind === "initiative";
      const draws = t(first ? "page.playback.first" : "page.playback.second", {
        side: sideName(event.side),
      });
      return h(
        "div",
        { class: "slip draw" },
        h("div", { class: `chit big ${side}` }, icon(event.chit)),
        h("div", {}, h("span", {}, draws), h("strong", {}, t(`page.step.${event.chit}`))),
        first && eventDice(previous),
      );
    }
    if (isFight(event)) return h("div", { class: "slip" }, reportTitle(reading, event));
    const text = kind === "moved" ? t(`page.playback.moves.${side}`) : sentence(reading);
    return h("div", { class: "slip" }, eventDice(event), h("p", {}, text));
  }

  /** @param {number} ms */
  #pause(ms) {
    return new Promise((resolve) => {
      this.#wake = () => resolve(undefined);
      setTimeout(this.#wake, ms);
    });
  }
}
