// Dice, drawn. One that made its number is solid, and one that missed is pale.

import { classes, h, s } from "../common/dom.js";
import { t } from "../common/words.js";

/** Each face's pips, as places in a three by three grid. */
const PIPS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/** @param {number} roll @param {number} [need] @param {boolean} [made] */
export function die(roll, need, made) {
  const label =
    need === undefined ? t("page.die.plain", { roll }) : t("page.die.against", { roll, need });
  const d = PIPS[roll - 1]
    .map((n) => `M${6 + 6 * (n % 3)} ${6 + 6 * Math.floor(n / 3)}h.01`)
    .join("");
  return s(
    "svg",
    {
      class: classes("die", need !== undefined && (made ? "made" : "missed")),
      viewBox: "0 0 24 24",
      role: "img",
      "aria-label": label,
    },
    s("title", {}, label),
    s("rect", { x: 0.75, y: 0.75, width: 22.5, height: 22.5, rx: 4.5 }),
    s("path", { d }),
  );
}

/** Those that a table settled show its die. @param {(Omit<Roll, "piece" | "lookups"> & Partial<Roll>)[]} rolls */
export function dice(rolls) {
  const drawn = rolls.flatMap(({ roll, need, made, lookups }) =>
    roll ? [die(roll, need, made)] : lookups?.length ? [die(lookups[0].roll)] : [],
  );
  return drawn.length ? h("span", { class: "dice" }, drawn) : null;
}

/** The dice that an event rolled, if any. @param {GameEvent} event */
export function eventDice(event) {
  if (event.kind === "initiative") return h("span", { class: "dice" }, die(event.roll));
  return dice("rolls" in event ? event.rolls : "made" in event ? [event] : []);
}
