// What a game begins with: a listed battle with its what-ifs and rules, or else a save.

import { ask, Refused } from "../../common/api.js";
import { checkbox, fill, h } from "../../common/dom.js";
import { rulesName } from "../../common/names.js";
import * as own from "../../common/own-battles.js";
import { local, t } from "../../common/words.js";
import { battleList, entry } from "./battle-list.js";
import { Chance, CHANCE } from "./chance.js";
import { RulesChoice } from "./rules-choice.js";
import { fileButton, read, Upload } from "./upload.js";

export class Opening {
  battles = h("div", { class: "opening" });
  #list = h("div");
  #about = h("div");
  /** The server's reading of the save or the ruleset, once it has come. @type {Preview | SavePreview | null} */
  #preview = null;
  /** The what-ifs that the player changes, of the chosen battle. @type {Record<string, boolean>} */
  #ticked = {};
  #looks = 0;

  /**
   * @param {Lobby} lobby @param {{scenario: string, advanced: boolean}} last time's choices
   * @param {(task: () => Promise<void>) => void} attempt shows a task's refusal, and holds the game back meanwhile
   */
  constructor(lobby, { scenario, advanced }, attempt) {
    this.lobby = lobby;
    this.attempt = attempt;
    this.listed = lobby.scenarios;
    this.scenario = scenario;
    this.changed = () => attempt(() => this.#look());
    this.chance = new Chance(lobby, this.changed, () =>
      attempt(async () => this.#keep([await this.chance.file()])),
    );
    this.rules = new RulesChoice(lobby, advanced, this.changed);
    this.save = new Upload(lobby.limits.save_bytes, this.changed);
    this.more = this.rules.element;
    const kinds = { accept: ".toml,.json", multiple: true };
    this.open = fileButton(t("page.start.open"), kinds, (files) => this.#open(files));
    fill(this.battles, this.#list, this.save.chip, this.chance.controls, this.#about);
    this.#draw();
  }

  get saved() {
    return this.#preview && "turn" in this.#preview ? this.#preview : null;
  }

  get chosen() {
    if (this.scenario === CHANCE) return this.chance.listed;
    return this.listed.find(({ id }) => id === this.scenario) ?? this.listed[0];
  }

  get #byChance() {
    return this.scenario === CHANCE && !this.save.name;
  }

  /** The list may have changed since the page was loaded. */
  async refresh() {
    const [before, listed] = [this.listed, await own.listBattles(this.lobby)];
    this.listed = listed;
    if (JSON.stringify(listed) !== JSON.stringify(before)) this.#draw();
    this.#reveal();
    if (this.scenario === CHANCE) this.changed();
  }

  /** As the server takes it. @returns {Promise<BattleWanted>} */
  async battle(battle = this.chosen) {
    const ticked = battle.id === this.chosen.id ? this.#ticked : {};
    return {
      ...(await (battle.id === CHANCE ? this.chance.wanted() : own.battleWanted(battle.id))),
      ...(await this.rules.wanted()),
      what_ifs: battle.what_ifs.filter((it) => ticked[it.id] ?? it.chosen).map(({ id }) => id),
    };
  }

  /** @param {File[]} files */
  #open(files) {
    if (files.length === 1 && !/\.toml$/i.test(files[0].name)) this.save.take(files[0], this.open);
    else this.attempt(() => this.#keep(files));
  }

  /** @param {File[]} files */
  async #keep(files) {
    const copies = await Promise.all(files.map((it) => read(it, this.lobby.limits.file_bytes)));
    const battle = await own.keepBattle(copies).catch((error) => {
      const alone = files.length === 1 && error instanceof Refused && error.code === "bad_file";
      if (alone) error.message += `\n${t("page.start.together")}`;
      throw error;
    });
    [this.scenario, this.#ticked] = [battle.id, {}];
    this.save.clear();
    await this.refresh();
    await this.#look();
  }

  /** Show what is chosen, and then what the server makes of it. A later look overtakes this one. */
  async #look() {
    const look = (this.#looks += 1);
    this.#preview = null;
    this.#draw();
    try {
      if (this.#byChance) await this.chance.make();
      const preview = await this.#ask();
      if (look === this.#looks) this.#preview = preview;
    } catch (error) {
      if (look === this.#looks) throw error;
    } finally {
      if (this.#preview || this.#byChance) this.#draw();
    }
  }

  async #ask() {
    if (this.save.content) return ask("saves/preview", { body: await this.save.content });
    if (!this.rules.file.name) return null;
    return ask("games/preview", { body: { ...(await this.battle()), options: {} } });
  }

  #draw() {
    const listed = [...this.listed, this.chance.listed];
    const list = battleList(listed, this.chosen.id, this.#saveEntry(), {
      choose: (id) => {
        [this.scenario, this.#ticked] = [id, {}];
        this.save.clear();
        this.changed();
      },
      remove: (id) => this.attempt(() => own.forgetBattle(id).then(() => this.refresh())),
      wanted: (battle) => this.battle(battle),
    });
    const scrolled = this.#list.querySelector(".battle-rows")?.scrollTop ?? 0;
    fill(this.#list, list);
    list.querySelector(".battle-rows")?.scrollTo(0, scrolled);
    this.#reveal();
    this.more.hidden = this.rules.caution.hidden = Boolean(this.save.name);
    this.chance.controls.hidden = !this.#byChance;
    this.#drawAbout();
    this.rules.draw(this.chosen, this.#preview?.rules);
  }

  /** Scroll a long list, and not the page, to the chosen battle. */
  #reveal() {
    const row = this.#list.querySelector(".battle:has(:checked)");
    if (!row?.parentElement) return;
    const [box, at] = [row.parentElement.getBoundingClientRect(), row.getBoundingClientRect()];
    row.parentElement.scrollBy(0, Math.min(at.top - box.top, Math.max(at.bottom - box.bottom, 0)));
  }

  #saveEntry() {
    const { saved } = this;
    if (!saved) return this.save.name !== "" && h("b", {}, this.save.name);
    const about = t("page.start.saved", { turn: saved.turn, rules: rulesName(saved.rules.name) });
    return entry(saved.battle, about);
  }

  #drawAbout() {
    const boxes = (this.save.name ? [] : this.chosen.what_ifs).map((it) => {
      const words = [h("b", {}, local(it)), " ", h("small", {}, local(it, "summary"))];
      const box = checkbox("", this.#ticked[it.id] ?? it.chosen, (on) => {
        this.#ticked[it.id] = on;
      });
      box.append(h("span", {}, words));
      return box;
    });
    const title = t("page.start.what_if");
    const group = { class: "what-ifs", role: "group", "aria-label": title };
    const heading = h("p", { class: "eyebrow" }, title);
    const summary = !this.save.name && h("p", { class: "summary" }, local(this.chosen, "summary"));
    fill(this.#about, summary, boxes.length > 0 && h("div", group, heading, boxes));
  }
}
