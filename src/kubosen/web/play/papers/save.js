// The game as a file to keep.

import { request } from "../../common/api.js";
import { confirmed } from "../../common/dialog.js";
import { h } from "../../common/dom.js";
import { download } from "../../common/download.js";
import { t } from "../../common/words.js";

/** @param {import("../orders/desk.js").Desk} desk */
export async function downloadSave({ seat, briefing, view, status }) {
  if (status.mode === "hotseat" && !status.over) {
    const warning = h("p", {}, t("save_warning.text"));
    if (!(await confirmed(t("save_warning.title"), warning, t("save_warning.yes")))) return;
  }
  const file = await (await request("save", { seat: seat.token })).blob();
  download(file, `${briefing.scenario.id}-turn-${view.turn}.json`);
}
