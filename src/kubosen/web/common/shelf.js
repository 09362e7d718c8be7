// What this browser keeps: its seats and key, and the player's preferences and notes. Never a view.

/** Used where the browser forbids storage. @type {Map<string, string>} */
const memory = new Map();

/** @param {string} name */
export function kept(name) {
  try {
    return memory.get(name) ?? localStorage.getItem(`kubosen.${name}`) ?? undefined;
  } catch {
    return memory.get(name);
  }
}

/** @param {string} name @param {string | null} value null to forget it @returns {boolean} whether it will outlast the page */
export function keep(name, value) {
  if (value === null) memory.delete(name);
  try {
    if (value === null) localStorage.removeItem(`kubosen.${name}`);
    else localStorage.setItem(`kubosen.${name}`, value);
    memory.delete(name);
    return true;
  } catch {
    if (value !== null) memory.set(name, value);
    return false;
  }
}

/** The values of all the names that begin with this. @param {string} prefix */
export function keptUnder(prefix) {
  const names = new Set(memory.keys());
  try {
    for (const key of Object.keys(localStorage)) names.add(key.replace("kubosen.", ""));
  } catch {
    // Then all of them are in memory.
  }
  return [...names].flatMap((name) => (name.startsWith(prefix) && kept(name)) || []);
}

/** Each game's seat, by its id. @returns {Record<string, string>} */
export function seats() {
  return JSON.parse(kept("seats") ?? "{}");
}

/** As many as one request may name. */
export const MOST_SEATS = 200;

export function latestSeats() {
  return Object.values(seats()).slice(-MOST_SEATS);
}

/**
 * Take the seats that a key holds. One that is here stays: the key's may be the other side's.
 * @param {Ticket[]} tickets
 */
export function gatherSeats(tickets) {
  const all = seats();
  for (const { id, seat } of tickets) if (!kept(`given_up.${id}`)) all[id] ??= seat;
  keep("seats", JSON.stringify(all));
}

/**
 * Keep a seat and go to its game, or to the `campaign` that the game is part of.
 * @param {Ticket} ticket @param {"game" | "campaign"} screen
 */
export function sitDown({ id, seat }, replace = false, screen = "game") {
  keep("seats", JSON.stringify({ ...seats(), [id]: seat }));
  const address = `#${screen}=${encodeURIComponent(id)}`;
  if (replace) location.replace(address);
  else location.assign(address);
}

/** @param {string} id */
export function forgetSeat(id) {
  const { [id]: _, ...rest } = seats();
  keep("seats", JSON.stringify(rest));
  keep(`given_up.${id}`, "yes");
  for (const side of ["japan", "us"])
    for (const kind of ["language", "notes", "plan"]) keep(`${kind}.${id}.${side}`, null);
}
