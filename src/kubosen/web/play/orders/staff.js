// The staff: who leads it, and its plan, drawn on the chart and set out in a few lines.

import { button, groups, h } from "../../common/dom.js";
import { ownName, pieceHex, targetHex } from "../../common/names.js";
import { keep, kept } from "../../common/shelf.js";
import { chance, listed, t } from "../../common/words.js";
import { battleOrdersText } from "./battle-orders.js";
import { moveText } from "./movement.js";
import { strikeJoined } from "./strike-dialog.js";
import { strikeLine } from "./strikes.js";
import { hasTaskGroups, spokenFor } from "./task-groups.js";

/** @typedef {import("./desk.js").Desk} Desk */

const CHIEFS = /** @type {const} */ (["captain", "admiral"]);

/** @param {Desk} desk */
export function chiefChoice(desk) {
  const offer = (/** @type {typeof CHIEFS[number]} */ name) =>
    button(
      t(`page.opponent.${name}`),
      () => {
        if (desk.busy) return;
        keep("staff", name);
        return desk.write("staff", { name });
      },
      {
        "aria-pressed": name === (desk.status.staff ?? CHIEFS[0]),
        "data-key": `staff ${name}`,
        title: t(`page.staff.about.${name}`),
      },
    );
  const about = { class: "chiefs", role: "group", "aria-label": t("page.staff.chief") };
  return h("div", about, CHIEFS.map(offer));
}

/** A new game gets the staff last chosen in this browser. Returns whether it is being sent for. @param {Desk} desk */
export function appointUsual(desk) {
  const name = CHIEFS.slice(1).find((each) => each === kept("staff"));
  if (!name || desk.status.staff) return false;
  desk.write("staff", { name });
  return true;
}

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
    patrol: "course",
    search: "search",
    strike: "strike",
    send: "strike",
  };
  const end = (/** @type {Action} */ { hex, target = "" }) =>
    hex ?? targetHex(briefing, view, side, target);
  const drawn = plan.actions.filter(({ verb }) => verb in kinds);
  return [...groups(drawn, (action) => `${origin(action)} ${end(action)}`).values()].flatMap(
    (actions) => {
      const [action] = actions;
      const [kind, from, hex] = [kinds[action.verb], origin(action), end(action)];
      const texts = {
        course: undefined,
        search: listed([...new Set(actions.map(({ need }) => chance(need ?? 0)))]),
        strike: t("page.units", { count: actions.length }),
      };
      return from && hex ? [{ kind, side, tone: "plan", from, hex, text: texts[kind] }] : [];
    },
  );
}

/** Every order is stated here, or drawn. @param {Desk} desk @param {Plan} plan */
export function planLines(desk, plan) {
  const { briefing, view } = desk;
  const orders = plan.actions.filter(({ verb }) => verb !== "end" && verb !== "aim");
  if (!orders.length) return plan.reason ? [] : [t("page.staff.nothing")];
  const name = (/** @type {string} */ id) => ownName(briefing, view, id);
  const homeOf = (/** @type {Action} */ { piece = "" }) => view.own.air[piece]?.home ?? piece;

  /** Who is said to do it: with many carriers, a deck's fleet. @param {Action} action */
  function doer(action) {
    const byDeck = ["strike", "cap", "hold"].includes(action.verb);
    return byDeck ? spokenFor(desk, homeOf(action)) : homeOf(action);
  }

  /** What a strike will go first for, if it is at ships. @param {Action} action */
  function priorityOf(action) {
    const [home, { target = "", option }] = [homeOf(action), action];
    if (option === "base" || briefing.bases[target]) return "";
    const aim = plan.actions.find(
      (a) => a.verb === "aim" && a.piece === home && a.target === target,
    );
    const joined = strikeJoined(view, home, target, true);
    return aim?.option ?? joined?.priority ?? briefing.strike_priority;
  }

  // A line for each task group and target would push the targets out of sight. The chart has each one's share.
  const pooled = hasTaskGroups(desk);
  const topic = (/** @type {Action} */ action) =>
    topicOf(
      action,
      action.verb === "strike" ? `${pooled || doer(action)} ${priorityOf(action)}` : doer(action),
    );
  return [...groups(orders, topic).values()].map((actions) => {
    const [first] = actions;
    const { verb, target = "", option, extra } = first;
    const count = actions.length;
    const pieces = listed([...new Set(actions.map(doer))].map(name));
    if (verb === "strike" || verb === "send")
      return strikeLine(briefing, view.side, {
        homes: [...new Set(actions.map(doer))],
        target,
        count,
        priority: priorityOf(first),
      });
    if (isTelling(first)) return t("page.staff.sail", { pieces, move: moveText(first) });
    if (verb === "arm") return t(`page.staff.arm_${target}`, { pieces });
    return t(`page.staff.${verb}`, {
      count,
      pieces,
      labels: listed(actions.map((action) => action.target ?? "").sort()),
      fleet: name(target),
      quarry: verb === "hunt" && t(`page.submarine.quarry.${target}`),
      orders:
        verb === "orders" &&
        battleOrdersText({ stance: target, priority: option, bombard: Boolean(extra) }),
    });
  });
}

/** A move that does more than its arrow shows. @param {Action} action */
function isTelling({ verb, meets, encounter, arrival }) {
  return verb === "dash" || meets || encounter || arrival;
}

/** Orders with one topic share a line. @param {Action} action @param {string} home */
function topicOf(action, home) {
  const { verb, target, option, extra } = action;
  if (isTelling(action)) return moveText(action);
  if (verb === "strike" || verb === "send") return `${home} ${target} ${option}`;
  return ["orders", "merge", "transfer", "hunt", "arm"].includes(verb)
    ? `${verb} ${target} ${option} ${extra}`
    : verb;
}
