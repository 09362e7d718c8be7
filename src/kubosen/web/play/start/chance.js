// A chance battle: a row of the list that is drawn afresh by the server from a number, a sea and a size.

import { ask, Refused } from "../../common/api.js";
import { button, h } from "../../common/dom.js";
import { base64 } from "../../common/own-battles.js";
import { keep, kept } from "../../common/shelf.js";
import { local, optional, t } from "../../common/words.js";

export const CHANCE = "*chance"; // no file's id can be this
const FRESH_SEEDS = 99_999; // short enough to tell a friend
const TYPING_MS = 300;

export class Chance {
  /** What the server made of the choices. @type {ChanceBattle | null} */
  #made = null;
  /** @type {{of: string, answer: Promise<ChanceBattle>} | null} */
  #asked = null;
  #typing = 0;

  /** @param {Lobby} lobby @param {() => void} changed @param {() => void} keepIt */
  constructor(lobby, changed, keepIt) {
    this.lobby = lobby;
    this.changed = changed;
    const [{ maps, sizes, size }, last] = [lobby.chance, JSON.parse(kept("chance") ?? "{}")];
    this.size = sizes.includes(last.size) ? last.size : size;
    this.map = maps.includes(last.map) ? last.map : "";
    this.seed = h("input", { type: "number", min: 0, max: lobby.chance.most_seed, required: true });
    this.seed.oninput = () => {
      clearTimeout(this.#typing);
      this.#typing = setTimeout(() => this.seed.value && changed(), TYPING_MS);
    };
    // A look holds the game back, and would swallow the very click that left the box.
    this.seed.onchange = () => this.seed.validity.valid || changed();
    // Enter would begin a game before its battle had been shown.
    this.seed.onkeydown = (event) => {
      if (event.key !== "Enter") return;
      event.preventDefault();
      changed();
    };
    this.seed.value = last.seed ?? "";
    if (!this.seed.validity.valid) this.#roll();
    const another = button(t("chance.another"), () => (this.#roll(), changed()));
    const keeper = button(t("chance.keep"), keepIt);
    const seas = maps.map((id) => [id, optional(`chance.sea.${id}`) ?? id]);
    const sized = sizes.map((id) => [id, t(`chance.sizes.${id}`)]);
    this.controls = h(
      "div",
      { class: "chance" },
      this.#select("map", [["", t("chance.any_sea")], ...seas]),
      this.#select("size", sized),
      h("label", {}, h("span", { class: "eyebrow" }, t("chance.seed")), this.seed),
      h("div", { class: "row" }, another, keeper),
    );
  }

  /** Its row in the list. @returns {ListedBattle} */
  get listed() {
    const [name, made] = [t("chance.name"), this.#made?.battle];
    const summary = made
      ? t("chance.about", { name: local(made), summary: local(made, "summary") })
      : "";
    const words = { name, name_ja: name, summary, summary_ja: summary };
    const rules = Object.values(this.lobby.rulesets)[0];
    const lists = { what_ifs: [], par_under: made?.par_under ?? [] };
    return { id: CHANCE, ...words, turns: 0, start: "", source: "shipped", rules, ...lists };
  }

  /** The battle that the choices now stand for. */
  async make() {
    if (!this.seed.validity.valid) {
      this.#made = this.#asked = null;
      const most = this.lobby.chance.most_seed.toLocaleString("en");
      throw new Refused(400, "bad_request", t("chance.bad_seed", { most }));
    }
    const body = { seed: this.seed.valueAsNumber, size: this.size, map: this.map || null };
    const of = JSON.stringify(body);
    if (this.#asked?.of !== of) {
      this.#made = null;
      this.#asked = { of, answer: ask("chance", { body }) };
      this.#remember(body.seed);
    }
    const asked = this.#asked;
    try {
      const made = await asked.answer;
      if (asked === this.#asked) this.#made = made;
      return made;
    } catch (error) {
      if (asked === this.#asked) this.#asked = null;
      throw error;
    }
  }

  async file() {
    return new File([(await this.make()).file], "battle.toml");
  }

  /** @returns {Promise<BattleWanted>} */
  async wanted() {
    return { scenario_file: await base64(await this.file()) };
  }

  /** Once its game has begun, the next visit has a new number. */
  played() {
    this.#remember();
  }

  /** So that a reload or a change of language does not lose the one he liked. @param {number} [seed] */
  #remember(seed) {
    keep("chance", JSON.stringify({ map: this.map, size: this.size, seed }));
  }

  #roll() {
    this.seed.value = String(1 + Math.floor(Math.random() * FRESH_SEEDS));
  }

  /** @param {"map" | "size"} part @param {string[][]} options */
  #select(part, options) {
    const select = h(
      "select",
      {},
      options.map(([value, name]) => h("option", { value }, name)),
    );
    select.value = this[part];
    select.onchange = () => {
      this[part] = select.value;
      this.changed();
    };
    return h("label", {}, h("span", { class: "eyebrow" }, t(`chance.${part}`)), select);
  }
}
