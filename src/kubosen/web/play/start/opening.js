// What a game begins with: a battle and its rules, shipped or from files, or else a save.

import { ask } from "../../common/api.js";
import { checkbox, choice, fill, h } from "../../common/dom.js";
import { optionName, rulesName } from "../../common/names.js";
import { clock, local, t } from "../../common/words.js";
import { printButton } from "./print.js";
import { Upload } from "./upload.js";

const OWN = ""; // the choice that stands for a file

export class Opening {
  battles = h("div");
  #summary = h("summary");
  #rules = h("div");
  /** The server's reading of the files, once it has come. @type {Preview | SavePreview | null} */
  #preview = null;
  /** Only those that the player changes, so that a ruleset's own stand. @type {Record<string, boolean>} */
  #options = {};
  #looks = 0;

  /** @param {Lobby} lobby @param {string} scenario @param {() => void} changed */
  constructor(lobby, scenario, changed) {
    const { file_bytes, save_bytes } = lobby.limits;
    this.lobby = lobby;
    this.changed = changed;
    this.scenario = (lobby.scenarios.find(({ id }) => id === scenario) ?? lobby.scenarios[0]).id;
    /** @type {string} */
    this.ruleset = Object.keys(lobby.rulesets)[0];
    this.scenarioFile = new Upload(t("page.start.scenario_file"), ".toml", file_bytes, changed);
    this.rulesFile = new Upload(t("page.start.rules_file"), ".toml", file_bytes, changed);
    this.save = new Upload(t("page.start.open_save"), ".json", save_bytes, changed);
    const files = [this.scenarioFile, this.rulesFile].map(({ button, chip }) =>
      h("div", { class: "file" }, button, chip),
    );
    this.more = h("details", {}, this.#summary, this.#rules, files);
    this.#draw();
  }

  get saved() {
    return this.#preview && "turn" in this.#preview ? this.#preview : null;
  }

  /** Show what is chosen, and then what the server makes of it. A later look overtakes this one. */
  async look() {
    const look = (this.#looks += 1);
    this.#preview = null;
    this.#draw();
    try {
      const preview = await this.#ask();
      if (look === this.#looks) this.#preview = preview;
    } catch (error) {
      if (look === this.#looks) throw error;
    }
    if (this.#preview) this.#draw();
  }

  async #ask() {
    if (this.save.content) return ask("saves/preview", { body: await this.save.content });
    if (!this.scenarioFile.name && !this.rulesFile.name) return null;
    return ask("games/preview", { body: { ...(await this.battle()), options: {} } });
  }

  /** As the server takes it. */
  async battle() {
    const [scenario_file, rules_file] = await Promise.all([
      this.scenarioFile.base64(),
      this.rulesFile.base64(),
    ]);
    const { scenario, ruleset: rules } = this;
    return { scenario, scenario_file, rules, rules_file, options: this.#options };
  }

  #draw() {
    this.more.hidden = Boolean(this.save.name);
    fill(this.battles, this.#battleChoice(), this.save.chip);
    this.#drawRules();
  }

  #battleChoice() {
    const file = this.save.name || this.scenarioFile.name;
    const shipped = this.lobby.scenarios.toSorted((a, b) => a.start.localeCompare(b.start));
    /** @type {[string, import("../../common/dom.js").Child][]} */
    const entries = shipped.map((battle) => [battle.id, entry(battle)]);
    if (file) entries.push([OWN, this.#ownEntry(file)]);
    const battles = choice(t("page.start.battle"), entries, file ? OWN : this.scenario, (id) => {
      this.scenario = id;
      this.save.clear();
      this.scenarioFile.clear();
      if (file || this.rulesFile.name) this.changed();
    });
    battles.className = "battles";
    const labels = battles.querySelectorAll("label");
    const own = this.saved ? [] : [this.#preview?.battle].filter(() => this.scenarioFile.name);
    [...shipped, ...own].forEach((battle, n) => {
      const chosen = n < shipped.length ? { scenario: battle?.id, scenario_file: null } : {};
      const wanted = async () => ({ ...(await this.battle()), ...chosen });
      if (battle) labels[n].after(printButton(battle, wanted));
    });
    return battles;
  }

  /** @param {string} file */
  #ownEntry(file) {
    const { saved } = this;
    if (!saved) return this.#preview ? entry(this.#preview.battle, file) : h("b", {}, file);
    return entry(
      saved.battle,
      t("page.start.saved", { turn: saved.turn, rules: rulesName(saved.rules.name) }),
    );
  }

  #drawRules() {
    const { rulesets } = this.lobby;
    const file = this.rulesFile.name;
    const rules = file ? this.#preview?.rules : rulesets[this.ruleset];
    const name = rules ? rulesName(rules.name) : file;
    const select = h(
      "select",
      { "data-key": "ruleset" },
      Object.entries(rulesets).map(([value, each]) => h("option", { value }, rulesName(each.name))),
      file !== "" && h("option", { value: OWN }, name),
    );
    select.value = file ? OWN : this.ruleset;
    select.onchange = () => {
      this.ruleset = select.value;
      this.rulesFile.clear();
      this.changed();
    };
    const usual = select.selectedIndex === 0;
    fill(this.#summary, t("page.start.more"), !usual && h("b", {}, name));
    fill(
      this.#rules,
      h("label", { class: "file" }, t("page.start.rules"), select),
      Object.entries(rules?.options ?? {}).map(([option, on]) =>
        checkbox(optionName(option), this.#options[option] ?? on, (wanted) => {
          this.#options[option] = wanted;
        }),
      ),
    );
  }
}

/** @param {ListedBattle} battle */
function entry(battle, about = local(battle, "summary")) {
  const facts = t("page.start.facts", { ...clock(battle.start), count: battle.turns });
  return [h("b", {}, local(battle)), h("small", {}, facts), h("span", {}, about)];
}
