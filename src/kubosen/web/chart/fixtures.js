// What stays put on the chart: bases and wrecks.

import { classes, groups, pressable, s } from "../common/dom.js";
import { listed, local, t } from "../common/words.js";
import { centre } from "./hexes.js";
import { sign } from "./silhouettes.js";

/**
 * @param {string} id @param {Base} base @param {boolean} closed @param {number} pixel
 * @param {string} look more classes @param {(() => void) | undefined} press
 */
export function drawBase(id, base, closed, pixel, look, press) {
  const { x, y } = centre(base.hex);
  const name = closed ? t("page.base.closed_name", { name: local(base) }) : local(base);
  const [airfield, origin] = [base.kind === "airfield", { x: 0, y: 0 }];
  const r = Math.max(airfield ? 24 : 19, (airfield ? 13 : 10) * pixel);
  const shape =
    base.side === "japan"
      ? s("circle", { class: "face", r })
      : s("rect", { class: "face", x: -r, y: -r, width: 2 * r, height: 2 * r, rx: 4 });
  return s(
    "g",
    {
      class: classes("base", base.side, look),
      transform: `translate(${x} ${y})`,
      "data-key": `base ${id}`,
      ...(press && pressable(name, press)),
    },
    shape,
    sign(airfield ? "runway" : "fighter", origin, r * 1.45),
    closed && s("path", { class: "shut", d: `M${-r} ${-r}L${r} ${r}M${r} ${-r}L${-r} ${r}` }),
    s("text", { y: 30 + 15 * pixel, "font-size": 12 * pixel }, name),
  );
}

/** @param {Briefing} briefing @param {View} view @param {number} pixel */
export function drawWrecks(briefing, view, pixel) {
  const own = Object.entries(view.own.ships).flatMap(([id, { wreck }]) =>
    wreck ? [{ id, hex: wreck }] : [],
  );
  const enemy = Object.entries(view.enemy.sunk).map(([id, hex]) => ({ id, hex }));
  const value = (/** @type {string} */ id) => briefing.rules.ships[briefing.ships[id].type].value;
  const wrecks = [...own, ...enemy].sort((a, b) => value(b.id) - value(a.id));
  return [...groups(wrecks, (wreck) => String(wreck.hex)).values()].map((here) => {
    const { x, y } = centre(here[0].hex);
    const names = here.map(({ id }) => local(briefing.ships[id]));
    const more = { name: names[0], count: names.length - 1 };
    return s(
      "g",
      { class: `wreck ${briefing.ships[here[0].id].side}` },
      s("title", {}, listed(names)),
      sign("wreck", { x, y: y + 4 }, 44),
      s(
        "text",
        { x, y: y + 22 + 9 * pixel, "font-size": 10 * pixel },
        more.count ? t("page.chart.wrecks", more) : more.name,
      ),
    );
  });
}
