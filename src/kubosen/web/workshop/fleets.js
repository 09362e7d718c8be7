// A fleet's card, with a line for each ship.

import { counterIcon } from "../chart/counters.js";
import { classes, h } from "../common/dom.js";
import { shortType } from "../common/names.js";
import { local, t } from "../common/words.js";
import { airGroups } from "./air.js";
import { addAndPick, card, conditions, flag } from "./cards.js";
import { chooseFrom } from "./choosing.js";
import { fleetFace, silhouette } from "./faces.js";
import { begins, unused } from "./keys.js";
import { pasteShips } from "./paste.js";
import { press } from "./patch.js";
import { shipsOf, sideOf } from "./references.js";
import { chooseShips } from "./roster.js";
import { airText, counted, titleOf, typesOf } from "./titles.js";

/** @typedef {import("./bench.js").Bench} Bench */
/** @typedef {import("./keys.js").Key} Key */

/** @param {Bench} bench @param {Key} key */
export function fleetCard(bench, key) {
  const { form, draft } = bench;
  const [side, n, { rules }] = [sideOf(key), Number(key[2]), draft.battle];
  /** @type {FleetEntry} */
  const fleet = draft.at(key);
  const speed = draft.plot?.sides[side].fleets[n]?.speed;
  const about = [
    counted(typesOf(rules, fleet.ships)),
    speed ? t("page.forces.speed", { speed }) : "",
  ];
  const [first, ships] = [
    ["name", "name_ja", "zone", "arrives"],
    [...key, "ships"],
  ];
  const own = () => {
    const name = unused(
      t("workshop.ship.new"),
      [...shipsOf(draft.battle, "japan"), ...shipsOf(draft.battle, "us")].map((ship) => ship.name),
    );
    addAndPick(bench, ships, { name, type: "DD", knots: 34 });
  };
  return card(bench, key, counterIcon(fleetFace(rules, side, fleet, n)), about, () => [
    form.fields(key, first),
    h(
      "ul",
      { class: "ships" },
      fleet.ships.map((_, place) => shipLine(bench, [...ships, place])),
    ),
    form.findings(ships),
    h(
      "div",
      { class: "row" },
      press(t("workshop.roster.open"), () => chooseShips(bench, key), {
        class: "primary",
        "data-key": ships.join("."),
      }),
      press(t("workshop.paste.open"), () => pasteShips(bench, side, key)),
      press(t("workshop.ship.own"), own),
    ),
    sailingTimes(bench, key),
    form.rest(key, [...first, "ships"]),
  ]);
}

/** @param {Bench} bench @param {Key} key */
function shipLine(bench, key) {
  const { form, draft } = bench;
  /** @type {ShipEntry} */
  const ship = draft.at(key);
  const [open, { rules }] = [begins(bench.picked, key), draft.battle];
  const notes = [
    airText(ship.air),
    ship.loads && t("page.ship.loads", { count: ship.loads }),
    ship.damage && t("workshop.ship.damaged", { damage: ship.damage }),
    ...conditions(bench, key),
  ];
  const line = press(
    [
      silhouette(rules, ship.type),
      h("span", { class: "name" }, h("abbr", {}, shortType(ship.type)), " ", titleOf(form, key)),
      h(
        "span",
        { class: "aside" },
        !open && flag(bench, key),
        " ",
        t("workshop.knots", { knots: ship.knots }),
      ),
      h("small", {}, notes.filter(Boolean).join(" · ")),
    ],
    () => bench.pick(open ? key.slice(0, 3) : key),
    { class: "ship", "aria-expanded": open, "data-key": key.join(".") },
  );
  const first = ["name", "name_ja", "type", "knots", "loads", "damage", "radar"];
  const flies = rules.ships[ship.type]?.role === "carrier" || ship.air?.length;
  return h(
    "li",
    { class: classes("berth", open && "open") },
    h("div", { class: "line" }, line, form.remover(key, local(ship))),
    open &&
      h(
        "div",
        { class: "card-body" },
        form.fields(key, first),
        Boolean(flies) && airGroups(bench, key),
        transfer(bench, key),
        form.rest(key, [...first, "air"]),
      ),
    form.findings(key),
  );
}

/** @param {Bench} bench @param {Key} key a ship's */
function transfer({ form, draft, pick }, key) {
  const list = key.slice(0, 2);
  /** @type {FleetEntry[]} */
  const fleets = draft.at(list);
  const move = (/** @type {number} */ n) => {
    draft.edit([
      { do: "add", key: [...list, n, "ships"], value: [draft.at(key)] },
      { do: "remove", key },
    ]);
    pick(key.slice(0, 3));
  };
  const ways = fleets
    .map(({ ships }, n) => ({
      name: titleOf(form, [...list, n]),
      about: counted(typesOf(draft.battle.rules, ships)),
      act: () => move(n),
    }))
    .filter((_, n) => n !== key[2]);
  const title = t("workshop.ship.fleet");
  return (
    ways.length > 0 &&
    h(
      "div",
      { class: "row" },
      press(title, () => chooseFrom(title, ways)),
    )
  );
}

/** @param {Bench} bench @param {Key} key a fleet's */
function sailingTimes({ form, draft }, key) {
  const [side, plot] = [sideOf(key), draft.plot?.sides[sideOf(key)]];
  /** @type {Zone[]} */
  const zones = draft.at([side, "zones"]);
  const zone = plot?.zones[zones.findIndex(({ id }) => id === draft.at([...key, "zone"]))];
  const lines = (zone?.voyages ?? []).map(({ objective, path }, n) => {
    const turn = plot?.fleets[Number(key[2])]?.reaches[n];
    const late = Boolean(turn && turn > draft.battle.turns);
    const text = turn && t("workshop.voyage", { count: path.length - 1, turn });
    return (
      Boolean(text) &&
      h(
        "li",
        {},
        t("workshop.piece", {
          name: titleOf(form, [side, "objectives", objective]),
          hex: draft.at([side, "objectives", objective, "hex"]) ?? "",
        }),
        h("span", { class: classes(late && "alarm") }, text),
      )
    );
  });
  return (
    lines.some(Boolean) &&
    h(
      "div",
      { class: "voyages" },
      h("span", { class: "caption" }, t("workshop.voyages")),
      h("ul", {}, lines),
    )
  );
}
