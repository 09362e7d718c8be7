// Carrier and Base Operations: strikes, long-range strikes, priorities and servicing.

import { rangesFrom } from "../../chart/plot.js";
import { button, groups, h } from "../../common/dom.js";
import { contactWords, mainType, pieceName, tally, targetName } from "../../common/names.js";
import { chance, listed, t } from "../../common/words.js";
import { enemyKey, legal, modifiers, ownKey, pieceAt } from "./desk.js";
import { isAtShips, planStrike } from "./strike-dialog.js";
import { spokenFor, taskGroups } from "./task-groups.js";

/** @typedef {import("./desk.js").Desk} Desk */

/** @param {Desk} desk @returns {import("./desk.js").Orders} */
export function strikeOrders(desk) {
  const { briefing, view } = desk;
  const all = legal(desk, "strike", "send");
  const picked = pieceAt(desk, desk.picked);
  const launcher = picked?.own ? desk.picked : "";
  const offered = launcher ? all.filter((action) => ownKey(desk, action.piece) === launcher) : all;
  const targets = groups(
    offered.filter(({ verb }) => verb === "strike"),
    ({ target }) => enemyKey(desk, target),
  );
  const odds = (/** @type {Action[]} */ actions) => {
    const need = Math.max(...actions.map((action) => action.need ?? 0));
    return actions[0].need === undefined ? "" : t("page.strike.find", { chance: chance(need) });
  };
  const open = (/** @type {Action} */ { target, option }) =>
    planStrike(
      desk,
      all.filter((action) => action.target === target && action.option === option),
      launcher,
    );
  const missions = [...groups(offered, ({ target, option }) => `${target} ${option ?? ""}`)].map(
    ([key, actions]) => {
      const [{ verb, target = "", option }] = actions;
      const name = targetName(briefing, view.side, target);
      const marker = pieceAt(desk, enemyKey(desk, target))?.marker;
      const types = marker?.seen ?? [];
      const [best] = actions.toSorted((a, b) => (b.need ?? 0) - (a.need ?? 0));
      const seen = tally(
        briefing,
        types.filter((type) => type === mainType(briefing, types)),
      );
      const label = t(verb === "send" ? `page.strike.send_${option}` : "page.strike.on", { name });
      const route = briefing.routes[target];
      const note = route
        ? t("page.strike.from", { name: pieceName(briefing, view.side, route.base) })
        : listed([marker?.report ? contactWords(marker) : seen, modifiers(best)].filter(Boolean));
      return button(
        [h("span", {}, label, " ", h("small", {}, note)), h("b", {}, odds(actions))],
        () => open(actions[0]),
        {
          class: "offer",
          "data-key": `strike ${key.trim()}`,
        },
      );
    },
  );
  const range = picked ? rangesFrom(view, picked.hex).strike : 0;
  const near = all.some(({ verb }) => verb === "strike");
  const far = view.turn < briefing.turns.length ? "pick_long_range" : "too_late";
  const pick = near ? `page.strike.pick_${view.step}` : `page.strike.${far}`;
  // A route that ends at sea has nothing else on the chart to show where.
  const ends = Object.entries(briefing.routes)
    .filter(([id, route]) => !route.target && offered.some(({ target }) => target === id))
    .map(([, { hex }]) => ({ kind: /** @type {const} */ ("ring"), hex, range: 0, text: "" }));
  return {
    prompt: t(all.length ? pick : "page.strike.done"),
    able: new Set(all.map(({ piece }) => ownKey(desk, piece))),
    targets: new Map([...targets].map(([key, actions]) => [key, odds(actions)])),
    marks:
      picked && launcher
        ? [{ kind: "ring", hex: picked.hex, range, text: t("page.strike.range", { count: range }) }]
        : ends,
    controls: [...missions, ...launched(desk), ...held(desk), holds(desk)],
    piece: (key) => {
      const [action, clicked] = [targets.get(key)?.[0], pieceAt(desk, key)];
      const unit = Object.keys(view.own.air).find(
        (id) => ownKey(desk, id) === launcher && briefing.units[id].role !== "fighter",
      );
      if (action) open(action);
      else if (unit && clicked && !clicked.own)
        desk.explain(`strike ${offered[0]?.piece ?? unit} ${clicked.word}`);
      else return false;
      return true;
    },
  };
}

