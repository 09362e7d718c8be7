// Choosing a fleet's ships from those of the war.

import { Dialog } from "../common/dialog.js";
import { h } from "../common/dom.js";
import { shortType, SIDES, typeName } from "../common/names.js";
import { local, t } from "../common/words.js";
import { silhouette } from "./faces.js";
import { live, patch, press } from "./patch.js";
import { shipsOf } from "./references.js";
import { airText, counted, titleOf, typesOf } from "./titles.js";

/** @param {import("./bench.js").Bench} bench @param {import("./keys.js").Key} fleet */
export function chooseShips({ form, draft }, fleet) {
  const dialog = new Dialog(
    t("workshop.roster.title", { name: titleOf(form, fleet) }),
    `roster ${fleet[0]}`,
  );
  const [key, body, sum] = [
    [...fleet, "ships"],
    h("div", { class: "roster-body" }),
    h("p", { role: "status" }),
  ];
  const all = form.forms.roster.classes.filter(({ side }) => side === fleet[0]);
  let [sought, only] = ["", ""];

  /** With her air group nearest in date to the battle. @param {ShipEntry} ship */
  function asOfThen(ship) {
    const start = Date.parse(draft.battle.start);
    const apart = (/** @type {RosterAir} */ { date }) => Math.abs(Date.parse(date) - start);
    const [group] = form.forms.roster.air_groups
      .filter(({ home }) => home === ship.name)
      .sort((a, b) => apart(a) - apart(b));
    return group ? { ...ship, air: /** @type {AirGroup[]} */ (group.air) } : ship;
  }

  /** @param {ShipEntry} ship @param {Set<string>} afloat */
  function chip(ship, afloat) {
    /** @type {ShipEntry[]} */
    const ships = draft.at(key);
    const place = ships.findIndex(({ name }) => name === ship.name);
    const toggle = () => {
      if (place < 0) form.add(key, [ship]);
      else form.write([...key, place], undefined);
      draw();
    };
    const elsewhere = place < 0 && afloat.has(ship.name);
    const title = elsewhere ? t("workshop.roster.taken") : airText(ship.air) || null;
    return press(local(ship), toggle, {
      "aria-pressed": place >= 0,
      disabled: elsewhere,
      title,
      "data-key": ship.name,
    });
  }

  function draw() {
    const { rules } = draft.battle;
    const afloat = new Set(
      SIDES.flatMap((side) => shipsOf(draft.battle, side)).map(({ name }) => name),
    );
    const has = (/** @type {Named} */ { name, name_ja }) =>
      `${name} ${name_ja}`.toLowerCase().includes(sought.trim().toLowerCase());
    const rows = all.flatMap((each) => {
      const ships = /** @type {ShipEntry[]} */ (each.ships).filter(
        (ship) => has(each) || has(ship),
      );
      if (!ships.length || (only && each.type !== only)) return [];
      const about = `${shortType(each.type)} · ${t("workshop.knots", { knots: ships[0].knots })}`;
      return h(
        "li",
        { "data-key": each.name },
        silhouette(rules, each.type),
        h("div", { class: "class" }, h("b", {}, local(each)), h("small", {}, about)),
        h(
          "div",
          { class: "row" },
          ships.map((ship) => chip(asOfThen(ship), afloat)),
        ),
      );
    });
    const filter = (/** @type {string} */ type) =>
      press(type ? shortType(type) : t("workshop.roster.all"), () => ((only = type), draw()), {
        class: "small",
        title: type && typeName(type),
        "aria-pressed": only === type,
      });
    const label = t("workshop.roster.find");
    const search = live("input", {
      type: "search",
      value: sought,
      placeholder: label,
      "aria-label": label,
      oninput: ({ target }) => ((sought = target.value), draw()),
    });
    patch(
      body,
      h(
        "div",
        { class: "row filters" },
        search,
        ["", ...new Set(all.map(({ type }) => type))].map(filter),
      ),
      h(
        "ul",
        { class: "classes" },
        rows.length ? rows : h("li", { class: "aside" }, t("workshop.nothing_found")),
      ),
    );
    const [ships, most] = [draft.at(key), rules.pieces.fleet_ships];
    sum.className = ships.length > most ? "alarm" : "";
    patch(
      sum,
      [t("workshop.roster.count", { count: ships.length, most }), counted(typesOf(rules, ships))]
        .filter(Boolean)
        .join(" · "),
    );
  }

  // A name and Enter, again and again, is the quick way.
  body.addEventListener("keydown", ({ key, target, isComposing }) => {
    if (key !== "Enter" || isComposing || !(target instanceof HTMLInputElement) || !sought) return;
    const free = [...body.querySelectorAll("li button")].filter((each) =>
      each.matches("[aria-pressed=false]:enabled"),
    );
    const named = (/** @type {Element} */ each) => each.textContent?.toLowerCase() ?? "";
    const wanted = sought.trim().toLowerCase();
    const first =
      free.find((each) => named(each) === wanted) ??
      free.find((each) => named(each).includes(wanted)) ??
      free[0];
    if (!(first instanceof HTMLElement)) return;
    sought = target.value = "";
    first.click();
  });
  draw();
  dialog.show(body, [sum, dialog.closer(t("workshop.done"))]);
  if (matchMedia("(pointer: fine)").matches) body.querySelector("input")?.focus();
}
