// Between battles by link: the chat, and telling the server that the player needs no message.

import { language, t } from "../../common/words.js";
import { Chat } from "../seats/chat.js";
import { sheet } from "./sheets.js";

export class Talk {
  /** @type {Chat | undefined} */
  #chat;
  #language = "";
  #attended = -1;

  /** @param {import("../seats/seat.js").Seat} seat @param {Status} status of its last battle */
  constructor(seat, status) {
    this.seat = seat;
    this.status = status;
    seat.watchers.add((pulse) => {
      this.status = { ...this.status, ...pulse };
      this.#chat?.catchUp(pulse.chat_length);
    });
    for (const touch of ["click", "keyup"])
      document.addEventListener(touch, () => this.#attend(), { signal: seat.signal });
  }

  draw() {
    if (!this.#chat || this.#language !== language()) {
      const chat = new Chat(this.seat, this.status, () => chat.markRead());
      [this.#chat, this.#language] = [chat, language()];
      chat.catchUp(this.status.chat_length);
    }
    return sheet(t("page.tab.chat"), "talk", this.#chat.element);
  }

  #attend() {
    const { version, over } = this.status;
    if (version === this.#attended || !over) return;
    this.#attended = version;
    // If this is lost, he only gets a message that he did not need.
    this.seat.ask("notify/here", { version }).catch(() => {});
  }
}
