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

/**
 * All that a choice does but for its what-if, which its summary tells.
 * @param {CampaignOutline} outline @param {OfferedChoice} choice @param {string[]} lost
 */
export function effects({ pieces, men_per_point: perPoint }, choice, lost) {
  const { men, repairs, damage, aircraft } = choice;
  const ships = choice.ships.filter((id) => !lost.includes(id)).map((id) => pieces[id]);
  const base = choice.base && local(pieces[choice.base]);
  const points = perPoint && Math.floor(men / perPoint);
  return [
    ships.length > 0 && t("campaign.effect.ships", { ships: named(ships) }),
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
