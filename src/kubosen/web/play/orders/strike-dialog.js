// Putting one strike together, from every deck or runway that can reach its target.

import { same } from "../../chart/hexes.js";
import { shipIcon } from "../../chart/silhouettes.js";
import { Dialog } from "../../common/dialog.js";
import { button, checkbox, choice, classes, groups, h } from "../../common/dom.js";
import {
  byValue,
  contactWords,
  mainType,
  other,
  pieceHex,
  pieceName,
  shortType,
  targetName,
} from "../../common/names.js";
import { chance, listed, t } from "../../common/words.js";
import { unitFace, unitLabel } from "../../reports/roster.js";
import { takesArms } from "./arming.js";
import { priorityOptions } from "./battle-orders.js";
import { giveAsShown, legal, modifiers, ownKey } from "./desk.js";
import { oddsSheet } from "./odds.js";
import { taskGroups, unitTally } from "./task-groups.js";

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
  /** @type {Set<Action>} */
  const chosen = new Set();
  /** @param {string} home */
  const going = (home) => homes.get(home)?.filter((action) => chosen.has(action)).length ?? 0;
  /** How many more can go from this deck. @param {string} home @param {Action[]} ready */
  function room(home, [{ launches = 0, hex_launches = Infinity }]) {
    const here = pieceHex(briefing, view, home);
    const alongside = [...homes.keys()].filter((each) =>
      same(pieceHex(briefing, view, each), here),
    );
    const fromHex = alongside.reduce((sum, each) => sum + going(each), 0);
    return Math.min(launches - going(home), hex_launches - fromHex);
  }
  /** The decks of one piece on the chart. @param {string} key */
  const decksOf = (key) => [...homes].filter(([home]) => ownKey(desk, home) === key);
  const wronglyArmed = (/** @type {Action} */ { piece = "" }) =>
    briefing.rules.options.arming &&
    takesArms(briefing, piece) &&
    view.own.arms.for_land.includes(piece) === atShips;
  /** Bombers with the wrong arms go only if there are no others. @param {string[]} keys */
  function draft(...keys) {
    const before = chosen.size;
    for (const any of [false, true]) {
      if (chosen.size > before) return;
      for (const [home, ready] of keys.flatMap(decksOf)) {
        const fit = ready.filter((action) => any || !wronglyArmed(action));
        for (const action of suggested(desk, fit, room(home, ready))) chosen.add(action);
      }
    }
  }
  const fleets = taskGroups(desk, actions);
  draft(...fleets.map(({ key }) => key).filter((key) => !launcher || key === launcher));
  /** The task groups that are shown deck by deck. @type {Set<string>} */
  const opened = new Set();
  const joined = (/** @type {string} */ home) => strikeJoined(view, home, target, atShips);
  /** @param {string} home */
  const canAim = (home) =>
    atShips &&
    (!joined(home) || legal(desk, "aim").some((a) => a.piece === home && a.target === target));
  const flying = () => [...homes.keys()].filter(going);
  const [earlier] = [...flying().filter(canAim), ...homes.keys()].flatMap(
    (home) => joined(home) ?? [],
  );
  /** @type {string} */
  let priority =
    earlier?.priority ?? (isConvoy(desk, target) ? "transports" : briefing.strike_priority);
  const give = giveAsShown(desk);
  const name = targetName(briefing, view.side, target);
  const dialog = new Dialog(
    t(verb === "send" ? `page.strike.send_${option}` : "page.strike.on", { name }),
    "strike",
  );

  function orders() {
    const unaimed = (/** @type {string} */ home) =>
      joined(home)?.priority ?? briefing.strike_priority;
    const aims = flying().filter((home) => canAim(home) && priority !== unaimed(home));
    return [
      ...[...chosen].map(({ text }) => text),
      ...aims.map((home) => `aim ${home} ${target} ${priority}`),
    ];
  }

  /** @param {string} home */
  function joining(home) {
    const strike = joined(home);
    if (!strike) return null;
    const words = !atShips ? "base" : canAim(home) ? "free" : "fixed";
    const details = { count: strike.units.length, priority: t(`page.priority.${strike.priority}`) };
    return h(
      "p",
      { class: "given", "data-term": "priority" },
      t(`page.strike.joins.${words}`, details),
    );
  }

  /** @param {string[]} decks @param {Action[]} ready */
  function warnings(decks, ready) {
    const wrong = ready.filter(wronglyArmed);
    const alarm = wrong.some((action) => chosen.has(action)) && "alarm";
    return [
      wrong.length > 0 &&
        h(
          "p",
          { class: classes("aside", alarm), "data-term": "arming" },
          t(`page.arming.wrong_${atShips ? "ships" : "land"}`),
        ),
      verb === "strike" && tooFar(desk, decks, ready),
    ];
  }

  /** @param {(typeof fleets)[0]} fleet */
  function taskGroup({ key, name, actions: ready }) {
    const decks = decksOf(key);
    if (!name) return decks.map(([home, own]) => deck(home, own));
    const [{ hex_launches }] = ready;
    const units = ready.filter((action) => chosen.has(action)).map(({ piece }) => piece);
    const crowded = !units.length && decks.every(([home, own]) => room(home, own) <= 0);
    const tick = (/** @type {boolean} */ on) => {
      if (on) draft(key);
      else for (const action of ready) chosen.delete(action);
      draw();
    };
    const more = { "data-key": `group ${key}`, disabled: crowded };
    const box = checkbox("", units.length > 0, tick, more);
    const tally = units.length ? unitTally(briefing, units) : t("page.group.stays");
    box.append(h("span", {}, h("b", {}, name), " ", h("span", {}, tally)));
    const open = opened.has(key);
    const unfold = () => {
      if (!opened.delete(key)) opened.add(key);
      draw();
    };
    const state = {
      class: "link",
      "aria-label": t("page.group.decks_of", { name }),
      "aria-expanded": open,
      "data-key": `decks ${key}`,
    };
    const approach = crowded
      ? t("page.strike.crowded", { count: hex_launches })
      : approachText(ready[0]);
    // Another group in its hex has taken launches that this one could have used.
    const squeezed =
      !crowded &&
      decks.some(
        ([home, own]) =>
          room(home, own) <= 0 && going(home) < Math.min(own[0].launches ?? 0, own.length),
      );
    const names = decks.map(([home]) => home);
    return h(
      "section",
      { class: "task-group" },
      h("div", { class: "row" }, box, button(t("page.group.decks"), unfold, state)),
      h("p", { class: "aside" }, approach),
      squeezed &&
        !open &&
        h("p", { class: "aside" }, t("page.strike.crowded", { count: hex_launches })),
      units.length > 0 && warnings(names, ready),
      open && decks.map(([home, own]) => deck(home, own, true)),
    );
  }

  /**
   * @param {string} home @param {Action[]} ready
   * @param {boolean} grouped its task group has told the range and the warnings
   */
  function deck(home, ready, grouped = false) {
    const [{ launches = 0 }] = ready;
    const full = room(home, ready) <= 0;
    const units = ready.map((action) => {
      const [id, on] = [action.piece ?? "", chosen.has(action)];
      const toggle = () => {
        if (!chosen.delete(action)) chosen.add(action);
        draw();
      };
      const state = { "aria-pressed": on, disabled: !on && full, "data-key": id };
      return button(unitFace(briefing, view, id), toggle, {
        class: "unit",
        ...state,
        ...unitLabel(briefing, view, id),
      });
    });
    const count = t("page.strike.going", { going: going(home), launches });
    const facts = [count, grouped ? "" : approachText(ready[0])].filter(Boolean);
    return h(
      "section",
      { class: `deck ${view.side}` },
      h("h3", {}, pieceName(briefing, view.side, home), h("small", {}, facts.join(" · "))),
      h("div", { class: "row" }, units),
      !grouped && warnings([home], ready),
      joining(home),
    );
  }

  /** Said once, however many decks it holds back. A task group says so itself. */
  function crowding() {
    const shown = fleets.filter(({ name }) => !name);
    const limits = shown
      .flatMap(({ key }) => decksOf(key))
      .filter(([home, ready]) => room(home, ready) <= 0 && going(home) < (ready[0].launches ?? 0))
      .map(([, [{ hex_launches }]]) => hex_launches);
    return [...new Set(limits)].map((count) =>
      h("p", { class: "aside", "data-term": "launches" }, t("page.strike.crowded", { count })),
    );
  }

  /** What a unit is said to fly from: its task group, or else its home. @param {string} unit */
  function sender(unit) {
    const group = fleets.find(({ key }) => key === ownKey(desk, unit))?.name;
    return group || pieceName(briefing, view.side, view.own.air[unit].home);
  }

  function draw() {
    const launch = dialog.closer(t("page.strike.launch", { count: chosen.size }), () => {
      desk.pick("");
      give(orders());
    });
    launch.disabled = !chosen.size;
    const choose = (/** @type {string} */ value) => {
      priority = value;
      draw();
    };
    const decks = chosen.size ? flying() : [...homes.keys()];
    const legend = t(decks.every(canAim) ? "page.orders.priority" : "page.strike.others");
    dialog.ask(
      [
        known(desk, target),
        fleets.flatMap(taskGroup),
        crowding(),
        risks(desk, [...chosen], sender),
        decks.some(canAim) && choice(legend, priorityOptions(), priority, choose),
        chosen.size
          ? oddsSheet(desk, orders())
          : h("div", { class: "odds" }, h("p", { class: "aside" }, t("page.strike.choose"))),
      ],
      launch,
    );
  }
  draw();
}

