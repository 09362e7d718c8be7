// One side's sheet: its fleets, zones, bases, objectives and routes, and its briefing.

import { counterIcon } from "../chart/counters.js";
import { apart, centre, HEX, numbered } from "../chart/hexes.js";
import { icon } from "../chart/silhouettes.js";
import { h } from "../common/dom.js";
import { other, SIDES } from "../common/names.js";
import { t } from "../common/words.js";
import { airGroups } from "./air.js";
import { addAndPick, card, part, section } from "./cards.js";
import { chooseFrom } from "./choosing.js";
import { dummyFace } from "./faces.js";
import { fleetCard } from "./fleets.js";
import { unused } from "./keys.js";
import { newFleet } from "./new-fleet.js";
import { pasteShips } from "./paste.js";
import { press } from "./patch.js";
import { pennantIcon } from "./pieces.js";
import { shipsOf } from "./references.js";
import { chooseShips } from "./roster.js";
import { airText } from "./titles.js";

/** @typedef {import("./bench.js").Bench} Bench */
/** @typedef {import("./keys.js").Key} Key */

/**
 * What each kind of objective starts as, in the manner of the shipped battles. Its card leads
 * with the same keys. @type {Record<string, Partial<Objective>>}
 */
const OBJECTIVES = {
  land: { hex: "", points: 6 },
  stop: { points: 3 },
  close: { hex: "", points: 1, most: 6 },
  station: { hex: "", radius: 3, points: 1, most: 8, every_turn: true },
  take: { hex: "", loads: 4, points: 40 },
  sink: { ship: "", points: 20 },
};
const AIRFIELD = { flak: 6, launch: 2, closes_at: 6, most_damage: 8 };
const SUBMARINES = ["submarines", "submarine_quality"];

/** @param {Bench} bench @param {Side} side */
export function sideSheet(bench, side) {
  const { form, draft } = bench;
  /** @type {SideEntry} */
  const entry = draft.at([side]);
  /** @param {string} list @param {() => unknown} add */
  const adder = (list, add) => press(t(`workshop.new.${list}`), add, { class: "small" });
  /** @param {string} list @param {(hex: string) => unknown} make */
  const placer = (list, make) =>
    adder(list, () =>
      bench.place(t(`workshop.place.${list}`), (hex) => addAndPick(bench, [side, list], make(hex))),
    );
  const addFleet = () => {
    addAndPick(bench, [side, "fleets"], newFleet(bench, side, []));
    chooseShips(bench, [side, "fleets", entry.fleets.length]);
  };
  const paste = press(t("workshop.paste.open"), () => pasteShips(bench, side), { class: "small" });
  const zone = (/** @type {string} */ hex) => {
    const id = unused(
      t("workshop.zone.new"),
      entry.zones.map((each) => each.id),
    );
    return { id, centre: hex, radius: 1, dummies: 2 };
  };
  const airfield = entry.bases?.find((base) => base.kind !== "seaplane");
  const lists = ["fleets", "zones", "bases", "objectives", "routes"];
  const first = ["briefing", "briefing_ja", "edge", "spares"];
  return [
    section(bench, [side, "fleets"], (key) => fleetCard(bench, key), [
      paste,
      adder("fleets", addFleet),
    ]),
    section(bench, [side, "zones"], (key) => zoneCard(bench, key), placer("zones", zone)),
    section(
      bench,
      [side, "bases"],
      (key) => baseCard(bench, key),
      placer("bases", (hex) => ({ ...baseName(bench, hex), hex, ...AIRFIELD })),
    ),
    section(
      bench,
      [side, "objectives"],
      (key) => objectiveCard(bench, key),
      objectiveAdder(bench, side),
    ),
    Boolean(airfield || entry.routes?.length) &&
      section(
        bench,
        [side, "routes"],
        (key) => routeCard(bench, key),
        airfield && placer("routes", (hex) => ({ base: airfield.name, hex })),
      ),
    part(
      form.spec(["rules", "submarines"]).label,
      form.fields([side], SUBMARINES),
      form.dormant("submarines"),
    ),
    part(
      t("workshop.orders"),
      form.fields([side], first),
      form.rest([side], [...lists, ...first, ...SUBMARINES]),
      form.findings([side]),
    ),
  ];
}

