// Files go to the server as they are, and it works out their encoding.

import { Refused } from "../common/api.js";
import { base64 } from "../common/own-battles.js";
import { t } from "../common/words.js";

/** @param {Blob} file @param {number} most bytes */
export async function bytesOf(file, most) {
  const name = file instanceof File ? file.name : t("workshop.paste.title");
  if (file.size > most)
    throw new Refused(413, "too_large", t("page.start.too_large", { name, most }));
  return base64(file).catch(() => {
    throw new Refused(400, "unreadable", t("page.start.unreadable", { name }));
  });
}
