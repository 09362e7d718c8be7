// Which of the player's own markers bore which label earlier in the game. The log names only labels,
// so each is followed back from the latest view.

import { same } from "../../chart/hexes.js";
import { ownMarkers } from "../../common/names.js";

/**
 * By label. A marker that has since gone has a face but no `id`.
 * @param {View} latest @param {GameEvent[]} since all that has happened since that moment
 */
export function facesBefore(latest, since) {
  /** @type {Map<string, Partial<Marker>>} */
  const faces = new Map(ownMarkers(latest).map((marker) => [marker.label, marker]));
  for (const event of since.filter(({ side }) => side === latest.side).reverse()) {
    if (event.kind === "dummy_removed") faces.set(event.label, { dummy: true });
    else if (event.kind === "fleet_lost") {
      const wrecks = Object.entries(latest.own.ships).filter(
        ([, { wreck }]) => wreck && same(wreck, event.hex),
      );
      faces.set(event.label, { ships: wrecks.map(([id]) => id) });
    } else if (event.kind === "regrouped") {
      // The deal is not in the log, so within its hex this is a guess. The largest were there before.
      const dealt = event.after.flatMap((label) => faces.get(label) ?? []);
      const old = dealt
        .toSorted((a, b) => (b.ships?.length ?? 0) - (a.ships?.length ?? 0))
        .slice(0, event.before.length);
      const kept = event.before.filter(
        (label) => event.after.includes(label) && old.includes(faces.get(label) ?? {}),
      );
      const spare = old.filter((face) => !kept.some((label) => faces.get(label) === face));
      for (const label of event.before)
        if (!kept.includes(label)) faces.set(label, spare.shift() ?? { ships: [] });
    }
  }
  return faces;
}
