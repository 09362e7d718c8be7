// A line to type in, with its button.

import { button, h } from "../../common/dom.js";

/**
 * @param {{label: string} & import("../../common/dom.js").Attributes} field
 * @param {string} action the button's words @param {(text: string) => unknown} enter
 */
export function entry({ label, ...more }, action, enter) {
  const input = h("input", {
    type: "text",
    "aria-label": label,
    placeholder: label,
    autocapitalize: "off",
    spellcheck: "false",
    "data-key": label,
    ...more,
  });
  const submit = () => (input.value.trim() ? enter(input.value.trim()) : input.focus());
  const go = button(action, submit, { "data-key": action });
  input.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && !event.isComposing) go.click();
  });
  return h("div", { class: "link-box" }, input, go);
}
