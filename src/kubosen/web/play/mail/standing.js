// The standing-orders dialog: who decides each kind of step, and how he hears of his move.

import { icon } from "../../chart/silhouettes.js";
import { ask, complain } from "../../common/api.js";
import { Dialog } from "../../common/dialog.js";
import { choice, fill, h } from "../../common/dom.js";
import { t } from "../../common/words.js";
import { Notifications } from "./notifications.js";

/** @type {Policy[]} */
const POLICIES = ["ask", "alert", "staff"];
/** Even Ask me has a condition for these. */
const ASKED_IF = ["fleet", "long_range"];

/** @type {Presets | undefined} */
let known;

export async function fetchPresets() {
  return (known ??= await ask("presets"));
}

/** @param {import("../orders/desk.js").Desk} table @param {() => unknown} plot opens the plotter */
export async function showStandingOrders(table, plot) {
  const { seat, status, view, briefing } = table;
  const [{ presets }, addresses] = await Promise.all([
    fetchPresets(),
    status.mode === "network" ? seat.ask("notify").catch((error) => complain(error) ?? null) : null,
  ]);
  let steps = status.standing?.steps ?? presets.live;
  const kinds = Object.keys(steps).filter((step) => step !== "setup" || view.step === "setup");
  const routed = Object.values(briefing.routes).some(({ base }) => base in view.own.bases);
  const matters = (/** @type {string} */ kind) =>
    kind !== "long_range" || (routed && steps.base === "alert");
  const dialog = new Dialog(t("mail.title"), addresses ? "standing both" : "standing");
  const sheet = h("section", { class: "policies" });

  /** @param {StandingOrders["steps"]} chosen */
  function draw(chosen) {
    steps = chosen;
    const names = Object.keys(presets);
    const shown = kinds.filter(matters);
    const preset = names.find((name) => shown.every((step) => presets[name][step] === steps[step]));
    const labelled = (/** @type {string} */ name) => option(name, t(`mail.preset.${name}`));
    fill(
      sheet,
      choice(t("mail.preset.title"), names.map(labelled), preset ?? "", (name) =>
        draw(presets[name]),
      ),
      h("p", { class: "aside" }, t("mail.intro")),
      h("ul", {}, shown.map(row)),
    );
  }

  /** @param {string} step */
  function row(step) {
    const policy = steps[step];
    const offered = POLICIES.filter((each) => step !== "setup" || each !== "alert");
    const options = offered.map((each) => option(each, t(`mail.policy.${each}`)));
    const meaning = `mail.${policy}.${policy === "ask" && !ASKED_IF.includes(step) ? "any" : step}`;
    const name = t(step === "long_range" ? "mail.long_range" : `page.step.${step}`);
    const signs = { setup: view.side, reorganise: view.side, cap: "fighter", long_range: "level" };
    const sign = /** @type {Record<string, string>} */ (signs)[step] ?? step;
    return h(
      "li",
      {},
      h("span", { class: `chit ${view.side}` }, icon(sign)),
      h("b", { "aria-hidden": true }, name),
      choice(name, options, policy, (next) =>
        draw({ ...steps, [step]: /** @type {Policy} */ (next) }),
      ),
      h("p", { class: "aside" }, t(meaning, { hexes: view.ranges.strike })),
    );
  }

  draw(steps);
  dialog.show(
    [sheet, addresses && new Notifications(seat, addresses).element],
    [
      status.mode === "solo" &&
        view.step !== "setup" &&
        dialog.closer(t("mail.plot.open"), plot, ""),
      dialog.closer(t("page.close"), undefined, ""),
      dialog.closer(t("mail.save"), () => table.write("standing", { steps })),
    ],
  );
}

/** @param {string} value @param {string} label @returns {[string, string]} */
function option(value, label) {
  return [value, label];
}
