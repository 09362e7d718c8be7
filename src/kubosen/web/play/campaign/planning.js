// The pause before a battle: spending effort, and sending or holding damaged ships.

import { complain } from "../../common/api.js";
import { confirmed } from "../../common/dialog.js";
import { button, choice, classes, fill, h } from "../../common/dom.js";
import { other } from "../../common/names.js";
import { local, t } from "../../common/words.js";
import { forcesDue } from "./forces.js";
import { effects } from "./pieces.js";
import { sheet, sideHeading } from "./sheets.js";

/** @typedef {import("../seats/seat.js").Seat} Seat */

/** The draft is kept nowhere else, so at one screen it goes when this does. */
export class Planning {
  #body = h("div", { class: "planning" });
  /** @type {WarPlan} */
  #draft = { choices: [], sent: [] };
  #looks = 0;
  #sealing = false;

  /**
   * @param {Seat} seat @param {CampaignView} view @param {Side} side
   * @param {(plan: WarPlan) => Promise<void>} seal
   */
  constructor(seat, view, side, seal) {
    this.seat = seat;
    this.view = view;
    this.side = side;
    this.seal = seal;
    this.number = view.outcomes.length;
    this.lost = view.outcomes.at(-1)?.after.lost ?? [];
    this.battle = view.outline.battles[this.number];
    this.element = sheet(t("campaign.plan.title"), "in-hand", this.#body);
    this.#look();
  }

  /** In the present language. */
  redraw() {
    fill(this.element, h("h2", {}, t("campaign.plan.title")), this.#body);
    return this.#look();
  }

  /** The server says what a draft would do. A later look overtakes this one. */
  async #look(staff = false) {
    const [look, { number, side }] = [(this.#looks += 1), this];
    this.#body.ariaBusy = "true";
    try {
      const body = { number, side, staff, ...this.#draft };
      const outlook = await this.seat.insist("campaign/outlook", body);
      if (look !== this.#looks) return;
      // Without the repairs that he has just given up, a ship may be unable to come.
      const { choices, sent } = outlook.plan;
      const left = choices.filter((id) => !["sunk", "docked"].includes(outlook.bars[id]));
      this.#draft = { choices: left, sent };
      if (left.length < choices.length) await this.#look();
      else this.#draw(outlook);
    } catch (error) {
      complain(error);
    } finally {
      if (look === this.#looks) this.#body.ariaBusy = "false";
    }
  }

  /** @param {keyof WarPlan} list @param {string} id @param {boolean} wanted */
  #set(list, id, wanted) {
    const rest = this.#draft[list].filter((each) => each !== id);
    this.#draft = { ...this.#draft, [list]: wanted ? [...rest, id] : rest };
    this.#look();
  }

  /** @param {Outlook} outlook */
  #draw(outlook) {
    const { side, battle } = this;
    const { outline } = this.view;
    const [effort, left] = [battle.effort[side], outlook.effort_left];
    const pace = { days: battle.days_before, ...outline.recovery[side] };
    const theirs = battle.choices[other(side)]
      .filter(({ flagship }) => !this.lost.includes(flagship))
      .map((each) => local(each));
    const enemy = { choices: theirs.join(" · "), effort: battle.effort[other(side)] };
    fill(
      this.#body,
      h("p", { class: "letter" }, t("campaign.plan.pause", pace)),
      battle.choices[side].length > 0 && [
        h(
          "h3",
          { class: classes("effort", left < 0 && "alarm") },
          t("campaign.plan.effort", { left, effort }),
          pips(left, effort),
        ),
        h(
          "div",
          { class: "offers" },
          battle.choices[side].map((each) => this.#offer(each, outlook.bars[each.id])),
        ),
      ],
      h(
        "div",
        { class: "columns" },
        h(
          "div",
          {},
          sideHeading(side, t("campaign.plan.yours")),
          forcesDue(outline, outlook, side, (ship) => this.#decision(ship)),
        ),
        h(
          "div",
          {},
          sideHeading(other(side), t("campaign.plan.theirs")),
          forcesDue(outline, outlook, other(side)),
          theirs.length > 0 && h("p", { class: "aside" }, t("campaign.plan.enemy", enemy)),
        ),
      ),
      h(
        "footer",
        {},
        h("p", { class: "aside" }, t("campaign.plan.secret")),
        button(t("campaign.plan.staff"), () => this.#look(true), { "data-key": "staff" }),
        button(t("campaign.plan.seal"), () => this.#finish(outlook), {
          class: "primary",
          disabled: left < 0,
          "data-key": "seal",
        }),
      ),
    );
  }

  /** @param {OfferedChoice} offered @param {string | undefined} bar */
  #offer(offered, bar) {
    const { outline } = this.view;
    const checked = this.#draft.choices.includes(offered.id);
    const box = h("input", {
      type: "checkbox",
      checked,
      disabled: Boolean(bar) && !checked,
      "data-key": offered.id,
    });
    box.addEventListener("change", () => this.#set("choices", offered.id, box.checked));
    const ship = offered.flagship && local(outline.pieces[offered.flagship]);
    const does =
      bar === "sunk" || bar === "docked"
        ? h("small", { class: "alarm" }, t(`campaign.bar.${bar}`, { ship }))
        : [
            h("small", {}, local(offered, "summary")),
            effects(outline, offered, this.lost).map((it) => h("small", { class: "does" }, it)),
          ];
    const cost = t("campaign.plan.cost", { cost: offered.cost });
    return h(
      "label",
      { class: "option-card" },
      box,
      h("b", {}, local(offered)),
      h("span", { role: "img", "aria-label": cost, title: cost }, pips(offered.cost, offered.cost)),
      does,
    );
  }

  /** @param {ShipDue} ship */
  #decision({ id, berth }) {
    const name = local(this.view.outline.pieces[id]);
    /** @type {[string, string][]} */
    const options = [
      ["held", t("campaign.plan.hold")],
      ["sent", t("campaign.plan.send")],
    ];
    return choice(name, options, berth, (value) => this.#set("sent", id, value === "sent"));
  }

  /** What he seals is what he was last shown. @param {Outlook} outlook */
  async #finish({ plan, effort_left: left, bars }) {
    if (this.#sealing || this.#body.ariaBusy === "true") return;
    const more = this.battle.choices[this.side].some(
      ({ id }) => !plan.choices.includes(id) && !bars[id],
    );
    const [title, warning] = [t("campaign.plan.seal"), t("campaign.plan.unspent", { left })];
    if (more && !(await confirmed(title, h("p", {}, warning), title))) return;
    this.#sealing = this.#body.inert = true;
    await this.seal(plan).catch(complain);
    this.#sealing = this.#body.inert = false;
  }
}

/** @param {number} full @param {number} all */
function pips(full, all) {
  const dots = Array.from({ length: all }, (_, n) => h("i", { class: classes(n < full && "on") }));
  return h("span", { class: "effort-pips", "aria-hidden": true }, all <= 12 ? dots : full);
}
