// What has yet to come on, which both sides know from the scenario.

import { hexNumber, numbered } from "../chart/hexes.js";
import { groups, h } from "../common/dom.js";
import { pieceName, shortType, tally } from "../common/names.js";
import { clock, listed, local, t } from "../common/words.js";

/** A line for each fleet, batch of dummies and air group that is due after this turn. @param {Briefing} briefing @param {Side} side @param {number} turn */
export function reinforcements(briefing, side, turn) {
  const due = [...bySea(briefing, side), ...byAir(briefing, side)]
    .filter(({ arrives }) => arrives > turn)
    .sort((a, b) => a.arrives - b.arrives);
  const rows = due.map(({ arrives, text }) => {
    const when = t("page.due.when", { turn: arrives, ...clock(briefing.turns[arrives - 1].time) });
    return h("li", {}, h("b", {}, when), " ", text);
  });
  return rows.length ? h("ul", { class: "due" }, rows) : null;
}

/** @param {Briefing} briefing @param {Side} side */
function bySea(briefing, side) {
  const { zones, fleets } = briefing.scenario[side];
  // The fleets' cards come first, in the scenario's order, and then the dummies'.
  const cards = Object.values(briefing.markers[side]);
  const near = (/** @type {string} */ zone) =>
    hexNumber(numbered(zones.find(({ id }) => id === zone)?.centre ?? ""));
  const real = fleets.map(({ ships }, n) => {
    const { arrives, zone } = cards[n];
    const types = ships.map(({ type }) => type);
    const details = { name: local(cards[n]), ships: tally(briefing, types), hex: near(zone) };
    return { arrives, text: t("page.due.fleet", details) };
  });
  const dummies = [...groups(cards.slice(fleets.length), ({ zone }) => zone).values()].map(
    ([{ arrives, zone }, ...more]) => ({
      arrives,
      text: t("page.due.dummies", { count: more.length + 1, hex: near(zone) }),
    }),
  );
  return [...real, ...dummies];
}

/** @param {Briefing} briefing @param {Side} side */
function byAir(briefing, side) {
  const units = Object.values(briefing.units).filter((u) => u.side === side && u.land_based);
  return [...groups(units, ({ home, arrives }) => `${arrives} ${home}`).values()].map((flight) => {
    const [{ home, arrives = 1 }] = flight;
    const steps = flight.reduce((sum, { steps }) => sum + steps, 0);
    const text = t("page.due.aircraft", {
      count: steps * briefing.rules.pieces.step_aircraft,
      types: listed([...new Set(flight.map(({ type }) => shortType(type)))]),
      base: pieceName(briefing, side, home),
    });
    return { arrives, text };
  });
}
