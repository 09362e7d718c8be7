// Waiting for the costliest decisions, which the server works out after it has given the report.

import { ask, Refused, sleep } from "../common/api.js";
import { Dialog } from "../common/dialog.js";
import { h } from "../common/dom.js";
import { t } from "../common/words.js";

const ASK_MS = 1000;

export class Weighing {
  #settled = false;
  /** @type {HTMLProgressElement[]} */
  #bars;

  /**
   * @param {string} seat @param {ShadowRoot} report
   * @param {(decisions: Decision[]) => void} found @param {AbortSignal} signal
   */
  constructor(seat, report, found, signal) {
    this.#bars = [...report.querySelectorAll("progress")];
    /** Resolves when there is no more to wait for, whatever came of it. */
    this.over = this.#follow(seat, signal)
      .then(({ decisions, report: part }) => {
        const old = report.getElementById("second-thoughts");
        if (old && part) old.outerHTML = part; // made by the server, which escapes every name
        found(decisions ?? []);
      })
      .catch((error) => {
        if (error instanceof Refused)
          report.querySelector(".pending")?.replaceChildren(error.message);
        else if (!signal.aborted) throw error;
      })
      .finally(() => (this.#settled = true));
  }

  /** Resolves with whether to go on: when it is over, or the player will not wait. */
  async awaited() {
    if (this.#settled) return true;
    const dialog = new Dialog(t("replay.waiting.title"), "narrow");
    const bar = h("progress", { class: "weighing", "aria-label": t("report.decisions.pending") });
    this.#bars.push(bar);
    let wanted = false;
    const now = dialog.closer(t("replay.waiting.now"), () => (wanted = true));
    dialog.ask([h("p", {}, t("replay.waiting.text")), bar], now);
    this.over.then(() => dialog.element.open && now.click());
    await dialog.closed;
    return wanted;
  }

  /** @param {string} seat @param {AbortSignal} signal */
  async #follow(seat, signal) {
    for (;;) {
      const now = await ask("decisions", { seat, signal }).catch((error) => {
        if (error instanceof Refused && error.passing && error.code !== "no_review") return null;
        throw error;
      });
      if (now?.decisions) return now;
      if (now) for (const bar of this.#bars) bar.value = now.progress;
      await sleep(ASK_MS);
    }
  }
}
