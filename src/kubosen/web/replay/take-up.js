// Taking a side at a moment of the replay, to play on against the computer.

import { ask } from "../common/api.js";
import { confirmed } from "../common/dialog.js";
import { choice, h } from "../common/dom.js";
import { sideName, SIDES } from "../common/names.js";
import { clock, optional, t } from "../common/words.js";

/** Where a new game begins: at a phase's first step, or at the `step` of the side. @typedef {{turn: number, phase: number, step?: Step}} Start */

/**
 * Resolves with the request for the new game, or null.
 * @param {Briefing} briefing @param {Status} status
 * @param {Start[]} starts the usual one first @param {Side | null} [fixed] the only side on offer
 * @returns {Promise<Takes<"branch"> | null>}
 */
export async function askHow(briefing, status, starts, fixed) {
  const bots = (await ask("lobby")).opponents.filter((name) => name !== "random");
  let [start] = starts;
  let side = fixed ?? status.side ?? "japan";
  let opponent = bots.includes(status.opponent) ? status.opponent : "captain";
  const when = (/** @type {Start} */ { turn, phase, step }) =>
    t("replay.position", {
      ...clock(briefing.turns[turn - 1].time),
      phase: step
        ? t(`page.step.${step}`)
        : t(phase ? "replay.action" : "replay.turn_begins", { phase }),
    });
  const body = [
    h("p", {}, t(fixed ? "replay.take_up.decision" : "replay.take_up.text")),
    choice(
      t("replay.take_up.from"),
      starts.map((each, n) => [String(n), when(each)]),
      "0",
      (n) => (start = starts[Number(n)]),
    ),
    !fixed &&
      choice(
        t("replay.take_up.side"),
        SIDES.map((each) => [each, sideName(each)]),
        side,
        (each) => (side = /** @type {Side} */ (each)),
      ),
    choice(
      t("page.start.opponent"),
      bots.map((name) => [name, optional(`page.opponent.${name}`) ?? name]),
      opponent,
      (name) => (opponent = name),
    ),
  ];
  const agreed = await confirmed(t("replay.take_up.open"), body, t("replay.take_up.begin"));
  return agreed ? { ...start, side, opponent } : null;
}
