// One battle in the making. A change shows and is kept at once, and the server then writes it
// into the file and says what it makes of it.

import { ask, complain, Refused, sleep } from "../common/api.js";
import { keepDraft, keptDraft, splice, spliced } from "./drafts.js";
import { alike, changed, valueAt } from "./keys.js";

/** @typedef {import("./keys.js").Key} Key */

const MOST_UNDONE = 200;
const MOST_UNDONE_LETTERS = 400_000;
const TYPING_MS = 250;
const RETRY_MS = 2000;

export class Draft {
  /** The scenario as it is written, with the rules in force under `rules`. @type {any} */
  battle = null;
  /** @type {Drafted | null} */
  told = null;
  /** The last that could be drawn. @type {Sheet | null} */
  sheet = null;
  /** @type {BattlePlot | null} */
  plot = null;
  /** Whether the browser had room for it. */
  safe = true;
  /** Why the server is not taking changes for now, if so. */
  cutOff = "";
  /** @type {Promise<void> | null} */
  #working = null;
  /** @type {import("./drafts.js").Step | undefined} */
  #sent;
  /** @type {string | undefined} */
  #run;

  /** @param {import("./drafts.js").Kept} kept @param {() => void} redraw @param {AbortSignal} signal */
  constructor(kept, redraw, signal) {
    this.kept = kept;
    this.redraw = redraw;
    this.signal = signal;
    addEventListener("storage", ({ key }) => key?.endsWith(kept.id) && this.#follow(), { signal });
  }

  get findings() {
    return this.told?.findings ?? [];
  }

  get playable() {
    return Boolean(this.told) && this.findings.every(({ advice }) => advice);
  }

  get busy() {
    return Boolean(this.#working);
  }

  /** @param {Key} key */
  at(key) {
    return valueAt(this.battle, key) ?? this.usual(key);
  }

  /** What a key of the rules is when this battle does not change it. @param {Key} key */
  usual(key) {
    return valueAt({ rules: this.told?.usual }, key);
  }

  /** @param {Edit[]} edits @param {string} [run] */
  edit(edits, run) {
    this.battle = edits.reduce((battle, edit) => changed(battle, edit), this.battle);
    this.#take({ edits, run });
  }

  /** Put another file in its place. @param {string} text @param {string} [run] */
  rewrite(text, run) {
    this.#take({ edits: [], text, run });
  }

  /** What comes next is undone apart from what came before. */
  endRun() {
    const last = this.kept.pending.at(-1);
    if (last) last.ends = true;
    else this.#run = undefined;
  }

  /** @param {"past" | "future"} way undo, or redo */
  async travel(way) {
    if (this.cutOff) return this.#takeBack(way);
    await this.settled();
    const { kept } = this;
    const change = kept[way].pop();
    if (!change) return;
    const text = spliced(kept.text, change);
    kept[way === "past" ? "future" : "past"].push(splice(text, kept.text));
    this.#become(text);
    this.#run = undefined;
    this.keep();
    await this.refresh();
  }

  refresh() {
    this.#working ??= this.#work().finally(() => {
      this.#working = null;
      if (!this.signal.aborted) this.redraw();
    });
    return this.#working;
  }

  async settled() {
    while (this.#working) await this.#working;
  }

  keep() {
    this.safe = keepDraft(this.kept);
  }

  /** @param {import("./drafts.js").Step} step */
  #take(step) {
    const { pending } = this.kept;
    const last = pending.at(-1);
    const keys = (/** @type {Edit[]} */ edits) => edits.map((edit) => [edit.do, edit.key]);
    const overtaken = step.run && last?.run === step.run && last !== this.#sent && !last.ends;
    if (overtaken && alike(keys(last.edits), keys(step.edits))) pending.pop();
    pending.push(step);
    this.kept.when = Date.now();
    this.keep();
    this.refresh();
    this.redraw();
  }

  /** With no server, only what it has not yet had can be undone. @param {"past" | "future"} way */
  #takeBack(way) {
    if (way === "past" && this.kept.pending.pop()) this.keep();
    this.#foresee();
    this.redraw();
  }

  /** Another tab has changed it. */
  async #follow() {
    const theirs = keptDraft(this.kept.id);
    if (!theirs || theirs.pending.length || this.#working) return;
    const same = theirs.text === this.kept.text;
    this.kept = theirs;
    if (!same) await this.refresh();
  }

  async #work() {
    do {
      if (this.kept.pending[0]?.run) await sleep(TYPING_MS);
      const step = (this.#sent = this.kept.pending[0]);
      const text = step?.text ?? this.kept.text;
      try {
        const body = { text, edits: step?.edits ?? [], charted: this.sheet?.mark ?? "" };
        const told = await ask("workshop/draft", { body, signal: this.signal });
        this.cutOff = "";
        if (step === this.kept.pending[0] || !step) this.#accept(told, step);
      } catch (error) {
        if (!(error instanceof Refused)) return complain(error);
        this.cutOff = error.passing ? error.message : "";
        if (this.cutOff) await sleep(RETRY_MS);
        else {
          complain(error);
          if (step && step === this.kept.pending[0]) this.kept.pending.shift();
          this.keep();
        }
      }
      if (this.signal.aborted) return;
      this.#foresee();
      this.redraw();
    } while (this.kept.pending.length || this.cutOff);
  }

  /** @param {Drafted} told @param {import("./drafts.js").Step} [step] */
  #accept(told, step) {
    const { kept } = this;
    const before = JSON.stringify([kept.name, kept.name_ja]);
    if (step) {
      kept.pending.shift();
      if (told.text !== kept.text) this.#remember(told.text, step.run);
      if (step.ends) this.#run = undefined;
    }
    this.told = told;
    this.sheet = told.sheet ?? this.sheet;
    this.plot = told.plot ?? this.plot;
    const named = /** @type {Partial<Named> | null} */ (told.scenario);
    if (named) [kept.name, kept.name_ja] = [named.name ?? "", named.name_ja ?? ""];
    if (step || !alike([kept.name, kept.name_ja], JSON.parse(before))) this.keep();
  }

  /** @param {string} text @param {string} [run] */
  #remember(text, run) {
    const { kept } = this;
    const joined = run && run === this.#run && kept.past.pop();
    kept.past.push(splice(text, joined ? spliced(kept.text, joined) : kept.text));
    const letters = () => kept.past.reduce((sum, [, , between]) => sum + between.length, 0);
    while (kept.past.length > (letters() > MOST_UNDONE_LETTERS ? 1 : MOST_UNDONE))
      kept.past.shift();
    kept.future = [];
    this.#run = run;
    this.#become(text);
  }

  /** @param {string} text */
  #become(text) {
    const { kept } = this;
    const again = (/** @type {import("./drafts.js").Splice} */ old) =>
      splice(text, spliced(kept.text, old));
    kept.first = again(kept.first);
    if (kept.lab) kept.lab.tested = again(kept.lab.tested);
    kept.text = text;
  }

  /** What the server last said, with the changes that it has yet to hear of. */
  #foresee() {
    const { told } = this;
    const edits = this.kept.pending.flatMap((step) => step.edits);
    const battle = told?.scenario && { ...told.scenario, rules: told.rules ?? told.usual };
    this.battle = battle && edits.reduce((each, edit) => changed(each, edit), battle);
  }
}
