// Beginning a campaign: a shipped one, or a designer's own.

import { icon } from "../../chart/silhouettes.js";
import { ask } from "../../common/api.js";
import { button, fill, h } from "../../common/dom.js";
import { languageChoice } from "../../common/language.js";
import { rulesName } from "../../common/names.js";
import { base64 } from "../../common/own-battles.js";
import { sitDown } from "../../common/shelf.js";
import { local, t } from "../../common/words.js";
import { showRule } from "../help/rulebook.js";
import { Terms } from "../seats/terms.js";
import { attempts } from "../start/attempts.js";
import { playerChoices, rivals } from "../start/new-game.js";
import { fileButton, read } from "../start/upload.js";
import { howItIsWon } from "./count.js";
import { RULES, sheet, timeline } from "./sheets.js";

/**
 * What is chosen so far. A campaign has `files` if it is his own.
 * @typedef {{outline: CampaignOutline, files: Record<string, string>, ruleset: string, players: {side: Side, opponent: string}}} Chosen
 */

/** @param {HTMLElement} root @param {Lobby} lobby @param {AbortSignal} signal */
export async function openCampaigns(root, lobby, signal) {
  const { campaigns } = await ask("campaigns", { signal });
  const players = { side: /** @type {Side} */ ("us"), opponent: "captain" };
  offer(root, lobby, signal, campaigns, { outline: campaigns[0], files: {}, ruleset: "", players });
}

/**
 * @param {HTMLElement} root @param {Lobby} lobby @param {AbortSignal} signal
 * @param {CampaignOutline[]} campaigns @param {Chosen} chosen
 */
function offer(root, lobby, signal, campaigns, { outline, files, ruleset, players }) {
  const terms = new Terms();
  const [, ...others] = Object.entries(lobby.rulesets);
  const rules = h(
    "select",
    { "data-key": "ruleset" },
    h("option", { value: "" }, t("campaign.start.own_rules")),
    others.map(([value, { name }]) => h("option", { value }, rulesName(name))),
  );
  rules.value = ruleset;
  const caution = h("p", { class: "aside caution", role: "status" });
  rules.onchange = () => attempt(() => show(outline.id, files));
  const languages = languageChoice(() => {
    if (signal.aborted) return;
    document.title = t("page.title");
    offer(root, lobby, signal, campaigns, { outline, files, ruleset, players });
  });
  const begin = h("button", { class: "primary" }, t("campaign.start.begin"));
  const { fault, attempt } = attempts(begin);
  const open = fileButton(t("campaign.start.open"), { accept: ".toml", multiple: true }, (given) =>
    attempt(() => take(given)),
  );

  /** @param {File[]} given */
  async function take(given) {
    const copies = await Promise.all(given.map((file) => read(file, lobby.limits.file_bytes)));
    const named = await Promise.all(copies.map(async (file) => [file.name, await base64(file)]));
    await show(outline.id, Object.fromEntries(named));
  }

  /** Its handicaps go by the rules. @param {string} campaign @param {Chosen["files"]} own */
  async function show(campaign, own) {
    const asked = rules.value;
    const body = { campaign, files: own, rules: asked || null };
    const found = await ask("campaigns/preview", { body });
    if (signal.aborted) return;
    [outline, files, ruleset] = [found, own, asked];
    // He may have chosen other rules while this answer was on its way.
    if (rules.value === asked) draw();
    else await show(campaign, own);
  }

  /** @param {SubmitEvent} event */
  function submit(event) {
    event.preventDefault();
    const wanted = { campaign: outline.id, files, rules: rules.value || null };
    const body = { ...wanted, ...players, ...terms.chosen };
    attempt(async () => sitDown(await ask("campaigns", { body })));
  }

  function draw() {
    terms.against(players.opponent);
    const hasPar = !ruleset || outline.par_under.includes(ruleset);
    fill(caution, !hasPar && t("campaign.start.no_par"));
    const who = playerChoices({ ...players, opponents: rivals(lobby) }, (part, value) => {
      Object.assign(players, { [part]: value });
      draw();
    });
    const rest = campaigns.filter(({ id }) => id !== outline.id || Object.keys(files).length);
    const switches = rest.map((each) =>
      button(local(each), () => attempt(() => show(each.id, {}))),
    );
    const form = h(
      "form",
      { class: "paper new-game", onsubmit: submit },
      h("h2", {}, t("campaign.start.title")),
      who,
      terms.element,
      h("label", { class: "file" }, t("page.start.rules"), rules),
      fault,
      h("div", { class: "buttons" }, caution, open, begin),
    );
    const about = sheet(
      t("campaign.start.about"),
      "",
      h("p", { class: "letter" }, local(outline, "summary")),
      h("p", {}, t("campaign.start.carry")),
      h("p", {}, howItIsWon(outline)),
      h(
        "p",
        { class: "row" },
        button(t("campaign.rules"), () => showRule(null, RULES, ruleset)),
        switches,
      ),
    );
    fill(
      root,
      h(
        "main",
        { class: "campaign" },
        h(
          "header",
          {},
          h("span", { class: "emblem" }, icon("fleet")),
          h("div", {}, h("h1", {}, local(outline))),
          h("nav", {}, h("a", { href: "#" }, t("page.menu.leave"))),
          languages,
        ),
        timeline(outline),
        h("div", { class: "leaves halves" }, about, form),
      ),
    );
  }

  draw();
}
