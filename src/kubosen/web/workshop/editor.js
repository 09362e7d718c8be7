// The editor's screen: the top bar, the chart, and a sheet for each part of the battle.

import { icon } from "../chart/silhouettes.js";
import { complain } from "../common/api.js";
import { button, classes, fill, h } from "../common/dom.js";
import { sideName, SIDES } from "../common/names.js";
import { local, percent, t } from "../common/words.js";
import { battleSheet } from "./battle-sheet.js";
import { Board } from "./board.js";
import { flag } from "./cards.js";
import { Draft } from "./draft.js";
import { fileSheet } from "./file-sheet.js";
import { Form } from "./form.js";
import { LabSheet } from "./lab-sheet.js";
import { patch, press } from "./patch.js";
import { prompt } from "./prompt.js";
import { RulesSheet } from "./rules-sheet.js";
import { play, print, send } from "./sending.js";
import { sideSheet } from "./side-sheet.js";

/** @typedef {import("./keys.js").Key} Key */

const TABS = ["battle", "japan", "us", "rules", "lab", "file"];

export class Editor {
  /** @type {Key} */
  picked = [];
  #tab = "battle";
  /** @type {Board | null} */
  #board = null;
  #title = h("h1");
  #history = h("div", { class: "history" });
  #prompt = h("div", { class: "prompt" });
  #strip = h("div", { class: "tab-strip", role: "tablist" });
  #sheet = h("div", { class: "tab-sheet", role: "tabpanel" });
  #sea = h("div", { class: "sea-room" });
  #main = h(
    "main",
    {},
    this.#sea,
    h(
      "aside",
      { class: "panel paper" },
      this.#prompt,
      h("div", { class: "tabs" }, this.#strip, this.#sheet),
    ),
  );
  #lab;
  #rules;

