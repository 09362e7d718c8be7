// Talk between two players over the network.

import { complain } from "../../common/api.js";
import { fill, h } from "../../common/dom.js";
import { sideName } from "../../common/names.js";
import { t } from "../../common/words.js";
import { flagMessage } from "./attention.js";
import { line } from "./line.js";
import { waiting } from "./outbox.js";

export class Chat {
  #lines = h("ol", { "aria-live": "polite" });
  #unsent = h("ol", { class: "unsent" });
  #page = h("div", { class: "chat-lines" }, this.#lines, this.#unsent);
  #fetching = Promise.resolve();
  /** Lines that have been on the screen, and those of which the server has been told. */
  #read = { shown: 0, told: 0 };
  /** The lines that the server's count of the unread went through. */
  #counted;

  /** @param {import("./seat.js").Seat} seat @param {Status} status @param {() => void} changed */
  constructor(seat, status, changed) {
    this.seat = seat;
    this.side = /** @type {Side} */ (status.side);
    this.unread = status.unread;
    this.#counted = status.chat_length;
    this.changed = changed;
    const label = t("page.chat.label");
    const field = h("input", {
      type: "text",
      autocomplete: "off",
      "aria-label": label,
      placeholder: label,
    });
    /** @param {SubmitEvent} event */
    const send = async (event) => {
      event.preventDefault();
      const text = field.value.trim();
      if (!text) return;
      field.value = "";
      try {
        this.catchUp((await seat.send("chat", { text })).chat_length);
      } catch (error) {
        field.value ||= text;
        complain(error);
      }
    };
    const form = h(
      "form",
      { class: "link-box", onsubmit: send },
      field,
      h("button", {}, t("page.chat.send")),
    );
    this.element = h("div", { class: "chat" }, this.#page, form);
    line.addEventListener("change", () => this.#drawUnsent(), { signal: seat.signal });
    // A touch or a key shows that he has read them. A forgotten tab does not.
    for (const touch of ["click", "keyup", "pointermove"])
      document.addEventListener(touch, () => this.#tellRead(), { signal: seat.signal });
  }

  #drawUnsent() {
    const unsent = waiting(this.seat.id).filter(({ path }) => path === "chat");
    if (!unsent.length && !this.#unsent.children.length) return;
    fill(
      this.#unsent,
      unsent.map(({ body }) => said(this.side, body.text, h("small", {}, t("line.unsent")))),
    );
    this.#page.scrollTop = this.#page.scrollHeight;
  }

  #tellRead() {
    const read = this.#read;
    if (read.told === read.shown) return;
    read.told = read.shown;
    // If this is lost, the lines only look unread until his next sitting.
    this.seat.ask("chat/read", { chat_length: read.shown }).catch(() => {});
  }

  markRead() {
    flagMessage(false);
    this.#read.shown = this.#lines.children.length;
    this.unread = 0;
  }

  /** @param {number} length the lines that the server has */
  catchUp(length) {
    this.#fetching = this.#fetching.then(() => this.#fetch(length)).catch(complain);
  }

  /** @param {number} length */
  async #fetch(length) {
    if (length <= this.#lines.children.length) return;
    /** @type {{messages: {side: Side, text: string}[]}} */
    const { messages } = await this.seat.insist(`chat?since=${this.#lines.children.length}`);
    for (const { side, text } of messages) {
      if (side !== this.side && this.#lines.children.length >= this.#counted) this.unread += 1;
      this.#lines.append(said(side, text));
    }
    if (!this.seat.signal.aborted) flagMessage(this.unread > 0);
    this.changed();
    this.#page.scrollTop = this.#page.scrollHeight;
  }
}

/** @param {Side} side @param {string} [text] @param {Node} [note] */
function said(side, text, note) {
  return h("li", { class: side }, h("b", {}, sideName(side)), h("span", {}, text), note);
}
