// Placing and moving submarine patrols, and telling them what to attack.

import { hexNumber, same } from "../../chart/hexes.js";
import { choice, h } from "../../common/dom.js";
import { patrolKey, pieceName } from "../../common/names.js";
import { t } from "../../common/words.js";
import { legal } from "./desk.js";

/** @typedef {import("./desk.js").Desk} Desk */
/** @typedef {import("./desk.js").Orders} Orders */

const QUARRIES = ["any", "carriers", "transports"];

/** A step's orders for markers, or those of the patrol that is picked. @param {Desk} desk @param {Orders} orders @returns {Orders} */
export function withSubmarines(desk, orders) {
  const { briefing, view } = desk;
  const moves = legal(desk, "patrol");
  const free = moves.map(({ piece = "" }) => patrolKey({ id: piece }));
  const able = new Set([...(orders.able ?? []), ...free]);
  const patrol = view.own.submarines.find((each) => patrolKey(each) === desk.picked);
  const step = view.step === "setup" ? "place" : "move";
  if (!patrol) {
    const hint = moves.length > 0 && !desk.picked && t(`page.submarine.${step}_hint`);
    return {
      ...orders,
      able,
      controls: [...[orders.controls].flat(2), hint && h("p", { class: "aside" }, hint)],
    };
  }
  const mine = moves.filter(({ piece }) => piece === patrol.id);
  const name = pieceName(briefing, view.side, patrol.id);
  const { reach } = briefing.rules.submarines;
  const watch = { hex: patrol.hex, range: reach, text: t("page.submarine.watch") };
  return {
    prompt: t(`page.submarine.${mine.length ? step : "done"}`, { name }),
    able,
    marks: [...(orders.marks ?? []), { kind: "ring", ...watch }],
    lit: mine.map(({ text, target, hex = patrol.hex }) => ({
      hex,
      kind: step,
      label: t("page.submarine.to", { hex: target }),
      press: () => {
        desk.pick("");
        desk.give([text]);
      },
    })),
    controls: quarries(desk, patrol),
    hex: (hex) => same(hex, patrol.hex) || desk.explain(`patrol ${patrol.id} ${hexNumber(hex)}`),
  };
}

/** @param {Desk} desk @param {View["own"]["submarines"][number]} patrol */
function quarries(desk, { id, quarry }) {
  /** @type {[string, string][]} */
  const options = QUARRIES.map((each) => [each, t(`page.submarine.quarry.${each}`)]);
  const choose = (/** @type {string} */ chosen) => {
    const text = `hunt ${id} ${chosen}`;
    if (legal(desk, "hunt").some((action) => action.text === text)) return desk.give([text]);
    desk.draw();
    return desk.explain(text);
  };
  return [
    choice(t("page.submarine.attacks"), options, quarry, choose),
    h("p", { class: "aside" }, t("page.submarine.risk")),
  ];
}
