// The organisation chart: each fleet's ships, and the aircraft in their boxes.

import { counterIcon, faceOf } from "../../chart/counters.js";
import { hexNumber } from "../../chart/hexes.js";
import { icon, shipIcon } from "../../chart/silhouettes.js";
import { button, classes, h } from "../../common/dom.js";
import {
  contactWords,
  markerKey,
  markerName,
  ownMarkers,
  patrolKey,
  pieceName,
  shortType,
} from "../../common/names.js";
import { local, t } from "../../common/words.js";
import { reinforcements } from "../../reports/reinforcements.js";
import { shipList, shipRow, track, unitFace, unitLabel } from "../../reports/roster.js";
import { battleOrdersText, editBattleOrders } from "../orders/battle-orders.js";
import { heldHomes } from "../orders/strikes.js";
import { hasTaskGroups, unitTally } from "../orders/task-groups.js";

/** @typedef {import("../orders/desk.js").Desk} Desk */

/** @type {AirStatus[]} */
const BOXES = ["ready", "cap", "strike", "landing", "unserviced"];

/** @param {Desk} desk */
export function forces(desk) {
  const { briefing, view } = desk;
  const markers = ownMarkers(view);
  const dummies = markers.filter((marker) => marker.dummy);
  const sunk = Object.keys(view.own.ships).filter((id) => view.own.ships[id].wreck);
  const due = reinforcements(briefing, view.side, view.turn);
  const cards = [
    // While events are played out, a fleet that has since gone is on the chart alone.
    ...markers.filter(({ id, dummy }) => id && !dummy).map((marker) => fleetCard(desk, marker)),
    ...Object.keys(view.own.bases).map((id) => baseCard(desk, id)),
    ...view.own.submarines.map((patrol) => patrolCard(desk, patrol)),
    due && h("section", { class: "card" }, h("h3", {}, t("page.due.yours")), due),
    h(
      "section",
      { class: "card" },
      h("h3", {}, t("page.forces.dummies")),
      h(
        "div",
        { class: "dummies" },
        dummies.map((marker) => dummyButton(desk, marker)),
      ),
      h(
        "p",
        { class: "aside" },
        t("page.forces.spares", { spares: view.own.spares, lost: view.own.lost_dummies }),
      ),
    ),
    sunk.length > 0 &&
      h("section", { class: "card" }, h("h3", {}, t("page.forces.sunk")), shipList(briefing, sunk)),
  ];
  return reused(
    desk,
    cards.filter((card) => card instanceof Element),
  );
}

/** The cards last drawn, by their markup. @type {WeakMap<Desk, Map<string, Element>>} */
const drawn = new WeakMap();

/**
 * A card that has not changed stays as it is: styling a big navy again costs more than the chart.
 * An open one is always new, since its buttons hold on to the fleet as it was.
 * @param {Desk} desk @param {Element[]} cards
 */
function reused(desk, cards) {
  const [before, now] = [drawn.get(desk), new Map()];
  drawn.set(desk, now);
  return cards.map((card) => {
    if (card.matches(".open")) return card;
    const markup = card.outerHTML;
    now.set(markup, before?.get(markup) ?? card);
    return now.get(markup);
  });
}

/** @param {Desk} desk @param {Marker} marker */
function dummyButton(desk, marker) {
  const key = markerKey(marker);
  const name = h("span", { class: "unseen" }, markerName(desk.briefing, marker));
  const face = [counterIcon(faceOf(desk.briefing, desk.view, marker)), name, hexNumber(marker.hex)];
  return button(face, () => desk.pick(key), {
    "aria-pressed": desk.picked === key,
    "data-key": key,
  });
}

/**
 * @param {Desk} desk @param {string} key @param {Node} face @param {string} name
 * @param {string[]} facts
 */
function heading(desk, key, face, name, facts) {
  const words = h("span", {}, h("b", {}, name), h("small", {}, facts.join(" · ")));
  const open = desk.picked === key;
  return h(
    "h3",
    {},
    button([face, words], () => desk.pick(open ? "" : key), {
      "aria-expanded": open,
      "data-key": key,
    }),
  );
}

/**
 * A fleet shows its big ships and its damaged ones, and all of them when picked.
 * @param {Desk} desk @param {Marker} marker
 */
