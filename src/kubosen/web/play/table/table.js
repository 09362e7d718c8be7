// The plotting table: one side's sitting at a game. It keeps up with the server and takes orders.

import { complain, Refused } from "../../common/api.js";
import { notice } from "../../common/dialog.js";
import { t } from "../../common/words.js";
import { giveWarily } from "../help/warnings.js";
import { appointUsual } from "../orders/staff.js";
import { showBriefing } from "../papers/briefing.js";
import { showResult } from "../papers/result.js";
import { callAttention } from "../seats/attention.js";
import { showInvitation } from "../seats/links.js";
import { isExercise, isPuzzle } from "../tutorial/coach.js";
import { showEnding } from "../tutorial/doors.js";
import { Screen } from "./screen.js";
import { staged } from "./staging.js";
import { isRoutine } from "../../reports/sentences.js";

export class Table {
  /** @type {GameEvent[]} */
  log = [];
  /** The chart after so many events, from where this sitting began. @type {Scene[]} */
  scenes = [];
  /** @type {Plan | null} */
  plan = null;
  /** The piece in hand: see `Overlay` in chart.js. */
  picked = "";
  #tasks = 0;
  #queue = Promise.resolve();
  #sending = 0;
  #opened = false;

  /**
   * @param {HTMLElement} root @param {import("../seats/seat.js").Seat} seat
   * @param {Briefing} briefing @param {Coast} coast @param {Status} status with a view
   * @param {() => void} cover puts up the hand-over screen
   * @param {() => Node} languages makes the control that lays the table again in another language
   */
  constructor(root, seat, briefing, coast, status, cover, languages) {
    this.seat = seat;
    this.briefing = briefing;
    this.status = status;
    this.view = /** @type {View} */ (status.view);
    this.cover = cover;
    this.languages = languages;
    /** @type {Screen} */
    this.screen = new Screen(root, this, coast);
    this.#run(() => this.#open());
    seat.listen((pulse) => this.#heard(pulse));
  }

  /** As the log ends. */
  get scene() {
    return this.scenes.at(this.log.length);
  }

  get actions() {
    return this.status.actions;
  }

  /** Orders are not taken while one is on its way or events are being played out. */
  get busy() {
    return this.#sending > 0 || this.screen.playing;
  }

  draw() {
    this.screen.draw();
  }

  /** @param {string} key */
  pick(key) {
    this.picked = key;
    this.screen.showPicked();
  }

  /** @param {Hex} hex */
  point(hex) {
    this.screen.point(hex);
  }

  /** Bring these into sight. @param {Hex[]} hexes */
  reveal(hexes) {
    this.screen.chart.camera.reveal(hexes);
  }

  /** Give orders. Resolves when all that followed has been shown. @param {string[]} actions */
  async give(actions) {
    if (this.busy || !(await this.screen.mail.allowsOrder()) || this.busy) return;
    this.screen.stops.forget();
    await this.write("actions", { version: this.status.version, actions });
  }

  /** The same, after any warning. @param {string[]} actions */
  async giveWarily(actions) {
    if (!this.busy) await giveWarily(this, actions).catch(complain);
  }

  accept() {
    if (this.plan?.actions.length) this.give(this.plan.actions.map((action) => action.text));
  }

  end() {
    if (this.actions.length) this.giveWarily(["end"]);
  }

  async undo() {
    const { can_undo, version } = this.status;
    if (can_undo && !this.busy) await this.write("undo", { version, whole: true });
  }

  resign() {
    this.write("resign", {});
  }

  /**
   * Send a change at once, and show what follows in its turn. Resolves with whether it was made.
   * @template {import("../orders/desk.js").Change} P @param {P} path @param {Takes<P>} body
   */
  async write(path, body) {
    const sent = /** @type {Promise<Status & Partial<StatusAfterOrders>>} */ (
      this.seat.send(path, body)
    );
    const made = sent.then(Boolean, () => false);
    this.#sending += 1;
    this.screen.settle();
    await this.#run(async () => {
      try {
        const now = await sent;
        if (now.stopped) notice(now.stopped.message);
        if (now.version >= this.status.version) await this.#catchUp(now);
      } finally {
        this.#sending -= 1;
      }
    });
    return made;
  }

  /** Say why an order cannot be given. @param {string} order */
  async explain(order) {
    const { message } = await this.seat
      .ask("why", { actions: [order] })
      .catch((error) => complain(error) ?? { message: null });
    if (message) notice(message);
  }

  /** @param {string[]} actions @returns {Promise<Odds | null>} */
  async odds(actions) {
    return (await this.seat.ask("odds", { actions })).odds;
  }

  /**
   * One thing at a time, so that events are played out in order.
   * @param {() => Promise<void>} task
   */
  #run(task) {
    this.#tasks += 1;
    const done = this.#queue
      .then(task)
      .catch((error) => this.#recover(error))
      .finally(() => {
        this.#tasks -= 1;
        if (!this.#tasks) this.screen.settle();
      });
    this.#queue = done.catch(reportError);
    return this.#queue;
  }

  /** @param {unknown} error */
  async #recover(error) {
    if (!(error instanceof Refused)) return complain(error);
    if (error.code === "handover") return this.cover();
    notice(error.code === "stale" ? t("page.behind") : error.message);
    if (error.status === 409)
      await this.seat
        .insist("view")
        .then((now) => this.#catchUp(now))
        .catch(complain);
    if (this.screen.playing && !this.seat.signal.aborted) this.draw();
  }

  /** @param {Pulse} pulse */
  #heard(pulse) {
    this.screen.chat?.catchUp(pulse.chat_length);
    const news = () =>
      pulse.version !== this.status.version ||
      pulse.joined !== this.status.joined ||
      pulse.rematch !== this.status.rematch;
    // The table may be held up by a report that nobody is there to close.
    if (news() && this.screen.playing && this.status.mode === "network") {
      this.seat
        .ask("view")
        .then((now) => callAttention(this.seat.id, this.briefing, now), complain);
    }
    if (news())
      this.#run(async () => (news() ? this.#catchUp(await this.seat.insist("view")) : undefined));
  }

  /** Begin from where the player left off. */
  async #open() {
    const { status, view, seat } = this;
    const seen = Math.min(status.seen, status.log_length);
    const [{ events }] = await Promise.all([seat.insist("log?since=0"), this.#fetchScenes(seen)]);
    this.log = events.slice(0, seen);
    if (this.log.length < status.log_length && view.step !== "setup") {
      this.view = staged(this.scenes[seen], view, view, events.slice(seen, status.log_length));
      this.screen.frameOn(this.view.markers.length ? this.view : view);
    }
    if (view.step === "setup" && !status.over && !status.can_undo) {
      this.draw();
      if (status.mode === "network" && !status.joined) await showInvitation(seat);
      seat.signal.throwIfAborted();
      showBriefing(this);
    }
    await this.#catchUp(status);
  }

  /** Play out what is new, and pass any step that has nothing to decide. @param {Status} status */
  async #catchUp(status) {
    for (;;) {
      const { view } = status;
      if (!view || view.side !== this.view.side) return this.cover();
      callAttention(this.seat.id, this.briefing, status);
      const [from, first] = [this.log.length, !this.#opened];
      const ended = status.over && (first || !this.status.over);
      this.#opened = true;
      if (status.log_length > from) await this.#playOut(view, status.log_length);
      if (status.version !== this.status.version) this.plan = null;
      if (view.step !== this.view.step || view.turn !== this.view.turn || !status.actions.length)
        this.picked = "";
      [this.status, this.view] = [status, view];
      if (
        status.handover &&
        this.log.slice(from).every((e) => isRoutine(e) || e.kind === "turn_began")
      )
        return this.cover();
      // A player who has just taken the seat gets his look at the chart.
      const { stops } = this.screen;
      if (!status.passes || stops.everywhere || (first && status.mode === "hotseat")) {
        stops.arrive(first);
        this.draw();
        if (ended && isExercise(status)) showEnding(this, () => showResult(this)).catch(complain);
        else if (ended) showResult(this);
        if (status.actions.length && !this.plan) this.#consult().catch(complain);
        return;
      }
      stops.tell(view);
      this.screen.hold(view);
      // Each of the player's tabs asks in the same words, so that all but one are repeats.
      const { version } = status;
      status = await this.seat.insist("actions", { version, actions: ["end"], id: "pass" });
    }
  }

  /** @param {View} view @param {number} length of the log at that view */
  async #playOut(view, length) {
    const from = this.log.length;
    const [{ events }] = await Promise.all([
      this.seat.insist(`log?since=${from}`),
      length < this.scenes.length || this.#fetchScenes(from),
    ]);
    this.log.push(...events.slice(0, length - from));
    await this.screen.play(this.view, view, from);
    await this.seat.insist("seen", { log_length: length }).catch(complain);
  }

  /** @param {number} from */
  async #fetchScenes(from) {
    const { scenes } = await this.seat.insist(`scenes?since=${from}`);
    scenes.forEach((scene, n) => (this.scenes[from + n] = scene ?? this.scenes[from + n - 1]));
  }

  async #consult() {
    // A plan would give a puzzle away.
    if (isPuzzle(this)) {
      this.plan = { version: this.status.version, actions: [], reason: "", lull: false };
      return this.screen.settle();
    }
    const adviser = isExercise(this.status) ? "lesson" : "staff";
    if (adviser === "staff" && appointUsual(this)) return;
    const plan = await this.seat.insist(adviser).catch((error) => {
      // The step may have ended while the staff was thinking.
      if (error instanceof Refused && error.status === 409) return null;
      throw error;
    });
    await this.screen.handsOff;
    if (plan?.version !== this.status.version || !plan.actions) return;
    this.plan = { reason: "", lull: false, ...plan, actions: plan.actions };
    if (!this.screen.playing) this.draw();
  }
}
