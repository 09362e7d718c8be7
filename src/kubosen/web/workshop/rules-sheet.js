// Every number of the rules, by chapter, with the paragraph of the rulebook that states it.

import { ask, complain } from "../common/api.js";
import { classes, h } from "../common/dom.js";
import { rulesName } from "../common/names.js";
import { t } from "../common/words.js";
import { fold } from "./form.js";
import { alike } from "./keys.js";
import { live, press } from "./patch.js";

/** @typedef {import("./keys.js").Key} Key */

export class RulesSheet {
  #sought = "";
  /** The key whose rule is shown. */
  #explained = "";
  /** @type {Record<string, string>} */
  #paragraphs = {};
  /** The rules that those were written for. */
  #paragraphsFor = "";
  /** A chapter is drawn only while it is open, since they are long. @type {Set<string>} */
  #open = new Set();

  /** @param {import("./bench.js").Bench} bench @param {Lobby} lobby */
  constructor(bench, lobby) {
    this.bench = bench;
    this.lobby = lobby;
  }

  draw() {
    const { form, draft, redraw } = this.bench;
    const seek = (/** @type {any} */ { target }) => {
      this.#sought = target.value;
      redraw();
    };
    const rebase = (/** @type {any} */ { target }) =>
      draft.edit([{ do: "set", key: ["rules", "extends"], value: target.value }]);
    const bases = Object.entries(this.lobby.rulesets).map(([id, { name }]) =>
      h("option", { value: id }, rulesName(name)),
    );
    const basis = live("select", { value: draft.told?.basis, onchange: rebase }, bases);
    const label = t("workshop.rules.find");
    const names = form.others(["rules"], ["format", "name", "combat"]);
    const chapters = names.map((name) => this.#chapter(["rules", name]));
    if (this.#explained) this.#fetchParagraphs().catch(complain);
    return h(
      "section",
      { class: "plain rules" },
      h("p", { class: "aside" }, t("workshop.rules.about")),
      h(
        "div",
        { class: "fields" },
        h(
          "div",
          { class: "field" },
          h("label", {}, h("span", { class: "caption" }, t("workshop.rules.basis")), basis),
        ),
        form.field(["rules", "combat"]),
        form.field(["rules", "name"]),
      ),
      live("input", {
        type: "search",
        value: this.#sought,
        placeholder: label,
        "aria-label": label,
        oninput: seek,
      }),
      chapters.some(Boolean) ? chapters : h("p", { class: "aside" }, t("workshop.nothing_found")),
      form.findings(["rules"]),
    );
  }

  /** @param {Key} key */
  #isChanged(key) {
    return !alike(this.bench.draft.at(key), this.bench.draft.usual(key));
  }

  /** @param {Key} key */
  #chapter(key) {
    const { form, redraw } = this.bench;
    const [spec, name, sought] = [
      form.spec(key),
      String(key[1]),
      this.#sought.trim().toLowerCase(),
    ];
    const has = (/** @type {FormField} */ { key, label }) =>
      `${key} ${label}`.toLowerCase().includes(sought);
    const inner =
      spec.fields?.filter((field) => has(spec) || has(field)).map((field) => [...key, field.key]) ??
      (has(spec) ? [key] : []);
    // The tables of results are for one system of combat only.
    if (!inner.length || (spec.kind === "entries" && !Object.keys(form.value(key) ?? {}).length))
      return false;
    const wanted = Boolean(sought || form.faults(key).length);
    const title = [spec.label, this.#isChanged(key) && h("mark", {}, t("workshop.rules.changed"))];
    const chapter = fold(
      key,
      title,
      (wanted || this.#open.has(name)) && [
        this.#optionsOf(key).map((option) => form.dormant(option)),
        inner.map((each) => this.#number(each)),
      ],
      wanted || this.#open.has(name),
    );
    chapter.className = "chapter";
    chapter.ontoggle = (event) => {
      const { open, isConnected } = /** @type {HTMLDetailsElement} */ (event.target);
      // Each copy that is drawn open has this event too, though it never joins the page.
      if (!isConnected) return;
      if (open) this.#open.add(name);
      else this.#open.delete(name);
      redraw();
    };
    return chapter;
  }

  /** The optional rule, if any, that states all the numbers of a chapter. @param {Key} key */
  #optionsOf(key) {
    const { form } = this.bench;
    const stating = (/** @type {Key} */ way) => form.forms.explained[way.join(".")] ?? [];
    const numbers = form.others(key, []).map((name) => stating([key[1], name]));
    return form.others(["rules", "options"], []).filter((option) => {
      const [rule] = stating(["options", option]);
      return numbers.length > 0 && numbers.every((rules) => rules.includes(rule));
    });
  }

  /** @param {Key} key */
  #number(key) {
    const { form, draft, redraw } = this.bench;
    if (key.length === 2) return form.control(key);
    const dotted = key.slice(1).join(".");
    const [rules, shown] = [form.forms.explained[dotted] ?? [], this.#explained === dotted];
    const explain = () => {
      this.#explained = shown ? "" : dotted;
      redraw();
    };
    const usual = JSON.stringify(draft.usual(key));
    const restore =
      usual?.length < 6 && /\d/.test(usual)
        ? t("workshop.rules.restore_to", { usual })
        : t("workshop.rules.restore");
    return h(
      "div",
      { class: classes("rule", this.#isChanged(key) && "changed"), "data-key": `rule ${dotted}` },
      form.field(key),
      rules.length > 0 &&
        press(t("page.log.rule", { rule: rules[0] }), explain, {
          class: "link",
          "aria-expanded": shown,
        }),
      this.#isChanged(key) &&
        press(restore, () => form.write(key, undefined), { class: "link restore" }),
      shown &&
        h(
          "blockquote",
          {},
          rules.map((rule) => h("p", {}, this.#paragraphs[rule])),
        ),
    );
  }

  async #fetchParagraphs() {
    const { draft, redraw } = this.bench;
    const rules = JSON.stringify(draft.told?.rules);
    if (rules === this.#paragraphsFor) return;
    this.#paragraphsFor = rules;
    const body = { text: draft.kept.text };
    this.#paragraphs = await ask("workshop/rulebook", { body, signal: draft.signal });
    redraw();
  }
}
