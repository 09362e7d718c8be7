// From the editor to a game, the printer or a friend.

import { ask, complain } from "../common/api.js";
import { Dialog, notice } from "../common/dialog.js";
import { button, h } from "../common/dom.js";
import { download } from "../common/download.js";
import { base64, keepBattle } from "../common/own-battles.js";
import { kept, sitDown } from "../common/shelf.js";
import { t } from "../common/words.js";
import { offerKit } from "../reports/kit.js";

/** @typedef {import("./draft.js").Draft} Draft */

/** @param {string} text @returns {Promise<BattleWanted>} */
export async function wanted(text) {
  return { scenario_file: await base64(new Blob([text])) };
}

/** Whether it can be played, once the last change is in. If not, the designer is told. @param {Draft} draft */
export async function ready(draft) {
  if (!draft.cutOff) await draft.settled();
  if (draft.cutOff) notice(draft.cutOff);
  else if (!draft.playable) notice(t("workshop.mend_first"));
  return draft.playable && !draft.cutOff;
}

/** Against the computer that was last played. @param {Draft} draft @param {Side} side @param {Lobby} lobby */
export async function play(draft, side, lobby) {
  if (!(await ready(draft))) return;
  const last = JSON.parse(kept("wanted") ?? "{}").opponent;
  const opponent = lobby.opponents.includes(last) ? last : "captain";
  sitDown(await ask("games", { body: { ...(await wanted(draft.kept.text)), side, opponent } }));
}

/** @param {Draft} draft */
export async function print(draft) {
  if (await ready(draft)) offerKit(draft.battle, () => wanted(draft.kept.text));
}

/** @param {Draft} draft */
export function send(draft) {
  const dialog = new Dialog(t("workshop.send.title"), "narrow sending");
  const save = async () => {
    if (!draft.cutOff) await draft.settled();
    const name = (draft.battle?.name ?? "")
      .replace(/[^\p{L}\p{N}]+/gu, "-")
      .replace(/^-|-$/g, "")
      .toLowerCase();
    download(
      new Blob([draft.kept.text], { type: "application/toml" }),
      `${name.slice(0, 80) || "battle"}.toml`,
    );
    dialog.close();
    if (draft.kept.pending.length) notice(t("workshop.send.behind"));
  };
  const list = async () => {
    if (!(await ready(draft))) return;
    await keepBattle(draft.kept.text);
    location.assign("#");
  };
  /** @param {string} name @param {() => Promise<void>} act */
  const way = (name, act) => [
    button(t(`workshop.send.${name}`), () => act().catch(complain), { class: "primary" }),
    h("p", { class: "aside" }, t(`workshop.send.${name}_about`)),
  ];
  dialog.show(
    [way("save", save), way("list", list)],
    dialog.closer(t("page.close"), undefined, ""),
  );
}
