// A campaign between its battles, and the report on it when the last is over.

import { icon } from "../../chart/silhouettes.js";
import { complain } from "../../common/api.js";
import { closeDialogs, confirmed } from "../../common/dialog.js";
import { button, classes, fill, h } from "../../common/dom.js";
import { languageChoice } from "../../common/language.js";
import { other, sideName } from "../../common/names.js";
import { seats, sitDown } from "../../common/shelf.js";
import { now, setWatch, when } from "../../common/times.js";
import { local, t } from "../../common/words.js";
import { showRule } from "../help/rulebook.js";
import { Seat } from "../seats/seat.js";
import { showCover, takeButton } from "../table/game.js";
import { standing } from "./count.js";
import { saveReport } from "./keepsake.js";
import { Planning } from "./planning.js";
import { sealedPlans } from "./plans.js";
import { banner, chapter, toll } from "./report.js";
import { RULES, sheet, timeline } from "./sheets.js";
import { Talk } from "./talk.js";

const LONGEST_TIMER_MS = 2 ** 31 - 1;

/**
 * @param {HTMLElement} root @param {string} id of any of its battles @param {string} token
 * @param {AbortSignal} signal
 */
export async function openHeadquarters(root, id, token, signal) {
  const seat = new Seat(id, token);
  signal.addEventListener("abort", () => seat.leave());
  await seat.sent();
  await new Headquarters(root, seat).refresh();
}

class Headquarters {
  /** At one screen, who has taken it, and for which battle. */
  #sitting = "";
  /** @type {Planning | null} */
  #planning = null;
  /** @type {Talk | undefined} */
  #talk;
  #shown = "";
  #listening = false;
  #asks = 0;
  #timer = 0;

