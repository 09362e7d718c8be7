// The line to the server: trying again while it is cut, and knowing that it is.

import { Refused, unreachable } from "../../common/api.js";

const RETRY_MS = { first: 250, most: 4000 };
/** After a laptop has slept, a connection is dead but looks open. */
const SILENCE_MS = 60_000;

/** Says `change` when the line is cut or restored, and when the outbox gains or loses a write. */
export const line = new EventTarget();
let retrying = 0;

export function isCut() {
  return retrying > 0;
}

export function lineChanged() {
  line.dispatchEvent(new Event("change"));
}

addEventListener("online", lineChanged);

/**
 * Wait this long, or until the target says this.
 * @param {number} ms @param {EventTarget} target @param {string} type @returns {Promise<void>}
 */
export function pause(ms, target, type) {
  return new Promise((resolve) => {
    const wake = () => {
      clearTimeout(timer);
      target.removeEventListener(type, wake);
      resolve();
    };
    const timer = setTimeout(wake, ms);
    target.addEventListener(type, wake);
  });
}

/**
 * One attempt, which counts as a cut if it hangs.
 * @template T
 * @param {(signal: AbortSignal) => Promise<T>} attempt @param {AbortSignal} [signal]
 */
export async function inTime(attempt, signal) {
  signal?.throwIfAborted();
  const stop = new AbortController();
  const abort = () => stop.abort();
  const timer = setTimeout(abort, SILENCE_MS);
  signal?.addEventListener("abort", abort);
  try {
    return await attempt(stop.signal);
  } catch (error) {
    signal?.throwIfAborted();
    throw stop.signal.aborted ? unreachable() : error;
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", abort);
  }
}

/**
 * Try until the server answers. Only for what is safe to repeat.
 * @template T
 * @param {(signal: AbortSignal) => Promise<T>} attempt @param {AbortSignal} [signal]
 */
export async function persist(attempt, signal) {
  let failed = false;
  try {
    for (let wait = RETRY_MS.first; ; wait = Math.min(2 * wait, RETRY_MS.most)) {
      try {
        return await inTime(attempt, signal);
      } catch (error) {
        if (!(error instanceof Refused && error.passing)) throw error;
      }
      if (!failed) {
        [failed, retrying] = [true, retrying + 1];
        lineChanged();
      }
      await pause(wait, line, "change");
    }
  } finally {
    if (failed) {
      retrying -= 1;
      lineChanged();
    }
  }
}
