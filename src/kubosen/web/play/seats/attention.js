// Telling a player that it is his move: the tab's title, and one notification for each wait.

import { keep, kept } from "../../common/shelf.js";
import { local, t } from "../../common/words.js";

/** @param {string} id of the game @param {Briefing} briefing @param {Status} status */
export function callAttention(id, briefing, status) {
  const names = { title: local(status, "title"), battle: local(briefing.scenario) };
  const battle = t("page.attention.game", names);
  const mine = status.actions.length > 0;
  document.title = t(mine ? "page.attention.your_move" : "page.attention.title", { battle });
  if (status.mode !== "network") return;
  // Kept in the browser, so that two tabs do not both call.
  const called = `called.${id}`;
  if (!mine && !status.over) return keep(called, null);
  if (kept(called)) return;
  keep(called, "yes");
  if (document.hasFocus() || !("Notification" in window) || Notification.permission !== "granted")
    return;
  const body = t(status.over ? "page.attention.over" : "page.attention.body", { battle });
  try {
    new Notification(t("page.title"), { body, tag: id }).onclick = () => window.focus();
  } catch {
    // Some phones notify only through a service worker. The title still tells him.
  }
}

/** Whether the browser has yet to be asked. */
export function canOfferNotifications() {
  return "Notification" in window && Notification.permission === "default";
}
