// The air groups of a carrier or an airfield.

import { icon } from "../chart/silhouettes.js";
import { h } from "../common/dom.js";
import { local, t } from "../common/words.js";
import { chooseFrom } from "./choosing.js";
import { press } from "./patch.js";
import { optionsFor } from "./references.js";
import { airText } from "./titles.js";

/** @typedef {import("./keys.js").Key} Key */

const USUAL_GROUP = 18;
const FIRST_TYPES = { japan: ["A6M", "D3A", "B5N"], us: ["F4F", "SBD", "TBF"] };

/** @param {import("./bench.js").Bench} bench @param {Key} home */
export function airGroups({ form, draft }, home) {
  const [key, side] = [[...home, "air"], /** @type {Side} */ (home[0])];
  /** @type {AirGroup[]} */
  const air = form.value(key);
  const rows = air.map(({ type }, n) => {
    const group = [...key, n];
    const role = draft.battle.rules.aircraft[type]?.role ?? "fighter";
    return h(
      "div",
      { class: "air-group" },
      h(
        "div",
        { class: "line" },
        h("span", { class: "unit" }, icon(role)),
        form.control([...group, "type"]),
        form.control([...group, "aircraft"]),
        form.remover(group, type),
      ),
      form.rest(group, ["type", "aircraft", ...(home[1] === "bases" ? [] : ["arrives"])]),
      form.findings(group),
    );
  });
  const add = () => {
    const types = (optionsFor(draft.battle, [...key, 0, "type"], form.forms.roster) ?? []).map(
      ([type]) => type,
    );
    const type = [...FIRST_TYPES[side], ...types].find(
      (each) => !air.some((group) => group.type === each),
    );
    form.add(key, [{ type: type ?? types[0], aircraft: USUAL_GROUP }]);
  };
  // Her own come first.
  const name = draft.at([...home, "name"]);
  const known = form.forms.roster.air_groups
    .filter((group) => group.side === side)
    .sort((a, b) => Number(b.home === name) - Number(a.home === name));
  const ways = known.map((group) => ({
    name: `${local(group, "home")} · ${local(group)}`,
    about: airText(/** @type {AirGroup[]} */ (group.air)),
    act: () => form.write(key, group.air),
  }));
  const title = t("workshop.air.historical");
  const historical = press(title, () => chooseFrom(title, ways));
  return h(
    "div",
    { class: "air-groups", role: "group", "aria-label": form.spec(key).label },
    h("span", { class: "caption" }, form.spec(key).label),
    rows,
    h(
      "div",
      { class: "line" },
      press(t("workshop.air.add"), add, { "data-key": key.join(".") }),
      historical,
    ),
    form.findings(key),
  );
}
