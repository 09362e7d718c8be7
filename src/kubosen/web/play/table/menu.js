// The menu: reference, preferences, and what can be done with the game as a whole.

import { complain } from "../../common/api.js";
import { confirmed, Dialog } from "../../common/dialog.js";
import { choice, h } from "../../common/dom.js";
import { keep, kept } from "../../common/shelf.js";
import { t } from "../../common/words.js";
import { showGlossary } from "../help/glossary.js";
import { showRule, showTables } from "../help/rulebook.js";
import { preference } from "../help/warnings.js";
import { showBriefing } from "../papers/briefing.js";
import { toCampaign } from "../papers/result.js";
import { downloadSave } from "../papers/save.js";
import { showKey } from "../seats/keys.js";
import { showCarry } from "../seats/links.js";
import { beginTutorial } from "../tutorial/doors.js";
import { PACES } from "./playback.js";

/** @typedef {import("./sitting.js").Sitting} Sitting */

/** @param {Sitting} table @param {() => unknown} standingOrders opens them */
export function showMenu(table, standingOrders) {
  const { status, seat } = table;
  const dialog = new Dialog(t("page.menu.title"), "narrow");
  const item = (/** @type {string} */ label, /** @type {() => unknown} */ act) =>
    dialog.closer(label, () => Promise.resolve().then(act).catch(complain), "");
  const resign = async () => {
    const warning = h(
      "p",
      {},
      t(status.campaign ? "campaign.resign_text" : "page.menu.resign_text"),
    );
    if (await confirmed(t("page.menu.resign"), warning, t("page.menu.resign"))) table.resign();
  };
  const paces = Object.keys(PACES).map(
    (pace) => /** @type {[string, string]} */ ([pace, t(`page.pace.${pace}`)]),
  );
  dialog.show([
    h(
      "div",
      { class: "menu" },
      item(t("page.briefing.title"), () => showBriefing(table)),
      status.campaign && item(t("campaign.headquarters"), () => toCampaign(table)),
      item(t("page.rulebook.title"), () => showRule(seat)),
      item(t("page.rulebook.tables"), () => showTables(seat)),
      item(t("help.glossary"), () => showGlossary(table)),
      item(t("tutorial.start"), beginTutorial),
      (status.mode !== "network" || status.over) &&
        item(t("page.menu.save"), () => downloadSave(table)),
      status.mode !== "hotseat" && !status.over && item(t("mail.open"), standingOrders),
      item(t("key.title"), showKey),
      item(t("page.link.carry"), () => showCarry(seat)),
      status.mode === "hotseat" && !status.over && item(t("page.menu.cover"), () => table.cover()),
      !status.over && item(t("page.menu.resign"), resign),
      item(t("page.menu.leave"), () => location.assign("#")),
    ),
    table.languages(),
    choice(t("page.menu.pace"), paces, kept("pace") ?? "normal", (pace) => keep("pace", pace)),
    h(
      "div",
      {},
      preference("warnings", t("warning.switch")),
      preference("explain", t("help.switch")),
    ),
    h("p", { class: "aside" }, t("page.menu.keys")),
  ]);
}
