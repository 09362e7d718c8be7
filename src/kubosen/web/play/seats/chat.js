// Talk between two players over the network.

import { complain } from "../../common/api.js";
import { h } from "../../common/dom.js";
import { sideName } from "../../common/names.js";
import { keep, kept } from "../../common/shelf.js";
import { t } from "../../common/words.js";

export class Chat {
  #lines = h("ol", { class: "chat-lines", "aria-live": "polite" });
  #fetching = Promise.resolve();

  /** @param {import("./seat.js").Seat} seat @param {() => void} changed */
  constructor(seat, changed) {
    this.seat = seat;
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
        await seat.send("chat", { text });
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
    this.element = h("div", { class: "chat" }, this.#lines, form);
  }

  get unread() {
    return Math.max(0, this.#lines.children.length - Number(kept(`read.${this.seat.id}`) ?? 0));
  }

  markRead() {
    keep(`read.${this.seat.id}`, String(this.#lines.children.length));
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
      this.#lines.append(h("li", { class: side }, h("b", {}, sideName(side)), h("span", {}, text)));
    }
    this.changed();
    this.#lines.scrollTop = this.#lines.scrollHeight;
  }
}
