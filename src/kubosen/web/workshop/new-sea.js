// A new battle on a sea of the designer's choosing.

import { ask, complain, Refused, sleep } from "../common/api.js";
import { button, fill, h } from "../common/dom.js";
import { local, t } from "../common/words.js";
import { World } from "./world.js";

const EDGES = /** @type {const} */ (["north", "south", "west", "east"]);
const TYPING_MS = 250;

/** @param {WorldMap} map @param {(wanted: DraftWanted) => Promise<void>} begin @param {AbortSignal} signal
 * @param {Sheet} [now] the chart of a battle that is to be moved, which has its name */
export function newSea(map, begin, signal, now) {
  const name = h("input", {
    type: "text",
    maxlength: 200,
    placeholder: t("workshop.world.unnamed"),
  });
  const edges = Object.fromEntries(
    EDGES.map((edge) => [
      edge,
      h("input", { type: "text", maxlength: 20, oninput: () => measure(true) }),
    ]),
  );
  const size = h("p", { class: "aside", role: "status" });
  const world = new World(map, map.seas[0], () => spell());
  const box = () =>
    /** @type {SeaWanted} */ (Object.fromEntries(EDGES.map((edge) => [edge, edges[edge].value])));
  let asked = 0;

  function spell() {
    for (const edge of EDGES) {
      const degrees = ((world.box[edge] + 540) % 360) - 180;
      const letters = edge === "north" || edge === "south" ? "NS" : "EW";
      edges[edge].value = `${+Math.abs(degrees).toFixed(2)}${letters[Number(degrees < 0)]}`;
    }
    measure(false);
  }

  /** @param {boolean} typed then the box follows */
  async function measure(typed) {
    const turn = (asked += 1);
    await sleep(TYPING_MS);
    if (turn !== asked) return;
    try {
      const told = await ask("workshop/sea", { body: box(), signal });
      if (turn !== asked) return;
      size.className = told.fault ? "alarm" : "aside";
      fill(size, told.fault || t("workshop.world.size", told));
      if (typed && told.box) world.show(told.box);
    } catch (error) {
      if (error instanceof Refused) fill(size, error.message);
      else complain(error);
    }
  }

  async function make() {
    fill(go, t("workshop.world.making"));
    await begin({ sea: box(), name: name.value.trim() || name.placeholder });
    fill(go, t("workshop.world.make"));
  }

  const go = button(t("workshop.world.make"), make, { class: "primary" });
  const seas = map.seas.map((sea) =>
    button(
      local(sea),
      () => {
        name.placeholder = local(sea);
        world.show(sea);
        spell();
      },
      { class: "small" },
    ),
  );
  /** @param {string} label @param {HTMLElement} input */
  const field = (label, input) =>
    h("label", { class: "field" }, h("span", { class: "caption" }, label), input);
  world.show(now?.box ?? map.seas[0]);
  spell();
  return [
    world.element,
    h("div", { class: "row" }, seas),
    h(
      "div",
      { class: "edges" },
      !now && field(t("workshop.world.name"), name),
      EDGES.map((edge) => field(t(`workshop.word.${edge}`), edges[edge])),
    ),
    h("div", { class: "making" }, size, go),
  ];
}
