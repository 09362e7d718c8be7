// A side's forces as the next battle would find them.

import { classes, h } from "../../common/dom.js";
import { local, t } from "../../common/words.js";
import { track } from "../../reports/roster.js";
import {
  aircraftOf,
  figure,
  hasMen,
  named,
  shipName,
  shipNotes,
  shipsOf,
  silhouette,
} from "./pieces.js";

/** @typedef {import("../../common/dom.js").Child} Child */

/**
 * Carriers and the damaged have a line each, and the rest are counted.
 * @param {CampaignOutline} outline @param {Outlook} outlook @param {Side} side
 * @param {(ship: ShipDue) => Child} [decide] makes the control for one that may be sent or held
 */
export function forcesDue(outline, outlook, side, decide) {
  const { pieces } = outline;
  const ships = outlook.ships.filter(({ id }) => pieces[id].side === side);
  const sunk = ships.filter(({ berth }) => berth === "sunk").map(({ id }) => id);
  const shown = ships
    .filter(({ berth, full }) => berth !== "sunk" && (berth !== "fit" || full > 0))
    .sort((a, b) => pieces[b.id].value - pieces[a.id].value);
  const rows = shown.map((ship) => {
    const control = !ship.called && ["sent", "held"].includes(ship.berth) && decide?.(ship);
    const berth = control || ship.berth === "fit" ? [] : [t(`campaign.berth.${ship.berth}`)];
    const notes = [...berth, ...shipNotes(ship)];
    return h(
      "li",
      { class: classes("due", ship.berth), "data-ship": ship.id },
      silhouette(pieces[ship.id]),
      h("div", {}, shipName(pieces[ship.id]), h("small", {}, notes.join(" · "))),
      ship.damage > 0 && track(ship.damage, ship.hull),
      control,
    );
  });
  const bases = outlook.bases
    .filter(({ id }) => pieces[id].side === side)
    .map((base) => {
      const notes = [
        aircraftOf(base),
        base.damage > 0 && t(base.closed ? "campaign.due.closed" : "campaign.due.cratered"),
      ].filter((note) => note !== false);
      const name = h("span", { class: "name" }, local(pieces[base.id]));
      return h(
        "li",
        { class: "due" },
        h("span", { class: "runway", "aria-hidden": true }),
        h("div", {}, name, h("small", {}, notes.join(" · "))),
        base.damage > 0 && track(base.damage, base.most_damage),
      );
    });
  const others = ships.length - sunk.length - shown.length;
  const facts = [
    others > 0 && t("campaign.due.others", { count: others }),
    sunk.length > 0 && t("campaign.due.sunk", { ships: named(shipsOf(outline, side, sunk)) }),
    hasMen(outline) && t("campaign.due.men", { men: figure(outlook.men[side]) }),
  ].filter((fact) => fact !== false);
  return [
    h("ul", { class: "forces-due" }, rows, bases),
    h("p", { class: "aside" }, facts.join(t("report.space"))),
  ];
}
