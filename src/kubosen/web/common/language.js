// Which language is spoken. It follows the browser until the player chooses one. At one screen
// each side keeps its own, under `whose`.

import { ask, complain } from "./api.js";
import { h } from "./dom.js";
import { keep, kept } from "./shelf.js";
import { language, speak, t } from "./words.js";

/** @type {string[]} */
let offered = [];
/** @type {Map<string, Record<string, string>>} */
const catalogues = new Map();

/** @param {string[]} codes */
export function offerLanguages(codes) {
  offered = codes;
}

/** @param {string} whose */
function shelfName(whose) {
  return whose ? `language.${whose}` : "language";
}

export async function speakTo(whose = "") {
  const browsers = navigator.languages.map((tag) => tag.split("-")[0].toLowerCase());
  const wishes = [kept(shelfName(whose)), kept(shelfName("")), ...browsers];
  const code = wishes.find((wish) => wish && offered.includes(wish)) ?? "en";
  const catalogue = catalogues.get(code) ?? (await ask(`messages/${code}`));
  catalogues.set(code, catalogue);
  speak(code, catalogue);
}

/**
 * A button for each language, in that language.
 * @param {() => unknown} redraw @param {string} whose
 */
export function languageChoice(redraw, whose = "") {
  const choose = async (/** @type {string} */ code) => {
    keep(shelfName(whose), code);
    await speakTo(whose);
    await redraw();
  };
  const buttons = offered.map((code) =>
    h(
      "button",
      {
        type: "button",
        lang: code,
        "aria-pressed": code === language(),
        "data-key": `language ${code}`,
        onclick: () => choose(code).catch(complain),
      },
      new Intl.DisplayNames(code, { type: "language" }).of(code),
    ),
  );
  return h(
    "div",
    { class: "languages" },
    h("div", { role: "group", "aria-label": t("page.language.choose") }, buttons),
    language() !== "en" && h("small", {}, t("page.language.translated")),
  );
}