function fleetCard(desk, marker) {
  const { briefing, view } = desk;
  const [key, ships] = [markerKey(marker), marker.ships ?? []];
  const open = desk.picked === key;
  const notable = (/** @type {string} */ id) =>
    open ||
    view.own.ships[id].damage > 0 ||
    briefing.rules.ships[briefing.ships[id].type].role === "carrier";
  const pooled = !open && hasTaskGroups(desk);
  const rest = ships.filter((id) => !notable(id));
  const facts = [hexNumber(marker.hex)];
  // In playback, a marker that has since left the chart is known only by its label.
  if (marker.speed) facts.push(t("page.forces.speed", { speed: marker.speed }));
  if (marker.contacted || marker.report) facts.push(contactWords(marker));
  if (marker.halted) facts.push(t("page.forces.halted"));
  const changeable = desk.actions.some(
    (action) => action.verb === "orders" && action.piece === marker.id,
  );
  const change = () => editBattleOrders(desk, marker);
  const escorts = rest.map((id) => {
    const card = briefing.ships[id];
    return h(
      "span",
      { title: t("page.forces.ship", { type: shortType(card.type), name: local(card) }) },
      shipIcon(briefing, card.type),
    );
  });
  return h(
    "section",
    { class: classes("card", open && "open") },
    heading(
      desk,
      key,
      counterIcon(faceOf(briefing, view, marker)),
      markerName(briefing, marker),
      facts,
    ),
    open &&
      h(
        "p",
        { class: "battle-orders" },
        h("span", {}, battleOrdersText(marker)),
        changeable && button(t("page.forces.change"), change, { "data-key": "battle orders" }),
      ),
    h(
      "ul",
      { class: "ships" },
      ships
        .filter(notable)
        .map((id) =>
          h("li", {}, shipRow(briefing, view, id), !pooled && airBoxes(briefing, view, [id])),
        ),
    ),
    pooled && airBoxes(briefing, view, ships, true),
    rest.length > 0 && h("p", { class: "escorts" }, escorts),
  );
}

/** @param {Desk} desk @param {View["own"]["submarines"][number]} patrol */
function patrolCard(desk, patrol) {
  const { briefing, view } = desk;
  const [key, name] = [patrolKey(patrol), pieceName(briefing, view.side, patrol.id)];
  const face = h("span", { class: `emblem ${view.side}` }, icon("submarine"));
  const quarry = t(`page.submarine.quarry.${patrol.quarry}`);
  const facts = [hexNumber(patrol.hex), t("page.submarine.hunting", { quarry })];
  const about = { class: classes("card", desk.picked === key && "open") };
  return h("section", about, heading(desk, key, face, name, facts));
}

/** @param {Desk} desk @param {string} id */
function baseCard(desk, id) {
  const { briefing, view } = desk;
  const [base, state, key] = [briefing.bases[id], view.own.bases[id], `base ${id}`];
  const airfield = base.kind === "airfield";
  const invaded = view.own.invaded[id];
  const runway = base.off_map ? "off_map" : state.closed ? "closed" : "open";
  const condition = t(`page.base.${invaded?.taken ? "taken" : airfield ? runway : "seaplane"}`);
  const left = base.falls_to - (invaded?.loads ?? 0);
  const face = h("span", { class: `emblem ${base.side}` }, icon(airfield ? "runway" : "fighter"));
  return h(
    "section",
    { class: classes("card", desk.picked === key && "open") },
    heading(desk, key, face, local(base), [hexNumber(base.hex), condition]),
    left > 0 && h("p", { class: "aside" }, t("page.base.falls_to", { count: left })),
    state.damage > 0 &&
      h(
        "p",
        { class: "battle-orders" },
        t("page.base.closes_at", { damage: base.closes_at }),
        track(state.damage, base.most_damage),
      ),
    airBoxes(briefing, view, [id]),
  );
}

/** @param {Briefing} briefing @param {View} view @param {string[]} homes `pooled` units are only counted */
function airBoxes(briefing, view, homes, pooled = false) {
  const units = Object.keys(view.own.air).filter((id) => homes.includes(view.own.air[id].home));
  if (!units.length) return null;
  const boxes = BOXES.map((status) => {
    const here = units.filter((id) => view.own.air[id].status === status);
    const chip = (/** @type {string} */ id) =>
      h(
        "span",
        { class: "unit", role: "img", ...unitLabel(briefing, view, id) },
        unitFace(briefing, view, id),
      );
    const chips = pooled ? unitTally(briefing, here) : here.map(chip);
    const held = status === "unserviced" && heldHomes(view).some((id) => homes.includes(id));
    const name = h(
      "small",
      { class: classes(held && "alarm") },
      t(held ? "page.strike.held_box" : `page.air.${status}`),
    );
    return h(
      "div",
      { class: classes("box", status, !here.length && "empty") },
      name,
      h("div", {}, chips),
    );
  });
  const risk = view.own.arms.at_risk.some((id) => homes.includes(id));
  return [
    h("div", { class: classes("boxes", view.side, pooled && "pooled") }, boxes),
    risk && h("p", { class: "aside alarm" }, t("page.arming.at_risk")),
  ];
}
