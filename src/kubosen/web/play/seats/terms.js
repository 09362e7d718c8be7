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
  element = h(
    "div",
    { class: "terms" },
    h("label", {}, h("span", {}, t("terms.name")), this.#title),
    h("label", {}, h("span", {}, t("terms.time")), this.#limit),
  );

  /** They are for a guest. Any game can be renamed in the list. @param {string} opponent */
  against(opponent) {
    this.element.hidden = opponent !== "invite";
  }

  get chosen() {
    if (this.element.hidden) return { title: "", move_seconds: null };
    return { title: this.#title.value, move_seconds: Number(this.#limit.value) || null };
  }
}
