// What a host sets for a game: its name, and the time for a move.

import { h } from "../../common/dom.js";
import { span } from "../../common/times.js";
import { t } from "../../common/words.js";

const [MINUTE, HOUR, DAY] = [60, 3600, 86_400];
const LIMITS = [10 * MINUTE, HOUR, DAY, 3 * DAY, 7 * DAY, 0];
const USUAL_LIMIT = 3 * DAY;
const MOST_LETTERS = 60;

/** @param {number | null} seconds */
export function timeAllowed(seconds) {
  return seconds ? t("wait.limit", { time: span(seconds) }) : t("wait.no_limit");
}

export function titleField(value = "") {
  return h("input", {
    type: "text",
    value,
    maxlength: MOST_LETTERS,
    autocomplete: "off",
    "aria-label": t("terms.name"),
    placeholder: t("terms.name_hint"),
  });
}

/** The part of the start form. */
export class Terms {
  #title = titleField();
  #limit = h(
    "select",
    {},
    LIMITS.map((value) =>
      h(
        "option",
        { value, selected: value === USUAL_LIMIT },
        value ? span(value) : t("terms.none"),
      ),
    ),
  );
  #timed = h("label", {}, h("span", {}, t("terms.time")), this.#limit);
  element = h(
    "div",
    { class: "terms" },
    h("label", {}, h("span", {}, t("terms.name")), this.#title),
    this.#timed,
  );

  /** Only a guest can keep one waiting. @param {string} opponent */
  against(opponent) {
    this.#timed.hidden = opponent !== "invite";
  }

  get chosen() {
    const seconds = this.#timed.hidden ? 0 : Number(this.#limit.value);
    return { title: this.#title.value, move_seconds: seconds || null };
  }
}
