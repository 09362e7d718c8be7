// What a new fleet starts as.

import { t } from "../common/words.js";
import { unused } from "./keys.js";

/** It sails from the zone that is picked, or else the first. @param {import("./bench.js").Bench} bench @param {Side} side @param {ShipEntry[]} ships @returns {FleetEntry} */
export function newFleet({ draft, picked }, side, ships, name = "") {
  /** @type {SideEntry} */
  const { fleets, zones } = draft.at([side]);
  const zone =
    (picked[0] === side && picked[1] === "zones" && zones[Number(picked[2])]) || zones[0];
  const numbered = t("workshop.fleet.new", { number: fleets.length + 1 });
  return {
    name:
      name ||
      unused(
        numbered,
        fleets.map((each) => each.name),
      ),
    zone: zone?.id ?? "",
    ships,
  };
}
