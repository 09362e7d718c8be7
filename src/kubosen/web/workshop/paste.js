// Ships from a spreadsheet, shown as they were understood before any is added.

import { ask, complain, Refused, sleep } from "../common/api.js";
import { Dialog } from "../common/dialog.js";
import { button, fill, groups, h } from "../common/dom.js";
import { shortType } from "../common/names.js";
import { local, t } from "../common/words.js";
import { bytesOf } from "./bytes.js";
import { silhouette } from "./faces.js";
import { newFleet } from "./new-fleet.js";
import { airText } from "./titles.js";

const TYPING_MS = 300;

/** @param {import("./bench.js").Bench} bench @param {Side} side @param {import("./keys.js").Key} [fleet] for ships that name none */
export function pasteShips(bench, side, fleet) {
  const { draft, form } = bench;
  const dialog = new Dialog(t("workshop.paste.title"), "pasting");
  const text = h("textarea", {
    rows: 7,
    wrap: "off",
    spellcheck: "false",
    "aria-label": t("workshop.paste.title"),
    placeholder: t("workshop.paste.example"),
  });
  const file = h("input", { type: "file", accept: ".csv,.tsv,.txt" });
  const preview = h("div", { "aria-live": "polite" });
  /** @type {PastedShip[]} */
  let good = [];
  let asked = 0;

  /** @param {Blob} list */
  async function read(list) {
    const turn = (asked += 1);
    show([]);
    await sleep(TYPING_MS);
    if (turn !== asked || !list.size) return;
    try {
      const body = {
        list: await bytesOf(list, form.forms.most_list_bytes),
        side,
        text: draft.kept.text,
      };
      const { ships, ignored } = await ask("workshop/ships", { body, signal: draft.signal });
      if (turn === asked) show(ships, ignored);
    } catch (error) {
      if (!(error instanceof Refused)) complain(error);
      else if (turn === asked) fill(preview, h("p", { class: "fault" }, error.message));
    }
  }

  /** @param {PastedShip[]} ships @param {string[]} ignored */
  function show(ships, ignored = []) {
    good = ships.filter(({ fault }) => !fault);
    go.disabled = !good.length;
    fill(go, t("workshop.paste.add", { count: good.length }));
    const left = ships.length - good.length;
    const fleets = [...groups(ships, ({ fleet }) => fleet)].map(([name, members]) => [
      name && h("h3", {}, name),
      h("ul", {}, members.map(row)),
    ]);
    fill(
      preview,
      left > 0 && h("p", { class: "alarm" }, t("workshop.paste.left_out", { count: left })),
      ignored.length > 0 &&
        h("p", { class: "alarm" }, t("workshop.paste.ignored", { headings: ignored.join(", ") })),
      fleets,
    );
  }

  /** @param {PastedShip} pasted */
  function row({ line, fault, ship: entry }) {
    const ship = /** @type {ShipEntry} */ (entry);
    if (fault) return h("li", { class: "finding" }, t("workshop.paste.fault", { line, fault }));
    return h(
      "li",
      { class: "ship" },
      silhouette(draft.battle.rules, ship.type),
      h("span", { class: "name" }, h("abbr", {}, shortType(ship.type)), " ", local(ship)),
      h("span", { class: "aside" }, airText(ship.air)),
      h("span", { class: "aside" }, t("workshop.knots", { knots: ship.knots })),
    );
  }

  function add() {
    const list = [side, "fleets"];
    /** @type {FleetEntry[]} */
    const fleets = draft.at(list);
    const most = draft.battle.rules.pieces.fleet_ships;
    /** @type {Edit[]} */
    const edits = [];
    /** @type {FleetEntry[]} */
    const fresh = [];
    for (const [name, members] of groups(good, (each) => each.fleet)) {
      const ships = members.map(({ ship }) => /** @type {ShipEntry} */ (ship));
      const n = name
        ? fleets.findIndex((each) => [each.name, each.name_ja].includes(name))
        : Number(fleet?.[2] ?? -1);
      const room = n < 0 ? 0 : most - fleets[n].ships.length;
      if (room > 0)
        edits.push({ do: "add", key: [...list, n, "ships"], value: ships.splice(0, room) });
      // Those for whom there is no room sail as fleets of their own.
      while (ships.length)
        fresh.push(newFleet(bench, side, ships.splice(0, most), name || fleets[n]?.name, fresh));
    }
    if (fresh.length) edits.push({ do: "add", key: list, value: fresh });
    good = [];
    draft.edit(edits);
    dialog.close();
  }

  const go = button("", add, { class: "primary" });
  text.addEventListener("input", () => read(new Blob([text.value])));
  file.addEventListener("change", () => file.files?.[0] && read(file.files[0]));
  show([]);
  const upload = h("label", { class: "upload" }, t("workshop.paste.file"), file);
  dialog.ask(
    [h("p", {}, t("workshop.paste.about")), text, h("div", { class: "row" }, upload), preview],
    go,
  );
  text.focus();
}
