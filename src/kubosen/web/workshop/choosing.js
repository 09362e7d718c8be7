// One of several things to do. In a <select>, an arrow key would do the first of them.

import { Dialog } from "../common/dialog.js";
import { button, h } from "../common/dom.js";
import { t } from "../common/words.js";

/** @param {string} title @param {{name: string, about: string, act: () => void}[]} ways */
export function chooseFrom(title, ways) {
  const dialog = new Dialog(title, "narrow choosing");
  const buttons = ways.map(({ name, about, act }) => {
    const choose = () => {
      dialog.close();
      act();
    };
    return button([h("b", {}, name), h("small", {}, about)], choose, { class: "opener" });
  });
  dialog.show(h("div", {}, buttons), dialog.closer(t("page.cancel"), undefined, ""));
  buttons[0]?.focus();
}
