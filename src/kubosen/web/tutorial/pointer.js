// The ring round the thing to click.

import { h } from "../common/dom.js";

const FOLLOW_MS = 100;
const MARGIN = 5;

const ring = h("div", { class: "pointer", "aria-hidden": true });
let timer = 0;

/**
 * Ring the first of these that can be clicked, for as long as `slip` is on the page.
 * The chart pans and the panel scrolls, so the ring keeps looking.
 * @param {Element} slip @param {string[]} selectors
 */
export function pointAt(slip, selectors) {
  clearInterval(timer);
  ring.remove();
  /** @type {Element | undefined} */
  let revealed;
  timer = setInterval(() => {
    if (!slip.isConnected) clearInterval(timer);
    const layer = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
    const target = selectors.flatMap((selector) => layer.querySelector(selector) ?? [])[0];
    if (!slip.isConnected || !target || document.querySelector(".table[data-state=busy]"))
      return ring.remove();
    if (target !== revealed && target instanceof HTMLElement)
      target.scrollIntoView({ block: "nearest" });
    revealed = target;
    const { x, y, width, height } = target.getBoundingClientRect();
    if (
      !target
        .closest(".chart, .panel, dialog")
        ?.contains(document.elementFromPoint(x + width / 2, y + height / 2))
    )
      return ring.remove();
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
