// The lower part of the side panel.

import { button, fill, h } from "../../common/dom.js";

/**
 * @typedef {{name: string, label: () => string, draw: () => import("../../common/dom.js").Child}} Tab
 */

export class Tabs {
  #strip = h("div", { class: "tab-strip", role: "tablist" });
  #sheet = h("div", { class: "tab-sheet", role: "tabpanel", tabindex: 0 });
  element = h("div", { class: "tabs" }, this.#strip, this.#sheet);

  /** @param {Tab[]} tabs */
  constructor(tabs) {
    this.tabs = tabs;
    this.current = tabs[0];
    this.#strip.addEventListener("keydown", ({ key }) => {
      const way = key === "ArrowRight" ? 1 : key === "ArrowLeft" ? -1 : 0;
      if (!way) return;
      this.open(tabs[(tabs.indexOf(this.current) + way + tabs.length) % tabs.length].name);
      this.#strip.querySelectorAll("button")[tabs.indexOf(this.current)].focus();
    });
  }

  /** @param {string} name */
  open(name) {
    const tab = this.tabs.find((each) => each.name === name) ?? this.current;
    const turned = tab !== this.current;
    this.current = tab;
    this.draw();
    if (turned) this.#sheet.scrollTop = 0;
  }

  /** On a phone the whole panel scrolls, and the sheet may lie below its edge. @param {string} name */
  #press(name) {
    this.open(name);
    this.element.scrollIntoView({ block: "nearest" });
  }

  draw() {
    fill(this.#sheet, this.current.draw());
    this.#sheet.setAttribute("aria-labelledby", `tab-${this.current.name}`);
    const buttons = this.tabs.map(({ name, label }) => {
      const chosen = name === this.current.name;
      const about = {
        role: "tab",
        id: `tab-${name}`,
        "aria-selected": chosen,
        tabindex: chosen ? 0 : -1,
      };
      return button(label(), () => this.#press(name), { ...about, "data-key": name });
    });
    fill(this.#strip, buttons);
  }

  /** Scroll the sheet, and only the sheet, to the card that is picked. */
  showPicked() {
    const card = this.#sheet.querySelector(".card.open");
    if (card)
      this.#sheet.scrollTop +=
        card.getBoundingClientRect().top - this.#sheet.getBoundingClientRect().top;
  }
}
