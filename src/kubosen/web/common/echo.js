// The second half of a double click, which must not end the next step too.

// Two quick taps count as a double one even on different buttons, so the place is compared.
const SAME_PLACE_PIXELS = 16;

/** @type {WeakSet<Event>} */
const echoes = new WeakSet();
let last = { x: 0, y: 0 };

addEventListener(
  "click",
  (event) => {
    const moved = Math.hypot(event.x - last.x, event.y - last.y);
    if (event.detail === 2 && moved < SAME_PLACE_PIXELS) echoes.add(event);
    last = { x: event.x, y: event.y };
  },
  true,
);

/** @param {Event} event */
export function isEcho(event) {
  return echoes.has(event);
}
