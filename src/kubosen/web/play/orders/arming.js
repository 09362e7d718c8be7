// Arming bombers for ships or for land. The order can wait, so it stays folded away.

import { button, h } from "../../common/dom.js";
import { pieceName } from "../../common/names.js";
import { listed, t } from "../../common/words.js";
import { legal } from "./desk.js";

let unfolded = false;

/** @param {import("./desk.js").Desk} desk */
export function armingControls(desk) {
  const { briefing, view } = desk;
  const orders = legal(desk, "arm");
  const { wanted } = view.own.arms;
  if (!orders.length && !(wanted.length && unfolded)) return null;
  const name = (/** @type {string} */ home) => pieceName(briefing, view.side, home);
  const summary = wanted.length
    ? t("page.arming.some", { homes: listed(wanted.map(name)) })
    : t("page.arming.none");
  const offers = orders.map(({ piece = "", target, text }) =>
    button(t(`page.arming.to_${target}`, { name: name(piece) }), () => desk.give([text]), {
      "data-key": text,
    }),
  );
  const fold = h(
    "details",
    { class: "arming", open: unfolded },
    h("summary", { "data-key": "arming" }, summary),
    h("p", { class: "aside" }, t(view.step === "setup" ? "page.arming.now" : "page.arming.about")),
    h("div", { class: "row" }, offers),
  );
  fold.ontoggle = () => {
    if (fold.isConnected) unfolded = fold.hasAttribute("open");
  };
  return fold;
}
