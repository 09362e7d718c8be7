// The rulebook and its tables, which the server writes from this game's ruleset.

import { complain } from "../../common/api.js";
import { Dialog } from "../../common/dialog.js";
import { h } from "../../common/dom.js";
import { t } from "../../common/words.js";

/** @typedef {import("../seats/seat.js").Seat} Seat */

/**
 * The server escapes a designer's names, and the page's policy runs no script in it.
 * @param {Seat} seat
 */
async function rulebook(seat) {
  const { html } = await seat.ask("rulebook");
  const { body } = new DOMParser().parseFromString(html, "text/html");
  // A wide table scrolls, so the keyboard must reach it.
  for (const table of body.querySelectorAll("table")) table.tabIndex = 0;
  return h("div", { class: "rulebook" }, [...body.childNodes]);
}

/** @param {Seat} seat @param {string} rule the number to open it at, such as "5.7" */
export function showRule(seat, rule = "") {
  return rulebook(seat).then((book) => {
    book.querySelector("h1")?.remove();
    new Dialog(t("page.rulebook.title"), "book").show(book);
    const place = book.querySelector(`#${CSS.escape(`rule-${rule.replace(".", "-")}`)}`);
    place?.classList.add("cited");
    place?.scrollIntoView({ block: "start" });
  }, complain);
}

/** The rulebook's tables alone, each under its chapter. @param {Seat} seat */
export function showTables(seat) {
  return rulebook(seat).then((book) => {
    const parts = [...book.querySelectorAll("h2, table")];
    const kept = parts.filter((part, n) => part.matches("table") || parts[n + 1]?.matches("table"));
    new Dialog(t("page.rulebook.tables"), "book").show(h("div", { class: "rulebook" }, kept));
  }, complain);
}
