// Choosing a battle, a side and an opponent, or opening a saved game.

import { icon } from "../../chart/silhouettes.js";
import { ask } from "../../common/api.js";
import { choice, fill, h } from "../../common/dom.js";
import { sideName, SIDES } from "../../common/names.js";
import { keep, kept, sitDown } from "../../common/shelf.js";
import { optional, t } from "../../common/words.js";
import { Terms } from "../seats/terms.js";
import { attempts } from "./attempts.js";
import { CHANCE } from "./chance.js";
import { Opening } from "./opening.js";

const FIRST = { scenario: "eastern-solomons", side: "us", opponent: "captain", advanced: false };

/** @param {string} opponent a bot's name, "hotseat" or "invite" */
export function opponentName(opponent) {
  return optional(`page.opponent.${opponent}`) ?? opponent;
}

/** The random bot is for tests and research, unless a save is `already` against it. @param {Lobby} lobby */
export function rivals(lobby, already = "") {
  const bots = lobby.opponents.filter((name) => name !== "random" || name === already);
  return [...bots, "hotseat", "invite"];
}

/**
 * @param {{opponents: string[], opponent: string, side: Side}} wanted
 * @param {(part: "side" | "opponent", value: string) => void} choose
 */
export function playerChoices({ opponents, opponent, side }, choose) {
  const sides = choice(
    t("page.start.side"),
    SIDES.map((each) => [each, [icon(each), sideName(each)]]),
    side,
    (value) => choose("side", value),
  );
  sides.disabled = opponent === "hotseat";
  return [
    sides,
    choice(
      t("page.start.opponent"),
      opponents.map((name) => [name, opponentName(name)]),
      opponent,
      (value) => choose("opponent", value),
    ),
    h("p", { class: "aside about" }, optional(`page.opponent_about.${opponent}`)),
  ];
}

/** @param {Lobby} lobby */
export function newGameForm(lobby) {
  /** @type {typeof FIRST} */
  const last = { ...FIRST, ...JSON.parse(kept("wanted") ?? "{}") };
  /** What he chooses now comes before a save's own, and that before last time's. @type {Partial<typeof FIRST>} */
  const chosen = {};
  const begin = h("button", { class: "primary" }, t("page.start.begin"));
  const { fault, attempt } = attempts(begin, drawPlayers);
  const opening = new Opening(lobby, last, attempt);
  const terms = new Terms();
  const players = h("div", { class: "players" });

  function wanted() {
    const { saved, save } = opening;
    // A save holds both sides' secrets, so nobody is invited to one.
    const opponents = rivals(lobby, saved?.opponent).filter(
      (name) => name !== "invite" || !save.name,
    );
    const opponent =
      [chosen, saved, last]
        .map((each) => each?.opponent ?? "")
        .find((name) => opponents.includes(name)) ?? opponents[0];
    const side = SIDES.find((each) => each === (chosen.side ?? saved?.side ?? last.side)) ?? "us";
    return { opponents, opponent, side };
  }

  function drawPlayers() {
    terms.against(wanted().opponent);
    fill(
      players,
      playerChoices(wanted(), (part, value) => {
        chosen[part] = value;
        drawPlayers();
      }),
    );
  }

  async function start() {
    const { side, opponent } = wanted();
    if (opening.save.content) {
      const query = new URLSearchParams({ side, opponent, title: terms.chosen.title });
      return sitDown(await ask(`saves?${query}`, { body: await opening.save.content }));
    }
    const { advanced } = opening.rules;
    keep("wanted", JSON.stringify({ scenario: opening.chosen.id, side, opponent, advanced }));
    const body = { ...(await opening.battle()), ...terms.chosen, side, opponent };
    const ticket = await ask("games", { body });
    if (opening.chosen.id === CHANCE) opening.chance.played();
    sitDown(ticket);
  }

  /** @param {SubmitEvent} event */
  function submit(event) {
    event.preventDefault();
    attempt(start);
  }

  drawPlayers();
  // If last time's battle is not listed yet, another must not begin in its place.
  if (opening.chosen.id === last.scenario) opening.refresh();
  else attempt(() => opening.refresh());
  return h(
    "form",
    { class: "paper new-game", onsubmit: submit },
    h("h2", {}, t("page.start.new")),
    opening.battles,
    players,
    terms.element,
    opening.more,
    fault,
    h("div", { class: "buttons" }, opening.rules.caution, opening.open, begin),
  );
}
