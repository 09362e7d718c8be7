// Submarine patrols: one's own, and where the enemy's have shown themselves.

import { classes, pressable, s } from "../common/dom.js";
import { other, patrolKey, pieceName } from "../common/names.js";
import { t } from "../common/words.js";
import { centre, HEX, hexNumber, same } from "./hexes.js";
import { printed } from "./lettering.js";
import { sign } from "./silhouettes.js";

/**
 * @param {Briefing} briefing @param {View} view @param {number} pixel
 * @param {(key: string) => string} look more classes @param {(key: string) => void} [press]
 * @returns {import("./fixtures.js").Fixture[]}
 */
export function drawSubmarines(briefing, view, pixel, look, press) {
  const enemy = other(view.side);
  const known = (/** @type {Side} */ side, /** @type {View["own"]} */ force) =>
    force.submarines.map(({ id, hex }) => ({
      side,
      hex,
      key: side === view.side ? patrolKey({ id }) : "",
      name: pieceName(briefing, side, id),
      text: id.slice(1),
    }));
  const fixes = view.enemy.fixes
    .filter((fix, n, all) => all.findLastIndex(({ hex }) => same(hex, fix.hex)) === n)
    .map(({ hex, turn }) => {
      const name = t(turn === view.turn ? "page.submarine.fix" : "page.submarine.old_fix");
      return { side: enemy, hex, key: "", name, text: "" };
    });
  const all = [
    ...known(view.side, view.own),
    ...(view.revealed ? known(enemy, view.revealed) : fixes),
  ];
  const places = [...view.markers, ...Object.values(briefing.bases)];
  return all.map(({ side, hex, key, name, text }, n) => {
    const r = Math.max(19, 11 * pixel);
    // It makes way for whatever else is in its hex.
    const above = places.some((each) => same(each.hex, hex)) ? 0.5 * HEX + r / 2 : 0;
    const earlier = all.slice(0, n).filter((each) => same(each.hex, hex)).length;
    const at = { x: centre(hex).x, y: centre(hex).y - above - 1.7 * r * earlier };
    const [width, height] = [3.2 * r, 1.6 * r];
    const about = t("page.forces.at", { name, hex: hexNumber(hex) });
    const node = s(
      "g",
      {
        class: classes("submarine", side, !text && "fix", key && look(key)),
        transform: `translate(${at.x} ${at.y})`,
        "data-key": key || null,
        ...(key && press
          ? pressable(about, () => press(key))
          : { role: "img", "aria-label": about }),
      },
      s("title", {}, about),
      s("rect", { class: "face", x: -width / 2, y: -height / 2, width, height, rx: height / 2 }),
      sign("submarine", { x: text ? 0.35 * r : 0, y: 0 }, 1.9 * r),
      s("text", { x: -1.05 * r, y: 0.38 * r, "font-size": 1.05 * r }, text),
    );
    const label = { node: printed(text ? "" : name, `sunk-name ${side}`), at: [at] };
    return { node, box: { ...at, width, height }, label };
  });
}
