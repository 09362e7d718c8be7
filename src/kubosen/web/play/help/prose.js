// Terms that stand in sentences are marked wherever they appear, so that they explain themselves.

import { h } from "../../common/dom.js";
import { optional } from "../../common/words.js";
import { literal, wrapPhrases } from "./phrases.js";
import { TERMS } from "./terms.js";

// Controls, the chart, headlines, the help itself, and what players wrote.
const SPARED = `svg, button, a, label, summary, select, textarea, code, [role=button], .glass,
  .dispatches, h2, strong, .stamp, .in-prose, span[data-term], .explanation, .book, .chat, .afterwards`;

/** Each form of each term's `words`, also as it begins a sentence. */
function forms() {
  return new Map(
    Object.keys(TERMS).flatMap((term) =>
      (optional(`glossary.${term}.words`)?.split("|") ?? [])
        .flatMap((form) => [form, form[0].toUpperCase() + form.slice(1)])
        .map((form) => [form, term]),
    ),
  );
}

/** @param {AbortSignal} signal */
export function markProse(signal) {
  const terms = forms();
  const longestFirst = [...terms.keys()].sort((a, b) => b.length - a.length).map(literal);
  const pattern = new RegExp(`(?<![A-Za-z])(${longestFirst.join("|")})(?![A-Za-z])`);
  const mark = (/** @type {Node} */ node) =>
    wrapPhrases(node, pattern, SPARED, (form) =>
      h("dfn", { class: "in-prose", "data-term": terms.get(form) }, form),
    );
  const watcher = new MutationObserver((changes) => {
    for (const { target, addedNodes } of changes)
      if (target instanceof HTMLElement && !target.closest(SPARED)) addedNodes.forEach(mark);
    watcher.takeRecords(); // its own changes
  });
  watcher.observe(document.body, { childList: true, subtree: true });
  signal.addEventListener("abort", () => watcher.disconnect());
}
