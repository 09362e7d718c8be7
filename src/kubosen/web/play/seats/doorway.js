// What the screens that links lead to have in common, and a link to hand on.

import { notice } from "../../common/dialog.js";
import { button, classes, fill, h } from "../../common/dom.js";
import { languageChoice } from "../../common/language.js";
import { t } from "../../common/words.js";

/** @typedef {import("../../common/dom.js").Child} Child */

/**
 * It may be the first that a guest sees of the game, so he can change its language.
 * @param {HTMLElement} root @param {string | null} side for its colour
 * @param {() => unknown} redraw @param {Child[]} parts
 */
export function doorway(root, side, redraw, ...parts) {
  const languages = languageChoice(() => {
    document.title = t("page.title");
    return main.isConnected && redraw();
  });
  const leave = h("a", { href: "#" }, t("page.menu.leave"));
  const main = h("main", { class: classes("handover", side) }, ...parts, leave, languages);
  fill(root, main);
}

/** The secret goes in the fragment, which browsers send to no server. @param {string} fragment */
export function linkTo(fragment) {
  return `${location.origin}${location.pathname}#${fragment}`;
}

/** @param {string} value */
export function linkBox(value, label = t("page.link.label")) {
  const field = h("input", { type: "text", readonly: true, value, "aria-label": label });
  field.addEventListener("focus", () => field.select());
  const copy = async () => {
    field.select();
    try {
      await navigator.clipboard.writeText(value);
      notice(t("page.link.copied"));
    } catch {
      notice(t("page.link.copy_yourself"));
    }
  };
  return h("div", { class: "link-box" }, field, button(t("page.link.copy"), copy));
}