  /** @param {import("./drafts.js").Kept} kept @param {Forms} forms @param {Lobby} lobby @param {HTMLElement} languages @param {AbortSignal} signal */
  constructor(kept, forms, lobby, languages, signal) {
    this.lobby = lobby;
    this.draft = new Draft(kept, this.redraw, signal);
    this.form = new Form(this.draft, forms, this.redraw);
    this.#lab = new LabSheet(this, lobby);
    this.#rules = new RulesSheet(this, lobby);
    this.element = h("div", { class: "table workshop" }, this.#bar(lobby, languages), this.#main);
    addEventListener("keydown", (event) => this.#key(event), { signal });
    addEventListener("beforeunload", (event) => this.draft.safe || event.preventDefault(), {
      signal,
    });
    this.#strip.addEventListener("keydown", ({ key }) => {
      const way = key === "ArrowRight" ? 1 : key === "ArrowLeft" ? -1 : 0;
      if (!way) return;
      const n = (TABS.indexOf(this.#tab) + way + TABS.length) % TABS.length;
      this.#open(TABS[n]);
      this.#strip.querySelectorAll("button")[n].focus();
    });
  }

  /** @param {Key} key */
  pick = (key, show = true) => {
    this.picked = key;
    if (key.length) this.#open(TABS.includes(String(key[0])) ? String(key[0]) : "battle");
    else this.redraw();
    if (show) this.#board?.reveal();
    [...this.#sheet.querySelectorAll(".open")].at(-1)?.scrollIntoView({ block: "nearest" });
  };

  /** @param {string} hint @param {(hex: string) => void} then */
  place = (hint, then) => {
    this.#board?.place(hint, (hex) => {
      then(hex);
      this.#focusOn(this.picked);
    });
  };

  redraw = () => {
    const { draft } = this;
    if (draft.signal.aborted || !this.element?.isConnected) return;
    if (draft.battle && draft.at(this.picked) === undefined) this.picked = [];
    const name = local(draft.battle ?? draft.kept) || t("workshop.unnamed");
    document.title = `${name} · ${t("workshop.title")}`;
    this.element.dataset.state = draft.busy ? "busy" : "ready";
    patch(this.#title, name);
    patch(this.#history, [this.#traveller("past", "↶"), this.#traveller("future", "↷")]);
    patch(this.#prompt, ...prompt(this, (key) => this.#go(key)));
    // A file that cannot be read can only be mended as text.
    if (!draft.battle && draft.told) this.#tab = "file";
    patch(
      this.#strip,
      TABS.map((tab) => this.#tabButton(tab)),
    );
    this.#sheet.className = classes(
      "tab-sheet",
      SIDES.some((side) => side === this.#tab) && this.#tab,
    );
    this.#sheet.setAttribute("aria-labelledby", `tab-${this.#tab}`);
    this.form.begin();
    const inside = this.#sheet.contains(document.activeElement);
    patch(this.#sheet, h("div", { "data-key": this.#tab }, this.#drawSheet()));
    // What had the focus may have been removed.
    if (inside && !this.#sheet.contains(document.activeElement))
      this.#focusOn(this.picked.length ? this.picked : [this.#tab, "fleets"]);
    if (draft.sheet && draft.battle && draft.sheet !== this.#board?.sheet) {
      this.#board = new Board(this, draft.sheet);
      fill(this.#sea, this.#board.element);
      this.#board.frame();
    }
    this.#sea.inert = !draft.battle;
    this.#board?.draw();
  };

  #drawSheet() {
    const side = SIDES.find((each) => each === this.#tab);
    if (this.#tab === "file") return fileSheet(this);
    if (!this.draft.battle) return null;
    if (side) return sideSheet(this, side);
    if (this.#tab === "rules") return this.#rules.draw();
    return this.#tab === "lab" ? this.#lab.draw() : battleSheet(this, this.lobby);
  }

  /** @param {string} tab */
  #open(tab) {
    const turned = tab !== this.#tab;
    this.#tab = tab;
    this.redraw();
    if (turned) this.#sheet.scrollTop = 0;
  }

  /** @param {string} tab */
  #tabButton(tab) {
    const [side, chosen, { run, busy }] = [
      SIDES.find((each) => each === tab),
      tab === this.#tab,
      this.#lab,
    ];
    const note =
      tab === "lab" ? busy && run && h("small", {}, percent(run.progress)) : flag(this, [tab]);
    return press([side ? sideName(side) : t(`workshop.tab.${tab}`), note], () => this.#open(tab), {
      class: side,
      role: "tab",
      id: `tab-${tab}`,
      "aria-selected": chosen,
      tabindex: chosen ? 0 : -1,
      "data-key": tab,
    });
  }

  /** Open the card that holds a value, and put the caret in it. @param {Key} key */
  #go(key) {
    if (!key.length || key[0] === "map") return this.#open("file");
    const last = key
      .slice(0, key[3] === "ships" ? 5 : 3)
      .findLastIndex((part) => typeof part === "number");
    this.picked = [];
    if (last > 0 && key[0] !== "rules") this.pick(key.slice(0, last + 1));
    else this.#open(TABS.includes(String(key[0])) ? String(key[0]) : "battle");
    this.#focusOn(key);
  }

  /** Or on the nearest thing that holds it. @param {Key} key */
  #focusOn(key) {
    for (let length = key.length; length > 1 || (length && length === key.length); length -= 1) {
      const control = this.#sheet.querySelector(
        `[data-key="${CSS.escape(key.slice(0, length).join("."))}"]:not(div)`,
      );
      if (control instanceof HTMLElement) return control.focus();
    }
    this.#strip.querySelectorAll("button")[TABS.indexOf(this.#tab)].focus();
  }

  /** @param {"past" | "future"} way @param {string} sign */
  #traveller(way, sign) {
    const { kept } = this.draft;
    const label = t(way === "past" ? "page.prompt.undo" : "workshop.redo");
    const idle = !kept[way].length && !(way === "past" && kept.pending.length);
    return press(sign, () => this.draft.travel(way), {
      class: "menu-button",
      "aria-label": label,
      title: label,
      "aria-disabled": idle,
    });
  }

  /** @param {Lobby} lobby @param {HTMLElement} languages */
  #bar(lobby, languages) {
    const { draft } = this;
    const players = SIDES.map((side) => {
      const about = t("workshop.play_as", { side: sideName(side) });
      return button([icon(side), sideName(side)], () => play(draft, side, lobby).catch(complain), {
        class: `play ${side}`,
        "aria-label": about,
        title: about,
      });
    });
    const balance = () => {
      this.#open("lab");
      return this.#lab.start({});
    };
    return h(
      "header",
      { class: "bar" },
      h(
        "a",
        { class: "brand", href: "#", "aria-label": t("page.menu.leave"), lang: "ja" },
        t("page.kanji"),
      ),
      h(
        "div",
        { class: "naming" },
        h("a", { href: "#workshop" }, t("workshop.title")),
        this.#title,
      ),
      this.#history,
      languages,
      h(
        "div",
        { class: "deeds" },
        button(t("workshop.balance"), balance),
        button([icon("printer"), t("workshop.print")], () => print(draft)),
        button(t("workshop.send.title"), () => send(draft)),
        h("div", { class: "playing" }, h("span", {}, t("workshop.play")), players),
      ),
    );
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const [key, { target }] = [event.key.toLowerCase(), event];
    const typing =
      target instanceof Element && target.matches("input:not([type=checkbox]), textarea");
    if (document.querySelector("dialog[open]") || event.altKey) return;
    if (event.ctrlKey || event.metaKey) {
      if (key === "s") send(this.draft);
      else if (!typing && (key === "z" || key === "y"))
        this.draft.travel(key === "y" || event.shiftKey ? "future" : "past");
      else return;
      event.preventDefault();
    } else if (
      !typing &&
      !(target instanceof HTMLSelectElement) &&
      !this.#board?.tools.key(key) &&
      key === "escape"
    )
      this.pick([]);
  }
}
