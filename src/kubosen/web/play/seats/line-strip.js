// What the line is doing, over any screen: a cut, the writes that wait, and those that were refused.

import { uppermost } from "../../common/dialog.js";
import { button, fill, h } from "../../common/dom.js";
import { listed, optional, t } from "../../common/words.js";
import { isCut, line } from "./line.js";
import { file, writes } from "./outbox.js";

/** @typedef {import("./outbox.js").Write} Write */

/** A write that is answered sooner was never waiting, to a person. */
const SLOW_MS = 1500;

export function showLine() {
  const cut = h("div", { class: "offline", role: "alert", hidden: true });
  const refusals = h("div", { role: "alert" });
  const strip = h("div", { class: "line-strip" }, cut, refusals);
  let timer = 0;

  function place() {
    const over = cut.hidden && !refusals.children.length ? document.body : uppermost();
    if (strip.parentNode !== over) over.append(strip);
  }

  function draw() {
    const all = writes();
    const unsent = all.filter((write) => write.refused === undefined);
    const slow = unsent.some(({ time }) => Date.now() - time >= SLOW_MS);
    cut.hidden = !isCut() && !slow;
    clearTimeout(timer);
    if (cut.hidden && unsent.length) timer = setTimeout(draw, SLOW_MS);
    const what = listed([...new Set(unsent.map(kindOf))]);
    fill(
      cut,
      isCut() && h("p", {}, t("line.cut")),
      !cut.hidden && what !== "" && h("p", { class: "unsent" }, t("line.waiting", { what })),
    );
    fill(refusals, all.filter((write) => write.refused !== undefined).map(refusal));
    place();
  }

  new MutationObserver(place).observe(document.body, { childList: true });
  line.addEventListener("change", draw);
  draw();
}

/** Never what was ordered: the strip shows over the hand-over screen too. @param {Write} write */
function kindOf({ path }) {
  const kinds = path.split("/").map((kind) => optional(`line.what.${kind.replace("-", "_")}`));
  return kinds.findLast(Boolean) ?? t("line.what.actions");
}

/** @param {Write} write */
function refusal(write) {
  const { game, refused, body } = write;
  return h(
    "div",
    { class: "refused" },
    h("p", {}, h("b", {}, t("line.refused", { what: kindOf(write) })), " ", refused),
    body.text && h("q", {}, body.text),
    h("a", { href: `#game=${encodeURIComponent(game)}` }, t("line.open")),
    button(t("page.close"), () => file(write, false), { class: "small", "data-key": body.id }),
  );
}
