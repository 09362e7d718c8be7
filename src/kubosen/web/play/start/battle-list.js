// The battles on offer, each with its tools.

import { complain } from "../../common/api.js";
import { Dialog } from "../../common/dialog.js";
import { button, choice, h } from "../../common/dom.js";
import { download } from "../../common/download.js";
import { battleFile, inOrder } from "../../common/own-battles.js";
import { clock, local, t } from "../../common/words.js";
import { CHANCE } from "./chance.js";
import { printButton } from "./print.js";

/** @typedef {import("../../common/dom.js").Child} Child */

const SAVE = ""; // the choice that stands for a save

/**
 * @param {ListedBattle[]} battles @param {string} chosen
 * @param {Child} save its entry, if one is open: it is then the chosen one
 * @param {{choose: (id: string) => void, remove: (id: string) => void, wanted: (battle: ListedBattle) => Promise<BattleWanted>}} hands
 */
export function battleList(battles, chosen, save, { choose, remove, wanted }) {
  const listed = inOrder(battles);
  /** @type {[string, Child][]} */
  const entries = listed.map((battle) => [battle.id, entry(battle)]);
  if (save) entries.push([SAVE, save]);
  const list = choice(t("page.start.battle"), entries, save ? SAVE : chosen, choose);
  list.className = "battles";
  const labels = [...list.querySelectorAll("label")];
  const rows = listed.map((battle, n) => {
    const tools = [
      battle.source === "own" && ownButton(battle, () => remove(battle.id)),
      printButton(battle, () => wanted(battle)),
    ];
    return h("div", { class: "battle", title: local(battle, "summary") }, labels[n], tools);
  });
  const saved = save ? h("div", { class: "battle" }, labels.at(-1)) : null;
  list.append(h("div", { class: "battle-rows" }, rows, saved));
  return list;
}

/** @param {ListedBattle} battle */
export function entry(battle, about = "") {
  const facts =
    battle.id === CHANCE
      ? t("chance.facts")
      : t("page.start.facts", { ...clock(battle.start), count: battle.turns });
  return [h("b", {}, local(battle)), h("small", {}, facts), about !== "" && h("span", {}, about)];
}

/** @param {ListedBattle} battle @param {() => void} remove */
function ownButton(battle, remove) {
  const name = t("page.start.own_tools", { battle: local(battle) });
  const save = () =>
    battleFile(battle.id).then((file) => download(file, `${battle.id}.toml`), complain);
  const offer = () => {
    const dialog = new Dialog(local(battle), "narrow");
    dialog.show(h("p", {}, t("page.start.own_about")), [
      dialog.closer(t("page.start.own_remove"), remove, ""),
      dialog.closer(t("page.start.own_download"), save),
    ]);
  };
  return button("…", offer, { class: "own-tools", title: name, "aria-label": name });
}
