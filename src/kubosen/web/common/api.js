// Asking the server.

import { notice } from "./dialog.js";
import { language, optional } from "./words.js";

/** Limits that may hold for an hour or more. Orders must not wait behind a write that meets one. */
const LASTING = ["too_many_new_games", "too_many_messages", "server_full"];

/** The server said no, or could not be reached (`status` 0). */
export class Refused extends Error {
  /** @param {number} status @param {string} code @param {string} message */
  constructor(status, code, message) {
    super(message);
    this.status = status;
    this.code = code;
  }

  /** The same request may well succeed later. An answer with no code is a proxy's. */
  get passing() {
    return !this.code || ([0, 408, 429, 503].includes(this.status) && !LASTING.includes(this.code));
  }
}

/** @typedef {{seat?: string, body?: object, method?: string, signal?: AbortSignal}} Options */

/**
 * A `body` makes it a POST, of JSON unless it is a file.
 * @param {Path} path @param {Options} options
 */
export async function request(path, { seat, body, method, signal } = {}) {
  const headers = new Headers({ "Accept-Language": language() });
  // Not Authorization, which a proxy may need for its password.
  if (seat) headers.set("Kubosen-Seat", seat);
  if (body) headers.set("Content-Type", "application/json");
  const sent = body instanceof Blob ? body : JSON.stringify(body);
  const init = { method: method ?? (body ? "POST" : "GET"), headers, body: sent, signal };
  const response = await fetch(`api/${path}`, init).catch(failed);
  if (response.ok) return response;
  const { error, message } = await response.json().catch(() => ({}));
  throw new Refused(response.status, error ?? "", message ?? `HTTP ${response.status}`);
}

/**
 * @template {Path} P @template {Takes<P> | undefined} [B=undefined]
 * @param {P} path @param {Omit<Options, "body"> & {body?: B}} options
 * @returns {Promise<Gives<P, B>>}
 */
export async function ask(path, options = {}) {
  return (await request(path, options)).json().catch(failed);
}

/** @param {Error} error @returns {never} */
function failed(error) {
  throw error.name === "AbortError" ? error : unreachable();
}

export function unreachable() {
  return new Refused(0, "unreachable", optional("page.unreachable") ?? "");
}

/**
 * Tell the player of a refusal. Anything else is a fault, and is thrown on.
 * @param {unknown} error
 */
export function complain(error) {
  if (error instanceof Refused) notice(error.message);
  else if (!(error instanceof Error && error.name === "AbortError")) throw error;
}

/** Unguessable, and unlike `randomUUID` there on a plain http host too. */
export function nonce() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** @param {number} ms */
export function sleep(ms) {
  return new Promise((resolve) => setTimeout(resolve, ms));
}
