// The start screen.

import { chartOf } from "../../chart/coast.js";
import { drawSea } from "../../chart/sea.js";
import { icon } from "../../chart/silhouettes.js";
import { complain } from "../../common/api.js";
import { fill, h, s } from "../../common/dom.js";
import { languageChoice } from "../../common/language.js";
import { t } from "../../common/words.js";
import { waysToLearn } from "../tutorial/doors.js";
import { gamesList } from "./games.js";
import { newGameForm } from "./new-game.js";

/** The Solomons, as a backdrop. */
const BACKDROP = {
  map: { id: "south-pacific", columns: 47, rows: 32, land: [], closed: [] },
  box: "1480 590 2000 1250",
};

/** @param {HTMLElement} root @param {Lobby} lobby @param {AbortSignal} signal */
export function openStart(root, lobby, signal) {
  const backdrop = s("svg", {
    class: "print",
    viewBox: BACKDROP.box,
    preserveAspectRatio: "xMidYMid slice",
  });
  chartOf(BACKDROP.map.id).then((coast) => fill(backdrop, drawSea(BACKDROP.map, coast)), complain);
  const title = h(
    "header",
    {},
    h("p", { class: "kanji", lang: "ja", "aria-hidden": true }, t("page.kanji")),
    h("h1", { lang: "en" }, t("page.latin")),
    h("p", { class: "tagline" }, t("page.start.tagline")),
    h("p", { class: "pitch" }, t("page.start.pitch")),
    languageChoice(() => {
      document.title = t("page.title");
      openStart(root, lobby, signal);
    }),
  );
  const further = h(
    "nav",
    { class: "further" },
    h("a", { href: "#campaigns" }, icon("fleet"), t("campaign.way_in")),
    h("a", { href: "#workshop" }, icon("pencil"), t("workshop.way_in")),
  );
  fill(
    root,
    h(
      "main",
      { class: "start" },
      h("div", { class: "chart night backdrop", "aria-hidden": true }, backdrop),
      h("div", { class: "start-left" }, title, waysToLearn(), further, gamesList(lobby, signal)),
      newGameForm(lobby),
    ),
  );
}
