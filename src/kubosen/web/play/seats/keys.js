// The player's key: one private link that holds all of his games.

import { ask, complain, Refused } from "../../common/api.js";
import { confirmed, Dialog } from "../../common/dialog.js";
import { button, h } from "../../common/dom.js";
import { gatherSeats, keep, kept, latestSeats } from "../../common/shelf.js";
import { t } from "../../common/words.js";
import { linkBox, linkTo } from "./doorway.js";

export function hasKey() {
  return Boolean(kept("key"));
}

/** Put this browser's seats on its key, and take those that other devices have put there. */
export async function syncKey() {
  const key = kept("key");
  if (!key) return;
  try {
    gatherSeats((await ask("key", { body: { key, seats: latestSeats() } })).games);
  } catch (error) {
    if (!(error instanceof Refused && error.code === "no_key")) throw error;
    // It was replaced on another device, so he is offered one again.
    if (kept("key") === key) keep("key", null);
  }
}

/** Makes one if this browser has none. */
export async function showKey() {
  if (document.querySelector("dialog.key")) return;
  const dialog = new Dialog(t("key.title"), "narrow key");
  const show = async () => {
    await syncKey();
    if (!hasKey()) {
      const { key } = await ask("keys", { body: { seats: latestSeats() } });
      if (!hasKey()) keep("key", key);
    }
    if (document.querySelector("dialog.key") && !dialog.element.open) return;
    const link = linkTo(`key=${kept("key")}`);
    dialog.show(
      [
        h("p", {}, t("key.text")),
        linkBox(link, t("key.label")),
        h("p", { class: "aside alarm" }, t("key.secret")),
      ],
      [
        button(t("key.replace"), () => replace().catch(complain), { "data-key": "replace" }),
        button(t("key.save"), () => saveAsFile(link)),
        dialog.closer(t("page.close")),
      ],
    );
  };
  const replace = async () => {
    const warning = h("p", {}, t("key.replace_text"));
    if (!(await confirmed(t("key.replace"), warning, t("key.replace")))) return;
    await syncKey();
    const key = kept("key");
    if (key) await ask("key/cancel", { body: { key } });
    keep("key", null);
    await show();
  };
  await show();
  await dialog.closed;
}

/** @param {string} link */
function saveAsFile(link) {
  const text = `${t("key.file", { link })}\n${t("key.secret")}\n`;
  const href = `data:text/plain;charset=utf-8,${encodeURIComponent(text)}`;
  h("a", { href, download: "kubosen-key.txt" }).click();
}
