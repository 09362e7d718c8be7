// A campaign's ships, bases and choices, in words and shapes.

import { shipShape } from "../../chart/silhouettes.js";
import { h, s } from "../../common/dom.js";
import { shortType, typeName } from "../../common/names.js";
import { language, listed, local, t } from "../../common/words.js";

/** @param {number} number */
export function figure(number) {
  return number.toLocaleString(language());
}

/** @param {number} number */
function signed(number) {
  return number < 0 ? `−${-number}` : `+${number}`;
}

/** @param {CampaignPiece} ship */
export function silhouette({ type, role }) {
  const shape = shipShape(type, role ?? "warship");
  return s("svg", { class: "ship-icon", viewBox: "0 0 100 30", "aria-hidden": true }, shape);
}

/** @param {CampaignPiece} ship */
export function shipName(ship) {
  const type = h("abbr", { title: typeName(ship.type) }, shortType(ship.type));
  return h("span", { class: "name" }, type, local(ship));
}

/** A side's, the most valuable first. @param {CampaignOutline} outline @param {Side} side @param {string[]} ids */
export function shipsOf({ pieces }, side, ids) {
  const ships = ids.map((id) => pieces[id]).filter((each) => each.side === side && each.role);
  return ships.sort((a, b) => b.value - a.value);
}

/** @param {CampaignPiece[]} pieces */
export function named(pieces) {
  return listed(pieces.map((piece) => local(piece)));
}

/** Whether troops count for anything. @param {CampaignOutline} outline */
export function hasMen({ men_per_point: perPoint, men_per_hit: perHit }) {
  return perPoint > 0 || perHit > 0;
}

/** What a player should know of a ship before he calls or sends her. @param {Partial<ShipDue>} ship */
export function shipNotes(ship) {
  return [
    ship.full ? aircraftOf(ship) : "",
    ship.slowed ? t("campaign.due.slowed", { ...ship }) : "",
  ].filter(Boolean);
}

/** @param {{aircraft?: number, full?: number}} home */
export function aircraftOf({ aircraft = 0, full = 0 }) {
  const counts = { aircraft, full, more: aircraft - full };
  return t(aircraft > full ? "campaign.due.more_aircraft" : "campaign.due.aircraft", counts);
}

/**
 * All that a choice does. Of a what-if, only its summary may tell.
 * @param {CampaignOutline} outline @param {OfferedChoice} choice
 * @param {(Partial<ShipDue> & {id: string, berth: ShipDue["berth"]})[]} called
 */
export function effects({ pieces, men_per_point: perPoint }, choice, called) {
  const { men, repairs, damage, aircraft } = choice;
  const joining = called
    .filter(({ berth }) => berth === "fit" || berth === "sent")
    .map((ship) => {
      const notes = [
        ...(ship.berth === "sent" ? [t("campaign.due.damaged")] : []),
        ...shipNotes(ship),
      ];
      const name = local(pieces[ship.id]);
      return notes.length ? t("campaign.effect.noted", { name, notes: listed(notes) }) : name;
    });
  const docked = called.filter(({ berth }) => berth === "docked").map(({ id }) => pieces[id]);
  const base = choice.base && local(pieces[choice.base]);
  const points = perPoint && Math.floor(men / perPoint);
  return [
    joining.length > 0 && t("campaign.effect.ships", { ships: listed(joining) }),
    docked.length > 0 && t("campaign.effect.docked", { ships: named(docked) }),
    men > 0 && t(`campaign.effect.${points ? "scoring_men" : "men"}`, { men: figure(men), points }),
    repairs > 0 && t("campaign.effect.repairs", { repairs }),
    damage !== 0 && t("campaign.effect.damage", { base, change: signed(damage) }),
    aircraft !== 0 &&
      t(`campaign.effect.${base ? "base_aircraft" : "aircraft"}`, {
        base,
        change: signed(aircraft),
      }),
  ].filter((each) => each !== false);
}

/** A choice in a list. @param {OfferedChoice} choice @param {string[]} does its effects */
export function choiceTold(choice, does, cost = h("span")) {
  const lines = does.length ? does : [local(choice, "summary")];
  return h(
    "li",
    {},
    h("b", {}, local(choice)),
    " ",
    cost,
    lines.map((it) => h("small", {}, it)),
  );
}

/** @param {CampaignBattle} battle @param {Side} side @param {WarPlan} plan */
export function choicesIn(battle, side, plan) {
  return battle.choices[side].filter(({ id }) => plan.choices.includes(id));
}
