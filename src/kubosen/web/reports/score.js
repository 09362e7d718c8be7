// The score, part by part, and what of it the player cannot know.

import { grid, groups, h } from "../common/dom.js";
import { other, sideName, SIDES } from "../common/names.js";
import { t } from "../common/words.js";
import { objectivesOf, objectiveText } from "./objectives.js";
import { pointsFor, signed } from "./points.js";

/** Its totals differ by the margin. @param {View} view */
export function scoreTable({ side, score, over }) {
  const { known, against, ledger } = score;
  const parts = /** @type {const} */ (["sunk", "damaged", "aircraft", "objectives"]).map((part) => [
    t(`page.score.${part}`),
    ...SIDES.map((each) => {
      if (each !== side) return against[part];
      return part === "damaged" && !over ? t("page.ledger.unknown") : known[part];
    }),
  ]);
  /** @param {string} name @param {LedgerLine[]} lines */
  const row = (name, lines) => [name, ...SIDES.map((each) => pointsFor(lines, each))];
  const provisional = ledger.filter((line) => line.provisional);
  const handicap = ledger.filter((line) => line.kind === "handicap");
  const table = grid(
    ["", ...SIDES.map(sideName)],
    [
      ...parts,
      ...(provisional.length ? [row(t("page.ledger.provisional"), provisional)] : []),
      ...(handicap.length ? [row(t("report.ledger.for.handicap"), handicap)] : []),
      row(t("page.score.total"), ledger),
    ],
  );
  table.classList.add("totalled");
  return table;
}

/** @param {number} margin */
export function lead(margin) {
  const details = { side: sideName(margin < 0 ? "us" : "japan"), count: Math.abs(margin) };
  return t(margin ? "page.result.margin" : "page.result.level", details);
}

/** What may yet change the score, though nothing more happens. @param {Briefing} briefing @param {Side} side */
export function uncounted(briefing, side) {
  const stations = objectivesOf(briefing, other(side))
    .filter(({ kind, every_turn }) => kind === "station" && !every_turn)
    .map((each) => ({ text: objectiveText(briefing, other(side), each) }));
  const notes = stations.map((station) => t("page.ledger.uncounted_station", station));
  const words = [t("page.ledger.uncounted"), ...notes].join(t("report.space"));
  return h("p", { class: "aside uncounted", "data-term": "score" }, words);
}

/** The points that were hidden from the player until the end. @param {View} view */
export function surprises({ side, score }) {
  const hidden = score.ledger.filter((line) => line.hidden_from === side);
  const items = [...groups(hidden, (line) => line.kind)].flatMap(([kind, lines]) => {
    const scorer = lines[0].side;
    const points = pointsFor(lines, scorer);
    const gain = t("page.points.gain", { side: sideName(scorer), points: signed(points) });
    const tag = h("b", { class: `gain ${scorer}` }, gain);
    return points ? [h("p", {}, tag, " ", t(`page.ledger.surprise.${kind}`))] : [];
  });
  return h(
    "div",
    { class: "scoring", "data-term": "score" },
    items.length ? items : h("p", { class: "aside" }, t("page.ledger.no_surprises")),
  );
}
