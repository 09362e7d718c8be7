// Reorganisation: splitting, trading, merging and scuttling, on one sheet for each hex.

import { counterIcon, faceOf } from "../../chart/counters.js";
import { hexNumber, same } from "../../chart/hexes.js";
import { Dialog } from "../../common/dialog.js";
import { button, classes, h } from "../../common/dom.js";
import { fleetName, markerName, ownMarkers, pieceName } from "../../common/names.js";
import { t } from "../../common/words.js";
import { shipRow } from "../../reports/roster.js";
import { legal, ownKey, pieceAt } from "./desk.js";

/** @typedef {import("./desk.js").Desk} Desk */

const VERBS = ["split", "transfer", "merge", "scuttle"];

/** @param {Desk} desk @returns {import("./desk.js").Orders} */
export function reorganiseOrders(desk) {
  const able = new Set(legal(desk, ...VERBS).map(({ piece }) => ownKey(desk, piece)));
  const picked = pieceAt(desk, desk.picked);
  const fleet = picked?.own ? picked.marker : undefined;
  const ready = fleet && able.has(desk.picked);
  const name = fleet && markerName(desk.briefing, fleet);
  const offer = ready
    ? button(t("page.reorganise.open"), () => reorganise(desk, fleet.hex), {
        class: "offer",
        "data-key": "reorganise",
      })
    : fleet &&
      button(t("page.why"), () =>
        desk.explain(fleet.dummy ? `merge ${fleet.id} ${fleet.id}` : `split ${fleet.ships?.[0]}`),
      );
  return {
    prompt: t(`page.reorganise.${ready ? "picked" : fleet ? "stuck" : "pick"}`, { name }),
    able,
    controls: offer,
  };
}

/** @param {Desk} desk @param {Hex} hex */
function reorganise(desk, hex) {
  const { briefing } = desk;
  const dialog = new Dialog(t("page.reorganise.title", { hex: hexNumber(hex) }), "wide");
  const { side } = desk.view;

  /** @param {Action} action */
  function order({ verb, piece = "", target = "", text }) {
    const details = {
      piece: pieceName(briefing, side, piece),
      name: target && fleetName(briefing, side, target),
      label: ownMarkers(desk.view).find((m) => m.id === target)?.label,
    };
    const about = t(`page.reorganise.about.${verb}`, details);
    const label = t(
      verb === "transfer" ? "page.reorganise.to" : `page.reorganise.${verb}`,
      details,
    );
    const attributes = {
      class: classes("small", verb === "scuttle" && "danger"),
      title: about,
      "aria-label": about,
      "data-key": text,
    };
    return button(label, () => desk.giveWarily([text]).then(draw), attributes);
  }

  /** @param {Marker} fleet */
  function column(fleet) {
    const ordersOf = (/** @type {string | undefined} */ id) =>
      legal(desk, ...VERBS)
        .filter(({ piece }) => piece === id)
        .map(order);
    const facts = t(fleet.halted ? "page.reorganise.halted" : "page.forces.speed", {
      speed: fleet.speed,
    });
    const title = h(
      "span",
      {},
      h("b", {}, markerName(briefing, fleet)),
      h("small", { class: classes(fleet.halted && "alarm") }, facts),
    );
    const ships = fleet.ships?.map((id) =>
      h("li", {}, shipRow(briefing, desk.view, id), h("div", { class: "row" }, ordersOf(id))),
    );
    return h(
      "section",
      {},
      h("h3", {}, counterIcon(faceOf(briefing, desk.view, fleet)), title),
      h("div", { class: "row" }, ordersOf(fleet.id)),
      h("ul", { class: "ships" }, ships),
    );
  }

  function draw() {
    if (!dialog.element.open && dialog.body.firstChild) return;
    const fleets = ownMarkers(desk.view).filter((marker) => !marker.dummy && same(marker.hex, hex));
    const undo = button(t("page.prompt.undo"), () => desk.undo().then(draw), {
      disabled: !desk.status.can_undo,
      "data-key": "undo",
    });
    const room = { count: desk.view.own.spares, most: desk.briefing.rules.pieces.fleet_ships };
    dialog.show(
      [
        h("p", { class: "aside" }, t("page.reorganise.note", room)),
        h("div", { class: "columns" }, fleets.map(column)),
      ],
      [undo, dialog.closer(t("page.reorganise.done"))],
    );
  }
  draw();
}
