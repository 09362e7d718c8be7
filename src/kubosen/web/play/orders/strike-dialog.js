// Putting one strike together, from every deck or runway that can reach its target.

import { shipIcon } from "../../chart/silhouettes.js";
import { Dialog } from "../../common/dialog.js";
import { button, choice, groups, h } from "../../common/dom.js";
import { byValue, mainType, other, pieceName, shortType, targetName } from "../../common/names.js";
import { chance, t } from "../../common/words.js";
import { unitFace, unitLabel } from "../../reports/roster.js";
import { priorityOptions } from "./battle-orders.js";
import { ownKey } from "./desk.js";
import { oddsSheet } from "./odds.js";

/** @typedef {import("./desk.js").Desk} Desk */

/**
 * @param {Desk} desk @param {Action[]} actions all with one target
 * @param {string} launcher the piece picked, if any
 */
export function planStrike(desk, actions, launcher) {
  const { briefing, view } = desk;
  const [{ verb, target = "", option }] = actions;
  const homes = groups(actions, ({ piece = "" }) => view.own.air[piece].home);
  const atShips = verb === "send" ? option === "shipping" : !briefing.bases[target];
  const chosen = new Set(
    [...homes].flatMap(([home, ready]) =>
      !launcher || ownKey(desk, home) === launcher ? suggested(desk, ready) : [],
    ),
  );
  const unaimed = briefing.strike_priority;
  let priority = isConvoy(desk, target) ? "transports" : unaimed;
  const name = targetName(briefing, view.side, target);
  const dialog = new Dialog(
    t(verb === "send" ? `page.strike.send_${option}` : "page.strike.on", { name }),
    "strike",
  );

  function orders() {
    const flying = [...homes].filter(([, ready]) => ready.some((action) => chosen.has(action)));
    const aimed = (/** @type {string} */ home) =>
      view.own.strikes.some(
        (s) =>
          s.home === home && s.target === target && s.turn === view.turn && s.priority !== unaimed,
      );
    const aims = priority === unaimed ? [] : flying.filter(([home]) => !aimed(home));
    return [
      ...[...chosen].map(({ text }) => text),
      ...aims.map(([home]) => `aim ${home} ${target} ${priority}`),
    ];
  }

  /** @param {string} home @param {Action[]} ready */
  function deck(home, ready) {
    const [{ launches = 0, range, need }] = ready;
    const going = ready.filter((action) => chosen.has(action)).length;
    const units = ready.map((action) => {
      const [id, on] = [action.piece ?? "", chosen.has(action)];
      const toggle = () => {
        if (!chosen.delete(action)) chosen.add(action);
        draw();
      };
      const state = { "aria-pressed": on, disabled: !on && going >= launches, "data-key": id };
      return button(unitFace(briefing, view, id), toggle, {
        class: "unit",
        ...state,
        ...unitLabel(briefing, view, id),
      });
    });
    const facts = [t("page.strike.going", { going, launches })];
    if (need !== undefined)
      facts.push(t("page.strike.approach", { count: range, chance: chance(need) }));
    return h(
      "section",
      { class: `deck ${view.side}` },
      h("h3", {}, pieceName(briefing, view.side, home), h("small", {}, facts.join(" · "))),
      h("div", { class: "row" }, units),
    );
  }

  function draw() {
    const launch = dialog.closer(t("page.strike.launch", { count: chosen.size }), () => {
      desk.pick("");
      desk.give(orders());
    });
    launch.disabled = !chosen.size;
    const choose = (/** @type {string} */ value) => {
      priority = value;
      draw();
    };
    dialog.show(
      [
        known(desk, target),
        [...homes].map(([home, ready]) => deck(home, ready)),
        atShips && choice(t("page.orders.priority"), priorityOptions(), priority, choose),
        chosen.size
          ? oddsSheet(desk, orders())
          : h("div", { class: "odds" }, h("p", { class: "aside" }, t("page.strike.choose"))),
      ],
      [dialog.closer(t("page.cancel"), undefined, ""), launch],
    );
  }
  draw();
}

/**
 * A first draft: the strongest bombers, and one escort if there is room for three or a launch to spare.
 * @param {Desk} desk @param {Action[]} ready
 */
function suggested({ briefing, view }, ready) {
  const { launches = 0 } = ready[0];
  const steps = (/** @type {Action} */ { piece = "" }) => view.own.air[piece].steps;
  const fighter = (/** @type {Action} */ { piece = "" }) =>
    briefing.units[piece].role === "fighter";
  const strongest = ready.toSorted((a, b) => steps(b) - steps(a));
  const bombers = strongest.filter((action) => !fighter(action));
  const room = launches >= 3 || launches > bombers.length;
  const escort = bombers.length && room ? strongest.filter(fighter).slice(0, 1) : [];
  return [...escort, ...bombers].slice(0, launches);
}

/**
 * Transports are in sight, and no carrier: bombers sent for carriers would go for the escort.
 * @param {Desk} desk @param {string} target
 */
function isConvoy({ briefing, view }, target) {
  const marker = view.markers.find((m) => m.side !== view.side && m.label === target);
  const type = mainType(briefing, marker?.seen ?? []);
  return type !== undefined && briefing.rules.ships[type].role === "transport";
}

/** What has been seen of the target. @param {Desk} desk @param {string} target */
function known({ briefing, view }, target) {
  const marker = view.markers.find((m) => m.side !== view.side && m.label === target);
  if (briefing.routes[target]) {
    const dark = briefing.turns[view.turn]?.night && h("b", {}, t("page.strike.by_night"));
    return h("p", {}, t("page.strike.long_range"), " ", dark);
  }
  if (!marker) return null;
  if (!marker.seen.length)
    return h("p", {}, t(marker.contacted ? "page.strike.unseen" : "page.strike.blind"));
  const tiles = byValue(briefing, marker.seen).map((type) =>
    h("span", {}, shipIcon(briefing, type), shortType(type)),
  );
  return h("p", { class: `tiles ${other(view.side)}` }, tiles);
}
