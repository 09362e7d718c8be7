// The ring round the thing to click.

import { h } from "../../common/dom.js";

const FOLLOW_MS = 100;
const MARGIN = 5;

/** Something to click, with its hex if it is on the chart. @typedef {[selector: string, hex?: Hex]} Click */

const ring = h("div", { class: "pointer", "aria-hidden": true });
let timer = 0;
let listening = new AbortController();

export function stopPointing() {
  clearInterval(timer);
  listening.abort();
  ring.remove();
}

/**
 * Ring the first of these that can be clicked, for as long as `slip` is on the page.
 * The chart pans and the panel scrolls, so the ring keeps looking.
 * @param {Element} slip @param {Click[]} clicks @param {(hex: Hex) => void} reveal
 * @param {() => void} [pressed] called once one has been pressed, and if it is a switch, let go
 */
export function pointAt(slip, clicks, reveal, pressed) {
  stopPointing();
  listening = new AbortController();
  const heard = (/** @type {MouseEvent} */ { target }) => {
    const control = target instanceof Element && target.closest(clicks.map(([s]) => s).join());
    if (slip.isConnected && control && !control.matches("[aria-pressed=true]")) pressed?.();
  };
  addEventListener("click", heard, { signal: listening.signal });
  /** @type {Click | undefined} */
  let revealed;
  timer = setInterval(() => {
    if (!slip.isConnected) clearInterval(timer);
    const layer = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
    const click = clicks.find(([selector]) => layer.querySelector(selector));
    const target = click && layer.querySelector(click[0]);
    if (!slip.isConnected || !target || slip.closest("[data-state=busy]")) return ring.remove();
    // Only once, so that the player is free to look elsewhere.
    if (click !== revealed) {
      revealed = click;
      slip.scrollIntoView({ block: "nearest" });
      if (click[1]) reveal(click[1]);
      else target.scrollIntoView({ block: "nearest" });
    }
    const { x, y, width, height } = target.getBoundingClientRect();
    const seen = document.elementFromPoint(x + width / 2, y + height / 2);
    if (!target.closest(".bar, .glass, .panel, dialog")?.contains(seen)) return ring.remove();
    if (ring.parentNode !== layer) layer.append(ring);
    const box = {
      left: x - MARGIN,
      top: y - MARGIN,
      width: width + 2 * MARGIN,
      height: height + 2 * MARGIN,
    };
    for (const [name, pixels] of Object.entries(box)) ring.style.setProperty(name, `${pixels}px`);
  }, FOLLOW_MS);
}
