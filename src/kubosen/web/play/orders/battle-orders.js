// A fleet's battle orders. They change once in a step, so they are set together.

import { Dialog } from "../../common/dialog.js";
import { checkbox, choice, h } from "../../common/dom.js";
import { markerName } from "../../common/names.js";
import { t } from "../../common/words.js";
import { giveAsShown } from "./desk.js";

/** @returns {[string, string][]} */
export function priorityOptions() {
  return ["carriers", "transports", "warships", "cripples"].map((word) => [
    word,
    t(`page.priority.${word}`),
  ]);
}

/** @param {{stance?: string, priority?: string, bombard?: boolean}} orders */
export function battleOrdersText({ stance, priority, bombard }) {
  return t(bombard ? "page.forces.orders_bombard" : "page.forces.orders", {
    stance: t(`page.stance.${stance}`),
    priority: t(`page.priority.${priority}`),
  });
}

/** @param {import("./desk.js").Desk} desk @param {Marker} fleet */
export function editBattleOrders(desk, fleet) {
  const changes = desk.actions.filter(({ verb, piece }) => verb === "orders" && piece === fleet.id);
  let { stance = "", priority = "", bombard = false } = fleet;
  /** @type {[string, string][]} */
  const stances = ["press", "avoid"].map((word) => [word, t(`page.stance.${word}`)]);
  const give = giveAsShown(desk);
  const confirm = () => {
    const change = changes.find(
      (a) => a.target === stance && a.option === priority && Boolean(a.extra) === bombard,
    );
    if (change) give([change.text]);
  };
  const dialog = new Dialog(
    t("page.orders.title", { name: markerName(desk.briefing, fleet) }),
    "narrow",
  );
  dialog.ask(
    [
      choice(t("page.orders.stance"), stances, stance, (word) => (stance = word)),
      h("p", { class: "aside" }, t("page.orders.stance_note")),
      choice(t("page.orders.priority"), priorityOptions(), priority, (word) => (priority = word)),
      changes.some((action) => action.extra) &&
        checkbox(t("page.orders.bombard"), bombard, (on) => (bombard = on)),
      h("p", { class: "aside" }, t("page.orders.kept")),
    ],
    dialog.closer(t("page.orders.give"), confirm),
  );
}
