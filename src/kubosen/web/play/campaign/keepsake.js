// The report on a campaign as one file, which needs no server.

import { unreachable } from "../../common/api.js";
import { h } from "../../common/dom.js";
import { download } from "../../common/download.js";
import { language } from "../../common/words.js";

const POLICY = "default-src 'none'; style-src 'unsafe-inline'";

/** It is the page's own, less its controls. @param {HTMLElement} report @param {string} name */
export async function saveReport(report, name) {
  const copy = /** @type {HTMLElement} */ (report.cloneNode(true));
  for (const control of copy.querySelectorAll("nav, button, .languages, .talk")) control.remove();
  const head = [
    h("meta", { charset: "utf-8" }),
    h("meta", { name: "viewport", content: "width=device-width, initial-scale=1" }),
    h("meta", { "http-equiv": "Content-Security-Policy", content: POLICY }),
    h("title", {}, copy.querySelector(".eyebrow")?.textContent),
  ];
  // As written: a parsed rule's `cssText` drops a shorthand that holds a variable.
  const sheets = [...document.styleSheets].flatMap(({ href }) => href ?? []);
  const styles = await Promise.all(sheets.map(async (href) => (await fetch(href)).text())).catch(
    () => {
      throw unreachable();
    },
  );
  const parts = [
    `<!doctype html><html lang="${language()}">`,
    ...head.map((each) => each.outerHTML),
    `<style>${styles.join("\n")}</style>`,
    `<body>${copy.outerHTML}</body></html>`,
  ];
  download(new Blob(parts, { type: "text/html" }), name);
}
