// CAP launch.

import { button, groups, h } from "../../common/dom.js";
import { pieceName } from "../../common/names.js";
import { t } from "../../common/words.js";
import { unitFace, unitLabel } from "../../reports/roster.js";
import { legal, ownKey } from "./desk.js";
import { taskGroups, unitTally } from "./task-groups.js";

/** @typedef {import("./desk.js").Desk} Desk */

/** @param {Desk} desk @returns {import("./desk.js").Orders} */
export function capOrders(desk) {
  const all = legal(desk, "cap");
  const rows = taskGroups(desk, all).flatMap(({ key, name, actions }) => {
    const homes = groups(actions, ({ piece = "" }) => desk.view.own.air[piece].home);
    const decks = !name || desk.picked === key ? [...homes] : [];
    return [
      name !== "" && groupRow(desk, key, name, [...homes.values()]),
      ...decks.map(([home, ready]) => deckRow(desk, home, ready)),
    ];
  });
  return {
    prompt: t(all.length ? "page.cap.pick" : "page.cap.done"),
    able: new Set(all.map(({ piece }) => ownKey(desk, piece))),
    controls: rows,
  };
}

/** A unit's counter, which gives its order. @param {Desk} desk @param {Action} action */
export function unitButton(desk, { piece = "", text }) {
  const { briefing, view } = desk;
  return button(unitFace(briefing, view, piece), () => desk.give([text]), {
    class: "unit",
    "data-key": text,
    ...unitLabel(briefing, view, piece),
  });
}

/** @param {Desk} desk @param {string} name @param {Action[]} actions */
function allButton(desk, name, actions) {
  return button(t("page.cap.all"), () => desk.give(actions.map(({ text }) => text)), {
    "aria-label": t("page.cap.all_from", { name }),
  });
}

/** @param {Desk} desk @param {string} home @param {Action[]} actions */
function deckRow(desk, home, actions) {
  const { briefing, view } = desk;
  const name = pieceName(briefing, view.side, home);
  const units = actions.map((action) => unitButton(desk, action));
  const every = allButton(desk, name, actions);
  return h("div", { class: `row ${view.side}` }, h("b", {}, name), units, every);
}

/** @param {Desk} desk @param {string} key @param {string} name @param {Action[][]} decks */
function groupRow(desk, key, name, decks) {
  const [open, ready] = [desk.picked === key, decks.flat()];
  const units = unitTally(
    desk.briefing,
    ready.map(({ piece }) => piece),
  );
  const count = Object.values(desk.view.own.air).filter(
    ({ home, status }) => status === "cap" && ownKey(desk, home) === key,
  ).length;
  const tally = t(count ? "page.group.ready_and_up" : "page.group.ready", { units, count });
  return h(
    "div",
    { class: "row task-group" },
    button([h("b", {}, name), h("small", {}, tally)], () => desk.pick(open ? "" : key), {
      class: "fold",
      title: t("page.group.decks"),
      "aria-expanded": open,
      "data-key": `decks ${key}`,
    }),
    button(t("page.group.one_each"), () => desk.give(decks.map(([{ text }]) => text)), {
      "aria-label": t("page.group.one_each_from", { name }),
      "data-key": `cap ${key}`,
    }),
    allButton(desk, name, ready),
  );
}
