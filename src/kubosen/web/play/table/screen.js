// The game screen: where its parts go, and what clicks and keys on it mean.

import { Chart } from "../../chart/chart.js";
import { hexNumber } from "../../chart/hexes.js";
import { icon } from "../../chart/silhouettes.js";
import { button, fill, h } from "../../common/dom.js";
import { markerKey, patrolKey } from "../../common/names.js";
import { local, t } from "../../common/words.js";
import { Explainer } from "../help/explainer.js";
import { inSight, Mail } from "../mail/mail.js";
import { ordersFor } from "../orders/steps.js";
import { planMarks } from "../orders/staff.js";
import { Chat } from "../seats/chat.js";
import { SeatStrip } from "../seats/strip.js";
import { Estimate } from "./estimate.js";
import { Focus } from "./focus.js";
import { forces } from "./forces.js";
import { intelligence } from "./intelligence.js";
import { dispatches, Log } from "./log.js";
import { showMenu } from "./menu.js";
import { Notes } from "./notes.js";
import { Playback } from "./playback.js";
import { areas, reach, remembered, stations, underWay, wakes } from "../../chart/plot.js";
import { placeKept, playingPrompt, prompt } from "./prompt.js";
import { Stops } from "./stops.js";
import { Tabs } from "./tabs.js";
import { standing } from "../../reports/ledger.js";
import { topBar } from "../../reports/topbar.js";

/** @typedef {import("../../chart/marks.js").Mark} Mark */

const CLICK_MS = 30;

/** @returns {Promise<void>} when the pointer is up and its click has been dealt with */
function released() {
  const listening = new AbortController();
  return new Promise((resolve) => {
    const up = () => {
      listening.abort();
      setTimeout(resolve, CLICK_MS);
    };
    for (const type of ["pointerup", "pointercancel", "contextmenu", "keydown"])
      addEventListener(type, up, { signal: listening.signal });
  });
}

export class Screen {
  /** What is shown is not yet the latest view. */
  playing = true;
  /** @type {Chat | undefined} */
  chat;
  /** Resolves when no click is under way: redrawing a button in mid-click would lose the click. */
  handsOff = Promise.resolve();
  #bar = h("div", { class: "bar-parts" });
  #prompt = h("section", { class: "prompt", tabindex: -1 });
  #dispatches = h("ol", { class: "dispatches", "aria-hidden": true });
  /** @type {import("../orders/desk.js").Orders | null} */
  #orders = null;
  /** The log as far as it has been played out. */
  #told = 0;
  /** The view at the log's end, while that is ahead of the table's. @type {View | undefined} */
  #ahead;
  #framed = { turn: 0, step: "" };
  /** What the prompt was last about. While that is the same, it stays scrolled as it was. */
  #topic = "";
  /** The Enemy tab is open only because an enemy piece is picked. */
  #peeking = false;

