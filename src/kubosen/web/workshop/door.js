// The way into the workshop: your drafts, a battle to start from, or a new sea.

import { ask, complain, Refused } from "../common/api.js";
import { confirmed, Dialog } from "../common/dialog.js";
import { button, fill, h } from "../common/dom.js";
import { battleFile, inOrder, listBattles } from "../common/own-battles.js";
import { language, local, t } from "../common/words.js";
import { bytesOf } from "./bytes.js";
import { forgetDraft, keptDrafts, newDraft } from "./drafts.js";
import { newSea } from "./new-sea.js";

/** @param {Lobby} lobby @param {HTMLElement} languages @param {AbortSignal} signal */
export function door(lobby, languages, signal) {
  /** @param {DraftWanted | Promise<DraftWanted>} wanted */
  async function begin(wanted) {
    try {
      const { text } = await ask("workshop/open", { body: await wanted, signal });
      location.assign(newDraft(text));
    } catch (error) {
      if (!(error instanceof Refused)) return complain(error);
      new Dialog(t("workshop.door.refused"), "narrow").show(
        h("pre", { class: "fault" }, error.message),
      );
    }
  }

  const input = h("input", { type: "file", accept: ".toml", multiple: true });
  input.addEventListener("change", () => {
    const read = async (/** @type {File} */ file) => [
      file.name,
      await bytesOf(file, lobby.limits.file_bytes),
    ];
    const files = [...(input.files ?? [])].map(read);
    input.value = "";
    if (files.length) begin(Promise.all(files).then((all) => ({ files: Object.fromEntries(all) })));
  });
  /** @param {ListedBattle} battle */
  const opener = (battle) => {
    const copy = async () => ({
      files: { [battle.id]: await bytesOf(await battleFile(battle.id), lobby.limits.file_bytes) },
    });
    const words = [h("b", {}, local(battle)), h("small", {}, local(battle, "summary"))];
    return h(
      "li",
      {},
      button(words, () => begin(copy()), { class: "opener" }),
    );
  };
  const battles = h("ul");
  listBattles(lobby).then((all) => fill(battles, inOrder(all).map(opener)), complain);
  const sea = h(
    "section",
    { class: "paper new-sea" },
    h("h2", {}, t("workshop.door.sea")),
    h("p", { class: "aside" }, t("workshop.door.sea_about")),
  );
  ask("workshop/world", { signal }).then(
    (world) => sea.append(...newSea(world, begin, signal)),
    complain,
  );
  return h(
    "div",
    { class: "workshop door" },
    h(
      "header",
      { class: "bar" },
      h(
        "a",
        { class: "brand", href: "#", "aria-label": t("page.menu.leave"), lang: "ja" },
        t("page.kanji"),
      ),
      h("div", { class: "naming" }, h("h1", {}, t("workshop.title"))),
      languages,
    ),
    h(
      "main",
      {},
      h(
        "div",
        { class: "ways" },
        drafts(),
        h(
          "section",
          { class: "paper" },
          h("h2", {}, t("workshop.door.battle")),
          battles,
          h("label", { class: "upload" }, t("workshop.door.file"), input),
        ),
      ),
      sea,
    ),
  );
}

function drafts() {
  const section = h("section", { class: "paper drafts" });
  const when = new Intl.DateTimeFormat(language(), { dateStyle: "medium", timeStyle: "short" });
  function draw() {
    const rows = keptDrafts().map((draft) => {
      const name = local(draft) || t("workshop.unnamed");
      const about = t("workshop.remove_named", { name });
      const forget = async () => {
        if (await confirmed(about, h("p", {}, t("workshop.door.forget")), t("workshop.remove")))
          forgetDraft(draft.id);
        draw();
      };
      const open = h(
        "a",
        { class: "opener", href: `#workshop=${draft.id}` },
        h("b", {}, name),
        h("small", {}, when.format(draft.when)),
      );
      return h(
        "li",
        {},
        open,
        button("×", forget, { class: "remove", "aria-label": about, title: about }),
      );
    });
    section.hidden = !rows.length;
    fill(section, h("h2", {}, t("workshop.door.drafts")), h("ul", {}, rows));
  }
  draw();
  return section;
}
