// One sentence on what to do now, and the findings, each a way to its place.

import { icon } from "../chart/silhouettes.js";
import { classes, h } from "../common/dom.js";
import { sideName, SIDES } from "../common/names.js";
import { t } from "../common/words.js";
import { press } from "./patch.js";
import { trail } from "./titles.js";

/** @typedef {import("./keys.js").Key} Key */

const MOST_LISTED = 50;

/** @param {import("./bench.js").Bench} bench @param {(key: Key) => void} go */
export function prompt({ draft, form }, go) {
  const next = nextStep(draft);
  const findings = draft.findings.filter(({ key }) => String(key) !== String(next.key));
  const lines = findings.slice(0, MOST_LISTED).map(({ key, text, advice }) => {
    const where = draft.battle && key.length ? [h("b", {}, trail(form, key)), " — "] : [];
    return h(
      "li",
      {},
      press([...where, text], () => go(key), { class: classes("finding", advice && "advice") }),
    );
  });
  return [
    !draft.safe && h("p", { class: "fault", role: "alert" }, t("workshop.not_kept")),
    Boolean(draft.cutOff) &&
      h("p", { class: "fault", role: "alert" }, t("workshop.cut_off", { why: draft.cutOff })),
    h(
      "p",
      { class: "what", role: "status" },
      next.text,
      " ",
      next.key && press(t("workshop.next.go"), () => go(next.key ?? []), { class: "link" }),
    ),
    lines.length > 0 &&
      h(
        "ul",
        { class: "findings", "aria-label": t("workshop.findings", { count: findings.length }) },
        lines,
      ),
    !lines.length &&
      draft.battle &&
      h(
        "div",
        { class: "strengths" },
        SIDES.map((side) => strength(draft.battle, side)),
      ),
  ];
}

/** With no what-if chosen. @param {Scenario} battle @param {Side} side */
function strength(battle, side) {
  /** @template {{only_if?: string}} T @param {T[]} pieces */
  const usual = (pieces = []) => pieces.filter((piece) => !piece.only_if);
  const ships = usual(battle[side].fleets).flatMap((fleet) => usual(fleet.ships));
  const air = [...ships, ...usual(battle[side].bases)].flatMap((home) => usual(home.air));
  const aircraft = air.reduce((sum, group) => sum + group.aircraft, 0);
  const text = t("workshop.strength", { count: ships.length, aircraft });
  return h(
    "p",
    {},
    h("span", { class: `emblem ${side}`, role: "img", "aria-label": sideName(side) }, icon(side)),
    text,
  );
}

/** @param {import("./draft.js").Draft} draft @returns {{text: string, key?: Key}} */
function nextStep({ battle, findings, playable, kept }) {
  /** @param {string} part */
  const lacking = (part) => {
    const side =
      battle && SIDES.find((each) => !battle[each][part]?.length && !battle[each][`${part}_ja`]);
    return (
      side && {
        text: t(`workshop.next.${part}`, { side: t(`workshop.whom.${side}`) }),
        key: [side, part],
      }
    );
  };
  const count = findings.filter(({ advice }) => !advice).length;
  return (
    lacking("fleets") ||
    (!playable && { text: t("workshop.next.mend", { count }) }) ||
    lacking("objectives") ||
    (findings.length > 0 && { text: t("workshop.next.advice") }) ||
    lacking("briefing") ||
    (kept.lab ? { text: t("workshop.next.send") } : { text: t("workshop.next.lab"), key: ["lab"] })
  );
}
