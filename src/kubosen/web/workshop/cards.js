// A card for each part of a battle. The one that is picked lies open.

import { classes, h } from "../common/dom.js";
import { local, t } from "../common/words.js";
import { begins } from "./keys.js";
import { press } from "./patch.js";
import { titleOf } from "./titles.js";

/** @typedef {import("./bench.js").Bench} Bench */
/** @typedef {import("./keys.js").Key} Key */
/** @typedef {import("../common/dom.js").Child} Child */

/** @param {Bench} bench @param {Key} key @param {Child} emblem @param {(string | false | undefined)[]} about @param {() => Child} body */
export function card(bench, key, emblem, about, body) {
  const { form } = bench;
  const [open, title] = [begins(bench.picked, key), titleOf(form, key)];
  const words = h(
    "span",
    {},
    h("b", {}, title),
    h("small", {}, [...about, ...conditions(bench, key)].filter(Boolean).join(" · ")),
  );
  const toggle = press(
    [emblem, words, !open && flag(bench, key)].flat(),
    () => bench.pick(open ? [] : key),
    {
      "aria-expanded": open,
      "data-key": key.join("."),
    },
  );
  const remove = () => {
    form.write(key, undefined);
    bench.pick([]);
  };
  const name = t("workshop.remove_named", { name: title });
  return h(
    "article",
    { class: classes("card", open && "open"), "data-key": `card ${key}` },
    h(
      "h3",
      {},
      toggle,
      open && press(t("workshop.remove"), remove, { class: "small danger", "aria-label": name }),
    ),
    open && form.findings(key, true),
    open && h("div", { class: "card-body" }, body()),
    form.findings(key),
  );
}

/** A mark on what has a finding inside it. @param {Bench} bench @param {Key} key */
export function flag({ form }, key) {
  const faults = form.faults(key);
  const look = classes("flag", faults.every(({ advice }) => advice) && "advice");
  const label = t("workshop.findings", { count: faults.length });
  return (
    faults.length > 0 && h("i", { class: look, role: "img", "aria-label": label }, faults.length)
  );
}

/** When a piece is in the battle, if that is not always. @param {Bench} bench @param {Key} key */
export function conditions({ draft }, key) {
  const { arrives = 1, only_if, unless } = draft.at(key);
  /** @type {WhatIf[]} */
  const whatIfs = draft.battle.what_ifs ?? [];
  const named = (/** @type {string} */ id) =>
    local(whatIfs.find((each) => each.id === id) ?? { name: id });
  return [
    arrives > 1 && t("workshop.arrives", { turn: arrives }),
    only_if && t("workshop.only_if", { name: named(only_if) }),
    unless && t("workshop.unless", { name: named(unless) }),
  ];
}

/** A list of cards, with the way to add one. @param {Bench} bench @param {Key} key @param {(key: Key) => Child} draw @param {Child} adders */
export function section({ form }, key, draw, adders) {
  const { label, hint } = form.spec(key);
  /** @type {unknown[]} */
  const items = form.value(key) ?? [];
  return h(
    "section",
    { "data-key": `section ${key}` },
    h(
      "header",
      { tabindex: -1, "data-key": key.join(".") },
      h("h2", { class: "eyebrow" }, label),
      adders,
    ),
    !items.length && h("p", { class: "aside" }, hint),
    items.flatMap((_, n) => draw([...key, n])).flat(),
    form.findings(key),
  );
}

/** Put an item at the end of a list, and open it. @param {Bench} bench @param {Key} list @param {unknown} item */
export function addAndPick({ form, pick }, list, item) {
  const place = form.value(list)?.length ?? 0;
  form.add(list, [item]);
  pick([...list, place]);
}

/** A part of a sheet that is no list. @param {string} title @param {Child[]} children */
export function part(title, ...children) {
  const header = h("header", {}, h("h2", { class: "eyebrow" }, title));
  return h("section", { class: "plain" }, header, ...children);
}
