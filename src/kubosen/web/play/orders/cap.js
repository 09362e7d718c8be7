// CAP launch.

import { button, groups, h } from "../../common/dom.js";
import { pieceName } from "../../common/names.js";
import { t } from "../../common/words.js";
import { unitFace, unitLabel } from "../../reports/roster.js";
import { legal, ownKey } from "./desk.js";

/** @param {import("./desk.js").Desk} desk @returns {import("./desk.js").Orders} */
export function capOrders(desk) {
  const { briefing, view } = desk;
  const all = legal(desk, "cap");
  const homes = groups(all, ({ piece = "" }) => view.own.air[piece].home);
  const rows = [...homes].map(([home, actions]) => {
    const name = pieceName(briefing, view.side, home);
    const units = actions.map((action) => unitButton(desk, action));
    const every = button(t("page.cap.all"), () => desk.give(actions.map(({ text }) => text)), {
      "aria-label": t("page.cap.all_from", { name }),
    });
    return h("div", { class: `row ${view.side}` }, h("b", {}, name), units, every);
  });
  return {
    prompt: t(all.length ? "page.cap.pick" : "page.cap.done"),
    able: new Set(all.map(({ piece }) => ownKey(desk, piece))),
    controls: rows,
  };
}

/** A unit's counter, which gives its order. @param {import("./desk.js").Desk} desk @param {Action} action */
export function unitButton(desk, { piece = "", text }) {
  const { briefing, view } = desk;
  return button(unitFace(briefing, view, piece), () => desk.give([text]), {
    class: "unit",
    "data-key": text,
    ...unitLabel(briefing, view, piece),
  });
}