/** After the nearest place on the chart. @param {Bench} bench @param {string} hex @returns {Named} */
function baseName({ draft }, hex) {
  const far = (/** @type {Point} */ { x, y }) =>
    apart({ x: x * HEX, y: y * HEX }, centre(numbered(hex)));
  const taken = SIDES.flatMap((side) => [
    ...(draft.battle[side].bases ?? []),
    ...shipsOf(draft.battle, side),
  ]).map(({ name }) => name);
  const place = draft.sheet?.coast.places
    .filter((each) => far(each) < HEX && each.kind !== "sea" && !taken.includes(each.name))
    .sort((a, b) => far(a) - far(b))[0];
  if (!place) return { name: unused(t("workshop.base.new"), taken) };
  return place.name_ja ? { name: place.name, name_ja: place.name_ja } : { name: place.name };
}

/** @param {Bench} bench @param {Side} side */
function objectiveAdder(bench, side) {
  const list = [side, "objectives"];
  const kinds = bench.form.spec([...list, 0, "kind"]).words ?? [];
  const add = (/** @type {string} */ kind) => {
    const objective = { kind, ...(OBJECTIVES[kind] ?? { points: 1 }) };
    if ("ship" in objective)
      objective.ship = shipsOf(bench.draft.battle, other(side))[0]?.name ?? "";
    if (!("hex" in objective)) addAndPick(bench, list, objective);
    else
      bench.place(t("workshop.place.objectives"), (hex) =>
        addAndPick(bench, list, { ...objective, hex }),
      );
  };
  const ways = kinds.map(([kind, name]) => ({
    name,
    about: t(`workshop.scores.${kind}`),
    act: () => add(kind),
  }));
  return press(t("workshop.new.objectives"), () => chooseFrom(bench.form.spec(list).label, ways), {
    class: "small",
  });
}

/** @param {Bench} bench @param {Key} key @param {string[]} first @param {string[]} [apart] */
function body({ form }, key, first, apart = []) {
  return [form.fields(key, first), form.rest(key, [...first, ...apart])];
}

/** @param {Key} key @param {import("../common/dom.js").Child} sign */
function emblem(key, sign) {
  return h("span", { class: `emblem ${key[0]}` }, sign);
}

/** @param {Bench} bench @param {Key} key */
function zoneCard(bench, key) {
  /** @type {Zone} */
  const { centre, radius, dummies = 0 } = bench.draft.at(key);
  const face = counterIcon(dummyFace(/** @type {Side} */ (key[0]), dummies));
  const about = [t("workshop.zone.about", { hex: centre, count: radius })];
  return card(bench, key, face, about, () =>
    body(bench, key, ["id", "arrives", "centre", "radius", "dummies"]),
  );
}

/** @param {Bench} bench @param {Key} key */
function baseCard(bench, key) {
  /** @type {BaseEntry} */
  const base = bench.draft.at(key);
  const airfield = base.kind !== "seaplane";
  const first = [
    "name",
    "name_ja",
    "hex",
    "kind",
    ...(airfield ? ["flak", "launch", "off_map"] : []),
  ];
  const about = [base.hex, base.off_map && t("workshop.base.off_map"), airText(base.air)];
  return card(bench, key, emblem(key, icon(airfield ? "runway" : "fighter")), about, () => {
    const fields = bench.form.fields(key, first);
    const air = Boolean(airfield || base.air?.length) && airGroups(bench, key);
    return [fields, air, bench.form.rest(key, [...first, "air"])];
  });
}

/** @param {Bench} bench @param {Key} key */
function objectiveCard(bench, key) {
  /** @type {Objective} */
  const { kind, hex, points } = bench.draft.at(key);
  const about = [hex, t("workshop.points", { count: points })];
  const own = [
    ...Object.keys(OBJECTIVES[kind] ?? {}),
    ...(kind === "station" ? ["after_landing"] : []),
  ];
  return card(bench, key, pennantIcon(/** @type {Side} */ (key[0])), about, () => [
    h("p", { class: "aside" }, t(`workshop.scores.${kind}`)),
    ...body(bench, key, own),
  ]);
}

/** @param {Bench} bench @param {Key} key */
function routeCard(bench, key) {
  return card(bench, key, emblem(key, icon("level")), [], () => body(bench, key, ["base", "hex"]));
}
