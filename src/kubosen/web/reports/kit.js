// A battle as a kit to print, cut out and play on a table.

import { Refused, request } from "../common/api.js";
import { Dialog } from "../common/dialog.js";
import { button, choice, fill, h } from "../common/dom.js";
import { download } from "../common/download.js";
import { local, t } from "../common/words.js";

// Where the paper is US Letter.
const LETTER = /-(US|CA|MX|PH|CL|CO)$/;

/** @param {Named & {id: string}} battle @param {() => Promise<BattleWanted>} wanted */
export function offerKit(battle, wanted) {
  const dialog = new Dialog(t("page.print.title", { battle: local(battle) }), "narrow printing");
  const order = /** @type {Required<Pick<KitWanted, "part" | "paper" | "backs">>} */ ({
    part: "kit",
    paper: LETTER.test(navigator.language) ? "letter" : "a4",
    backs: "fold",
  });
  const progress = h("p", { role: "status" });
  const leaving = new AbortController();
  dialog.closed.then(() => leaving.abort());

  /** @param {keyof typeof order} key @param {string[]} values */
  const chooser = (key, values) =>
    choice(
      t(`page.print.${key}`),
      values.map((value) => [value, t(`page.print.choice.${value}`)]),
      order[key],
      (value) => {
        Object.assign(order, { [key]: value });
        backs.disabled = order.part === "poster";
      },
    );
  const backs = chooser("backs", ["fold", "duplex"]);

  async function make() {
    go.disabled = true;
    progress.className = "aside";
    fill(progress, t("page.print.making"));
    try {
      const body = { ...(await wanted()), ...order };
      const file = await (await request("kit", { body, signal: leaving.signal })).blob();
      download(file, `${battle.id.replace("*", "")}-${body.part}.pdf`);
      dialog.close();
    } catch (error) {
      if (leaving.signal.aborted) return;
      if (!(error instanceof Refused)) throw error;
      progress.className = "fault";
      fill(progress, error.message);
    } finally {
      go.disabled = false;
    }
  }

  const go = button(t("page.print.make"), make, { class: "primary" });
  const parts = [chooser("part", ["kit", "poster"]), chooser("paper", ["a4", "letter"]), backs];
  dialog.ask([h("p", {}, t("page.print.about")), parts, progress], go);
}
