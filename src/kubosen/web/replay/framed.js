// The replay inside a saved report, where there is no server to ask.

import { speak } from "../common/words.js";
import { Replay } from "./replay.js";

/** @param {string} packed JSON, gzipped, in base64 */
export async function start(packed) {
  const bytes = Uint8Array.from(atob(packed), (letter) => letter.charCodeAt(0));
  const text = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  const data = await new Response(text).json();
  speak(data.language, data.messages);
  const replay = new Replay(data.briefing, data.coast, data.replay);
  document.body.append(replay.element);
  replay.advise(data.decisions);
  replay.start();
  addEventListener("message", ({ data: where }) =>
    Number.isInteger(where) ? replay.go(where) : replay.revisit(where),
  );
}
