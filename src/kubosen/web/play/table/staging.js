// A scene from the server, dressed as a view so that the chart can draw it.

import { same } from "../../chart/hexes.js";
import { other, ownMarkers } from "../../common/names.js";
import { facesBefore } from "./faces.js";

/**
 * A scene shows the player's own markers as the enemy saw them. They keep the faces that they
 * had `before`, except at the start and where labels have just been dealt.
 * @param {Scene} scene @param {View} before @param {View} latest
 * @param {GameEvent[]} since what has happened since the scene
 * @param {GameEvent} [event] that led to the scene @returns {View}
 */
export function staged(scene, before, latest, since, event) {
  const { side, own } = before;
  const markers = scene.markers.map((seen) => {
    if (seen.side !== side) return seen;
    const dealt =
      !event ||
      (event.side === side &&
        (event.kind === "deployed" || (event.kind === "regrouped" && same(event.hex, seen.hex))));
    const kept = !dealt && ownMarkers(before).find(({ label }) => label === seen.label);
    const face = kept || facesBefore(latest, since).get(seen.label) || { ships: [] };
    return { ...face, ...seen, acted: false };
  });
  // Reinforcements may have come on since.
  const ships = Object.entries({ ...latest.own.ships, ...own.ships }).map(([id, ship]) => [
    id,
    { ...ship, wreck: scene.sunk[id] ?? null },
  ]);
  // Strikes just ordered are in no scene until the enemy has seen them.
  const landing = !event || ["raid", "strike_failed", "initiative"].includes(event.kind);
  const flying = (/** @type {SeenStrike} */ { target, turn }) =>
    !landing ||
    [...latest.own.strikes, ...scene.strikes[side]].some(
      (each) => each.target === target && each.turn === turn && turn <= scene.clock.turn,
    );
  const sunk = Object.entries(scene.sunk).filter(([id]) => !(id in latest.own.ships));
  const surfaced = event?.kind === "surfaced" && event.side !== side ? [event] : [];
  const fixes = [...before.enemy.fixes, ...surfaced].filter(
    ({ turn }) => turn >= scene.clock.turn - 1,
  );
  return {
    ...before,
    ...scene.clock,
    over: false,
    areas: scene.clock.turn === latest.turn ? latest.areas : before.areas,
    markers,
    own: { ...own, ships: Object.fromEntries(ships), strikes: own.strikes.filter(flying) },
    enemy: {
      ...before.enemy,
      fixes,
      sunk: Object.fromEntries(sunk),
      strikes: scene.strikes[other(side)],
    },
  };
}
