// A die read on a results table: the strength, its column's six results, and the one that came up.

import { classes, h } from "../common/dom.js";
import { t } from "../common/words.js";
import { die } from "./dice.js";

/** @param {Lookup} lookup */
export function column({ table, strength, shift, least, most, results, roll }) {
  const span = least === most ? least : `${least}–${most}`;
  const by = shift > 0 ? `+${shift}` : `−${-shift}`;
  const how = !results.length ? "off" : shift ? "shifted" : "plain";
  const cells = results.map((result, face) =>
    face + 1 === roll
      ? h("b", { class: classes("read", !result && "nil") }, String(result))
      : h("span", { "aria-hidden": "true" }, String(result)),
  );
  return h(
    "span",
    { class: "lookup" },
    h("small", {}, t(`page.report.lookup.${how}`, { table, strength, by, span })),
    die(roll),
    h("span", { class: "results" }, cells),
  );
}

/** What tables settled of an event, if any did. @param {GameEvent} event */
export function columnsOf(event) {
  const rolls = "rolls" in event ? event.rolls : "lookups" in event ? [event] : [];
  return rolls.flatMap(({ lookups }) => lookups.map(column));
}
