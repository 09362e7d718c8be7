// A game's live news. A browser opens six connections to a server at most, for all its tabs. So only
// the tabs last used keep a stream open, and the others ask every few seconds.

import { nonce, Refused, request, sleep, unreachable } from "../../common/api.js";
import { keep, kept } from "../../common/shelf.js";
import { inTime, pause, persist } from "./line.js";

const MOST_LIVE = 3;
/** The server then ends the stream, so that a frozen tab cannot keep its connection. */
const STREAM_SECONDS = 30;
const POLL_MS = 4000;
const REST_MS = 1000;

/** The tabs that may keep a stream open, the last used first. @returns {string[]} */
function liveTabs() {
  return JSON.parse(kept("live") ?? "[]");
}

/**
 * Hear of every change until the signal.
 * @param {string} seat @param {(pulse: Pulse) => void} heard @param {AbortSignal} signal
 */
export async function listen(seat, heard, signal) {
  const [tab, used] = [nonce(), new EventTarget()];
  let live = new AbortController();
  const others = () => liveTabs().filter((each) => each !== tab);
  const use = () => {
    if (liveTabs()[0] === tab) return;
    keep("live", JSON.stringify([tab, ...others()].slice(0, MOST_LIVE)));
    used.dispatchEvent(new Event("use"));
  };
  for (const type of ["focus", "pointerdown", "keydown"]) addEventListener(type, use, { signal });
  addEventListener("visibilitychange", () => document.hidden || use(), { signal });
  addEventListener("storage", () => liveTabs().includes(tab) || live.abort(), { signal });
  signal.addEventListener("abort", () => {
    keep("live", JSON.stringify(others()));
    live.abort();
  });
  use();

  while (!signal.aborted) {
    try {
      await persist((stop) => read(seat, 0, heard, stop), signal);
      if (liveTabs().length < MOST_LIVE) use();
      live = new AbortController();
      if (!liveTabs().includes(tab)) await pause(POLL_MS, used, "use");
      else if (!signal.aborted)
        await inTime((stop) => read(seat, STREAM_SECONDS, heard, stop), live.signal);
    } catch (error) {
      if (error instanceof Refused && error.code === "no_seat") return;
      await sleep(REST_MS);
    }
  }
}

/**
 * EventSource cannot send the seat in a header.
 * @param {string} seat @param {number} seconds @param {(pulse: Pulse) => void} heard
 * @param {AbortSignal} signal
 */
async function read(seat, seconds, heard, signal) {
  const { body } = await request(`stream?seconds=${seconds}`, { seat, signal });
  const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
  let [rest, pulses] = ["", 0];
  while (reader) {
    const { done, value } = await reader.read().catch(() => Promise.reject(unreachable()));
    if (done) break;
    const lines = (rest + value).split("\n");
    rest = lines.pop() ?? "";
    for (const line of lines.filter((each) => each.startsWith("data:"))) {
      pulses += 1;
      heard(JSON.parse(line.slice("data:".length)));
    }
  }
  // The server always says something, so this was a hotel's login page or the like.
  if (!pulses) throw unreachable();
}
