// The pause before a battle: spending effort, and sending or holding damaged ships.

import { ask, complain } from "../../common/api.js";
import { confirmed } from "../../common/dialog.js";
import { button, choice, classes, fill, h } from "../../common/dom.js";
import { other } from "../../common/names.js";
import { keep, kept } from "../../common/shelf.js";
import { listed, local, t } from "../../common/words.js";
import { persist } from "../seats/line.js";
import { forcesDue } from "./forces.js";
import { choicesIn, choiceTold, effects, named, shipsOf } from "./pieces.js";
import { sheet, sideHeading } from "./sheets.js";

/** @typedef {import("../seats/seat.js").Seat} Seat */

export class Planning {
  #body = h("div", { class: "planning" });
  /** @type {WarPlan} */
  #draft = { choices: [], sent: [] };
  #looks = 0;
  #sealing = false;
  /** Whether the enemy's choices are unfolded. */
  #curious = false;

  /**
   * @param {Seat} seat @param {CampaignStatus} status @param {Side} side
   * @param {(plan: WarPlan) => Promise<void>} seal
   */
  constructor(seat, { view, mode }, side, seal) {
    this.seat = seat;
    this.view = view;
    this.side = side;
    this.seal = seal;
    this.number = view.outcomes.length;
    this.lost = view.outcomes.at(-1)?.after.lost ?? [];
    this.battle = view.outline.battles[this.number];
    this.element = sheet(t("campaign.plan.title"), "in-hand", this.#body);
    // At one screen the enemy has this browser too, so there the draft goes when this does.
    this.shelf = mode === "hotseat" ? "" : `plan.${seat.id}.${side}`;
    const earlier = JSON.parse((this.shelf && kept(this.shelf)) || "{}");
    if (earlier.number === this.number) this.#draft = earlier.draft;
    this.#look();
  }

  /** @param {WarPlan} draft */
  #keep(draft) {
    this.#draft = draft;
    if (this.shelf) keep(this.shelf, JSON.stringify({ number: this.number, draft }));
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
      const asking = async (/** @type {AbortSignal} */ signal) =>
        look === this.#looks && ask("campaign/outlook", { seat: this.seat.token, body, signal });
      const outlook = await persist(asking, this.seat.signal);
      if (!outlook || look !== this.#looks) return;
      // Without the repairs that he has just given up, a ship may be unable to come.
      const { choices, sent } = outlook.plan;
      const left = choices.filter((id) => !isAway(outlook.bars[id]));
      this.#keep({ choices: left, sent });
      if (left.length < choices.length) await this.#look();
      else this.#draw(outlook, staff);
    } catch (error) {
      if (look === this.#looks) complain(error);
    } finally {
      if (look === this.#looks) this.#body.ariaBusy = "false";
    }
  }

  /** @param {keyof WarPlan} list @param {string} id @param {boolean} wanted */
  #set(list, id, wanted) {
    const rest = this.#draft[list].filter((each) => each !== id);
    this.#keep({ ...this.#draft, [list]: wanted ? [...rest, id] : rest });
    this.#look();
  }

  /** @param {Outlook} outlook @param {boolean} proposed by the staff */
  #draw(outlook, proposed) {
    const { side, battle } = this;
    const { outline } = this.view;
    const [effort, left] = [battle.effort[side], outlook.effort_left];
    const pace = { days: battle.days_before, ...outline.recovery[side] };
    fill(
      this.#body,
      h("p", { class: "letter" }, local(battle.briefings[side], "briefing")),
      h("p", {}, t("campaign.plan.pause", pace)),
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
          battle.choices[side].map((each) => this.#offer(each, outlook)),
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
          this.#enemysChoices(outlook),
        ),
      ),
      h(
        "footer",
        {},
        proposed && h("p", { class: "proposal", role: "status" }, this.#proposal(outlook.plan)),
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

  /** @param {WarPlan} plan */
  #proposal(plan) {
    const choices = listed(choicesIn(this.battle, this.side, plan).map((each) => local(each)));
    const ships = named(shipsOf(this.view.outline, this.side, plan.sent));
    return [
      t(choices ? "campaign.plan.proposed" : "campaign.plan.nothing_proposed", { choices }),
      ships ? [t("report.space"), t("campaign.plan.sending", { ships })] : [],
    ];
  }

  /** @param {Outlook} outlook */
  #enemysChoices({ prospects }) {
    const enemy = other(this.side);
    const told = this.battle.choices[enemy]
      .filter(({ flagship }) => !this.lost.includes(flagship))
      .map((each) => {
        const does = effects(this.view.outline, each, prospects[enemy][each.id].ships);
        return choiceTold(each, does, price(each));
      });
    const title = t("campaign.plan.enemy", { effort: this.battle.effort[enemy] });
    const list = h("ul", { class: "choices-told" }, told);
    const folded = h("details", { open: this.#curious }, h("summary", {}, title), list);
    folded.addEventListener("toggle", () => (this.#curious = folded.open));
    return told.length > 0 && folded;
  }

  /** @param {OfferedChoice} offered @param {Outlook} outlook */
  #offer(offered, { bars, prospects }) {
    const { outline } = this.view;
    const [bar, { ships, idle }] = [bars[offered.id], prospects[this.side][offered.id]];
    const lines = effects(outline, offered, ships);
    const checked = this.#draft.choices.includes(offered.id);
    const box = h("input", {
      type: "checkbox",
      checked,
      disabled: Boolean(bar) && !checked,
      "data-key": offered.id,
    });
    box.addEventListener("change", () => this.#set("choices", offered.id, box.checked));
    const ship = offered.flagship && local(outline.pieces[offered.flagship]);
    const does = isAway(bar)
      ? h("small", { class: "alarm" }, t(`campaign.bar.${bar}`, { ship }))
      : [
          h("small", { class: classes(!lines.length && "does") }, local(offered, "summary")),
          lines.map((it) => h("small", { class: "does" }, it)),
          idle && h("small", { class: "alarm" }, t("campaign.plan.idle")),
        ];
    return h(
      "label",
      { class: "option-card" },
      box,
      h("b", {}, local(offered)),
      price(offered),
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

  /** He seals what is ticked, even if the server has yet to say what it would do. @param {Outlook} last */
  async #finish({ bars }) {
    if (this.#sealing) return;
    const [plan, { battle, side }] = [this.#draft, this];
    const left = choicesIn(battle, side, plan).reduce(
      (n, { cost }) => n - cost,
      battle.effort[side],
    );
    const more = battle.choices[side].some(
      ({ id, cost }) => !plan.choices.includes(id) && cost <= left && !isAway(bars[id]),
    );
    const [title, warning] = [t("campaign.plan.seal"), t("campaign.plan.unspent", { left })];
    if (more && !(await confirmed(title, h("p", {}, warning), title))) return;
    this.#looks += 1; // an answer that is still on its way is no longer wanted
    this.#sealing = this.#body.inert = true;
    try {
      await this.seal(plan);
      if (this.shelf) keep(this.shelf, null);
    } catch (error) {
      complain(error);
      this.#sealing = this.#body.inert = false;
      if (this.element.isConnected) await this.#look();
    }
  }
}

/** Whether a choice lacks the ship that it needs. @param {string | undefined} bar */
function isAway(bar) {
  return bar === "sunk" || bar === "docked";
}

/** @param {OfferedChoice} choice */
function price({ cost }) {
  const label = t("campaign.plan.cost", { cost });
  return h("span", { role: "img", "aria-label": label, title: label }, pips(cost, cost));
}

/** @param {number} full @param {number} all */
function pips(full, all) {
  const dots = Array.from({ length: all }, (_, n) => h("i", { class: classes(n < full && "on") }));
  return h("span", { class: "effort-pips", "aria-hidden": true }, all <= 12 ? dots : full);
}
