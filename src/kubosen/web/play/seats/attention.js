// Telling a player that it is his move: the tab's title, and one notification for each wait.

import { keep, kept } from "../../common/shelf.js";
import { local, t } from "../../common/words.js";

/** In the tab's title, while a message is unread. */
const ENVELOPE = "✉ ";

/** @param {boolean} unread */
export function flagMessage(unread) {
  document.title = (unread ? ENVELOPE : "") + document.title.replace(ENVELOPE, "");
}

/** @param {string} id of the game @param {Briefing} briefing @param {Status} status */
export function callAttention(id, briefing, status) {
  const names = { title: local(status, "title"), battle: local(briefing.scenario) };
  const battle = t("page.attention.game", names);
  const mine = status.actions.length > 0;
  const state = mine ? "your_move" : status.rematch_offered ? "rematch" : "title";
  const unread = document.title.startsWith(ENVELOPE);
  document.title = t(`page.attention.${state}`, { battle });
  flagMessage(unread);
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
