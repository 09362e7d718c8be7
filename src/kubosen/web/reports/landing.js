// The report of a landing.

import { same } from "../chart/hexes.js";
import { shipIcon } from "../chart/silhouettes.js";
import { classes, h } from "../common/dom.js";
import { other, sideName } from "../common/names.js";
import { local, t } from "../common/words.js";
import { objectivesOf, objectiveText, placeName } from "./objectives.js";
import { pointsScored, pointsTags } from "./points.js";
import { sentence } from "./sentences.js";
import { stage } from "./volleys.js";

const MOST_BOXES = 120;

/** How near the base here is to falling. @param {import("./reading.js").Reading} reading @param {Side} side @param {Hex} hex */
function invasion({ briefing, log, n }, side, hex) {
  const here = (/** @type {{hex: Hex}} */ each) => same(each.hex, hex);
  const base = Object.values(briefing.bases).find((b) => b.side !== side && b.falls_to && here(b));
  if (!base) return [];
  const ashore = log
    .slice(0, n + 1)
    .reduce((sum, e) => sum + (e.kind === "landed" && e.side === side && here(e) ? e.loads : 0), 0);
  const details = { base: local(base), count: base.falls_to - ashore };
  const text = t(details.count > 0 ? "page.landing.holds" : "page.landing.fallen", details);
  return [h("p", { class: "headline" }, text)];
}

/** @param {import("./reading.js").Reading} reading @param {LandedEvent} event */
export function landingReport(reading, { side, hex }) {
  const { briefing, log, n } = reading;
  const transports = Object.values(briefing.ships).filter((s) => s.side === side && s.loads);
  const all = transports.reduce((sum, { loads }) => sum + loads, 0);
  const count = log
    .slice(0, n + 1)
    .reduce((sum, e) => sum + (e.kind === "landed" && e.side === side ? e.loads : 0), 0);
  const enemy = other(side);
  const denied = objectivesOf(briefing, enemy)
    .filter(({ kind }) => kind === "stop")
    .map((each) => ({ side: sideName(enemy), text: objectiveText(briefing, enemy, each) }));
  const place = placeName(briefing, hex);
  // Which ships unloaded is a secret, so the picture is of any that could have.
  const ship = shipIcon(briefing, transports[0].type);
  const length = Math.min(all, MOST_BOXES);
  const boxes = Array.from({ length }, (_, box) =>
    h("span", { class: classes(box * all < count * length && "ashore") }),
  );
  const ashore = [
    h("p", { class: "headline" }, sentence(reading)),
    h("p", { class: `loads ${side}`, "aria-hidden": true }, boxes),
    h(
      "p",
      { class: "event" },
      t(count < all ? "page.landing.ashore" : "page.landing.all_ashore", { count, all }),
    ),
    ...invasion(reading, side, hex),
  ];
  const points = [
    (!denied.length || pointsTags(reading).length > 0) && pointsScored(reading),
    ...denied.map((details) => h("p", { class: "event" }, t("page.landing.denied", details))),
  ];
  return {
    title: t("report.ledger.in.landed", { place }),
    forces: h("div", { class: `force ${side}` }, h("b", {}, sideName(side)), h("p", {}, ship)),
    stages: [
      stage(t("page.landing.heading"), ashore, "stage-landing"),
      stage(t("page.points.heading"), points, "outcome"),
    ],
  };
}
