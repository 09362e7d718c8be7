// One seat at one game: its requests, which outlast a dropped connection, and its live news.

import { ask } from "../../common/api.js";
import { persist } from "./line.js";
import { flush, send } from "./outbox.js";
import { listen } from "./stream.js";

export class Seat {
  #leaving = new AbortController();
  /** Besides the one who listens, these hear each pulse. @type {Set<(pulse: Pulse) => void>} */
  watchers = new Set();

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
  insist(path, body) {
    return persist((signal) => ask(path, { seat: this.token, body, signal }), this.signal);
  }

  /**
   * Change the game: in order, once, and even if the player leaves or reloads before it has gone.
   * @template {Path} P @param {P} path @param {Takes<P>} body
   */
  send(path, body) {
    const answer = send(this.id, this.token, path, /** @type {object} */ (body), this.signal);
    return /** @type {Promise<Gives<P, object>>} */ (answer);
  }

  /** Settles when no change to the game is waiting. */
  sent() {
    return flush(this.id);
  }

  /** Hear of every change until the player leaves. @param {(pulse: Pulse) => void} heard */
  listen(heard) {
    /** @param {Pulse} pulse */
    const tell = (pulse) => [heard, ...this.watchers].forEach((watcher) => watcher(pulse));
    return listen(this.token, tell, this.signal);
  }
}
