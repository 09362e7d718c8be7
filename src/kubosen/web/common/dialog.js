// Modal sheets of paper, and passing notices.

import { button, classes, fill, h } from "./dom.js";
import { t } from "./words.js";

/** @typedef {import("./dom.js").Child} Child */

let made = 0;

export class Dialog {
  /** @param {string} title @param {string} kind a class for its look */
  constructor(title, kind = "") {
    const id = `dialog-title-${(made += 1)}`;
    this.body = h("div", { class: "dialog-body" });
    this.foot = h("footer");
    const shut = button("×", () => this.close(), { class: "shut", "aria-label": t("page.close") });
    this.element = h(
      "dialog",
      { class: classes("paper", kind), "aria-labelledby": id },
      h("header", {}, h("h2", { id }, title), shut),
      this.body,
      this.foot,
    );
    /** @type {Promise<void>} */
    this.closed = new Promise((resolve) => {
      this.element.addEventListener("close", () => {
        this.element.remove();
        resolve();
      });
    });
  }

  /** Open it, or change what it says. The focus starts on the last button, unless one is `autofocus`. @param {Child} body @param {Child} buttons */
  show(body, buttons = this.closer(t("page.close"))) {
    fill(this.body, body);
    fill(this.foot, buttons);
    if (!this.element.isConnected) {
      document.body.append(this.element);
      this.element.showModal();
      const all = [...this.foot.querySelectorAll("button")];
      (all.find((each) => each.autofocus) ?? all.at(-1))?.focus({ preventScroll: true });
    }
    // A body that scrolls must be reachable by keyboard.
    if (this.body.scrollHeight > this.body.clientHeight) this.body.tabIndex = 0;
    return this;
  }

  /**
   * The same, with Cancel and a button that acts. The Enter that opened it must not also answer it.
   * @param {Child} body @param {HTMLButtonElement} yes
   */
  ask(body, yes) {
    const cancel = this.closer(t("page.cancel"), undefined, "");
    cancel.autofocus = true;
    return this.show(body, [cancel, yes]);
  }

  /** @param {string} label @param {() => unknown} then */
  closer(label, then = () => {}, kind = "primary") {
    const press = () => {
      then();
      this.close();
    };
    return button(label, press, { class: kind, "data-key": `closer ${kind}` });
  }

  close() {
    this.element.close();
  }
}

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) {
    dialog.close();
    dialog.remove();
  }
}

/** @param {string} title @param {Child} body @param {string} yes */
export async function confirmed(title, body, yes) {
  const dialog = new Dialog(title, "narrow");
  let answer = false;
  const agree = dialog.closer(yes, () => (answer = true));
  await dialog.ask(body, agree).closed;
  return answer;
}

/** Where to put what must be seen: an open dialog lies over all else. */
export function uppermost() {
  return [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
}

const NOTICE_MS = 7000;

/** Say something for a few seconds, above any open dialog. @param {string} text */
export function notice(text) {
  document.querySelector(".notice")?.remove();
  const note = h("p", { class: "notice", role: "alert" }, text);
  note.addEventListener("click", () => note.remove());
  uppermost().append(note);
  setTimeout(() => note.remove(), NOTICE_MS);
}
