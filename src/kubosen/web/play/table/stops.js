// Where the table stops: the wait before a lull passes, the switches, and word of what has passed.

import { button, checkbox, fill, h } from "../../common/dom.js";
import { keep, kept } from "../../common/shelf.js";
import { listed, t } from "../../common/words.js";
import { isExercise } from "../tutorial/coach.js";
import { PACES } from "./playback.js";

const WAIT_MS = 3000;
/** However quick the pace, a hand needs this long. */
const SHORTEST_MS = 2000;
const EVERY = "every";

/** By game and side, since a hot seat lays a new table for each sitting. @type {Map<string, Step[]>} */
const passed = new Map();

/** The kinds of step at which this browser always stops. */
function chosen() {
  return (kept("stops") ?? "").split(" ").filter(Boolean);
}

/** @param {string} kind @param {string} label */
function stopSwitch(kind, label) {
  const element = checkbox(label, chosen().includes(kind), (on) =>
    keep("stops", [...chosen().filter((each) => each !== kind), ...(on ? [kind] : [])].join(" ")),
  );
  element.querySelector("input")?.setAttribute("data-key", `stop ${kind}`);
  return element;
}

export class Stops {
  element = h("div", { class: "stops-strip" });
  /** Lies over the chart. */
  stage = h("div", { class: "stage", role: "status" });
  #step = "";
  /** When he came to the step in hand, or null once it is his to end. @type {number | null} */
  #since = null;
  #timer = 0;

  /** @param {import("./sitting.js").Sitting} table @param {() => void} changed */
  constructor(table, changed) {
    this.table = table;
    this.changed = changed;
    const { signal } = table.seat;
    for (const touch of ["pointerdown", "keydown"])
      document.addEventListener(touch, (event) => this.#touched(event), { signal, capture: true });
    signal.addEventListener("abort", () => clearTimeout(this.#timer));
  }

  get everywhere() {
    return chosen().includes(EVERY) && !isExercise(this.table.status);
  }

  get waiting() {
    return this.#timer > 0;
  }

  get #sitter() {
    return `${this.table.seat.id} ${this.table.view.side}`;
  }

  /** The game has moved on. @param {boolean} sittingDown a player first gets his look at the chart */
  arrive(sittingDown) {
    const { turn, phase, step, to_move } = this.table.view;
    const now = `${turn} ${phase} ${step} ${to_move}`;
    this.#stop();
    if (now !== this.#step && !sittingDown) this.#since = performance.now();
    this.#step = now;
  }

  /** This step is being passed. @param {View} view */
  tell({ step }) {
    passed.set(this.#sitter, [...(passed.get(this.#sitter) ?? []), step]);
  }

  /** He has given an order, so he has seen what passed before it. */
  forget() {
    passed.delete(this.#sitter);
  }

  /** @param {boolean} plotting */
  draw(plotting) {
    const { status, view, plan } = this.table;
    const wanted = plotting || this.everywhere || chosen().includes(view.step);
    if (wanted) this.#stop();
    else if (plan?.lull && this.#since !== null && !this.waiting) this.#wait(this.#since);
    const steps = [...new Set(passed.get(this.#sitter))].map((step) => t(`page.step.${step}`));
    const switches = !(status.over || status.standing || isExercise(status));
    fill(
      this.element,
      steps.length > 0 && h("p", {}, t("stops.passed", { steps: listed(steps) })),
      switches && stopSwitch(EVERY, t("stops.every")),
      switches &&
        plan?.lull &&
        stopSwitch(view.step, t("stops.always", { step: t(`page.step.${view.step}`) })),
    );
  }

  /** @param {number} since so that the enemy cannot time the staff's thinking */
  #wait(since) {
    const whole = Math.max(SHORTEST_MS, WAIT_MS * (PACES[kept("pace") ?? ""] ?? 1));
    // If the staff's answer was late, the notice must still be up long enough to be answered.
    const ms = Math.max(SHORTEST_MS / 2, since + whole - performance.now());
    const { step } = this.table.view;
    const fuse = h("i", { class: "fuse" });
    const words = h(
      "div",
      {},
      h("strong", {}, t(`page.step.${step}`)),
      h("span", {}, t("stops.lull")),
    );
    const stop = button(t("stops.stop"), () => this.#stop(), { "data-key": "stop" });
    fill(this.stage, h("div", { class: "slip lull" }, words, stop, fuse));
    fuse.animate({ transform: ["scaleX(1)", "scaleX(0)"] }, { duration: ms, fill: "forwards" });
    this.#timer = setTimeout(() => this.#pass(), ms);
  }

  #pass() {
    const { table } = this;
    const looking = !document.hidden && !document.querySelector("dialog[open]");
    if (looking && !table.busy) {
      this.tell(table.view);
      table.write("actions", { version: table.status.version, actions: ["end"] });
    }
    this.#stop();
  }

  /** @param {Event} event */
  #touched({ target }) {
    // The button must stay under the finger, or its click would fall on the chart.
    if (target instanceof Element && this.stage.querySelector("button")?.contains(target))
      clearTimeout(this.#timer);
    else this.#stop();
  }

  #stop() {
    const { waiting } = this;
    clearTimeout(this.#timer);
    [this.#since, this.#timer] = [null, 0];
    fill(this.stage);
    if (waiting) this.changed();
  }
}
