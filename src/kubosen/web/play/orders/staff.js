// The staff's plan, drawn on the chart and set out in a few lines.

import { groups } from "../../common/dom.js";
import { pieceHex, pieceName, targetHex, targetName } from "../../common/names.js";
import { chance, listed, t } from "../../common/words.js";

/** @typedef {import("./desk.js").Desk} Desk */

/** @param {Desk} desk @param {Plan} plan @returns {import("../../chart/marks.js").Mark[]} */
export function planMarks({ briefing, view }, plan) {
  const { side } = view;
  const origin = (/** @type {Action} */ { piece = "" }) =>
    pieceHex(briefing, view, view.own.air[piece]?.home ?? piece);
  /** @type {Record<string, "course" | "search" | "strike">} */
  const kinds = {
    place: "course",
    move: "course",
    dash: "course",
    search: "search",
    strike: "strike",
    send: "strike",
  };
  const drawn = plan.actions.filter(({ verb }) => verb in kinds);
  return [...groups(drawn, (action) => `${origin(action)} ${action.target}`).values()].flatMap(
    (actions) => {
      const [action] = actions;
      const [kind, from] = [kinds[action.verb], origin(action)];
      const hex = action.hex ?? targetHex(briefing, view, side, action.target ?? "");
      const texts = {
        course: undefined,
        search: chance(action.need ?? 0),
        strike: t("page.units", { count: actions.length }),
      };
      return from && hex ? [{ kind, side, tone: "plan", from, hex, text: texts[kind] }] : [];
    },
  );
}

/** @param {Desk} desk @param {Plan} plan */
export function planLines({ briefing, view }, plan) {
  const orders = plan.actions.filter(({ verb }) => verb !== "end" && verb !== "aim");
  if (!orders.length) return plan.reason ? [] : [t("page.staff.nothing")];
  const topic = (/** @type {Action} */ { verb, target }) =>
    ["strike", "send"].includes(verb) ? `${verb} ${target}` : verb;
  return [...groups(orders, topic).values()].map((actions) => {
    const [{ verb, target = "" }] = actions;
    const pieces = actions.map(({ piece = "" }) =>
      pieceName(briefing, view.side, view.own.air[piece]?.home ?? piece),
    );
    return t(`page.staff.${verb}`, {
      count: actions.length,
      pieces: listed([...new Set(pieces)]),
      labels: listed(actions.map((action) => action.target ?? "").sort()),
      target: targetName(briefing, view.side, target),
    });
  });
}
