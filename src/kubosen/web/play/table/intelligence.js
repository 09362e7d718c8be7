// What is known of the enemy: contacts, sightings since lost, his losses and his order of battle.

import { counterIcon, faceOf } from "../../chart/counters.js";
import { hexNumber } from "../../chart/hexes.js";
import { shipIcon } from "../../chart/silhouettes.js";
import { button, classes, h } from "../../common/dom.js";
import {
  byValue,
  contactWords,
  labelName,
  markerKey,
  other,
  shortType,
  tally,
  typeName,
} from "../../common/names.js";
import { clock, t } from "../../common/words.js";
import { showLedger } from "../../reports/ledger.js";
import { reinforcements } from "../../reports/reinforcements.js";
import { shipList } from "../../reports/roster.js";
import { scoreTable, uncounted } from "../../reports/score.js";

/** @typedef {import("../orders/desk.js").Desk} Desk */

/** @param {Desk} desk */
export function intelligence(desk) {
  const { briefing, view } = desk;
  const enemy = other(view.side);
  const seen = desk.scene?.columns ?? [];
  const reported = view.markers.filter(({ side, report }) => side === enemy && report);
  const sunk = Object.keys(view.enemy.sunk);
  const afloat = Object.entries(briefing.ships).filter(
    ([id, card]) => card.side === enemy && card.arrives <= view.turn && !sunk.includes(id),
  );
  const due = reinforcements(briefing, enemy, view.turn);
  const card = (
    /** @type {string} */ title,
    /** @type {import("../../common/dom.js").Child} */ body,
  ) => h("section", { class: "card" }, h("h3", {}, title), body);
  return [
    ...reported.map((marker) => reportCard(desk, marker)),
    ...seen.map((sighting) => sightingCard(desk, sighting)),
    !seen.length &&
      !reported.length &&
      card(t("page.enemy.contacts"), h("p", { class: "aside" }, t("page.enemy.none"))),
    view.enemy.submarines > 0 &&
      card(
        t("page.submarine.title"),
        h("p", {}, t("page.submarine.at_large", { count: view.enemy.submarines })),
      ),
    sunk.length > 0 && card(t("page.forces.sunk"), shipList(briefing, sunk)),
    card(
      t("page.enemy.afloat"),
      h(
        "p",
        {},
        tally(
          briefing,
          afloat.map(([, ship]) => ship.type),
        ),
      ),
    ),
    due && card(t("page.due.theirs"), due),
    card(t("page.enemy.score"), [
      scoreTable(view),
      !view.over && uncounted(briefing, view.side),
      button(t("page.ledger.open"), () => showLedger(desk), { "data-key": "ledger" }),
    ]),
  ];
}

/** @param {Desk} desk @param {Marker} marker */
function reportCard(desk, marker) {
  const key = markerKey(marker);
  const facts = [hexNumber(marker.hex), contactWords(marker)].join(" · ");
  const words = h(
    "span",
    {},
    h("b", {}, labelName(marker.side, marker.label)),
    h("small", {}, facts),
  );
  const face = counterIcon(faceOf(desk.briefing, desk.view, marker));
  const about = { "data-key": `report ${marker.label}` };
  return h(
    "section",
    { class: classes("card", desk.picked === key && "open") },
    h(
      "h3",
      {},
      button([face, words], () => desk.pick(key), about),
    ),
    desk.picked === key && h("p", { class: "aside" }, t("page.reported.note")),
  );
}

/** @param {Desk} desk @param {Column} sighting */
function sightingCard(desk, sighting) {
  const { briefing, view } = desk;
  const { column, seen, blanks } = sighting;
  const enemies = view.markers.filter((m) => m.side !== view.side);
  const marker =
    enemies.find((m) => m.contacted && m.column === column) ??
    enemies.find((m) => m.label === sighting.label);
  const when = {
    ...clock(briefing.turns[sighting.turn - 1].time),
    hex: hexNumber(marker?.contacted ? marker.hex : sighting.hex),
  };
  const name = marker
    ? t("page.enemy.fleet_as", { column, marker: labelName(marker.side, marker.label) })
    : t("page.enemy.fleet", { column });
  const words = h(
    "span",
    {},
    h("b", {}, name),
    h("small", {}, t(marker?.contacted ? "page.enemy.held" : "page.enemy.lost", when)),
  );
  const key = marker ? markerKey(marker) : "";
  const face = marker && counterIcon(faceOf(briefing, view, marker, seen));
  const press = () => (marker ? desk.pick(key) : desk.point(sighting.hex));
  const faceDown = briefing.rules.pieces.fleet_ships - seen.length - blanks;
  const tiles = byValue(briefing, seen).map((type) =>
    h("span", { title: typeName(type) }, shipIcon(briefing, type), shortType(type)),
  );
  return h(
    "section",
    { class: classes("card", key && desk.picked === key && "open") },
    h("h3", {}, button([face, words], press, { "data-key": `column ${column}` })),
    h("p", { class: "tiles" }, tiles),
    h(
      "p",
      { class: "aside" },
      faceDown > 0 ? t("page.enemy.face_down", { count: faceDown }) : t("page.enemy.all_seen"),
    ),
  );
}
