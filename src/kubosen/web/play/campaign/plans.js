// Plans that are sealed: a player's own, and both once the battle can begin.

import { h } from "../../common/dom.js";
import { SIDES } from "../../common/names.js";
import { t } from "../../common/words.js";
import { choicesIn, choiceTold, effects, named, shipsOf } from "./pieces.js";
import { factList, sideHeading } from "./sheets.js";

/** @param {CampaignView} view */
export function sealedPlans({ outline, outcomes, plans, berths }) {
  const battle = outline.battles[outcomes.length];
  const columns = SIDES.filter((side) => outcomes.length && side in plans).map((side) => {
    const told = choicesIn(battle, side, plans[side]).map((choice) => {
      const called = choice.ships.map((id) => ({ id, berth: berths[id] }));
      return choiceTold(choice, effects(outline, choice, called));
    });
    const names = (/** @type {string[]} */ wanted) =>
      named(
        shipsOf(
          outline,
          side,
          Object.keys(berths).filter((id) => wanted.includes(berths[id])),
        ),
      );
    return h(
      "div",
      {},
      sideHeading(side),
      told.length
        ? h("ul", { class: "choices-told" }, told)
        : h("p", {}, t("campaign.fact.nothing")),
      factList({ sent: names(["sent"]), absent: names(["held", "docked"]) }),
    );
  });
  return columns.length > 0 && h("div", { class: "columns" }, columns);
}