/** This step's strikes so far, each with the priorities that it can still be given. @param {Desk} desk */
function launched(desk) {
  const { briefing, view } = desk;
  const strikes = view.own.strikes.filter(
    ({ turn, home }) => turn === view.turn && home in view.own.bases === (view.step === "base"),
  );
  const priorityOf = (/** @type {(typeof strikes)[0]} */ strike) =>
    isAtShips(strike) ? strike.priority : "";
  const alike = groups(strikes, (s) => `${spokenFor(desk, s.home)} ${s.target} ${priorityOf(s)}`);
  return [...alike.values()].map((together) => {
    const [first] = together;
    const [home, { target }, priority] = [spokenFor(desk, first.home), first, priorityOf(first)];
    const count = together.flatMap(({ units }) => units).length;
    const free = legal(desk, "aim").filter(
      (aim) => priority && aim.target === target && together.some((s) => s.home === aim.piece),
    );
    const aims = [...groups(free, ({ option }) => option)].map(([option, actions]) =>
      button(t(`page.priority.${option}`), () => desk.give(actions.map(({ text }) => text)), {
        "data-key": `aim ${home} ${target} ${option}`,
      }),
    );
    return h(
      "div",
      { class: "given" },
      h(
        "p",
        { "data-term": "strike" },
        strikeLine(briefing, view.side, { homes: [home], target, count, priority }),
      ),
      aims.length > 0 && h("div", { class: "row" }, h("p", {}, t("page.strike.aim")), aims),
    );
  });
}

/**
 * A strike in one sentence, whether given or proposed.
 * @param {Briefing} briefing @param {Side} side
 * @param {{homes: string[], target: string, count: number, priority: string}} strike a base has no priority
 */
export function strikeLine(briefing, side, { homes, target, count, priority }) {
  const name = targetName(briefing, side, target);
  return t(priority ? "page.strike.line_aimed" : "page.strike.line", {
    home: listed(homes.map((home) => pieceName(briefing, side, home))),
    units: t("page.units", { count }),
    target: priority && briefing.routes[target] ? t("page.strike.ships_at", { name }) : name,
    priority: priority && t(`page.priority.${priority}`),
  });
}

/** Where the player has said, in this step, that bombers are not to be serviced. @param {View} view */
export function heldHomes({ step, own }) {
  return step === "carrier" || step === "base" ? own.acted : [];
}

/** @param {Desk} desk */
function held(desk) {
  const { briefing, view } = desk;
  const waiting = new Set(legal(desk, "hold").map(({ piece = "" }) => spokenFor(desk, piece)));
  const homes = heldHomes(view).map((home) =>
    waiting.has(spokenFor(desk, home)) ? home : spokenFor(desk, home),
  );
  return [...new Set(homes)].map((home) =>
    h(
      "p",
      { class: "given" },
      t("page.strike.held", { name: pieceName(briefing, view.side, home) }),
    ),
  );
}

/** @param {Desk} desk */
function holds(desk) {
  const homes = taskGroups(desk, legal(desk, "hold")).flatMap(({ key, name, actions }) =>
    name && desk.picked !== key
      ? button(name, () => desk.give(actions.map(({ text }) => text)), {
          "data-key": `hold ${key}`,
        })
      : actions.map(({ piece = "", text }) =>
          button(pieceName(desk.briefing, desk.view.side, piece), () => desk.give([text]), {
            "data-key": text,
          }),
        ),
  );
  return homes.length > 0 && h("div", { class: "row" }, h("p", {}, t("page.strike.hold")), homes);
}
