// Real time, as the server keeps it: a deadline must not depend on this device's clock.

import { ask } from "./api.js";
import { language, t } from "./words.js";

const UNITS = { day: 86_400, hour: 3600, minute: 60 };
let ahead = 0;

export async function setWatch() {
  ahead = (await ask("time")).now - Date.now() / 1000;
}

/** In Unix seconds. */
export function now() {
  return Date.now() / 1000 + ahead;
}

/** In its largest unit and the next, such as "2 days 3 hours". @param {number} seconds */
export function span(seconds) {
  const units = Object.entries(UNITS);
  const largest = units.findIndex(([, size]) => seconds >= size);
  if (largest < 0) return t("time.moment");
  const parts = units.slice(largest, largest + 2).flatMap(([unit, size]) => {
    const count = Math.floor(seconds / size);
    seconds -= count * size;
    return count ? [t(`time.${unit}`, { count })] : [];
  });
  return parts.join(t("time.joint"));
}

/** A date and time in the player's own zone. @param {number} time in Unix seconds */
export function when(time) {
  const date = new Date(time * 1000);
  const thisYear = date.getFullYear() === new Date(now() * 1000).getFullYear();
  return date.toLocaleString(language(), {
    year: thisYear ? undefined : "numeric",
    month: "short",
    day: "numeric",
    hour: "2-digit",
    minute: "2-digit",
    hourCycle: "h23",
  });
}
