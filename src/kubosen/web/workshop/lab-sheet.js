// The lab: the computer plays the battle many times, and says what is wrong with it.

import { ask, complain, Refused, sleep } from "../common/api.js";
import { classes, grid, h } from "../common/dom.js";
import { rulesName } from "../common/names.js";
import { percent, t } from "../common/words.js";
import { splice, spliced } from "./drafts.js";
import { fold } from "./form.js";
import { live, press } from "./patch.js";
import { ready, wanted } from "./sending.js";
import { trail } from "./titles.js";

const POLL_MS = 1000;
const UNDER_WAY = ["waiting", "running", "stopping"];
const SIGNS = { fault: "✕", doubt: "?", good: "✓" };

export class LabSheet {
  /** @type {LabRun | null} */
  run = null;
  #allowed = true;
  #fault = "";
  #starting = false;
  #swept = { key: "turns", values: "" };
  /** The shipped ruleset to balance under, if not the battle's own. */
  #under;

  /** @param {import("./bench.js").Bench} bench @param {Lobby} lobby */
  constructor(bench, lobby) {
    this.bench = bench;
    this.lobby = lobby;
    const { signal, kept } = bench.draft;
    this.#under = kept.lab?.rules ?? "";
    ask("lab", { signal }).then(
      ({ allowed }) => (this.#allowed = allowed),
      () => {},
    );
    if (kept.lab) this.#watch(kept.lab.id).catch(complain);
  }

  get busy() {
    return this.#starting || UNDER_WAY.includes(this.run?.state ?? "");
  }

  /** @param {Omit<LabWanted, keyof BattleWanted>} study */
  async start(study) {
    const { draft, redraw } = this.bench;
    if (this.busy) return;
    [this.#starting, this.#fault] = [true, ""];
    try {
      if (!(await ready(draft))) return;
      const { text } = draft.kept;
      const rules = !study.study && draft.told?.other_pars[this.#under] ? this.#under : undefined;
      this.run = await ask("labs", {
        body: { ...(await wanted(text)), rules, ...study },
        signal: draft.signal,
      });
      draft.kept.lab = { id: this.run.id, tested: splice(draft.kept.text, text), rules };
      draft.keep();
      this.#watch(this.run.id).catch(complain);
    } catch (error) {
      if (error instanceof Refused) this.#fault = error.message;
      else complain(error);
    } finally {
      this.#starting = false;
      redraw();
    }
  }

  /** @param {string} id */
  async #watch(id) {
    const { draft, redraw } = this.bench;
    while (draft.kept.lab?.id === id) {
      try {
        const run = await ask(`labs/${id}`, { signal: draft.signal });
        if (draft.kept.lab?.id !== id) return;
        this.run = run;
        redraw();
        if (!UNDER_WAY.includes(run.state)) return;
      } catch (error) {
        if (!(error instanceof Refused)) throw error;
        if (!error.passing) {
          [this.#fault, this.run] = [this.run ? error.message : "", null];
          return redraw();
        }
      }
      await sleep(POLL_MS);
    }
  }

  draw() {
    if (!this.#allowed) return h("section", { class: "plain" }, h("p", {}, t("server.lab_closed")));
    const { busy, run } = this;
    return h(
      "section",
      { class: "plain lab" },
      !run && h("p", { class: "what" }, t("workshop.lab.about")),
      this.#rulesChoice(),
      h(
        "div",
        { class: "buttons" },
        press(t("workshop.lab.quick"), () => this.start({ quick: true }), {
          "aria-disabled": busy,
        }),
        press(t("workshop.lab.balance"), () => this.start({}), {
          class: "primary",
          "aria-disabled": busy,
        }),
      ),
      this.#fault && h("p", { class: "fault", role: "alert" }, this.#fault),
      run && this.#progress(run),
      run && this.#findings(run),
      fold(["lab"], t("workshop.lab.others"), this.#otherStudies()),
    );
  }

  #rulesChoice() {
    const others = Object.keys(this.bench.draft.told?.other_pars ?? {});
    const value = others.includes(this.#under) ? this.#under : "";
    const onchange = (/** @type {any} */ { target }) => (this.#under = target.value);
    const options = ["", ...others].map((id) =>
      h("option", { value: id }, id ? this.#named(id) : t("workshop.lab.own_rules")),
    );
    return field(t("workshop.lab.under"), live("select", { value, onchange }, options));
  }

  /** @param {string} id */
  #named(id) {
    return rulesName(this.lobby.rulesets[id]?.name ?? id);
  }

  /** @param {LabRun} run */
  #progress({ id, state, progress, doing }) {
    const stop = async () => {
      const run = await ask(`labs/${id}`, { method: "DELETE" });
      if (this.busy) this.run = run;
      this.bench.redraw();
    };
    return h(
      "div",
      { class: "progress" },
      this.busy &&
        h(
          "div",
          { class: "line" },
          h("progress", { max: 1, value: progress, "aria-label": t("workshop.tab.lab") }),
          h("b", {}, percent(progress)),
          press(t("workshop.lab.stop"), () => stop().catch(complain), {
            class: "danger",
            "aria-disabled": state === "stopping",
          }),
        ),
      h("p", { class: state === "failed" ? "fault" : "aside" }, doing),
    );
  }

  /** @param {LabRun} run */
  #findings({ id, findings, par, tables, report }) {
    const { draft, form } = this.bench;
    const { text, lab } = draft.kept;
    const stale = lab && spliced(text, lab.tested) !== text;
    const parKey = draft.told?.other_pars[lab?.rules ?? ""] ?? draft.told?.par_key ?? [];
    const taken = par?.value === draft.at(parKey);
    return [
      stale && h("p", { class: "aside stale" }, t("workshop.lab.stale")),
      lab?.rules &&
        h("p", { class: "aside" }, t("workshop.lab.was_under", { rules: this.#named(lab.rules) })),
      h(
        "ul",
        { class: "verdicts" },
        findings.map(({ level, text }) =>
          h(
            "li",
            { class: classes(`is-${level}`) },
            h("i", { role: "img", "aria-label": t(`workshop.lab.level.${level}`) }, SIGNS[level]),
            text,
          ),
        ),
      ),
      par &&
        h(
          "div",
          { class: "par" },
          h("b", {}, par.value),
          h("span", {}, t("workshop.lab.par", par)),
          press(
            t(taken ? "workshop.lab.par_taken" : "workshop.lab.take_par"),
            () => form.write(parKey, par.value),
            { class: "primary", "aria-disabled": taken },
          ),
        ),
      report &&
        h(
          "a",
          { class: "upload", href: `api/labs/${id}/report`, target: "_blank", rel: "noopener" },
          t("workshop.lab.report"),
        ),
      ...tables.map(({ title, head, rows }) =>
        h("div", { class: "figures" }, h("h3", { class: "eyebrow" }, title), grid(head, rows)),
      ),
    ];
  }

  #otherStudies() {
    const { draft, form } = this.bench;
    const { busy } = this;
    const { text, first } = draft.kept;
    const opened = spliced(text, first);
    const compare = async () => this.start({ study: "compare", against: await wanted(opened) });
    const sweep = () => {
      const values = this.#swept.values
        .normalize("NFKC")
        .split(/[\s,;、]+/)
        .filter(Boolean);
      return this.start({ study: "sweep", key: this.#swept.key, values });
    };
    /** @param {"key" | "values"} part */
    const note = (part) => ({
      value: this.#swept[part],
      oninput: (/** @type {any} */ { target }) => (this.#swept[part] = target.value),
    });
    const options = numbers(form.forms.scenario, [])
      .concat(numbers(form.forms.rules, ["rules"]))
      .map((key) =>
        h("option", { value: key.slice(key[0] === "rules" ? 1 : 0).join(".") }, trail(form, key)),
      );
    return h(
      "div",
      { class: "card-body" },
      h("p", { class: "aside" }, t("workshop.lab.compare_about")),
      press(t("workshop.lab.compare"), compare, { disabled: busy || opened === text }),
      h("p", { class: "aside" }, t("workshop.lab.sweep_about")),
      h(
        "div",
        { class: "fields" },
        field(t("workshop.lab.key"), live("select", note("key"), options)),
        field(
          t("workshop.lab.values"),
          live("input", { type: "text", placeholder: "10, 12, 14", ...note("values") }),
        ),
      ),
      press(t("workshop.lab.sweep"), sweep, { disabled: busy }),
    );
  }
}

/** @param {string} label @param {HTMLElement} control */
function field(label, control) {
  return h(
    "div",
    { class: "field" },
    h("label", {}, h("span", { class: "caption" }, label), control),
  );
}

/** The keys of the numbers that lie in no list. @param {FormField} field @param {string[]} key @returns {string[][]} */
function numbers(field, key) {
  if (["format", "history"].includes(field.key)) return [];
  return field.kind === "whole"
    ? [key]
    : (field.fields ?? []).flatMap((each) => numbers(each, [...key, each.key]));
}
