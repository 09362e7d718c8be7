// Ships and air units, as lists and sheets show them.

import { icon, shipIcon } from "../chart/silhouettes.js";
import { classes, h } from "../common/dom.js";
import { pieceName, shortType, typeName } from "../common/names.js";
import { listed, local, t } from "../common/words.js";

/** @param {Briefing} briefing @param {string[]} ids */
export function shipList(briefing, ids) {
  const value = (/** @type {string} */ id) => briefing.ships[id].kind.value;
  const rows = ids
    .toSorted((a, b) => value(b) - value(a))
    .map((id) => {
      const card = briefing.ships[id];
      return h("li", { class: "ship" }, shipIcon(briefing, card.type), shipName(card));
    });
  return h("ul", { class: "ships" }, rows);
}

/** @param {Briefing["ships"][string]} card */
function shipName(card) {
  return h(
    "span",
    { class: "name", "data-ship": card.name },
    h("abbr", { title: typeName(card.type) }, shortType(card.type)),
    local(card),
  );
}

const FIGURES = /** @type {const} */ ([
  "value",
  "flak",
  "launch",
  "guns",
  "torpedoes",
  "bombard",
  "armour",
]);

/** Where she differs from her type. Her hull shows in her boxes. @param {Briefing} briefing @param {Briefing["ships"][string]} card */
function ownFigures(briefing, { side, type, kind }) {
  return FIGURES.flatMap((figure) => {
    const [own, usual] = [kind, briefing.rules.ships[type]].map((each) => {
      const value = each[figure] ?? 0;
      return typeof value === "number" ? value : value[side];
    });
    return own === usual ? [] : [t(`page.ship.own.${figure}`, { number: own })];
  });
}

/** @param {number} quality */
function signedQuality(quality) {
  return quality < 0 ? `−${-quality}` : `+${quality}`;
}

/** @param {Briefing} briefing @param {View} view @param {string} id */
export function shipRow(briefing, view, id) {
  const [card, ship] = [briefing.ships[id], view.own.ships[id]];
  const notes = [
    ship.crippled && t("page.ship.crippled"),
    ship.deck_closed && t("page.ship.deck_closed"),
    ship.loads > 0 && t("page.ship.loads", { count: ship.loads }),
    ...ownFigures(briefing, card),
    card.radar && t("page.ship.radar"),
    ship.dashed && t("page.ship.dashed"),
    ship.torpedoes_fired && t("page.ship.torpedoes_fired"),
    ship.bombarded && t("page.ship.bombarded"),
  ].filter((note) => note !== false);
  const speed = {
    class: classes("speed", ship.speed !== card.speed && "slowed"),
    title: t("page.forces.speed", ship),
  };
  return h(
    "div",
    { class: "ship" },
    shipIcon(briefing, card.type),
    shipName(card),
    track(ship.damage, card.kind.hull),
    h("span", speed, ship.speed),
    notes.length > 0 &&
      h("small", { class: classes((ship.crippled || ship.deck_closed) && "alarm") }, listed(notes)),
  );
}

/** Boxes to cross off, as on a ship's log sheet. @param {number} damage @param {number} most */
export function track(damage, most) {
  const label = t("page.ship.damage", { damage, most });
  if (most > 20) return h("span", { class: "aside" }, label);
  const boxes = Array.from({ length: most }, (_, n) =>
    h("i", { class: classes(n < damage && "hit") }),
  );
  return h("span", { class: "damage", role: "img", "aria-label": label, title: label }, boxes);
}

/** @param {Briefing} briefing @param {View} view @param {string} id */
export function unitLabel(briefing, view, id) {
  const [{ steps }, { quality }] = [view.own.air[id], briefing.units[id]];
  const unit = t("page.air.unit", {
    home: pieceName(briefing, view.side, briefing.units[id].home),
    type: shortType(briefing.units[id].type),
    role: t(`page.role.${briefing.units[id].role}`),
    aircraft: steps * briefing.rules.pieces.step_aircraft,
  });
  const label = quality ? t("page.air.quality", { unit, quality: signedQuality(quality) }) : unit;
  const armed = view.own.arms.for_land.includes(id) ? t("page.arming.unit", { label }) : label;
  return { title: armed, "aria-label": armed };
}

/**
 * An air unit's counter: its aircraft, its type, and a pip for each step.
 * @param {Briefing} briefing @param {View} view @param {string} id
 */
export function unitFace(briefing, view, id) {
  const { type, role, quality } = briefing.units[id];
  return [
    quality ? h("span", { class: "quality" }, signedQuality(quality)) : null,
    view.own.arms.for_land.includes(id) ? h("span", { class: "for-land" }, icon("runway")) : null,
    icon(role),
    h("b", { class: role }, shortType(type)),
    h(
      "span",
      { class: "pips" },
      Array.from({ length: view.own.air[id].steps }, () => h("i")),
    ),
  ];
}
