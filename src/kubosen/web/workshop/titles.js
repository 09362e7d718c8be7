// What the parts of a battle are called, in lists, in findings and on the chart.

import { groups } from "../common/dom.js";
import { shortType } from "../common/names.js";
import { listed, local, t } from "../common/words.js";
import { shipsOf } from "./references.js";

/** @typedef {import("./keys.js").Key} Key */

/** @param {import("./form.js").Form} form @param {Key} key an item of a list @returns {string} */
export function titleOf(form, key) {
  const item = form.draft.at(key) ?? {};
  const { battle } = form.draft;
  if (key[1] === "objectives") {
    const kind = new Map(form.spec([...key, "kind"]).words).get(item.kind) ?? "";
    const ships = [...shipsOf(battle, "japan"), ...shipsOf(battle, "us")];
    const quarry = item.ship && ships.find(({ name }) => name === item.ship);
    return quarry ? t("workshop.named", { kind, name: local(quarry) }) : kind;
  }
  if (key[1] === "routes") {
    const base = battle[key[0]].bases?.find((/** @type {Named} */ { name }) => name === item.base);
    return `${base ? local(base) : item.base} → ${item.hex}`;
  }
  return local(item) || item.id || item.type || t("workshop.unnamed");
}

/** The way to a value, in the form's own words. @param {import("./form.js").Form} form @param {Key} key */
export function trail(form, key) {
  return key
    .map((part, n) => {
      const way = key.slice(0, n + 1);
      if (n === 0 && part === "rules") return t("workshop.tab.rules");
      if (
        typeof key[n + 1] === "number" &&
        form.spec(way)?.item?.kind === "table" &&
        key[0] !== "rules"
      )
        return "";
      if (typeof part === "string") return form.spec(way)?.label || part;
      return key[0] === "rules" || typeof form.draft.at(way) !== "object"
        ? String(part + 1)
        : titleOf(form, way);
    })
    .filter(Boolean)
    .join(" › ");
}

/** Types of ship, the most valuable first. @param {Ruleset} rules @param {ShipEntry[]} ships */
export function typesOf(rules, ships) {
  const value = (/** @type {string} */ type) => rules.ships[type]?.value ?? 0;
  return ships.map((ship) => ship.type).sort((a, b) => value(b) - value(a));
}

/** Such as "2 CV, 6 DD". @param {string[]} types */
export function counted(types) {
  const all = [...groups(types, (type) => type)];
  return listed(
    all.map(([type, { length }]) => t("page.tally", { count: length, type: shortType(type) })),
  );
}

/** Such as "18 A6M, 18 D3A". @param {AirGroup[]} air */
export function airText(air = []) {
  return listed(
    air.map(({ type, aircraft }) => t("page.tally", { count: aircraft, type: shortType(type) })),
  );
}
