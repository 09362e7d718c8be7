// The game as a file to keep.

import { request } from "../../common/api.js";
import { h } from "../../common/dom.js";

/** @param {import("../orders/desk.js").Desk} desk */
export async function downloadSave({ seat, briefing, view }) {
  const file = await (await request("save", { seat: seat.token })).blob();
  const href = URL.createObjectURL(file);
  h("a", { href, download: `${briefing.scenario.id}-turn-${view.turn}.json` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
