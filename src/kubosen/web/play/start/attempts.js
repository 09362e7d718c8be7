// Asking the server on behalf of a start form.

import { Refused } from "../../common/api.js";
import { fill, h } from "../../common/dom.js";

/**
 * No game begins until the form shows all of it, so `begin` waits for every attempt.
 * @param {HTMLButtonElement} begin @param {() => void} [after] each one
 */
export function attempts(begin, after) {
  const fault = h("pre", { class: "fault", role: "alert" });
  let waits = 0;

  /** @param {() => Promise<void>} task whose refusal `fault` shows */
  async function attempt(task) {
    fill(fault);
    [waits, begin.disabled] = [waits + 1, true];
    try {
      await task();
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      fill(fault, error.message);
      fault.scrollIntoView({ block: "nearest" });
    } finally {
      begin.disabled = (waits -= 1) > 0;
      after?.();
    }
  }

  return { fault, attempt };
}
