// The button beside each battle that offers it as a kit.

import { icon } from "../../chart/silhouettes.js";
import { button } from "../../common/dom.js";
import { local, t } from "../../common/words.js";
import { offerKit } from "../../reports/kit.js";

/** @param {ListedBattle} battle @param {() => Promise<BattleWanted>} wanted with the form's rules */
export function printButton(battle, wanted) {
  const name = t("page.print.button", { battle: local(battle) });
  const look = { class: "print-kit", title: name, "aria-label": name };
  return button(icon("printer"), () => offerKit(battle, wanted), look);
}
