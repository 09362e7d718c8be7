// One seat at one game: its requests, which outlast a dropped connection, and its live news.

import { ask, nonce, Refused, request, sleep } from "../../common/api.js";

const RETRY_MS = { first: 250, most: 4000 };
const SILENCE_MS = 40_000; // the server pings well within this

export class Seat {
  #leaving = new AbortController();
  /** Told when the server is lost, and when it is back. @type {(online: boolean) => void} */
  onConnection = () => {};

  /** @param {string} id of the game @param {string} token */
  constructor(id, token) {
    this.id = id;
    this.token = token;
  }

  /** Aborted when the player leaves the game. */
  get signal() {
    return this.#leaving.signal;
  }

  leave() {
    this.#leaving.abort();
  }

  /**
   * Ask once.
   * @template {Path} P @template {Takes<P> | undefined} [B=undefined]
   * @param {P} path @param {B} [body]
   */
  ask(path, body) {
    return ask(path, { seat: this.token, body, signal: this.signal });
  }

  /**
   * Ask until the server answers. Only for what is safe to repeat.
   * @template {Path} P @template {Takes<P> | undefined} [B=undefined]
   * @param {P} path @param {B} [body]
   */
  async insist(path, body) {
    for (let wait = RETRY_MS.first; ; wait = Math.min(2 * wait, RETRY_MS.most)) {
      try {
        const answer = await this.ask(path, body);
        this.onConnection(true);
        return answer;
      } catch (error) {
        if (!(error instanceof Refused && error.passing)) throw error;
        this.onConnection(false);
        await sleep(wait);
      }
    }
  }

  /**
   * A change that the server applies once, however often it arrives.
   * @template {Path} P @param {P} path @param {Takes<P>} body
   */
  send(path, body) {
    return this.insist(path, { ...body, id: nonce() });
  }

  /** Hear of every change until the player leaves. @param {(pulse: Pulse) => void} heard */
  async listen(heard) {
    let wait = RETRY_MS.first;
    while (!this.signal.aborted) {
      try {
        await this.#stream((pulse) => {
          wait = RETRY_MS.first;
          this.onConnection(true);
          heard(pulse);
        });
      } catch (error) {
        if (error instanceof Refused && error.status === 401) return;
        if (!this.signal.aborted) this.onConnection(false);
      }
      await sleep(wait);
      wait = Math.min(2 * wait, RETRY_MS.most);
    }
  }

  /** EventSource cannot send the seat in a header. @param {(pulse: Pulse) => void} heard */
  async #stream(heard) {
    const silence = new AbortController();
    const signal = AbortSignal.any([this.signal, silence.signal]);
    // After a laptop has slept, the connection is dead but looks open.
    let watch = setTimeout(() => silence.abort(), SILENCE_MS);
    try {
      const { body } = await request("stream", { seat: this.token, signal });
      const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
      for (let rest = ""; reader;) {
        const { done, value } = await reader.read();
        if (done) return;
        clearTimeout(watch);
        watch = setTimeout(() => silence.abort(), SILENCE_MS);
        const lines = (rest + value).split("\n");
        rest = lines.pop() ?? "";
        for (const line of lines) if (line.startsWith("data:")) heard(JSON.parse(line.slice(5)));
      }
    } finally {
      clearTimeout(watch);
    }
  }
}
