// What each term means, with the numbers of the ruleset in force.

import { button, h } from "../../common/dom.js";
import { shortType, typeName } from "../../common/names.js";
import { language, optional, t } from "../../common/words.js";
import { showBook, showRule } from "./rulebook.js";
import { TERMS } from "./terms.js";

/** @typedef {{briefing: Briefing, seat: import("../seats/seat.js").Seat}} Game */

/** The ruleset's numbers by name: `search.air_range` is `search_air_range`. @param {object} table @returns {[string, unknown][]} */
function numbers(table, prefix = "") {
  return Object.entries(table).flatMap(([key, value]) =>
    typeof value === "object" && value
      ? numbers(value, `${prefix}${key}_`)
      : [[prefix + key, value]],
  );
}

/** @param {Game} game @param {string} term */
export function meaning({ briefing }, term) {
  const details = Object.fromEntries(numbers(briefing.rules));
  // A term may have other words under each system of combat.
  const own = `glossary.${term}.${briefing.rules.combat}`;
  const text = t(optional(own) ? own : `glossary.${term}.text`, details);
  return { name: t(`glossary.${term}.name`), text };
}

/** The figures of the type of ship that an element names. @param {Game} game @param {Element} element @param {string} title */
export function shipFigures({ briefing }, element, title) {
  const words =
    `${element.querySelector("abbr")?.textContent ?? element.textContent} ${title}`.split(
      /[^\p{L}\p{N}_-]+/u,
    );
  const type = words
    .map((word) => Object.keys(briefing.rules.ships).find((each) => shortType(each) === word))
    .find(Boolean);
  if (!type) return title;
  // A ship in a list may have figures of her own.
  const named = element.closest(".ship")?.querySelector("[data-ship]")?.getAttribute("data-ship");
  const own = Object.values(briefing.ships).find(({ name }) => name === named)?.kind;
  return t("help.ship", { ...(own ?? briefing.rules.ships[type]), type, name: typeName(type) });
}

/** @param {Game} game @param {string} rule @param {() => void} first */
export function ruleLink({ seat }, rule, first = () => {}) {
  const open = () => {
    first();
    showRule(seat, rule);
  };
  return button(t("help.rule", { rule }), open, { class: "link" });
}

/** @param {Game} game */
export function showGlossary(game) {
  const entries = Object.entries(TERMS).map(([term, [rule]]) => ({ rule, ...meaning(game, term) }));
  entries.sort((a, b) => a.name.localeCompare(b.name, language()));
  const rows = entries.map(({ name, text, rule }) => [
    h("dt", {}, name),
    h("dd", {}, text, " ", ruleLink(game, rule)),
  ]);
  showBook(t("help.glossary"), h("dl", { class: "glossary" }, rows));
}

/** A sentence in which [words](term) are terms, and *words* name a button. @param {string} sentence */
export function marked(sentence) {
  return sentence.split(/(\[[^\]]+\]\(\w+\)|\*[^*]+\*)/).map((part, n) => {
    if (n % 2 === 0) return part;
    const [, words, term] = part.match(/^\[(.+)\]\((\w+)\)$/) ?? [];
    return term
      ? h("span", { "data-term": term, tabindex: 0 }, words)
      : h("b", {}, part.slice(1, -1));
  });
}
