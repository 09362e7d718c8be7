// The top of the side panel: what to do now, the staff's plan, and the buttons that end a step.

import { icon } from "../../chart/silhouettes.js";
import { complain } from "../../common/api.js";
import { button, h } from "../../common/dom.js";
import { other, sideName } from "../../common/names.js";
import { t } from "../../common/words.js";
import { chiefChoice, planLines } from "../orders/staff.js";
import { rematchButton, showResult } from "../papers/result.js";
import { canOfferNotifications } from "../seats/attention.js";
import { showInvitation } from "../seats/links.js";
import { coach, isExercise, isPuzzle } from "../tutorial/coach.js";
import { goalSlip } from "../tutorial/puzzles.js";
import { verdict } from "../../reports/sentences.js";

/** @typedef {import("./sitting.js").Sitting} Sitting */
/** @typedef {import("../../common/dom.js").Child} Child */

/**
 * @param {View} view @param {string} title @param {string | Node} text @param {Child} buttons
 * @param {Child[]} more
 */
function slip(view, title, text, buttons, ...more) {
  const side = view.to_move ?? view.result?.winner ?? view.side;
  const sign = view.phase && !view.over ? view.step : side;
  return [
    h(
      "h2",
      { "data-step": !view.over && view.step },
      h("span", { class: `chit ${side}` }, icon(sign)),
      title,
    ),
    text instanceof Node ? text : h("p", { class: "what", role: "status" }, text),
    h("div", { class: "buttons" }, buttons),
    h("div", { class: "details" }, ...more),
  ];
}

/**
 * Each order draws the prompt again, with a longer or shorter plan above its controls.
 * Returns what puts them back under the hand, if the player had scrolled to them.
 * @param {HTMLElement} element
 */
export function placeKept(element) {
  // On a phone it is the whole panel that scrolls.
  const scrollers = () => [element.querySelector(".details"), element.parentElement];
  const top = () => element.querySelector(".controls")?.getBoundingClientRect().top;
  const [which, before] = [scrollers().findIndex((each) => each?.scrollTop), top()];
  return () => {
    const now = top();
    if (before !== undefined && now !== undefined) scrollers()[which]?.scrollBy(0, now - before);
  };
}

/** While events are played out. @param {View} view */
export function playingPrompt(view) {
  return slip(view, t(`page.step.${view.step}`), t("page.prompt.playing"), null);
}

/** @param {Sitting} table @param {import("../orders/desk.js").Orders | null} orders */
export function prompt(table, orders) {
  const { view, status, plan } = table;
  const step = t(`page.step.${view.step}`);
  if (view.result) {
    const report = button(t("page.result.show"), () => showResult(table), { class: "primary" });
    return slip(view, verdict(view.result), t("page.prompt.over"), [report, rematchButton(table)]);
  }
  if (status.handover) {
    const side = { side: sideName(status.handover) };
    const hand = button(t("page.handover.give", side), () => table.cover(), {
      class: "primary",
      "data-key": "accept",
    });
    return slip(view, step, t("page.prompt.hand_over", side), hand);
  }
  const invite =
    !status.joined &&
    status.mode === "network" &&
    button(t("page.link.invite"), () => showInvitation(table.seat).catch(complain), {
      "data-key": "invite",
    });
  if (!orders) {
    const notify =
      status.mode === "network" &&
      canOfferNotifications() &&
      button(t("page.attention.offer"), () =>
        Notification.requestPermission().then(() => table.draw()),
      );
    const text = invite ? t("page.prompt.no_guest") : t(`page.prompt.waiting.${other(view.side)}`);
    return slip(view, step, text, [invite, notify]);
  }
  const key = (/** @type {string} */ name) => h("kbd", { "aria-hidden": true }, name);
  const buttons = [
    button([t("page.staff.accept"), key("A")], () => table.accept(), {
      class: "primary accept",
      "aria-disabled": !plan,
      "aria-keyshortcuts": "A",
      "data-key": "accept",
    }),
    button([t("page.prompt.end"), key("E")], () => table.end(), {
      "aria-keyshortcuts": "E",
      "data-key": "end",
    }),
    button([t("page.prompt.undo"), key("U")], () => table.undo(), {
      "aria-disabled": !status.can_undo,
      "aria-keyshortcuts": "U",
      "data-key": "undo",
    }),
  ];
  const staff = h(
    "div",
    { class: "staff" },
    h("header", {}, h("h3", {}, t("page.staff.title")), chiefChoice(table)),
    plan?.reason && h("p", {}, plan.reason),
    plan
      ? h(
          "ul",
          {},
          planLines(table, plan).map((line) => h("li", {}, line)),
        )
      : h("p", {}, t("page.staff.thinking")),
  );
  const controls = h(
    "div",
    { class: "controls", tabindex: -1, "data-key": "controls" },
    orders.controls,
    invite,
  );
  if (isPuzzle(table)) {
    const [, ...unaided] = buttons;
    const what = h("p", { class: "what", role: "status" }, orders.prompt);
    return slip(view, step, h("div", {}, goalSlip(table), what), unaided, controls);
  }
  if (isExercise(status)) return slip(view, step, coach(table), buttons, controls);
  return slip(
    view,
    step,
    orders.prompt,
    buttons,
    table.picked ? [controls, staff] : [staff, controls],
  );
}
