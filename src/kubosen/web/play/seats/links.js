// Links that open a seat: inviting an opponent, carrying a seat elsewhere, and accepting either.

import { icon } from "../../chart/silhouettes.js";
import { ask, complain, nonce } from "../../common/api.js";
import { Dialog, notice } from "../../common/dialog.js";
import { button, fill, h } from "../../common/dom.js";
import { sideName } from "../../common/names.js";
import { keep, kept, sitDown } from "../../common/shelf.js";
import { local, t } from "../../common/words.js";

/** @typedef {import("./seat.js").Seat} Seat */

/** The code goes in the fragment, which browsers send to no server. @param {string} code */
function linkBox(code) {
  const value = `${location.origin}${location.pathname}#invite=${code}`;
  const field = h("input", {
    type: "text",
    readonly: true,
    value,
    "aria-label": t("page.link.label"),
  });
  field.addEventListener("focus", () => field.select());
  const copy = async () => {
    field.select();
    try {
      await navigator.clipboard.writeText(value);
      notice(t("page.link.copied"));
    } catch {
      notice(t("page.link.copy_yourself"));
    }
  };
  const loopback = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
  return [
    h("div", { class: "link-box" }, field, button(t("page.link.copy"), copy)),
    loopback && h("p", { class: "aside" }, t("page.link.loopback")),
  ];
}

/** @param {Seat} seat */
export async function showInvitation(seat, fresh = false) {
  const name = `invite.${seat.id}`;
  const code = (!fresh && kept(name)) || (await seat.ask("invite", {})).invite;
  keep(name, code);
  const dialog = new Dialog(t("page.link.invite"), "narrow");
  const renew = () => showInvitation(seat, true).catch(complain);
  const buttons = [dialog.closer(t("page.link.renew"), renew, ""), dialog.closer(t("page.close"))];
  await dialog.show([h("p", {}, t("page.link.invite_text")), ...linkBox(code)], buttons).closed;
}

/** @param {Seat} seat */
export async function showCarry(seat) {
  const { invite } = await seat.ask("carry", {});
  new Dialog(t("page.link.carry"), "narrow").show([
    h("p", {}, t("page.link.carry_text")),
    ...linkBox(invite),
  ]);
}

/**
 * Only the button uses the link up, so a mail program's preview does not.
 * @param {HTMLElement} root @param {string} code @param {AbortSignal} signal
 */
export async function openInvitation(root, code, signal) {
  const path = /** @type {const} */ (`invites/${encodeURIComponent(code)}`);
  const offer = await ask(path, { signal });
  const name = `nonce.${code}`;
  const spent = offer.used && !kept(name);
  const accept = async () => {
    // With the same nonce, an answer that was lost can be asked for again.
    const mine = kept(name) ?? nonce();
    keep(name, mine);
    sitDown(await ask(path, { body: { nonce: mine } }), true);
  };
  const title = offer.side
    ? t("page.invited.title", { side: sideName(offer.side) })
    : t("page.invited.seat");
  fill(
    root,
    h(
      "main",
      { class: `handover ${offer.side}` },
      offer.side && h("div", { class: `emblem ${offer.side}` }, icon(offer.side)),
      h("p", { class: "eyebrow" }, local(offer)),
      h("h1", {}, spent ? t("page.invited.used") : title),
      h("p", {}, t(spent ? "page.invited.used_text" : "page.invited.text")),
      !spent &&
        button(t("page.invited.accept"), () => accept().catch(complain), { class: "primary" }),
      h("a", { href: "#" }, t("page.menu.leave")),
    ),
  );
}