  /** @param {HTMLElement} root @param {import("./sitting.js").Sitting} table @param {Coast} coast */
  constructor(root, table, coast) {
    const { briefing, seat } = table;
    this.table = table;
    /** @type {Mail} */
    this.mail = new Mail(table);
    /** @type {Stops} */
    this.stops = new Stops(table, () => this.settle());
    /** @type {SeatStrip} */
    this.strip = new SeatStrip(seat, () => table.status);
    /** @type {Chart} */
    this.chart = new Chart(briefing, coast, {
      piece: (key) => this.#pressPiece(key),
      hex: (hex) => this.#pressHex(hex),
    });
    // On a phone the prompt scrolls away with the panel, and what is done on the chart needs it.
    const toPrompt = () => this.#prompt.parentElement?.scrollTo(0, 0);
    this.chart.element.addEventListener("pointerdown", toPrompt, { capture: true });
    /** @type {Playback} */
    this.playback = new Playback(
      briefing,
      this.chart,
      (view, marks, told) => this.#showMoment(view, marks, told),
      seat.signal,
    );
    /** @type {Tabs} */
    this.tabs = new Tabs(this.#makeTabs());
    /** @type {Estimate} */
    this.estimate = new Estimate(table, () => this.playing || this.draw());
    /** @type {Notes} */
    this.notes = new Notes(seat.id, briefing, this.chart.tools, () => this.playing || this.draw());
    this.chart.element.append(
      this.estimate.element,
      this.#dispatches,
      this.playback.element,
      this.stops.stage,
    );
    const brand = h(
      "a",
      { class: "brand", href: "#", title: t("page.menu.leave") },
      h("span", { lang: "ja" }, t("page.kanji")),
    );
    const ask = new Explainer(table).button;
    const menu = button(icon("menu"), () => showMenu(table, () => this.mail.open()), {
      class: "menu-button",
      "aria-label": t("page.menu.title"),
    });
    this.element = h(
      "div",
      { class: `table ${table.view.side}`, "data-state": "busy" },
      h(
        "header",
        { class: "bar" },
        brand,
        h("h1", {}, local(briefing.scenario)),
        this.#bar,
        ask,
        menu,
      ),
      h(
        "main",
        {},
        h(
          "div",
          { class: "panel paper" },
          this.strip.welcome,
          this.#prompt,
          this.stops.element,
          this.strip.element,
          this.mail.element,
          this.tabs.element,
        ),
        this.chart.element,
      ),
    );
    this.focus = new Focus(this.element, this.chart, seat.signal);
    this.element.addEventListener("pointerdown", () => (this.handsOff = released()));
    fill(root, this.element);
    this.frameOn(table.view);
    document.addEventListener("keydown", (event) => this.#key(event), { signal: seat.signal });
  }

  /** @returns {import("./tabs.js").Tab[]} */
  #makeTabs() {
    const { table } = this;
    const log = new Log(table.seat, table.briefing, (hex) => this.point(hex));
    const written = () => {
      log.write(this.#ahead ?? table.view, table.log, this.#told);
      return log.element;
    };
    const tabs = [
      { name: "forces", label: () => t("page.tab.forces"), draw: () => forces(table) },
      { name: "enemy", label: () => t("page.tab.enemy"), draw: () => intelligence(table) },
      { name: "log", label: () => t("page.tab.log"), draw: written },
    ];
    if (table.status.mode !== "network") return tabs;
    const chat = (this.chat = new Chat(table.seat, table.status, () => this.tabs.draw()));
    const label = () =>
      chat.unread ? t("page.tab.chat_unread", { count: chat.unread }) : t("page.tab.chat");
    const read = () => {
      chat.markRead();
      return chat.element;
    };
    return [...tabs, { name: "chat", label, draw: read }];
  }

  /** @param {View} view */
  frameOn(view) {
    this.hold(view);
    this.chart.frame();
    this.tabs.draw();
  }

  /** Show the latest view, ready for orders. @param {Mark[]} more */
  draw(more = []) {
    const { table } = this;
    const { briefing, view, log, plan, picked } = table;
    [this.playing, this.#told, this.#ahead] = [false, log.length, undefined];
    this.strip.draw();
    const courses = this.mail.draw();
    const { plotter } = this.mail;
    const orders = plotter?.orders() ?? (table.actions.length ? ordersFor(table) : null);
    this.#orders = orders;
    this.stops.draw(Boolean(plotter));
    const proposed = plan && orders && !picked && !plotter ? planMarks(table, plan) : [];
    const marks = [
      ...areas(view),
      ...stations(briefing),
      ...wakes(view, log),
      ...underWay(briefing, view, this.table.scene?.markers),
      ...reach(view, picked),
      ...courses,
      ...proposed,
      ...(orders?.marks ?? []),
      ...more,
    ];
    this.chart.draw(view, {
      ...orders,
      marks,
      picked,
      slips: [...this.notes.slips(view, log), ...this.estimate.draw()],
      remembered: remembered(this.table.scene?.columns),
    });
    this.#reframe(view);
    fill(this.#bar, topBar(briefing, view), standing({ briefing, view, log }));
    const topic = `${view.turn} ${view.step} ${picked}`;
    const restore = topic === this.#topic ? placeKept(this.#prompt) : null;
    this.#topic = topic;
    fill(this.#prompt, plotter && orders ? plotter.prompt(orders.prompt) : prompt(table, orders));
    restore?.();
    this.focus.recover();
    fill(this.#dispatches, dispatches(briefing, view, log));
    this.tabs.open(
      !picked && this.#peeking && this.tabs.current.name === "enemy"
        ? "forces"
        : this.tabs.current.name,
    );
    this.#peeking &&= Boolean(picked);
    this.settle();
  }

  /** Each step starts on the action and its prompt, wherever the last left off. @param {View} view */
  #reframe({ turn, step }) {
    const [newTurn, newStep] = [turn !== this.#framed.turn, step !== this.#framed.step];
    if (!newTurn && !newStep) return;
    this.focus.rest();
    if (!this.chart.camera.steered) this.chart.frame(!newTurn);
    if (this.#orders) this.#prompt.parentElement?.scrollTo(0, 0);
    this.#framed = { turn, step };
  }

  /** Say in `data-state` what the table is doing, for the style sheet and for tests. */
  settle() {
    const { busy, status, plan } = this.table;
    const ready = this.stops.waiting ? "lull" : plan ? "orders" : "consulting";
    const idle = status.over
      ? "over"
      : status.handover
        ? "handover"
        : status.actions.length
          ? ready
          : "waiting";
    this.element.dataset.state = busy ? "busy" : idle;
    this.element.dataset.version = String(status.version);
  }

  /** Show a view that takes no orders. @param {View} view */
  hold(view) {
    this.#showMoment(view, [], this.table.log.length);
  }

  /**
   * @param {View} view as things stood @param {View} latest
   * @param {number} from the first new event
   */
  async play(view, latest, from) {
    [this.playing, this.#ahead] = [true, latest];
    this.settle();
    this.playback.unattended = Boolean(this.table.status.standing);
    if (this.playback.unattended) await inSight();
    await this.playback.play(view, latest, this.table.log, this.table.scenes, from);
  }

  /** @param {View} view @param {Mark[]} marks @param {number} told */
  #showMoment(view, marks, told) {
    const { briefing } = this.table;
    const log = this.table.log.slice(0, told);
    [this.playing, this.#told, this.#orders] = [true, told, null];
    const airborne = underWay(briefing, view).filter(({ kind }) => kind === "strike");
    this.estimate.clear();
    this.chart.draw(view, {
      marks: [...areas(view), ...stations(briefing), ...wakes(view, log), ...airborne, ...marks],
      slips: this.notes.slips(view, log),
      remembered: remembered(this.table.scenes[told]?.columns),
    });
    fill(this.#bar, topBar(briefing, view), standing({ briefing, view, log }));
    fill(this.#prompt, playingPrompt(view));
    this.focus.rest();
    fill(this.#dispatches, dispatches(briefing, view, log));
  }

  showPicked() {
    const { picked, view, briefing } = this.table;
    if (this.playing) return;
    const marker = view.markers.find((each) => markerKey(each) === picked);
    const patrol = view.own.submarines.find((each) => patrolKey(each) === picked);
    const afloat = marker ?? (patrol && { ...patrol, side: view.side });
    const piece = afloat ?? briefing.bases[picked.slice("base ".length)];
    this.draw();
    if (!piece) return;
    if (["forces", "enemy"].includes(this.tabs.current.name)) {
      this.#peeking ||= this.tabs.current.name === "forces";
      this.tabs.open(piece.side === view.side ? "forces" : "enemy");
      this.tabs.showPicked();
    }
    this.chart.camera.reveal([piece.hex, ...(this.#orders?.lit ?? []).map((lit) => lit.hex)]);
    this.focus.offer();
  }

  /** @param {Hex} hex */
  point(hex) {
    this.chart.camera.reveal([hex]);
    if (!this.playing) this.draw([{ kind: "pulse", hex }]);
  }

  /** @param {string} key */
  #pressPiece(key) {
    const { table } = this;
    if (table.busy) return this.playback.skip();
    if (!this.#orders?.piece?.(key)) table.pick(table.picked === key ? "" : key);
  }

  /** @param {Hex} hex */
  #pressHex(hex) {
    if (this.table.busy) return this.playback.skip();
    if (this.mail.plotter) return this.mail.plotter.add(hexNumber(hex));
    this.#orders?.hex?.(hex);
    this.table.pick("");
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const { table } = this;
    const target = event.target instanceof Element ? event.target : document.body;
    if (event.repeat || event.defaultPrevented || event.altKey) return;
    if (document.querySelector("dialog[open]") || target.closest("input[type=text], textarea"))
      return;
    const key = (event.ctrlKey || event.metaKey ? "^" : "") + event.key.toLowerCase();
    const free = !target.closest("button, a, input, select, summary");
    if (this.chart.tools.key(key)) event.preventDefault();
    else if (this.playing) {
      if (key === "escape" || key === "a" || (free && (key === " " || key === "enter")))
        this.playback.skip();
    } else if (key === "n") this.focus.next(event.shiftKey ? -1 : 1);
    else if (this.mail.plotter) this.mail.plotter.key(key);
    else if (key === "a") {
      if (table.status.handover) table.cover();
      else table.accept();
    } else if (key === "e") table.end();
    else if (key === "u" || key === "^z") table.undo();
    else if (key === "escape") table.pick("");
  }
}
