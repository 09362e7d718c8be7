// Getting back to a seat that this browser does not have: by a key, or by mail.

import { ask, complain, Refused } from "../../common/api.js";
import { Dialog } from "../../common/dialog.js";
import { button, checkbox, fill, h } from "../../common/dom.js";
import { sideName } from "../../common/names.js";
import { gatherSeats, keep, kept, latestSeats, MOST_SEATS, seats } from "../../common/shelf.js";
import { local, t } from "../../common/words.js";
import { doorway } from "./doorway.js";
import { entry } from "./entry.js";
import { syncKey } from "./keys.js";

const MOST_NAMED = 6;

/** @param {Lobby} lobby */
function waysBack(lobby) {
  const said = h("p", { class: "aside", role: "status" });
  /** @param {string} text the whole link, or only its end */
  const open = (text) => {
    const key = text.match(/(?:^|#key=)([0-9a-f]+)$/)?.[1];
    if (key) location.assign(`#key=${key}`);
    else fill(said, t("key.not_one"));
  };
  /** @param {string} address */
  const mail = (address) =>
    ask("key/mail", { body: { address } }).then(
      () => fill(said, t("key.mailed", { address })),
      (error) => (error instanceof Refused ? fill(said, error.message) : complain(error)),
    );
  const field = { label: t("mail.notify.mail_label"), inputmode: "email" };
  return [
    h("p", {}, t("key.paste")),
    entry({ label: t("key.label"), autocomplete: "off" }, t("key.open"), open),
    lobby.mail && h("p", {}, t("key.ask_mail")),
    lobby.mail && entry(field, t("key.mail"), mail),
    h("p", { class: "aside" }, t("key.other_device")),
    said,
  ];
}

/** @param {Lobby} lobby */
export function showWaysBack(lobby) {
  new Dialog(t("key.find"), "narrow").show(waysBack(lobby));
}

/** The seat at a game, if this browser or its key has one. @param {string} id */
export async function findSeat(id) {
  if (!Object.hasOwn(seats(), id)) {
    keep(`given_up.${id}`, null);
    await syncKey();
  }
  return Object.hasOwn(seats(), id) ? seats()[id] : seatByCampaign(id);
}

/** A letter may lead to a battle that began while he was away. @param {string} id */
async function seatByCampaign(id) {
  const { games } = await ask("games/list", { body: { seats: latestSeats() } });
  const { seat, campaign } = games.find((game) => game.campaign?.games.includes(id)) ?? {};
  if (!seat || !campaign) return undefined;
  const ticket = await ask("campaign/seat", { seat, body: { number: campaign.games.indexOf(id) } });
  gatherSeats([ticket]);
  return ticket.seat;
}

/** @param {HTMLElement} root @param {Lobby} lobby */
export function openNoSeat(root, lobby) {
  const ways = h("div", { class: "paper ways-back" }, waysBack(lobby));
  doorway(root, null, () => openNoSeat(root, lobby), h("h1", {}, t("key.no_seat")), ways);
}

/**
 * The key may be an opponent's, sent as if it were an invitation. So opening it only takes seats,
 * and none is ever put on it unless the player says that it is his own.
 * @param {HTMLElement} root @param {string} key @param {AbortSignal} signal
 */
export async function openKey(root, key, signal) {
  const tickets = (await ask("key", { body: { key }, signal })).games;
  const tokens = tickets.map(({ seat }) => seat).slice(-MOST_SEATS);
  const listed = (await ask("games/list", { body: { seats: tokens }, signal })).games;
  const games = listed.filter((game) => game.seat);
  let own = false;
  const open = async () => {
    for (const { id } of tickets) keep(`given_up.${id}`, null);
    gatherSeats(tickets);
    if (own) {
      await syncKey();
      keep("key", key);
      await syncKey();
    }
    location.replace(tickets.length === 1 ? `#game=${tickets[0].id}` : "#");
  };
  /** @param {ListedGame} game */
  const line = (game) => {
    const facts = [local(game), game.side && sideName(game.side)].filter(Boolean);
    return h("li", {}, h("b", {}, local(game, "title")), h("small", {}, facts.join(" · ")));
  };
  doorway(
    root,
    null,
    () => openKey(root, key, signal),
    h("h1", {}, t("key.holds", { count: tickets.length })),
    h(
      "div",
      { class: "paper ways-back" },
      h("ul", {}, games.slice(0, MOST_NAMED).map(line)),
      key !== kept("key") && [
        checkbox(t("key.own"), false, (on) => (own = on)),
        h("p", { class: "aside alarm" }, t("key.own_warning")),
      ],
    ),
    button(t("key.open_games"), () => open().catch(complain), { class: "primary" }),
  );
}
