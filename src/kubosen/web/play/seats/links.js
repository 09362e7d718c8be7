// Links that open a seat: inviting an opponent, carrying a seat elsewhere, and accepting either.

import { icon } from "../../chart/silhouettes.js";
import { ask, complain, nonce, Refused } from "../../common/api.js";
import { Dialog, notice } from "../../common/dialog.js";
import { button, h } from "../../common/dom.js";
import { optionName, rulesName, sideName } from "../../common/names.js";
import { keep, kept, seats, sitDown } from "../../common/shelf.js";
import { local, t } from "../../common/words.js";
import { doorway, linkBox, linkTo } from "./doorway.js";
import { syncKey } from "./keys.js";
import { timeAllowed } from "./terms.js";

/** @typedef {import("./seat.js").Seat} Seat */

/** @param {string} code */
function invitationBox(code) {
  const loopback = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
  return [
    linkBox(linkTo(`invite=${code}`)),
    loopback && h("p", { class: "aside" }, t("page.link.loopback")),
  ];
}

/** It stays until it is closed, or is of no more use. @param {Seat} seat */
export async function showInvitation(seat) {
  const dialog = new Dialog(t("page.link.invite"), "narrow");
  /** @param {boolean} fresh */
  const show = async (fresh) => {
    const { invite } = await seat.ask("invite", { fresh });
    const renew = () => show(true).then(() => notice(t("page.link.renewed")), complain);
    dialog.show(
      [h("p", {}, t("page.link.invite_text")), ...invitationBox(invite)],
      [
        button(t("page.link.renew"), renew, { "data-key": "renew" }),
        dialog.closer(t("page.close")),
      ],
    );
  };
  let needless = false;
  /** @param {Pulse} pulse */
  const watch = ({ joined, over }) => {
    needless = joined || over;
    if (needless) dialog.close();
    // After the briefing has opened, so as to lie above it.
    if (joined) dialog.closed.then(() => setTimeout(() => notice(t("page.link.joined"))));
  };
  seat.watchers.add(watch);
  try {
    await show(false);
    if (needless) dialog.close();
    await dialog.closed;
  } catch (error) {
    if (!(error instanceof Refused && error.code === "already_joined")) complain(error);
  } finally {
    seat.watchers.delete(watch);
  }
}

/** @param {Seat} seat */
export async function showCarry(seat) {
  const { invite } = await seat.ask("carry", {});
  new Dialog(t("page.link.carry"), "narrow").show([
    h("p", {}, t("page.link.carry_text")),
    ...invitationBox(invite),
  ]);
}

/** The seat that this browser, or its key, already has at a game. @param {string} id */
async function seatAt(id) {
  await syncKey();
  if (!Object.hasOwn(seats(), id)) return undefined;
  const { games } = await ask("games/list", { body: { seats: [seats()[id]] } });
  return games.find((game) => game.seat === seats()[id]);
}

/** The briefing has every changed value, but he should know this much first. @param {Offer} offer */
function rulesOffered({ rules, variant: { basis, changes, switched } }) {
  const name = rulesName(changes.length ? rules.name : basis);
  const options = switched.map((option) =>
    t(`page.invited.option_${rules.options[option] ? "on" : "off"}`, {
      option: optionName(option),
    }),
  );
  const lines = [name, ...options];
  if (switched.length) lines.push(t("page.in_force.switched"));
  return h(
    "p",
    { class: "offered-rules" },
    lines.map((line) => h("span", {}, line)),
  );
}

/**
 * Only the button uses the link up, so a mail program's preview does not.
 * @param {HTMLElement} root @param {string} invite @param {AbortSignal} signal
 */
export async function openInvitation(root, invite, signal) {
  const offer = await ask("invitation", { body: { invite }, signal });
  const [own, name] = [await seatAt(offer.id), `nonce.${invite}`];
  signal.throwIfAborted();
  const again = () => openInvitation(root, invite, signal);
  const accept = async () => {
    // He may have sat down in another tab, and a browser holds one seat at a game.
    if (await seatAt(offer.id)) return again();
    // With the same nonce, an answer that was lost can be asked for again.
    const mine = kept(name) ?? nonce();
    keep(name, mine);
    try {
      sitDown(await ask("invitation/accept", { body: { invite, nonce: mine } }), true);
    } catch (error) {
      if (!(error instanceof Refused && error.status === 410)) throw error;
      keep(name, null);
      await again();
    }
  };
  let state = offer.carried ? "carried" : "offered";
  if (own) state = own.side === offer.side || own.joined || own.over ? "seated" : "own";
  else if (offer.used) state = kept(name) ? state : "used";
  else if (offer.closed) state = "closed";
  const side = own ? own.side : offer.side;
  const names = { side: side ? sideName(side) : "" };
  const open = ["offered", "carried"].includes(state);
  doorway(
    root,
    side,
    again,
    side && h("div", { class: `emblem ${side}` }, icon(side)),
    h(
      "p",
      { class: "eyebrow" },
      `${local(offer.campaign ?? offer)} · ${local(own ?? offer, "title")}`,
    ),
    h("h1", {}, t(`page.invited.${state}`, names)),
    h("p", {}, t(`page.invited.${state}_text`, names)),
    state === "offered" && [rulesOffered(offer), h("p", {}, timeAllowed(offer.move_seconds))],
    open && button(t("page.invited.accept"), () => accept().catch(complain), { class: "primary" }),
    own &&
      button(t("page.invited.go"), () => location.replace(`#game=${own.id}`), { class: "primary" }),
  );
}
