// Where a player is told that it is his move. Each change here counts at once.

import { ask, complain, Refused, sleep } from "../../common/api.js";
import { notice } from "../../common/dialog.js";
import { button, fill, h } from "../../common/dom.js";
import { listed, t } from "../../common/words.js";
import { canOfferNotifications } from "../seats/attention.js";
import { doorway } from "../seats/doorway.js";
import { entry } from "../seats/entry.js";

/** @typedef {import("../../common/dom.js").Child} Child */

const POLL_MS = 1000;

export class Notifications {
  element = h("section", { class: "notifications" });
  #errors = { mail: errorLine(), webhook: errorLine() };

  /** @param {import("../seats/seat.js").Seat} seat @param {Addresses} addresses */
  constructor(seat, addresses) {
    this.seat = seat;
    this.addresses = addresses;
    this.#draw();
    this.#awaitTests().catch(complain);
  }

  /** A first message goes after the answer, so ask how it fared. */
  async #awaitTests() {
    while (this.addresses.mail.testing || this.addresses.webhook.testing) {
      await sleep(POLL_MS);
      if (!this.element.isConnected) return;
      const [before, now] = [this.addresses, await this.seat.insist("notify")];
      if (before !== this.addresses) return; // he has made another change
      this.addresses = now;
      // A redraw would clear a code that he is typing.
      const shown = (/** @type {Addresses} */ { mail, webhook }) =>
        [mail.failing, webhook.testing].join();
      if (shown(before) !== shown(now)) this.#draw();
    }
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
      this.addresses = await this.seat.send(path, body);
      fill(this.#errors[service]);
      this.#draw();
      await this.#awaitTests();
    } catch (error) {
      const inSight = this.element.isConnected;
      if (error instanceof Refused && inSight) fill(this.#errors[service], error.message);
      else complain(error);
    }
  }

  /** @param {Service} service */
  #service(service) {
    const { offered, address, confirmed, testing, failing } = this.addresses[service];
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
    const state = !confirmed ? "code_sent" : testing ? "testing" : `${service}_on`;
    const works = confirmed && !testing && !failing;
    const sendKey = () =>
      ask("key/mail", { body: { address } }).then(() => notice(t("key.sent")), complain);
    return card(
      title,
      h("p", { class: works ? "address confirmed" : "address" }, address),
      !failing && aside(t(`mail.notify.${state}`)),
      !confirmed && entry(code, t("mail.notify.confirm"), confirm),
      error,
      failing && h("p", { class: "aside alarm" }, t("mail.notify.failing")),
      h(
        "div",
        { class: "row" },
        !confirmed && small("mail.notify.again", () => set(address)),
        service === "webhook" && failing && small("mail.notify.test_again", () => set(address)),
        service === "mail" && confirmed && small("key.mail", sendKey),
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
  /** @param {string} title @param {string} text @param {() => Child} action */
  function show(title, text, action = () => null) {
    const again = () => show(title, text, action);
    doorway(root, null, again, h("h1", {}, t(title)), h("p", {}, t(text)), action());
  }
  const stop = async () => {
    const { removed } = await ask("notify/stop", { body: { token } });
    if (removed) show("mail.stop.done", "mail.stop.done_text");
    else show("mail.stop.failed", "mail.stop.failed_text");
  };
  const yes = () => button(t("mail.stop.yes"), () => stop().catch(complain), { class: "primary" });
  show("mail.stop.title", "mail.stop.text", yes);
}
