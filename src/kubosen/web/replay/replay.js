// The replay: the chart, what happened in the phase, and a slider through the whole battle.

import { Chart } from "../chart/chart.js";
import { button, checkbox, choice, classes, fill, h, s } from "../common/dom.js";
import { clock, percent, t } from "../common/words.js";
import { showReport } from "../reports/combat.js";
import { eventDice } from "../reports/dice.js";
import { pointsTags, returnScored } from "../reports/points.js";
import { hasReport } from "../reports/reading.js";
import { isRoutine, sentence } from "../reports/sentences.js";
import { topBar } from "../reports/topbar.js";
import { pieceCard } from "./card.js";
import { decisionCard, decisionFrame } from "./decision.js";
import { frameOf } from "./frames.js";

/** @type {Eyes[]} */
const EYES = ["japan", "us", "truth"];
const MILLISECONDS = { quiet: 500, eventful: 1300, turning: 4500 };
const SIGNS = {
  play: "M4 2l10 6-10 6z",
  pause: "M3 2h4v12H3zM9 2h4v12H9z",
  back: "M2 2h2v12H2zM14 2v12L5 8z",
  forward: "M12 2h2v12h-2zM2 2v12l9-6z",
};

/** @typedef {(starts: import("./take-up.js").Start[], side?: Side) => unknown} PlayOn */

export class Replay {
  phase = 0;
  /** @type {Eyes} */
  eyes = "truth";
  #timer = 0;
  #routine = false;
  #picked = "";
  /** @type {Decision[]} */
  #decisions = [];
  /** The one on the chart, in place of a phase. @type {Decision | undefined} */
  #decision;
  #flags = h("div", { class: "flags" });
  #bar = h("div", { class: "bar-parts" });
  #account = h("div", { class: "account", tabindex: 0 });
  #player = button("", () => (this.#timer ? this.pause() : this.play()), { class: "primary" });