  /** @param {HTMLElement} root @param {Seat} seat */
  constructor(root, seat) {
    this.root = root;
    this.seat = seat;
    seat.signal.addEventListener("abort", () => clearTimeout(this.#timer));
  }

  async refresh() {
    const { seat } = this;
    const ask = (this.#asks += 1);
    const status = await seat.insist("campaign");
    if (status.deadline) await setWatch();
    const table = status.mode === "network" && !this.#talk && (await seat.insist("view"));
    if (ask !== this.#asks || seat.signal.aborted) return;
    // News comes only by the seat at the last battle.
    const last = status.games.findLastIndex(Boolean);
    if (status.games[last] !== seat.id)
      return sitDown(await this.#ticket(status, last), true, "campaign");
    if (table) this.#talk = new Talk(seat, table);
    if (!this.#listening) {
      this.#listening = true;
      let heard = "";
      seat.listen(({ version, over }) => {
        // While the battle is on, only its end is news here.
        const news = over ? String(version) : "";
        if (news !== heard) this.refresh().catch(complain);
        heard = news;
      });
    }
    if (JSON.stringify(status) !== this.#shown) this.#draw(status);
  }

  /** @param {CampaignStatus} status @param {number} number @returns {Promise<Ticket>} */
  async #ticket({ games }, number) {
    const id = games[number];
    if (Object.hasOwn(seats(), id)) return { id, seat: seats()[id] };
    return this.seat.insist("campaign/seat", { number });
  }

  /** @param {CampaignStatus} status @param {number} number */
  #goTo(status, number) {
    return this.#ticket(status, number).then(sitDown).catch(complain);
  }

  /** @param {CampaignStatus} status */
  #draw(status) {
    this.#shown = JSON.stringify(status);
    const { view } = status;
    const { outline, outcomes, over, choosing } = view;
    const [number, side] = [outcomes.length, status.side ?? choosing.at(0)];
    const planner = side && choosing.includes(side) ? side : undefined;
    if (!planner || this.#planning?.side !== planner || this.#planning.number !== number) {
      this.#planning = null;
      closeDialogs();
    }
    const redraw = () => {
      this.#planning?.redraw();
      this.#draw(status);
    };
    if (planner && !status.side && this.#sitting !== `${number} ${planner}`)
      return this.#cover(status, planner);
    const battle = { battle: local(outline.battles.at(number) ?? outline) };
    const title = over
      ? t("campaign.title.over")
      : t(`campaign.title.${choosing.length ? "before" : "during"}`, battle);
    const chapters = outcomes.map((_, n) => chapter(view, n, () => this.#goTo(status, n)));
    const history = over && local(outline, "history");
    const year = outline.battles[0].start.slice(0, 4);
    const linked = status.mode === "network";
    const call = linked && planner ? "your_move" : "title";
    document.title = t(`page.attention.${call}`, { battle: local(outline) });
    fill(
      this.root,
      h(
        "main",
        { class: classes("campaign", side) },
        h(
          "header",
          {},
          side && h("span", { class: `emblem ${side}` }, icon(side)),
          h("div", {}, h("p", { class: "eyebrow" }, local(outline)), h("h1", {}, title)),
          h(
            "nav",
            {},
            over
              ? this.#keeping(outline)
              : button(t("campaign.rules"), () => showRule(this.seat, RULES)),
            side &&
              choosing.length > 0 &&
              button(t("page.menu.resign"), () => this.#resign(number, side)),
            h("a", { href: "#" }, t("page.menu.leave")),
          ),
        ),
        timeline(outline, outcomes, over ? -1 : number),
        over && banner(view),
        planner && status.deadline !== null && summons(other(planner), status.deadline),
        h(
          "div",
          { class: "leaves" },
          over ? toll(view) : planner ? this.#plan(status, planner) : this.#waiting(status),
          h("div", { class: "beside" }, standing(view), this.#talk?.draw()),
        ),
        over ? chapters : chapters.reverse(),
        history &&
          sheet(t("page.result.history", { year }), "", h("p", { class: "letter" }, history)),
        languageChoice(redraw),
      ),
    );
  }

  /** What can be done with the report. @param {CampaignOutline} outline */
  #keeping({ id }) {
    const report = () => /** @type {HTMLElement} */ (this.root.firstElementChild);
    return [
      button(t("replay.save"), () => saveReport(report(), `${id}-report.html`).catch(complain)),
      button(t("help.book.print"), () => print()),
      h("a", { href: "#campaigns" }, t("campaign.start.title")),
    ];
  }

  /** @param {number} number @param {Side} side */
  async #resign(number, side) {
    const title = t("page.menu.resign");
    if (!(await confirmed(title, h("p", {}, t("campaign.resign_text")), title))) return;
    await this.seat.send("campaign/resign", { number, side }).then(() => this.refresh(), complain);
  }

  /** @param {CampaignStatus} status @param {Side} side */
  #cover(status, side) {
    const take = () => {
      this.#sitting = `${status.view.outcomes.length} ${side}`;
      this.#draw(status);
    };
    const languages = languageChoice(() => this.#draw(status));
    showCover(this.root, local(status.view.outline), side, [takeButton(side, take), languages]);
  }

  /** @param {CampaignStatus} status @param {Side} side */
  #plan(status, side) {
    const number = status.view.outcomes.length;
    this.#planning ??= new Planning(this.seat, status, side, async (plan) => {
      try {
        await this.seat.send("campaign/plan", { number, side, ...plan });
      } finally {
        await this.refresh();
      }
      scrollTo(0, 0);
    });
    return this.#planning.element;
  }

  /** For the enemy's plan, or with both known, for the battle to be fought. @param {CampaignStatus} status */
  #waiting(status) {
    const { view, deadline } = status;
    const [{ outline }, number, shown] = [view, view.outcomes.length, sealedPlans(view)];
    if (!view.choosing.length) {
      const go = button(t("campaign.go"), () => this.#goTo(status, number), { class: "primary" });
      const text = h("p", { class: "letter" }, t(number ? "campaign.revealed" : "campaign.first"));
      return sheet(local(outline.battles[number]), "in-hand", text, shown, h("footer", {}, go));
    }
    const [side, left] = [sideName(view.choosing[0]), (deadline ?? 0) - now()];
    clearTimeout(this.#timer);
    if (left > 0)
      this.#timer = setTimeout(() => this.#draw(status), Math.min(1000 * left, LONGEST_TIMER_MS));
    const goOn = () =>
      this.seat.send("campaign/go-on", { number }).then(() => this.refresh(), complain);
    return sheet(
      t("campaign.sealed.title"),
      "in-hand",
      h("p", { class: "letter", role: "status" }, t("campaign.sealed.text", { side })),
      shown,
      deadline !== null &&
        h(
          "footer",
          {},
          h("p", { class: "aside" }, t("campaign.sealed.deadline", { date: when(deadline) })),
          left <= 0 && button(t("campaign.sealed.go_on"), goOn, { class: "primary" }),
        ),
    );
  }
}

/** @param {Side} enemy who has sealed his plan @param {number} deadline */
function summons(enemy, deadline) {
  const words = { side: sideName(enemy), date: when(deadline) };
  return h("p", { class: "summons", role: "status" }, t("campaign.sealed.enemy", words));
}
