// Arming bombers for ships or for land. The order can wait, so it stays folded away.

import { choice, groups, h } from "../../common/dom.js";
import { pieceName } from "../../common/names.js";
import { listed, t } from "../../common/words.js";
import { legal } from "./desk.js";

const ARMS = ["ships", "land"];
let unfolded = false;

/** @param {Briefing} briefing @param {string} unit */
export function takesArms(briefing, unit) {
  return ["dive", "torpedo"].includes(briefing.units[unit].role);
}

/** @param {import("./desk.js").Desk} desk */
export function armingControls(desk) {
  const { briefing, view } = desk;
  const orders = legal(desk, "arm");
  const { wanted, for_land, ordered } = view.own.arms;
  if (!orders.length && !ordered.length) return null;
  const name = (/** @type {string} */ home) => pieceName(briefing, view.side, home);
  const bombers = Object.keys(view.own.air).filter((id) => takesArms(briefing, id));
  const homes = [...groups(bombers, (id) => view.own.air[id].home)];
  const unchanged = homes
    .filter(([home, units]) => units.some((id) => for_land.includes(id) !== wanted.includes(home)))
    .map(([home]) => name(home));
  const order = wanted.length
    ? t("page.arming.some", { homes: listed(wanted.map(name)) })
    : t("page.arming.none");
  const atOnce = view.step === "setup";
  const summary =
    unchanged.length && !atOnce ? t("page.arming.due", { order, homes: listed(unchanged) }) : order;
  // A home keeps its row once it has had its order, so that the others do not move.
  const rows = homes.flatMap(([home]) => {
    const change = orders.find(({ piece }) => piece === home);
    if (!change && !ordered.includes(home)) return [];
    const row = choice(
      name(home),
      ARMS.map((arms) => [arms, t(`page.arming.for.${arms}`)]),
      wanted.includes(home) ? "land" : "ships",
      () => change && desk.give([change.text]).then(() => desk.draw()),
    );
    row.disabled = !change;
    row.querySelector(`[value=${change?.target}]`)?.setAttribute("data-key", change?.text ?? "");
    return [row];
  });
  const fold = h(
    "details",
    { class: "arming", open: unfolded },
    h("summary", { "data-key": "arming" }, summary),
    h("p", { class: "aside" }, t(atOnce ? "page.arming.now" : "page.arming.about")),
    rows,
  );
  fold.ontoggle = () => {
    if (!fold.isConnected) return;
    // It is the last thing in the prompt, so its rows open out of sight.
    if (fold.open && !unfolded) fold.scrollIntoView({ block: "nearest" });
    unfolded = fold.open;
  };
  return fold;
}
