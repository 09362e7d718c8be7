// What the replay says of the fleet or base that is picked on its chart.

import { hexNumber } from "../chart/hexes.js";
import { h } from "../common/dom.js";
import { contactWords, markerKey, markerName, tally } from "../common/names.js";
import { listed, local, t } from "../common/words.js";
import { shipRow, track } from "../reports/roster.js";

/**
 * @param {Briefing} briefing @param {ReturnType<typeof import("./frames.js").frameOf>} frame
 * @param {string} key the chart's
 */
export function pieceCard(briefing, { view, overlay, owners }, key) {
  const card = (/** @type {string} */ title, /** @type {(Node | false)[]} */ rows = []) =>
    h("section", { class: "card open", role: "status" }, h("h4", {}, title), rows);
  const marker = view.markers.find((each) => markerKey(each) === key);
  if (marker) {
    const where = { name: markerName(briefing, marker), hex: hexNumber(marker.hex) };
    const seen = marker.seen.length ? marker.seen : (overlay.remembered?.get(marker.label) ?? []);
    const owner = owners.find(({ side }) => side === marker.side);
    const ships = owner && marker.ships?.map((id) => shipRow(briefing, owner, id));
    const notes = [contactWords(marker)];
    if (!ships && seen.length) notes.push(tally(briefing, seen));
    return card(t("page.forces.at", where), [
      h("p", { class: "aside" }, listed(notes)),
      ...(ships ?? []),
    ]);
  }
  const id = key.slice("base ".length);
  const base = key.startsWith("base ") && briefing.bases[id];
  if (!base) return null;
  const own = owners.find(({ side }) => side === base.side)?.own;
  if (own?.invaded[id]?.taken) return card(t("page.base.taken_name", { name: local(base) }), []);
  const state = own?.bases[id];
  const closed = state?.closed && h("p", {}, t("log.runway.closed", { base: local(base) }));
  return card(
    local(base),
    state?.damage ? [track(state.damage, base.most_damage), closed ?? false] : [],
  );
}
