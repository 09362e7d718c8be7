// A file of the player's own: chosen, named while it is in use, and taken away again.

import { Refused } from "../../common/api.js";
import { button, fill, h } from "../../common/dom.js";
import { t } from "../../common/words.js";

export class Upload {
  name = "";
  /** Read as it is chosen, so that what the form shows of it is what starts. @type {Promise<Blob> | undefined} */
  content;
  chip = h("span", { class: "chip" });

  /**
   * @param {string} label @param {string} accept @param {number} most bytes
   * @param {() => void} changed
   */
  constructor(label, accept, most, changed) {
    const input = h("input", { type: "file", accept });
    this.button = h("label", { class: "upload" }, label, input);
    const remove = () => {
      this.clear();
      input.focus();
      changed();
    };
    input.addEventListener("change", () => {
      const file = input.files?.[0];
      if (!file) return;
      [this.name, this.content] = [file.name, read(file, most)];
      input.value = ""; // so that the same file can be chosen again, once it has been mended
      const about = { "aria-label": t("page.start.remove", { name: file.name }) };
      fill(this.chip, h("span", {}, file.name), button("×", remove, about));
      changed();
    });
  }

  clear() {
    [this.name, this.content] = ["", undefined];
    fill(this.chip);
  }

  /** The bytes go as they are, and the server works out the encoding. */
  async base64() {
    if (!this.content) return undefined;
    const bytes = new Uint8Array(await (await this.content).arrayBuffer());
    return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  }
}

/** @param {File} file @param {number} most */
async function read(file, most) {
  const { name, size } = file;
  if (size > most) throw new Refused(413, "too_large", t("page.start.too_large", { name, most }));
  const bytes = await file.arrayBuffer().catch(() => {
    throw new Refused(400, "unreadable", t("page.start.unreadable", { name }));
  });
  return new Blob([bytes]);
}
