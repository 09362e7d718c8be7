// Every sentence comes from the server's catalogue: data/messages/LANGUAGE/*.toml.

/** @type {Record<string, string>} */
let messages = {};
let current = "en";
// Kept, since it is slow to make.
let months = monthNames();

/** @param {string} code @param {Record<string, string>} catalogue */
export function speak(code, catalogue) {
  current = document.documentElement.lang = code;
  messages = catalogue;
  months = monthNames();
}

function monthNames() {
  return new Intl.DateTimeFormat(current, { month: "long", timeZone: "UTC" });
}

export function language() {
  return current;
}

/**
 * The message with its `{details}` filled in. When `count` is 1, a message KEY_one comes first.
 * What is missing is a fault for the console, and the player sees only a dash.
 * @param {string} key @param {Record<string, unknown>} details
 */
export function t(key, details = {}) {
  const message = (details.count === 1 && messages[`${key}_one`]) || messages[key];
  if (message === undefined) return missing(`The catalogue has no message ${key}`);
  return message.replace(/\{(\w+)\}/g, (_, name) =>
    String(details[name] ?? missing(`The message ${key} was given no ${name}`)),
  );
}

/** @param {string} fault */
function missing(fault) {
  console.error(fault);
  return "–";
}

/** For words that a designer's files can add to, such as types of ship. @param {string} key */
export function optional(key) {
  return messages[key];
}

/** A field of a scenario in the player's language. @param {object} owner @param {string} field */
export function local(owner, field = "name") {
  const fields = /** @type {Record<string, string | undefined>} */ (owner);
  return fields[`${field}_${current}`] || fields[field] || "";
}

/** @param {string[]} items */
export function listed(items) {
  return items.join(t("page.comma"));
}

/** A time in the battle, such as "1942-08-24T06:00". @param {string} time */
export function clock(time) {
  const [, year, month, day, hour] = time.match(/(\d+)-(\d+)-(\d+)T(\d+:\d+)/) ?? [];
  const parts = { year, day: Number(day), month: months.format(Date.UTC(2000, Number(month) - 1)) };
  return { hour, day: t("page.day_and_month", parts), date: t("page.date", parts) };
}

/** @param {number} share from 0 to 1 */
export function percent(share) {
  return t("page.percent", { number: Math.round(100 * share) });
}

/** The chance that a die shows this number or less. @param {number} need */
export function chance(need) {
  return percent(Math.min(need, 6) / 6);
}
