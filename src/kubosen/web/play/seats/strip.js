// Under the prompt: the game's name, how long the move has taken, and the offer of a key.

import { complain } from "../../common/api.js";
import { confirmed } from "../../common/dialog.js";
import { button, choice, classes, fill, h } from "../../common/dom.js";
import { sideName } from "../../common/names.js";
import { keep, kept } from "../../common/shelf.js";
import { now, setWatch, span, when } from "../../common/times.js";
import { local, optional, t } from "../../common/words.js";
import { hasKey, showKey, syncKey } from "./keys.js";
import { timeAllowed } from "./terms.js";

const TICK_MS = 5000;

export class SeatStrip {
  element = h("div", { class: "seat-strip", hidden: true });
  /** Above the prompt: as he sits down, the offer must be in sight on a phone too. */
  welcome = h("div", { class: "seat-strip welcome", hidden: true });
  /** Until the clock is set, a wait could be shown wrong. */
  #timed = false;
  /** The stream's word on it, which does not wait for playback. @type {Pulse | undefined} */
  #pulse;

  /** @param {import("./seat.js").Seat} seat @param {() => Status} status the latest */
  constructor(seat, status) {
    this.seat = seat;
    this.status = status;
    seat.watchers.add((pulse) => {
      this.#pulse = pulse;
      this.draw();
    });
    // If this fails, it is tried again at the next sitting.
    syncKey().then(
      () => this.draw(),
      () => {},
    );
    const tick = async () => {
      if (!this.#timed && status().mode === "network") await setWatch();
      this.#timed = true;
      this.draw();
    };
    const quietly = () => tick().catch(() => {});
    const timer = setInterval(quietly, TICK_MS);
    seat.signal.addEventListener("abort", () => clearInterval(timer));
    quietly();
  }

  draw() {
    const status = { ...this.status(), ...this.#pulse };
    const offered = status.mode === "network" && status.joined && !status.wait && !status.over;
    const [key, sitting] = [this.#keyOffer(status), status.view?.step === "setup"];
    refill(this.welcome, [sitting && key]);
    refill(this.element, [
      status.mode === "network" &&
        h("p", {}, h("b", {}, local(status, "title")), " ", timeAllowed(status.move_seconds)),
      offered && h("p", {}, t("wait.not_taken_up")),
      ...(this.#timed && status.wait ? this.#wait(status.wait, status.side) : []),
      !sitting && key,
    ]);
  }

  /** @param {Wait} wait @param {Side | null} reader */
  #wait({ side, since, deadline, notice_from: noticeFrom, reminder }, reader) {
    const [whose, time] = [side === reader ? "you" : "they", now()];
    const late = deadline !== null && time >= deadline;
    const words = {
      side: sideName(side),
      time: span(time - since),
      left: span((deadline ?? 0) - time),
      date: when(deadline ?? noticeFrom ?? 0),
    };
    const line = h(
      "p",
      { class: classes("wait", (late || (whose === "you" && time >= reminder)) && "called") },
      t(`wait.${whose}.lasted`, words),
      deadline !== null && [" ", t(late ? `wait.${whose}.late` : "wait.left", words)],
    );
    /** @param {string} key @param {() => Promise<unknown>} act */
    const small = (key, act) =>
      button(t(key), () => act().catch(complain), { class: "small", "data-key": key });
    if (whose === "you") return [line];
    if (late) {
      const claim = small("wait.claim", () => this.#confirm("claim", words));
      const playOn = small("wait.play_on", () => this.#playOn(words));
      return [line, h("div", { class: "row" }, claim, playOn)];
    }
    if (noticeFrom === null || time < reminder) return [line];
    const notice = small("wait.notice", () => this.#confirm("notice", words));
    const soon = h("p", {}, t("wait.notice_from", words));
    return [line, time >= noticeFrom ? h("div", { class: "row" }, notice) : soon];
  }

  /** @param {"claim" | "notice"} what @param {Record<string, string>} words */
  async #confirm(what, words) {
    const [name, text] = [t(`wait.${what}`), h("p", {}, t(`wait.${what}_text`, words))];
    if (await confirmed(name, text, name)) await this.seat.send(what, {});
  }

  /** @param {Record<string, string>} words */
  async #playOn(words) {
    const bots = (await this.seat.insist("lobby")).opponents.filter((name) => name !== "random");
    let opponent = "captain";
    const levels = choice(
      t("page.start.opponent"),
      bots.map((name) => [name, optional(`page.opponent.${name}`) ?? name]),
      opponent,
      (name) => (opponent = name),
    );
    const text = [h("p", {}, t("wait.play_on_text", words)), levels];
    if (await confirmed(t("wait.play_on"), text, t("wait.play_on")))
      await this.seat.send("play-on", { opponent });
  }

  /** @param {Status} status */
  #keyOffer({ over, opponent }) {
    const declined = `no_key.${this.seat.id}`;
    if (over || opponent === "tutor" || hasKey() || kept(declined)) return false;
    const decline = () => {
      keep(declined, "yes");
      this.draw();
    };
    const take = () => showKey().then(() => this.draw(), complain);
    return h(
      "div",
      { class: "key-offer" },
      h("span", {}, t("key.offer")),
      button(t("key.take"), take, { class: "small", "data-key": "key" }),
      button("×", decline, { class: "shut", "aria-label": t("key.not_now") }),
    );
  }
}

/**
 * Only if it has changed: redrawing a button in mid-click would lose the click.
 * @param {HTMLElement} strip @param {unknown[]} wanted
 */
function refill(strip, wanted) {
  const parts = wanted.filter((part) => part instanceof Element);
  if (parts.map((part) => part.outerHTML).join("") !== strip.innerHTML) fill(strip, parts);
  strip.hidden = !parts.length;
}