  /**
   * @param {Briefing} briefing @param {Coast} coast @param {Recording} recording
   * @param {PlayOn} [playOn] where there is a server to begin a game
   */
  constructor(briefing, coast, recording, playOn) {
    this.briefing = briefing;
    this.recording = recording;
    this.last = recording.events.length - 1;
    this.chart = new Chart(briefing, coast, {
      piece: (key) => this.#pick(key === this.#picked ? "" : key),
      hex: () => this.#pick(""),
    });
    this.slider = h("input", {
      type: "range",
      min: 0,
      max: this.last,
      value: 0,
      "aria-label": t("replay.slider"),
    });
    this.slider.addEventListener("input", () => this.go(Number(this.slider.value)));
    this.playOn = playOn;
    this.eyesChoice = choice(
      t("replay.eyes"),
      EYES.map((each) => [each, t(`replay.${each}`)]),
      this.eyes,
      (chosen) => {
        this.eyes = /** @type {Eyes} */ (chosen);
        this.#decision = undefined;
        this.#draw();
      },
    );
    const routine = checkbox(t("page.log.all"), false, (on) => {
      this.#routine = on;
      this.#draw();
    });
    const step = (/** @type {"back" | "forward"} */ name, /** @type {number} */ by) =>
      label(
        button("", () => this.go(this.phase + by)),
        name,
      );
    const foot = h(
      "footer",
      {},
      routine,
      playOn && button(t("replay.take_up.open"), () => this.takeUp(), { class: "primary" }),
    );
    this.element = h(
      "div",
      { class: "replay" },
      h("div", { class: "bar" }, this.#bar),
      h("div", { class: "replay-panel paper" }, this.eyesChoice, this.#account, foot),
      this.chart.element,
      h(
        "div",
        { class: "transport" },
        step("back", -1),
        label(this.#player, "play"),
        step("forward", 1),
        h("div", { class: "timeline" }, this.#flags, this.slider),
      ),
    );
    this.#hoist();
  }

  /** Add the costliest decisions, which come later than the rest. @param {Decision[]} decisions */
  advise(decisions) {
    this.#decisions = decisions;
    this.#hoist();
  }

  /** Show a decision, as its side saw the chart then. @param {unknown} letter */
  revisit(letter) {
    const decision = this.#decisions.find((each) => each.letter === letter);
    if (!decision) return;
    this.pause();
    [this.#decision, this.#picked] = [decision, ""];
    [this.phase, this.eyes] = [decision.phase, decision.view.side];
    this.slider.value = String(this.phase);
    for (const input of this.eyesChoice.querySelectorAll("input"))
      input.checked = input.value === this.eyes;
    this.#draw();
    const places = decision.strokes.flatMap(({ origin, hex }) => [origin, hex]);
    this.chart.camera.frame([...decision.view.markers.map(({ hex }) => hex), ...places], places);
    this.#account.querySelector(".decision")?.scrollIntoView({ block: "start" });
  }

  /** Offer to play on from what is shown. */
  takeUp() {
    this.pause();
    if (!this.#decision) return this.playOn?.(this.#starts());
    const { turn, phase, step, side } = this.#decision.view;
    return this.playOn?.([{ turn, phase, step }], side);
  }

  /** Call once it is in the document. */
  start() {
    this.#draw();
    // No orders are given here, so smaller counters are a fair price for seeing both sides.
    this.chart.camera.widest = 0.36;
    this.chart.frame();
  }

  /** @param {number} phase */
  go(phase) {
    this.pause();
    this.#turnTo(phase);
  }

  play() {
    label(this.#player, "pause");
    const onward = (/** @type {number} */ phase) => {
      const pace = this.#turnTo(phase);
      if (this.phase === this.last) this.pause();
      else this.#timer = setTimeout(() => onward(this.phase + 1), MILLISECONDS[pace]);
    };
    onward(this.phase === this.last ? 0 : this.phase + 1);
  }

  pause() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    label(this.#player, "play");
  }

  /** @param {number} phase */
  #turnTo(phase) {
    this.#decision = undefined;
    this.phase = Math.max(0, Math.min(this.last, phase));
    this.slider.value = String(this.phase);
    const news = this.#draw().filter((event) => !isRoutine(event));
    const turning = this.#moments();
    const places = [...turning, ...news.filter(hasReport)].flatMap((each) =>
      "hex" in each ? [each.hex] : [],
    );
    const { camera, view } = this.chart;
    const markers = view?.markers.filter(({ dummy }) => !dummy).map(({ hex }) => hex) ?? [];
    if (camera.steered) camera.reveal(places);
    else camera.frame([...markers, ...places], places, true);
    return turning.length ? "turning" : news.length ? "eventful" : "quiet";
  }

  /** The next phase with orders in it, which begins from the position shown, and this turn's start. */
  #starts() {
    const views = this.recording.views.japan;
    const next = views.slice(this.phase + 1).find(({ phase, first }) => !phase || first);
    const turn = { turn: views[this.phase].turn, phase: 0 };
    return next ? [{ turn: next.turn, phase: next.phase }, turn] : [turn];
  }

  /** @param {string} key */
  #pick(key) {
    this.#picked = key;
    this.#draw();
    this.#account.querySelector(".card")?.scrollIntoView({ block: "nearest" });
  }

  /** They are hindsight, so a side's own view goes without them. */
  #moments() {
    return this.recording.moments.filter(
      ({ phase }) => this.eyes === "truth" && phase === this.phase,
    );
  }

  #draw() {
    const { briefing } = this;
    const decision = this.#decision;
    const frame = decision
      ? decisionFrame(decision)
      : frameOf(briefing, this.recording, this.eyes, this.phase);
    const { view, overlay, readings, ledger } = frame;
    this.chart.draw(view, { ...overlay, picked: this.#picked });
    fill(this.#bar, topBar(briefing, view));
    if (decision) {
      fill(
        this.#account,
        pieceCard(briefing, frame, this.#picked),
        decisionCard(briefing, decision),
      );
      return [];
    }
    const part = !view.phase ? "preparation" : view.first ? "action" : "return";
    const phase = t(`replay.${part}`, { phase: view.phase });
    const position = t("replay.position", { ...clock(briefing.turns[view.turn - 1].time), phase });
    this.slider.setAttribute("aria-valuetext", position);
    const lines = readings
      .filter(({ event }) => this.#routine || !isRoutine(event))
      .map((reading) => this.#line(reading));
    if (part === "return") lines.unshift(h("li", {}, returnScored(briefing, ledger, view.turn)));
    fill(
      this.#account,
      pieceCard(briefing, frame, this.#picked),
      h("h3", {}, position),
      this.eyes === "truth" && this.#chances(),
      this.#moments().map(({ title, text }) =>
        h("div", { class: "turning" }, h("h4", {}, title), h("p", {}, text)),
      ),
      lines.length ? h("ol", {}, lines) : h("p", { class: "aside" }, t("replay.quiet")),
    );
    return readings.map(({ event }) => event);
  }

  /** @param {import("../reports/reading.js").Reading} reading */
  #line(reading) {
    const { event } = reading;
    const report = () => {
      this.pause();
      showReport(reading);
    };
    return h(
      "li",
      { class: classes(event.side, event.kind) },
      [sentence(reading), " ", eventDice(event), ...pointsTags(reading), " "],
      hasReport(event) && button(t("page.log.report"), report, { class: "link" }),
    );
  }

  #chances() {
    const japan = Math.round(100 * this.recording.chances[this.phase]) / 100;
    const text = t("replay.chances", { japan: percent(japan), us: percent(1 - japan) });
    const share = h("i");
    share.style.width = `${100 * japan}%`;
    return h("p", { class: "chances" }, text, h("span", {}, share));
  }

  /** The turning points and decisions, over the slider. Gaps that stretch keep close ones apart. */
  #hoist() {
    const { moments } = this.recording;
    const turning = moments.map(({ phase, title }, n) => {
      const about = t("replay.moment", { number: n + 1, title });
      const visit = () => {
        this.#picked = "";
        this.go(phase);
        const told = this.#account.querySelectorAll(".turning");
        told[this.#moments().indexOf(moments[n])]?.scrollIntoView({ block: "nearest" });
      };
      return { phase, flag: button(n + 1, visit, { title: about, "aria-label": about }) };
    });
    const costly = this.#decisions.map(({ phase, letter, title }) => {
      const about = t("replay.decision", { letter, title });
      const look = { class: "costly", title: about, "aria-label": about };
      return { phase, flag: button(letter, () => this.revisit(letter), look) };
    });
    const flags = [...costly, ...turning].sort((a, b) => a.phase - b.phase);
    const gap = (/** @type {number} */ n) => {
      const space = h("span");
      space.style.flexGrow = String((flags[n]?.phase ?? this.last) - (flags[n - 1]?.phase ?? 0));
      return space;
    };
    fill(
      this.#flags,
      gap(0),
      flags.map(({ flag }, n) => [flag, gap(n + 1)]),
    );
  }
}

/** @param {HTMLButtonElement} control @param {keyof SIGNS} name */
function label(control, name) {
  control.title = control.ariaLabel = t(`replay.${name}`);
  fill(
    control,
    s("svg", { viewBox: "0 0 16 16", "aria-hidden": true }, s("path", { d: SIGNS[name] })),
  );
  return control;
}
