// The workshop's addresses: #workshop for the way in, and #workshop=ID for a draft.

import { ask } from "../common/api.js";
import { notice } from "../common/dialog.js";
import { fill, h } from "../common/dom.js";
import { languageChoice } from "../common/language.js";
import { t } from "../common/words.js";
import { door } from "./door.js";
import { keptDraft } from "./drafts.js";
import { Editor } from "./editor.js";

/** @param {HTMLElement} root @param {Lobby} lobby @param {string} id @param {() => unknown} reopen @param {AbortSignal} signal */
export async function openWorkshop(root, lobby, id, reopen, signal) {
  await dress(signal);
  signal.throwIfAborted();
  const [kept, languages] = [keptDraft(id), languageChoice(reopen)];
  document.title = t("workshop.title");
  if (!kept) {
    fill(root, door(lobby, languages, signal));
    if (id) notice(t("workshop.door.no_draft"));
    return;
  }
  const editor = new Editor(
    kept,
    await ask("workshop/forms", { signal }),
    lobby,
    languages,
    signal,
  );
  fill(root, editor.element);
  await editor.draft.refresh();
}

/** @param {AbortSignal} signal */
function dress(signal) {
  signal.throwIfAborted();
  return new Promise((done) => {
    const link = h("link", {
      rel: "stylesheet",
      href: "web/workshop/workshop.css",
      onload: done,
      onerror: done,
    });
    document.head.append(link);
    signal.addEventListener("abort", () => link.remove());
  });
}
