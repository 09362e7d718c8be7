// Asking before a plain mistake. The server says what is one.

import { Refused } from "../../common/api.js";
import { Dialog } from "../../common/dialog.js";
import { checkbox, h } from "../../common/dom.js";
import { keep, kept } from "../../common/shelf.js";
import { t } from "../../common/words.js";
import { ruleLink } from "./glossary.js";

/** @typedef {import("./glossary.js").Game & {status: Status, give(actions: string[]): Promise<void>}} Desk */

/** A second press while the first is being checked must not end a second step. */
let checking = false;

/** @param {"warnings" | "explain"} name of the preference @param {string} label */
export function preference(name, label) {
  return checkbox(label, kept(name) !== "off", (on) => keep(name, on ? "on" : "off"));
}

/** A paragraph for each warning. An order that is refused, or cannot be sent, says so itself. @param {Desk} desk @param {string[]} actions */
export async function warnings(desk, actions) {
  if (kept("warnings") === "off") return [];
  /** @type {{warnings: {rule: string, message: string}[]}} */
  const answer = await desk.seat.ask("warnings", { actions }).catch((error) => {
    if (error instanceof Refused) return { warnings: [] };
    throw error;
  });
  return answer.warnings.map(({ rule, message }) =>
    h("p", { class: "warning" }, message, " ", ruleLink(desk, rule)),
  );
}

/** Give orders, unless the player thinks better of it. @param {Desk} desk @param {string[]} actions */
export async function giveWarily(desk, actions) {
  if (checking) return;
  const { version } = desk.status;
  checking = true;
  const found = await warnings(desk, actions).finally(() => (checking = false));
  let wanted = !found.length;
  if (!wanted) {
    const dialog = new Dialog(t("warning.title"), "narrow");
    const anyway = dialog.closer(
      t(actions.includes("end") ? "warning.end" : "warning.order"),
      () => (wanted = true),
      "",
    );
    await dialog.show(
      [found, preference("warnings", t("warning.switch"))],
      [anyway, dialog.closer(t("warning.back"))],
    ).closed;
  }
  if (wanted && version === desk.status.version) await desk.give(actions);
}
