// The one way to change a game. A write is kept in the browser until the server has answered it.
// Any tab may send it, oldest first, since the server knows a repeat by its `id`.

import { ask, nonce, Refused } from "../../common/api.js";
import { gatherSeats, keep, keptUnder, sitDown } from "../../common/shelf.js";
import { lineChanged, persist } from "./line.js";

/**
 * `refused` is why, if the server said no when the table that sent it had gone.
 * @typedef {{game: string, seat: string, path: Path, body: {id: string, text?: string},
 *   number: number, time: number, refused?: string}} Write
 */

// Servers under different paths of one host share the browser's storage.
const SHELF = `outbox.${location.pathname}.`;
/** A write that is still there after this long may be from a tab that has closed. */
const ORPHAN_MS = 3000;

/**
 * This tab's own, which it sends even if another has: it needs the answer.
 * @type {Map<string, {write: Write, resolve(answer: unknown): void, reject(why: unknown): void}>}
 */
const awaited = new Map();
/** By game: settles when it has nothing left to send. @type {Map<string, Promise<void>>} */
const sending = new Map();

/** Every write that waits or was refused, oldest first. */
export function writes() {
  /** @type {Write[]} */
  const stored = keptUnder(SHELF).map((text) => JSON.parse(text));
  const own = [...awaited.values()].map(({ write }) => write);
  const others = stored.filter(({ body }) => !awaited.has(body.id));
  return [...own, ...others].sort((a, b) => a.number - b.number);
}

/** @param {string} game */
export function waiting(game) {
  return writes().filter((write) => write.game === game && write.refused === undefined);
}

/** @param {Write} write @param {boolean} wanted or else it is thrown away */
export function file(write, wanted) {
  keep(SHELF + write.body.id, wanted ? JSON.stringify(write) : null);
  lineChanged();
}

/**
 * Resolves with the answer. After `signal` nobody waits for that, but the write still goes.
 * @param {string} game @param {string} seat @param {Path} path @param {object} body
 * @param {AbortSignal} signal @returns {Promise<unknown>}
 */
export function send(game, seat, path, body, signal) {
  const [id, number] = [nonce(), (writes().at(-1)?.number ?? 0) + 1];
  const write = { game, seat, path, body: { ...body, id }, number, time: Date.now() };
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    awaited.set(id, { write, resolve, reject });
    signal.addEventListener("abort", () => awaited.delete(id) && reject(signal.reason));
    file(write, true);
    flush(game);
  });
}

/** Send all that waits for this game. @param {string} game */
export function flush(game) {
  if (!sending.has(game) && waiting(game).length) sending.set(game, sendAll(game));
  return sending.get(game);
}

/** @param {string} game */
async function sendAll(game) {
  try {
    while (waiting(game).length) await persist((signal) => sendFirst(game, signal));
  } finally {
    sending.delete(game);
  }
}

/** @param {string} game @param {AbortSignal} signal */
async function sendFirst(game, signal) {
  const [write] = waiting(game);
  if (!write) return;
  const { seat, path, body } = write;
  const answer = await ask(path, { seat, body, signal }).catch((error) => {
    if (error instanceof Refused && !error.passing) return error;
    throw error;
  });
  const waiter = awaited.get(body.id);
  awaited.delete(body.id);
  if (!(answer instanceof Refused)) waiter?.resolve(answer);
  else if (waiter) waiter.reject(answer);
  else if (waiting(game).some((each) => each.body.id === body.id)) {
    // The rules' refusal names pieces, and at one screen the enemy may be the one who reads it.
    return file({ ...write, refused: answer.code === "illegal" ? "" : answer.message }, true);
  }
  if (isTicket(answer)) follow(game, answer);
  file(write, false);
}

/** @param {unknown} answer @returns {answer is Ticket} */
function isTicket(answer) {
  return answer instanceof Object && "seat" in answer;
}

/** A write began a new game. He goes there only if he is still at the old. @param {string} game @param {Ticket} ticket */
function follow(game, ticket) {
  if (new URLSearchParams(location.hash.slice(1)).get("game") === game) sitDown(ticket);
  else gatherSeats([ticket]);
}

/** Send what an earlier visit left, and from now on what other tabs leave. */
export function openOutbox() {
  const flushAll = () => writes().forEach(({ game }) => flush(game));
  let timer = 0;
  addEventListener("storage", ({ key }) => {
    if (!key?.includes(SHELF)) return;
    lineChanged();
    clearTimeout(timer);
    timer = setTimeout(flushAll, ORPHAN_MS);
  });
  flushAll();
}
