// Choosing a battle, a side and an opponent, or opening a saved game.

import { icon } from "../../chart/silhouettes.js";
import { ask, Refused } from "../../common/api.js";
import { checkbox, choice, fill, h } from "../../common/dom.js";
import { sideName, SIDES } from "../../common/names.js";
import { keep, kept, sitDown } from "../../common/shelf.js";
import { clock, local, optional, t } from "../../common/words.js";
import { Terms } from "../seats/terms.js";

/** @typedef {import("../../common/dom.js").Child} Child */

const FIRST = { scenario: "eastern-solomons", side: "us", opponent: "captain" };

/** @param {string} opponent a bot's name, "hotseat" or "invite" */
export function opponentName(opponent) {
  return optional(`page.opponent.${opponent}`) ?? opponent;
}

/** @param {Lobby} lobby */
export function newGameForm(lobby) {
  // The random bot is for tests and research, and no level to play against.
  const opponents = [...lobby.opponents.filter((name) => name !== "random"), "hotseat", "invite"];
  /** @type {typeof FIRST} */
  const wanted = { ...FIRST, ...JSON.parse(kept("wanted") ?? "{}") };
  if (!opponents.includes(wanted.opponent)) wanted.opponent = opponents[0];
  if (!lobby.scenarios.some(({ id }) => id === wanted.scenario))
    wanted.scenario = lobby.scenarios[0].id;
  /**
   * Only those that the player changes, so that a ruleset's own stand.
   * @type {Record<string, boolean>}
   */
  const options = {};
  const [scenarioFile, rulesFile, saveFile] = [".toml", ".toml", ".json"].map((accept) =>
    h("input", { type: "file", accept }),
  );
  const fault = h("pre", { class: "fault", role: "alert" });
  const about = h("p", { class: "aside about" });
  const begin = h("button", { class: "primary" }, t("page.start.begin"));

  const terms = new Terms();
  const sides = choice(
    t("page.start.side"),
    SIDES.map((side) => [side, [icon(side), sideName(side)]]),
    wanted.side,
    (side) => (wanted.side = side),
  );
  /** @param {string} opponent */
  const oppose = (opponent) => {
    wanted.opponent = opponent;
    terms.against(opponent);
    sides.disabled = opponent === "hotseat";
    fill(about, optional(`page.opponent_about.${opponent}`));
  };
  oppose(wanted.opponent);

  /** @param {() => Promise<Ticket>} start */
  async function attempt(start) {
    fill(fault);
    begin.disabled = true;
    try {
      sitDown(await start());
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      fill(fault, error.message);
      fault.scrollIntoView({ block: "nearest" });
    } finally {
      begin.disabled = false;
    }
  }

  /** @param {SubmitEvent} event */
  function submit(event) {
    event.preventDefault();
    keep("wanted", JSON.stringify(wanted));
    attempt(async () => {
      const [scenario_file, rules_file] = await Promise.all(
        [scenarioFile, rulesFile].map((input) => base64(chosen(input, lobby.limits.file_bytes))),
      );
      const side = SIDES.find((each) => each === wanted.side);
      return ask("games", {
        body: { ...wanted, ...terms.chosen, side, options, scenario_file, rules_file },
      });
    });
  }

  saveFile.addEventListener("change", async () => {
    if (saveFile.files?.length)
      await attempt(() => ask("saves", { body: chosen(saveFile, lobby.limits.save_bytes) }));
    saveFile.value = "";
  });
  const battles = choice(
    t("page.start.battle"),
    lobby.scenarios.toSorted((a, b) => a.start.localeCompare(b.start)).map(battleOption),
    wanted.scenario,
    (id) => (wanted.scenario = id),
  );
  battles.className = "battles";
  const file = (/** @type {string} */ label, /** @type {HTMLInputElement} */ input) =>
    h("label", { class: "file" }, h("span", {}, label), input);
  return h(
    "form",
    { class: "paper new-game", onsubmit: submit },
    h("h2", {}, t("page.start.new")),
    battles,
    sides,
    choice(
      t("page.start.opponent"),
      opponents.map((name) => [name, opponentName(name)]),
      wanted.opponent,
      oppose,
    ),
    about,
    terms.element,
    h(
      "details",
      {},
      h("summary", {}, t("page.start.more")),
      Object.entries(lobby.options).map(([name, on]) =>
        checkbox(optional(`page.option.${name}`) ?? name, on, (value) => (options[name] = value)),
      ),
      file(t("page.start.scenario_file"), scenarioFile),
      file(t("page.start.rules_file"), rulesFile),
    ),
    fault,
    h(
      "div",
      { class: "buttons" },
      h("label", { class: "upload" }, t("page.start.open_save"), saveFile),
      begin,
    ),
  );
}

/** @param {Lobby["scenarios"][0]} scenario @returns {[string, Child]} */
function battleOption(scenario) {
  const facts = t("page.start.facts", { ...clock(scenario.start), count: scenario.turns });
  return [
    scenario.id,
    [h("b", {}, local(scenario)), h("small", {}, facts), h("span", {}, local(scenario, "summary"))],
  ];
}

/** @param {HTMLInputElement} input @param {number} most bytes */
function chosen(input, most) {
  const file = input.files?.[0];
  if (file && file.size > most)
    throw new Refused(413, "too_large", t("page.start.too_large", { name: file.name, most }));
  return file;
}

/**
 * The bytes go as they are, and the server works out the encoding.
 * @param {File | undefined} file
 */
async function base64(file) {
  if (!file) return undefined;
  const bytes = await file.arrayBuffer().catch(() => {
    throw new Refused(400, "unreadable", t("page.start.unreadable", { name: file.name }));
  });
  return btoa(Array.from(new Uint8Array(bytes), (byte) => String.fromCharCode(byte)).join(""));
}
