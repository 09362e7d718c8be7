// What orders are given at, and how they find their pieces on the chart.

import { notice } from "../../common/dialog.js";
import { markerKey, holder } from "../../common/names.js";
import { listed, t } from "../../common/words.js";

/** @typedef {"actions" | "undo" | "resign" | "standing" | "courses" | "staff"} Change */
/**
 * The table, as the folders below it see it. table/table.js says what each part does.
 * @typedef {object} Desk
 * @property {import("../seats/seat.js").Seat} seat
 * @property {Briefing} briefing
 * @property {Status} status
 * @property {View} view
 * @property {GameEvent[]} log
 * @property {Scene | undefined} scene
 * @property {Action[]} actions
 * @property {Plan | null} plan
 * @property {string} picked
 * @property {boolean} busy
 * @property {() => void} draw
 * @property {(key: string) => void} pick
 * @property {(hex: Hex) => void} point
 * @property {(hexes: Hex[]) => void} reveal
 * @property {(actions: string[]) => Promise<void>} give
 * @property {(actions: string[]) => Promise<void>} giveWarily
 * @property {() => Promise<void>} undo
 * @property {<P extends Change>(path: P, body: Takes<P>) => Promise<boolean>} write
 * @property {(order: string) => Promise<void>} explain
 * @property {(actions: string[]) => Promise<Odds | null>} odds
 */
/**
 * What a step offers: its overlay on the chart, a sentence and controls for the side panel, and
 * what a click means. `piece` returns true if it has taken the click for an order.
 * @typedef {import("../../chart/chart.js").Overlay & {
 *   prompt: string,
 *   controls?: import("../../common/dom.js").Child,
 *   piece?: (key: string) => boolean,
 *   hex?: (hex: Hex) => void,
 * }} Orders
 */

/**
 * `give`, for a dialog: what it shows holds only until the game moves on in another tab.
 * @param {Desk} desk
 */
export function giveAsShown(desk) {
  const { version } = desk.status;
  return async (/** @type {string[]} */ actions) =>
    version === desk.status.version && !desk.busy ? desk.give(actions) : notice(t("page.behind"));
}

/** The legal orders with one of these verbs. @param {Desk} desk @param {string[]} verbs */
export function legal(desk, ...verbs) {
  return desk.actions.filter((action) => verbs.includes(action.verb));
}

/**
 * The piece on the chart that holds one of the side's markers, ships, air units or bases.
 * @param {Desk} desk @param {string} id @returns {string}
 */
export function ownKey(desk, id = "") {
  const unit = desk.view.own.air[id];
  if (unit) return ownKey(desk, unit.home);
  const marker = holder(desk.view, id);
  return marker ? markerKey(marker) : `base ${id}`;
}

/** What the weather and the scouts have done to an order's chance. @param {Action} action */
export function modifiers({ cloud, scouts }) {
  return listed([
    ...(cloud ? [t("page.modifier.cloud", { by: cloud })] : []),
    ...(scouts ? [t("page.modifier.scouts", { by: scouts })] : []),
  ]);
}

/** The piece on the chart for an enemy label or base. @param {Desk} desk @param {string} target */
export function enemyKey({ view }, target = "") {
  const marker = view.markers.find((m) => m.side !== view.side && m.label === target);
  return marker ? markerKey(marker) : `base ${target}`;
}

/** A marker or base on the chart, and its word in orders. @param {Desk} desk @param {string} key */
export function pieceAt({ view, briefing }, key) {
  const marker = view.markers.find((m) => markerKey(m) === key);
  const id = key.slice("base ".length);
  const piece = marker ?? briefing.bases[id];
  return (
    piece && {
      word: marker ? (marker.id ?? marker.label) : id,
      own: piece.side === view.side,
      hex: piece.hex,
      marker,
    }
  );
}