/** @param {Action} action */
function approachText(action) {
  const { range: count, need } = action;
  if (need === undefined) return "";
  const text = t("page.strike.approach", { count, chance: chance(need) });
  return [text, modifiers(action)].filter(Boolean).join(" · ");
}

/** @param {Briefing} briefing @param {string[]} units */
function typesOf(briefing, units) {
  return listed([...new Set(units.map((id) => shortType(briefing.units[id].type)))]);
}

/**
 * Which of those that go may not get home.
 * @param {Desk} desk @param {Action[]} going @param {(unit: string) => string} sender
 */
function risks({ briefing, view }, going, sender) {
  const when = briefing.turns[view.turn]?.night ? "dusk" : "far";
  const risky = going.filter(({ risk }) => risk);
  return [...groups(risky, ({ risk = 0 }) => chance(risk))].map(([lost, actions]) => {
    const units = actions.map(({ piece = "" }) => piece);
    const homes = listed([...new Set(units.map(sender))]);
    const details = { homes, types: typesOf(briefing, units), chance: lost };
    const look = { class: "aside alarm", "data-term": "range_and_dusk" };
    return h("p", look, t(`page.strike.risk.${when}`, details));
  });
}

/** Which of these decks' types cannot reach. @param {Desk} desk @param {string[]} homes @param {Action[]} ready */
function tooFar({ briefing, view }, homes, ready) {
  const short = Object.entries(view.own.air)
    .filter(([, unit]) => homes.includes(unit.home) && unit.status === "ready")
    .map(([id]) => id)
    .filter((id) => !ready.some(({ piece }) => piece === id));
  const note = t("page.strike.too_far", { types: typesOf(briefing, short) });
  return short.length > 0 && h("p", { class: "aside", "data-term": "range_and_dusk" }, note);
}

