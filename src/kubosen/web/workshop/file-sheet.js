// The battle's file itself, for those who would rather read or type it.

import { h } from "../common/dom.js";
import { t } from "../common/words.js";
import { live } from "./patch.js";

/** @param {import("./bench.js").Bench} bench */
export function fileSheet({ draft }) {
  const typed = draft.kept.pending.findLast((step) => step.text !== undefined);
  const text = live("textarea", {
    value: typed?.text ?? draft.kept.text,
    spellcheck: "false",
    wrap: "off",
    "aria-label": t("workshop.tab.file"),
    oninput: ({ target }) => draft.rewrite(target.value, "file"),
    onblur: () => draft.endRun(),
  });
  return h(
    "section",
    { class: "plain source" },
    h("p", { class: "aside" }, t("workshop.file")),
    text,
  );
}
