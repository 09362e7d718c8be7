// Where a player is told that it is his move. Each change here counts at once.

import { ask, complain, Refused } from "../../common/api.js";
import { button, fill, h } from "../../common/dom.js";
import { listed, t } from "../../common/words.js";
import { canOfferNotifications } from "../seats/attention.js";
import { entry } from "./entry.js";

/** @typedef {import("../../common/dom.js").Child} Child */

export class Notifications {
  element = h("section", { class: "notifications" });
  #errors = { mail: errorLine(), webhook: errorLine() };

  /** @param {import("../seats/seat.js").Seat} seat @param {Addresses} addresses */
  constructor(seat, addresses) {
    this.seat = seat;
    this.addresses = addresses;
    this.#draw();
  }

  #draw() {
    const { mail, webhook } = this.addresses;
    const offered = mail.offered || webhook.offered;
    fill(
      this.element,
      h("h3", {}, t("mail.notify.title")),
      h("p", { class: "aside" }, t(offered ? "mail.notify.note" : "mail.notify.none")),
      this.#service("mail"),
      this.#service("webhook"),
      card(t("mail.notify.browser"), this.#browser()),
    );
  }

  /**
   * A refusal leaves what he typed.
   * @param {Service} service @param {"notify" | "notify/confirm"} path @param {Wish | Confirmation} body
   */
  async #send(service, path, body) {
    try {
      this.addresses = await this.seat.ask(path, body);
      fill(this.#errors[service]);
      this.#draw();
    } catch (error) {
      if (error instanceof Refused) fill(this.#errors[service], error.message);
      else complain(error);
    }
  }

  /** @param {Service} service */
  #service(service) {
    const { offered, address, confirmed, failing } = this.addresses[service];
    if (!offered && !address) return null;
    const set = (/** @type {string | null} */ text) =>
      this.#send(service, "notify", { service, address: text });
    const [title, error] = [t(`mail.notify.${service}`), this.#errors[service]];
    if (!address) {
      const label = t(`mail.notify.${service}_label`);
      const field = { label, inputmode: service === "mail" ? "email" : "url" };
      const prefixes = listed(this.addresses.prefixes);
      const note = aside(t(`mail.notify.${service}_note`, { prefixes }));
      return card(title, entry(field, t(`mail.notify.${service}_set`), set), error, note);
    }
    const small = (/** @type {string} */ key, /** @type {() => unknown} */ press) =>
      button(t(key), press, { class: "small", "data-key": `${service} ${key}` });
    const code = { label: t("mail.notify.code"), inputmode: "numeric", autocomplete: "off" };
    const confirm = (/** @type {string} */ typed) =>
      this.#send(service, "notify/confirm", { code: typed });
    return card(
      title,
      h("p", { class: confirmed ? "address confirmed" : "address" }, address),
      aside(t(confirmed ? `mail.notify.${service}_on` : "mail.notify.code_sent")),
      !confirmed && entry(code, t("mail.notify.confirm"), confirm),
      error,
      failing && h("p", { class: "aside alarm" }, t("mail.notify.failing")),
      h(
        "div",
        { class: "row" },
        !confirmed && small("mail.notify.again", () => set(address)),
        small("mail.notify.remove", () => set(null)),
      ),
    );
  }

  #browser() {
    const allow = () => Notification.requestPermission().then(() => this.#draw());
    if (canOfferNotifications()) return button(t("mail.notify.browser_ask"), allow);
    const on = "Notification" in window && Notification.permission === "granted";
    return aside(t(on ? "mail.notify.browser_on" : "mail.notify.browser_off"));
  }
}

/** @param {string} title @param {Child[]} parts */
function card(title, ...parts) {
  return h(
    "div",
    { class: "service", role: "group", "aria-label": title },
    h("b", {}, title),
    ...parts,
  );
}

/** @param {string} text */
function aside(text) {
  return h("p", { class: "aside" }, text);
}

function errorLine() {
  return h("p", { class: "aside alarm", role: "alert" });
}

/**
 * The link in a mail. It takes a click, so that a mail program's preview removes nothing.
 * @param {HTMLElement} root @param {string} token
 */
export function openStop(root, token) {
  /** @param {string} title @param {string} text @param {Child} action */
  const show = (title, text, action) => {
    const leave = h("a", { href: "#" }, t("page.menu.leave"));
    fill(
      root,
      h("main", { class: "handover" }, h("h1", {}, title), h("p", {}, text), action, leave),
    );
  };
  const done = () => show(t("mail.stop.done"), t("mail.stop.done_text"), null);
  const stop = () => ask("notify/stop", { body: { token } }).then(done, complain);
  show(
    t("mail.stop.title"),
    t("mail.stop.text"),
    button(t("mail.stop.yes"), stop, { class: "primary" }),
  );
}
