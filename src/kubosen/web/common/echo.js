// One gesture does one thing. A double click or a held key must not also press what comes next.

// Two quick taps count as a double one even on different buttons, so the place is compared.
const SAME_PLACE_PIXELS = 16;

/** The second click counts only on a control that the first left standing, such as a zoom button. */
export function ignoreEchoes() {
  /** @type {{x: number, y: number, control: Element | null, target: EventTarget | null}} */
  let last = { x: 0, y: 0, control: null, target: null };
  addEventListener(
    "click",
    (event) => {
      const { x, y, detail, target } = event;
      const control = around(event, "button, a, label, input, select, textarea, summary");
      const again = detail === 2 && Math.hypot(x - last.x, y - last.y) < SAME_PLACE_PIXELS;
      if (again && !(control && control === last.control)) drop(event);
      // Nor does it select a word that the first brought up.
      if (again && target !== last.target) getSelection()?.removeAllRanges();
      last = { x, y, control, target };
    },
    true,
  );
  addEventListener(
    "keydown",
    (event) => {
      const presses = event.key === "Enter" || event.key === " ";
      if (event.repeat && presses && around(event, "button, [role=button]")) drop(event);
    },
    true,
  );
}

/** The outermost, since a label passes its click on to its input. @param {Event} event @param {string} selector */
function around(event, selector) {
  const elements = event.composedPath().filter((each) => each instanceof Element);
  return elements.findLast((element) => element.matches(selector)) ?? null;
}

/** @param {Event} event */
function drop(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}