/**
 * The strike that more units would join: a deck has one for each target in a turn.
 * @param {View} view @param {string} home @param {string} target @param {boolean} atShips
 */
export function strikeJoined({ own, turn }, home, target, atShips) {
  return own.strikes.find(
    (s) => s.home === home && s.target === target && s.turn === turn && isAtShips(s) === atShips,
  );
}

/** Only such a strike has a priority. @param {View["own"]["strikes"][0]} strike */
export function isAtShips({ kind }) {
  return kind === "fleet" || kind === "shipping";
}

/**
 * A first draft: the strongest bombers, and one escort if there is room for three or a launch to spare.
 * @param {Desk} desk @param {Action[]} ready @param {number} launches
 */
function suggested({ briefing, view }, ready, launches) {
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
  if (marker.report) return h("p", {}, t("page.reported.strike", { report: contactWords(marker) }));
  if (!marker.seen.length)
    return h("p", {}, t(marker.contacted ? "page.strike.unseen" : "page.strike.blind"));
  const tiles = [...groups(byValue(briefing, marker.seen), (type) => type)].map(([type, all]) =>
    h(
      "span",
      {},
      shipIcon(briefing, type),
      t("page.tally", { count: all.length, type: shortType(type) }),
    ),
  );
  return h("p", { class: `tiles ${other(view.side)}` }, tiles);
}
