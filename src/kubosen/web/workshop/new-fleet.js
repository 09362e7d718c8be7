// What a new fleet starts as.

import { t } from "../common/words.js";
import { unused } from "./keys.js";

/**
 * It sails from the zone that is picked, or else the first.
 * @param {import("./bench.js").Bench} bench @param {Side} side @param {ShipEntry[]} ships
 * @param {FleetEntry[]} alongside others that are being added with it @returns {FleetEntry}
 */
export function newFleet({ draft, picked }, side, ships, name = "", alongside = []) {
  /** @type {SideEntry} */
  const { fleets, zones } = draft.at([side]);
  const zone = picked[0] === side && picked[1] === "zones" ? zones[Number(picked[2])] : zones[0];
  const taken = [...fleets, ...alongside].map((each) => each.name);
  const wanted = name || t("workshop.fleet.new", { number: taken.length + 1 });
  return { name: unused(wanted, taken), zone: zone?.id ?? "", ships };
}
