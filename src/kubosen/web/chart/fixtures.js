// What stays put on the chart: bases and wrecks.

import { classes, groups, pressable, s } from "../common/dom.js";
import { listed, local, t } from "../common/words.js";
import { centre, HEX, same } from "./hexes.js";
import { printed } from "./lettering.js";
import { square } from "./room.js";
import { sign } from "./silhouettes.js";

/** @typedef {{node: SVGElement, box: import("./room.js").Box, label: import("./lettering.js").Label}} Fixture */

const WRECK_NAME_PIXELS = 56;

/**
 * @param {Briefing} briefing @param {View} view @param {number} pixel
 * @param {(key: string) => string} look more classes @param {(key: string) => void} [press]
 * @returns {(Fixture & {key: string, hex: Hex})[]}
 */
export function drawBases(briefing, view, pixel, look, press) {
  return Object.entries(briefing.bases).map(([id, base]) => {
    const [key, { hex }, airfield] = [`base ${id}`, base, base.kind === "airfield"];
    const taken = (view.own.invaded[id] ?? view.enemy.invaded[id])?.taken;
    const closed = taken || ((view.own.bases[id] ?? view.enemy.bases[id])?.closed ?? false);
    const state = taken ? "taken" : closed ? "closed" : base.off_map && "off_map";
    const name = state ? t(`page.base.${state}_name`, { name: local(base) }) : local(base);
    // It makes way for a fleet, and still stands in its hex.
    const shared = view.markers.some((marker) => same(marker.hex, hex));
    const r = Math.max(shared ? 0 : airfield ? 24 : 19, (airfield && !shared ? 13 : 10) * pixel);
    const at = { x: centre(hex).x, y: centre(hex).y + (shared ? 0.42 * HEX : 0) };
    const shape =
      base.side === "japan"
        ? s("circle", { class: "face", r })
        : s("rect", { class: "face", x: -r, y: -r, width: 2 * r, height: 2 * r, rx: 4 });
    const node = s(
      "g",
      {
        class: classes("base", base.side, look(key)),
        transform: `translate(${at.x} ${at.y})`,
        "data-key": key,
        ...(press ? pressable(name, () => press(key)) : { role: "img", "aria-label": name }),
      },
      shape,
      sign(airfield ? "runway" : "fighter", { x: 0, y: 0 }, r * 1.45),
      closed && s("path", { class: "shut", d: `M${-r} ${-r}L${r} ${r}M${r} ${-r}L${-r} ${r}` }),
    );
    const label = { node: printed(name, `base-name ${base.side}`), at: [at] };
    return { key, hex, node, box: square(at, 2 * r + 3 * pixel), label };
  });
}

/** @param {Briefing} briefing @param {View} view @returns {Fixture[]} */
export function drawWrecks(briefing, view) {
  const own = Object.entries(view.own.ships).flatMap(([id, { wreck }]) =>
    wreck ? [{ id, hex: wreck }] : [],
  );
  const enemy = Object.entries(view.enemy.sunk).map(([id, hex]) => ({ id, hex }));
  const value = (/** @type {string} */ id) => briefing.ships[id].kind.value;
  const wrecks = [...own, ...enemy].sort((a, b) => value(b.id) - value(a.id));
  return [...groups(wrecks, (wreck) => String(wreck.hex)).values()].map((here) => {
    const [at, { side }] = [centre(here[0].hex), briefing.ships[here[0].id]];
    const names = here.map(({ id }) => local(briefing.ships[id]));
    const more = { name: names[0], count: names.length - 1 };
    const name = printed(
      more.count ? t("page.chart.wrecks", more) : more.name,
      `sunk-name ${side}`,
    );
    return {
      node: s(
        "g",
        { class: `wreck ${side}` },
        s("title", {}, listed(names)),
        sign("wreck", at, 44),
      ),
      box: { ...at, width: 44, height: 28 },
      label: { node: name, at: [at], reach: WRECK_NAME_PIXELS },
    };
  });
}
