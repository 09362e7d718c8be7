// A file of the player's own: chosen, named while it is in use, and taken away again.

import { Refused } from "../../common/api.js";
import { button, fill, h } from "../../common/dom.js";
import { t } from "../../common/words.js";

/**
 * @param {string} label @param {{accept: string, multiple?: boolean}} kinds
 * @param {(files: File[]) => void} take
 */
export function fileButton(label, kinds, take) {
  const input = h("input", { type: "file", ...kinds });
  input.addEventListener("change", () => {
    const files = [...(input.files ?? [])];
    if (files.length) take(files);
    input.value = ""; // so that the same file can be chosen again, once it has been mended
  });
  return h("label", { class: "upload" }, label, input);
}

export class Upload {
  name = "";
  /** Read as it is chosen, so that what the form shows of it is what starts. @type {Promise<File> | undefined} */
  content;
  chip = h("span", { class: "chip" });

  /** @param {number} most bytes @param {() => void} changed */
  constructor(most, changed) {
    this.most = most;
    this.changed = changed;
  }

  /** @param {File} file @param {HTMLElement} from the button that chose it */
  take(file, from) {
    [this.name, this.content] = [file.name, read(file, this.most)];
    const remove = () => {
      this.clear();
      from.querySelector("input")?.focus();
      this.changed();
    };
    const about = { "aria-label": t("page.start.remove", { name: file.name }) };
    fill(this.chip, h("span", {}, file.name), button("×", remove, about));
    this.changed();
  }

  clear() {
    [this.name, this.content] = ["", undefined];
    fill(this.chip);
  }
}

/** A copy of the file as it is now. @param {File} file @param {number} most */
export async function read(file, most) {
  const { name, size } = file;
  if (size > most) throw new Refused(413, "too_large", t("page.start.too_large", { name, most }));
  const bytes = await file.arrayBuffer().catch(() => {
    throw new Refused(400, "unreadable", t("page.start.unreadable", { name }));
  });
  return new File([bytes], name);
}
