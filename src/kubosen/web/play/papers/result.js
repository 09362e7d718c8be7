// The end of the game: the verdict, the score, the losses and the luck.

import { icon } from "../../chart/silhouettes.js";
import { complain } from "../../common/api.js";
import { Dialog } from "../../common/dialog.js";
import { button, fill, grid, h } from "../../common/dom.js";
import { other, sideName, SIDES } from "../../common/names.js";
import { sitDown } from "../../common/shelf.js";
import { local, t } from "../../common/words.js";
import { ledgerLines } from "../../reports/ledger.js";
import { shipList } from "../../reports/roster.js";
import { lead, scoreTable, surprises } from "../../reports/score.js";
import { verdict } from "../../reports/sentences.js";
import { isExercise } from "../tutorial/coach.js";
import { nextButton } from "../tutorial/doors.js";
import { downloadSave } from "./save.js";

/** @typedef {import("../orders/desk.js").Desk} Desk */
/** @typedef {{rolls: number, made: number, expected: number, percentile: number}} Luck */

/** @type {(briefing: Briefing, status: Status, seat: Desk["seat"]) => unknown} */
let openReplay;

/** The replay stands apart from play, so the page's entry brings it. @param {typeof openReplay} open */
export function offerReplay(open) {
  openReplay = open;
}

/** @param {Desk} table */
export function showResult(table) {
  const { briefing, view, status, seat } = table;
  const { result } = view;
  if (!result) return;
  const { winner } = result;
  const { par } = briefing.scenario.victory;
  const dialog = new Dialog(local(briefing.scenario), "result");
  const luck = h("div");
  seat.ask("luck").then((sides) => fill(luck, luckTable(briefing, sides)), complain);
  const handicap = { side: sideName(par > 0 ? "us" : "japan"), points: Math.abs(par) };
  const summary =
    result.level === "resigned" && winner
      ? t(status.timed_out ? "wait.timed_out" : "page.result.resignation", {
          side: sideName(other(winner)),
        })
      : [lead(result.margin), t("report.space"), par !== 0 && t("page.result.par", handicap)];
  const year = briefing.turns[0].time.slice(0, 4);
  const history = local(briefing.scenario, "history");
  const section = (
    /** @type {string} */ title,
    /** @type {import("../../common/dom.js").Child[]} */ ...body
  ) => h("section", {}, h("h3", {}, title), ...body);
  dialog.show(
    [
      h(
        "div",
        { class: `verdict ${winner}` },
        h(
          "div",
          {},
          (winner ? [winner] : SIDES).map((side) =>
            h("span", { class: `emblem ${side}` }, icon(side)),
          ),
        ),
        h("strong", {}, verdict(result)),
        h("p", {}, summary),
      ),
      h(
        "div",
        { class: "columns" },
        section(t("page.enemy.score"), scoreTable(view)),
        section(t("page.luck.title"), luck),
      ),
      section(t("page.ledger.surprises"), surprises(view)),
      h(
        "div",
        { class: "columns" },
        SIDES.map((side) => section(t(`page.result.losses.${side}`), losses(briefing, view, side))),
      ),
      history && section(t("page.result.history", { year }), h("p", { class: "letter" }, history)),
      section(t("report.ledger.heading"), ledgerLines(table)),
      h(
        "p",
        { class: "aside" },
        t("page.result.fingerprint"),
        " ",
        h("code", {}, status.fingerprint),
        h("br"),
        t("page.result.key"),
        " ",
        h("code", {}, status.key),
      ),
    ],
    buttons(status),
  );
  let shown = status;
  /** An offer may come, or be withdrawn, while he reads. @param {Pulse} pulse */
  const watch = ({ rematch }) => {
    if (rematch !== shown.rematch)
      seat.ask("view").then((now) => fill(dialog.foot, buttons((shown = now))), complain);
  };
  if (status.mode === "network") seat.watchers.add(watch);
  dialog.closed.then(() => seat.watchers.delete(watch));

  /** @param {Status} now */
  function buttons(now) {
    return [
      now.rematch_offered &&
        h("p", { class: "rematch-offer", role: "status" }, t("rematch.offered")),
      button(t("page.menu.save"), () => downloadSave(table).catch(complain)),
      !now.campaign && rematchButton(table, now),
      dialog.closer(t("page.result.chart"), undefined, ""),
      button(t("replay.open"), () => openReplay(briefing, status, seat), {
        class: now.campaign ? "" : "primary",
      }),
      now.campaign && campaignButton(table, now, "primary"),
    ];
  }
}

/** @param {Desk} table */
export function toCampaign({ seat }) {
  sitDown({ id: seat.id, seat: seat.token }, false, "campaign");
}

/** @param {Desk} table @param {Status} status */
function campaignButton(table, { campaign, view }, kind = "") {
  const over = campaign?.games.length === campaign?.battles || view?.result?.level === "resigned";
  const label = t(over ? "campaign.title.over" : "campaign.go_on");
  return button(label, () => toCampaign(table), { class: kind, "data-key": "on" });
}

/** @param {Desk} table */
export function rematchButton(table, status = table.status) {
  const { seat } = table;
  if (status.campaign) return campaignButton(table, status);
  if (isExercise(status)) return nextButton(table, () => showResult(table));
  const begun = status.rematch && status.mode === "network";
  const label = status.rematch_offered
    ? "rematch.accept"
    : begun
      ? "rematch.go"
      : "page.result.rematch";
  return (
    (status.shared || status.mode !== "network") &&
    button(t(label), () => seat.send("rematch", {}).catch(complain), {
      "data-key": "rematch",
    })
  );
}

/** @param {Briefing} briefing @param {View} view @param {Side} side */
function losses(briefing, view, side) {
  const force = (side === view.side ? view.own : view.revealed) ?? view.own;
  const ids = Object.keys(force.ships);
  const sunk = ids.filter((id) => force.ships[id].wreck);
  const counts = {
    sunk: sunk.length,
    damaged: ids.filter((id) => force.ships[id].damage && !force.ships[id].wreck).length,
    aircraft: force.steps_lost * briefing.rules.pieces.step_aircraft,
  };
  return [h("p", {}, t("page.result.counts", counts)), shipList(briefing, sunk)];
}

/** @param {Briefing} briefing @param {Record<Side, Luck & {groups: Record<string, Luck>}>} sides */
function luckTable({ rules }, sides) {
  const cell = (/** @type {Luck} */ luck) =>
    luck.rolls ? t("page.luck.cell", { ...luck, expected: Math.round(luck.expected) }) : "–";
  const rows = Object.keys(sides.japan.groups).map((group) => [
    rules.options.submarines && group === "surface"
      ? t("report.luck.surface_and_submarines")
      : t(`page.luck.group.${group}`),
    ...SIDES.map((side) => cell(sides[side].groups[group])),
  ]);
  const table = grid(
    ["", ...SIDES.map(sideName)],
    [...rows, [t("page.luck.percentile"), ...SIDES.map((side) => sides[side].percentile)]],
  );
  table.classList.add("totalled");
  return [table, h("p", { class: "aside" }, t("page.luck.note"))];
}
