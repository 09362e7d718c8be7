// The sheet for the battle as a whole: its name and length, victory, its story and its what-ifs.

import { ask, complain } from "../common/api.js";
import { Dialog } from "../common/dialog.js";
import { classes, h } from "../common/dom.js";
import { rulesName } from "../common/names.js";
import { local, t } from "../common/words.js";
import { addAndPick, card, part, section } from "./cards.js";
import { fold } from "./form.js";
import { unused } from "./keys.js";
import { newSea } from "./new-sea.js";
import { press } from "./patch.js";

/** @typedef {import("./bench.js").Bench} Bench */
/** @typedef {import("./keys.js").Key} Key */

const FIRST = ["name", "name_ja", "start", "turns"];
const STORY = ["summary", "summary_ja", "history", "history_ja"];
const LEVELS = ["par", "marginal", "decisive"];
/** These have sheets of their own, or are not a designer's to change. */
const APART = ["japan", "us", "victory", "what_ifs", "map", "format"];

/** @param {Bench} bench @param {Lobby} lobby */
export function battleSheet(bench, lobby) {
  const { form, draft } = bench;
  const addWhatIf = () => {
    const ids = (draft.battle.what_ifs ?? []).map((/** @type {WhatIf} */ { id }) => id);
    const id = unused(
      "what-if",
      ids.map((/** @type {string} */ id) => id.replace(/-(\d+)$/, " $1")),
    ).replace(" ", "-");
    addAndPick(bench, ["what_ifs"], { id, name: t("workshop.what_if.new") });
  };
  const nights = draft.plot?.nights ?? [];
  const track = nights
    .slice(0, 60)
    .map((dark, n) => h("li", { class: classes(dark && "dark") }, n + 1));
  const days = t("workshop.days", {
    count: nights.filter((dark) => !dark).length,
    turns: nights.length,
  });
  return [
    part(
      t("workshop.tab.battle"),
      form.fields([], FIRST),
      h("ol", { class: "track", "aria-hidden": true }, track),
      h("p", { class: "aside" }, days),
      h(
        "div",
        { class: "row" },
        press(t("workshop.world.move"), () => changeSea(bench).catch(complain)),
      ),
    ),
    part(
      form.spec(["victory"]).label,
      form.fields(["victory"], LEVELS),
      h("p", { class: "aside" }, t("workshop.victory")),
      otherPars(bench, lobby),
      form.rest(["victory"], [...LEVELS, "par_under"]),
    ),
    section(
      bench,
      ["what_ifs"],
      (key) => whatIfCard(bench, key),
      press(t("workshop.new.what_ifs"), addWhatIf, { class: "small" }),
    ),
    part(
      t("workshop.story"),
      form.fields([], STORY),
      form.rest([], [...FIRST, ...STORY, ...APART]),
    ),
  ];
}

/** A box for each shipped ruleset, and for any other that the file names. @param {Bench} bench @param {Lobby} lobby */
function otherPars({ form, draft }, lobby) {
  const key = ["victory", "par_under"];
  const names = new Map(
    Object.entries(draft.told?.other_pars ?? {}).map(([id, way]) => [
      way[2],
      lobby.rulesets[id].name,
    ]),
  );
  for (const name of Object.keys(form.value(key) ?? {}))
    if (!names.has(name)) names.set(name, name);
  const boxes = [...names].map(([name, rules]) => form.field([...key, name], rulesName(rules)));
  const inForce = draft.told?.par_key[2];
  const about = inForce
    ? t("workshop.par_set_aside", { rules: rulesName(inForce) })
    : t("workshop.other_pars");
  const body = [
    h("div", { class: "fields" }, boxes),
    h("p", { class: "aside" }, about),
    form.findings(key),
  ];
  return fold(key, form.spec(key).label, body, Boolean(inForce) || form.faults(key).length > 0);
}

/** @param {Bench} bench @param {Key} key */
function whatIfCard(bench, key) {
  const { form, draft } = bench;
  return card(
    bench,
    key,
    h("span", { class: "emblem" }, "?"),
    [local(draft.at(key), "summary")],
    () => [
      h("p", { class: "aside" }, t("workshop.what_if.how")),
      form.fields(key, form.others(key, [])),
    ],
  );
}

/** @param {Bench} bench */
async function changeSea({ draft }) {
  const { signal, sheet } = draft;
  const dialog = new Dialog(t("workshop.world.move"), "moving").show(null, null);
  /** @param {DraftWanted} wanted */
  const move = async ({ sea }) => {
    await draft.settled();
    const { text } = await ask("workshop/open", { body: { sea, text: draft.kept.text }, signal });
    if (dialog.element.open) draft.rewrite(text);
    dialog.close();
  };
  const world = await ask("workshop/world", { signal });
  const parts = newSea(world, (wanted) => move(wanted).catch(complain), signal, sheet ?? undefined);
  if (dialog.element.open)
    dialog.show(
      [h("p", {}, t("workshop.world.move_about")), ...parts],
      dialog.closer(t("page.cancel"), undefined, ""),
    );
}
