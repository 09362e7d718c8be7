// The rulebook and its tables, which the server writes from this game's ruleset.

import { ask, complain } from "../../common/api.js";
import { Dialog } from "../../common/dialog.js";
import { button, fill, h } from "../../common/dom.js";
import { t } from "../../common/words.js";
import { literal, wrapPhrases } from "./phrases.js";

/** @typedef {import("../seats/seat.js").Seat} Seat */

const NO_MARGIN = "(max-width: 760px)"; // for the contents, as in help.css

/**
 * The server escapes a designer's names, and the page's policy runs no script in it.
 * @param {Seat | null} seat without one, the standard rules or the shipped ones named
 */
async function fetchText(seat, ruleset = "") {
  const { html } = await (seat ? seat.ask("rulebook") : ask(`rulebook?rules=${ruleset}`));
  const { body } = new DOMParser().parseFromString(html, "text/html");
  body.querySelector("h1")?.remove();
  // A wide table scrolls, so the keyboard must reach it.
  for (const table of body.querySelectorAll("table")) table.tabIndex = 0;
  return body;
}

/**
 * A long text to read or print. It has the focus, so that the keys scroll it.
 * @param {string} title @param {HTMLElement} text @param {HTMLElement[]} tools
 */
export function showBook(title, text, ...tools) {
  const dialog = new Dialog(title, "book");
  const page = h("article", { tabindex: 0, "aria-label": title }, text);
  const printer = button(t("help.book.print"), () => print());
  dialog.show([tools, page], [printer, dialog.closer(t("page.close"))]);
  page.focus();
}

/** @param {Seat | null} seat @param {string} rule the number to open it at, such as "5.7" */
export function showRule(seat, rule = "", ruleset = "") {
  return fetchText(seat, ruleset).then((text) => new Rulebook(text).turnTo(rule), complain);
}

/** The rulebook's tables alone, each under its chapter. @param {Seat} seat */
export function showTables(seat) {
  return fetchText(seat).then((text) => {
    const parts = [...text.querySelectorAll("h2, table")];
    const kept = parts.filter((part, n) => part.matches("table") || parts[n + 1]?.matches("table"));
    showBook(t("page.rulebook.tables"), h("div", { class: "rulebook" }, kept));
  }, complain);
}

class Rulebook {
  #text = h("div", { class: "rulebook" });
  #search = h("input", {
    type: "search",
    placeholder: t("help.book.search"),
    "aria-label": t("help.book.search"),
    oninput: () => this.#find(),
  });
  #contents = h("details", {}, h("summary", {}, t("help.book.contents")));
  #found = h("p", { class: "aside", role: "status" });
  /** The rules whose links were followed. @type {string[]} */
  #trail = [];
  #back = button("", () => this.turnTo(this.#trail.pop() ?? ""), { hidden: true });

  /** @param {HTMLElement} source */
  constructor(source) {
    // A section for each chapter's opening and each rule, with its tables and lists.
    for (const part of [...source.children]) {
      if (part.id || part.matches("h2") || !this.#text.lastChild)
        this.#text.append(h("section", { "data-rule": part.id.slice(5).replace("-", ".") }));
      this.#text.lastElementChild?.append(part);
    }
    wrapPhrases(this.#text, /(\d+\.\d+)/, "[id] > strong:first-child", (rule) =>
      this.#section(rule) ? this.#link(rule, rule) : rule,
    );
    const chapters = [...this.#text.querySelectorAll("h2")].map((heading) => {
      const { dataset } = /** @type {HTMLElement} */ (heading.parentElement);
      const title = heading.textContent ?? "";
      return h("li", {}, this.#link((dataset.rule ||= title), title));
    });
    this.#contents.append(h("ol", {}, chapters));
    const tools = h("nav", {}, this.#search, this.#contents, this.#found, this.#back);
    showBook(t("page.rulebook.title"), this.#text, tools);
  }

  /** @param {string} rule */
  #section(rule) {
    return this.#text.querySelector(`[data-rule="${CSS.escape(rule)}"]`);
  }

  /** Its address opens the same rule in another tab. @param {string} rule @param {string} words */
  #link(rule, words) {
    const follow = (/** @type {MouseEvent} */ event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      const from = link.closest("section")?.dataset.rule;
      if (from) this.#trail.push(from);
      this.turnTo(rule);
    };
    const link = h(
      "a",
      { href: `#${new URLSearchParams({ rules: rule })}`, onclick: follow },
      words,
    );
    return link;
  }

  /** @param {string} rule */
  turnTo(rule) {
    this.#search.value = "";
    this.#find();
    const last = this.#trail.at(-1);
    this.#back.hidden = !last;
    if (last) fill(this.#back, t("help.book.back", { rule: last }));
    this.#contents.open = !matchMedia(NO_MARGIN).matches;
    this.#text.querySelector(".cited")?.classList.remove("cited");
    const place = rule ? this.#section(rule)?.firstElementChild : null;
    place?.classList.add("cited");
    place?.scrollIntoView({ block: "start" });
    this.#text.parentElement?.focus({ preventScroll: true });
  }

  /** Leave only the rules that have every word asked for. */
  #find() {
    for (const mark of this.#text.querySelectorAll("mark"))
      mark.parentElement?.replaceWith(mark.parentElement.textContent ?? "");
    const words = this.#search.value.normalize("NFKC").toLowerCase().split(/\s+/).filter(Boolean);
    const sections = [...this.#text.querySelectorAll("section")];
    for (const section of sections) {
      const text = section.textContent?.normalize("NFKC").toLowerCase();
      section.hidden = !words.every((word) => text?.includes(word));
    }
    const count = sections.filter((section) => !section.hidden).length;
    fill(this.#found, words.length > 0 && t("help.book.found", { count }));
    if (!words.length) return;
    const pattern = new RegExp(`(${words.map(literal).join("|")})`, "i");
    wrapPhrases(this.#text, pattern, "[hidden]", (phrase) => h("mark", {}, phrase));
    this.#text.parentElement?.scrollTo(0, 0);
  }
}
