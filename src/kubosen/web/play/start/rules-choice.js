// The rules to play under: the battle's own, a shipped ruleset or a file, and their options.

import { checkbox, fill, h } from "../../common/dom.js";
import { optionName, rulesName } from "../../common/names.js";
import { base64 } from "../../common/own-battles.js";
import { t } from "../../common/words.js";
import { fileButton, Upload } from "./upload.js";

/** @typedef {Lobby["rulesets"][string]} Rules */

const USUAL = ""; // the battle's own rules
const FILE = "file:";
const ADVANCED = "advanced";

export class RulesChoice {
  /** Says so if the battle has no par for these rules. */
  caution = h("p", { class: "aside caution", role: "status" });
  #shortcut = h("div", { class: "what-ifs" });
  #summary = h("summary");
  #body = h("div");
  #ruleset = USUAL;
  /** Whether the advanced game is wanted, if that was said last. @type {boolean | null} */
  #ticked;
  /** Only those that the player changes, so that a ruleset's own stand. @type {Record<string, boolean>} */
  #options = {};

  /** @param {Lobby} lobby @param {boolean} wasAdvanced last time @param {() => void} changed */
  constructor({ rulesets, limits }, wasAdvanced, changed) {
    this.#ticked = wasAdvanced || null;
    this.rulesets = rulesets;
    this.changed = changed;
    const [standard, advanced] = [Object.values(rulesets)[0], rulesets[ADVANCED]];
    /** The options that make the advanced game. */
    this.added = Object.keys(advanced.options).filter(
      (o) => advanced.options[o] > standard.options[o],
    );
    this.file = new Upload(limits.file_bytes, changed);
    const pick = fileButton(t("page.start.rules_file"), { accept: ".toml" }, ([file]) =>
      this.file.take(file, pick),
    );
    const file = h("div", { class: "file" }, pick, this.file.chip);
    const more = h("details", {}, this.#summary, this.#body, file);
    more.ontoggle = () => more.open && more.scrollIntoView({ block: "nearest" });
    this.element = h("div", { class: "rules-choice" }, this.#shortcut, more);
  }

  /** Whether he has asked for the whole advanced game. A battle's own rules are not his choice. */
  get advanced() {
    const asked = !this.file.name && (this.#ticked ?? this.#ruleset === ADVANCED);
    return asked && this.#hasAll({ ...this.rulesets[ADVANCED].options, ...this.#options });
  }

  /** As the server takes them. */
  async wanted() {
    const file = await this.file.content;
    const rules_file = file && (await base64(file));
    return { rules: this.#ruleset || null, rules_file, options: this.#options };
  }

  /** @param {ListedBattle} battle @param {Rules} [read] the file's, once the server has read it */
  draw({ rules: usual, par_under }, read) {
    const [{ rulesets }, file] = [this, this.file.name];
    const [[plain, standard]] = Object.entries(rulesets);
    // A battle whose own rules are as wanted keeps them.
    if (this.#ticked === this.#hasAll(usual.options)) this.#ruleset = USUAL;
    else if (this.#ticked !== null) this.#ruleset = this.#ticked ? ADVANCED : plain;
    const named = rulesets[this.#ruleset] ?? usual;
    const rules = file ? read : named;
    const name = rules ? rulesName(rules.name) : file;
    const others = Object.entries(rulesets).filter(([, each]) => each.name !== usual.name);
    const select = h(
      "select",
      { "data-key": "ruleset" },
      h("option", { value: USUAL }, rulesName(usual.name)),
      others.map(([value, each]) => h("option", { value }, rulesName(each.name))),
      file !== "" && h("option", { value: FILE }, name),
    );
    select.value = file ? FILE : named.name === usual.name ? USUAL : this.#ruleset;
    select.onchange = () => {
      [this.#ruleset, this.#ticked] = [select.value, null];
      this.file.clear();
      this.changed();
    };
    const own = rules?.options ?? {};
    // A battle that this browser has held since an older version does not list its pars.
    const hasPar = named.name === usual.name || (par_under?.includes(this.#ruleset) ?? true);
    const sum = () => {
      const count = Object.keys(own).filter((o) => own[o] !== (this.#options[o] ?? own[o])).length;
      const words = count ? t("page.start.changed", { name, count }) : name;
      const plain = !count && !file && named.name === standard.name;
      fill(this.#summary, t("page.start.more"), " ", !plain && h("b", {}, words));
      fill(this.#shortcut, this.#advancedBox({ ...own, ...this.#options }));
      fill(this.caution, !file && (count > 0 || !hasPar) && t("page.start.no_par"));
    };
    sum();
    const plainly = !file && [standard.name, rulesets[ADVANCED].name].includes(named.name);
    fill(
      this.#body,
      h("label", { class: "file" }, t("page.start.rules"), select),
      Object.entries(own).map(([option, on]) => {
        const tick = (/** @type {boolean} */ wanted) => {
          this.#options[option] = wanted;
          if (plainly && this.#rebase(own)) this.changed();
          else sum();
        };
        const checked = this.#options[option] ?? on;
        return checkbox(optionName(option), checked, tick, { "data-key": option });
      }),
    );
  }

  /**
   * Par goes by the ruleset, so the same options must lead to the same one from either end.
   * @param {Rules["options"]} own the present ruleset's @returns {boolean} whether it is another
   */
  #rebase(own) {
    const chosen = { ...own, ...this.#options };
    const mostly = 2 * this.added.filter((option) => chosen[option]).length > this.added.length;
    if (mostly === this.#hasAll(own)) return false;
    for (const option of this.added) this.#options[option] = chosen[option];
    this.#ticked = mostly;
    return true;
  }

  /** One tick, outside the fold, for all that it adds. @param {Rules["options"]} chosen */
  #advancedBox(chosen) {
    const tick = (/** @type {boolean} */ on) => {
      for (const option of this.added) delete this.#options[option];
      this.#ticked = on;
      this.file.clear();
      this.changed();
    };
    const box = checkbox("", this.#hasAll(chosen), tick, { "data-key": ADVANCED });
    const [name, about] = [rulesName(this.rulesets[ADVANCED].name), t("page.start.advanced")];
    box.append(h("span", {}, h("b", {}, name), " ", h("small", {}, about)));
    return box;
  }

  /** @param {Rules["options"]} options */
  #hasAll(options) {
    return this.added.every((option) => options[option]);
  }
}
