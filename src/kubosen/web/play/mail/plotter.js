// Plotting courses on the chart. The server works out every track.

import { hexNumber, same } from "../../chart/hexes.js";
import { icon } from "../../chart/silhouettes.js";
import { complain } from "../../common/api.js";
import { notice } from "../../common/dialog.js";
import { button, h } from "../../common/dom.js";
import { fleetName, markerKey, ownMarkers } from "../../common/names.js";
import { clock, t } from "../../common/words.js";
import { pieceAt } from "../orders/desk.js";
import { entry } from "../seats/entry.js";

/** @typedef {import("../../chart/marks.js").Mark} Mark */

/**
 * An arrow for each turn's leg. Legs after `until` are faint.
 * @param {View} view @param {Plot["tracks"]} tracks @param {number} first @param {number} until
 * @returns {Mark[]}
 */
export function trackMarks(view, tracks, first, until) {
  return ownMarkers(view).flatMap(({ id = "", hex: start, side }) =>
    (tracks[id] ?? []).map((hex, leg, track) => {
      const [from, turn] = [leg ? track[leg - 1] : start, first + leg];
      /** @type {import("../../chart/marks.js").Line} */
      const line = { kind: "course", side, from, hex, tone: "past" };
      if (turn > until) return line;
      return { ...line, tone: "plotted", text: t("mail.plot.tag", { turn }) };
    }),
  );
}

export class Plotter {
  /** @type {Plot["courses"]} */
  #courses = {};
  /** @type {DraftTracks} */
  #drawn = { first: 0, tracks: {}, waypoints: 0 };
  /** The last turn, once he has chosen one. */
  #chosen = 0;
  #version = 0;
  #queue = Promise.resolve();

  /** @param {import("../orders/desk.js").Desk} table @param {(shown: boolean) => void} show */
  constructor(table, show) {
    this.table = table;
    this.show = show;
    this.close = () => show(false);
  }

  async begin() {
    const plot = this.table.status.standing?.plot;
    this.#chosen = plot?.until ?? 0;
    await this.#try(plot?.courses ?? {});
  }

  /** Until he chooses, the turn in which the last marker arrives. */
  get #until() {
    const { first, tracks } = this.#drawn;
    const legs = Math.max(1, ...Object.values(tracks).map((track) => track.length));
    return this.#chosen >= first ? this.#chosen : first + legs - 1;
  }

  get #picked() {
    const piece = pieceAt(this.table, this.table.picked);
    return piece?.own && piece.marker ? piece.word : "";
  }

  /** @param {string} id */
  #name(id) {
    return fleetName(this.table.briefing, this.table.view.side, id);
  }

  /** @param {Plot["courses"]} wanted */
  async #try(wanted) {
    const { view, seat, status } = this.table;
    const afloat = new Set(ownMarkers(view).map((marker) => marker.id));
    const kept = Object.entries(wanted).filter(([id, way]) => afloat.has(id) && way.length);
    const courses = Object.fromEntries(kept);
    this.#version = status.version;
    this.#drawn = await seat.ask("tracks", { courses });
    this.#courses = courses;
  }

  /** One change at a time, so that quick clicks keep their order. @param {() => unknown} change */
  #then(change) {
    const { table } = this;
    this.#queue = this.#queue
      .then(change)
      .then(() => table.busy || table.draw())
      .then(() => {})
      .catch(complain);
  }

  /** @param {string} id @param {(way: string[]) => string[]} change */
  #edit(id, change) {
    this.#then(async () => {
      await this.#try({ ...this.#courses, [id]: change(this.#courses[id] ?? []) });
      const track = this.#drawn.tracks[id];
      if (track) this.table.reveal(track.slice(-2));
    });
  }

  /** A dummy that is left behind gives its fleet away, so a stack can sail as one. */
  #inCompany() {
    const [way, markers] = [this.#courses[this.#picked], ownMarkers(this.table.view)];
    const leader = markers.find(({ id }) => id === this.#picked);
    const others = markers.filter(
      ({ id = "", hex }) => same(hex, leader?.hex) && String(this.#courses[id]) !== String(way),
    );
    const copies = Object.fromEntries(others.map(({ id }) => [id, way]));
    const copy = () => this.#then(() => this.#try({ ...this.#courses, ...copies }));
    if (!way || !others.length) return null;
    return button(t("mail.plot.company", { count: others.length }), copy, { class: "small" });
  }

  /** @param {string} number of a hex */
  add(number) {
    const [id, count] = [this.#picked, this.#drawn.waypoints];
    if (!id) return notice(t("mail.plot.pick"));
    if (this.#courses[id]?.length >= count) return notice(t("mail.plot.full", { count }));
    this.#edit(id, (way) => (way.at(-1) === number ? way : [...way, number]));
  }

  #back() {
    if (this.#picked) this.#edit(this.#picked, (way) => way.slice(0, -1));
  }

  /** @param {boolean} follow or else drop them */
  #give(follow) {
    this.#then(async () => {
      const { table } = this;
      if (table.busy) return;
      const [{ version }, until] = [table.status, follow ? this.#until : null];
      this.close();
      if (await table.write("courses", { version, courses: this.#courses, until })) return;
      if (table.seat.signal.aborted || table.status.over) return;
      // His work is not thrown away.
      this.show(true);
      if (table.status.version !== version) notice(t("line.stale_courses"));
    });
  }

  /** @param {string} key as the screen names it */
  key(key) {
    if (key === "u" || key === "^z") this.#back();
    else if (key === "escape") this.table.picked ? this.table.pick("") : this.close();
  }

  /** @returns {import("../orders/desk.js").Orders} */
  orders() {
    const { view, status } = this.table;
    if (status.version !== this.#version) this.#then(() => this.#try(this.#courses));
    const id = this.#picked;
    return {
      prompt: id ? t("mail.plot.picked", { name: this.#name(id) }) : t("mail.plot.pick"),
      able: new Set(ownMarkers(view).map(markerKey)),
      marks: trackMarks(view, this.#drawn.tracks, this.#drawn.first, this.#until),
      piece: (key) => {
        const piece = pieceAt(this.table, key);
        const waypoint = id && piece && !(piece.own && piece.marker);
        if (waypoint) this.add(hexNumber(piece.hex));
        return Boolean(waypoint);
      },
    };
  }

  /** In place of the step's prompt. @param {string} text */
  prompt(text) {
    const { view, status } = this.table;
    const { first } = this.#drawn;
    const late = first > view.turns;
    const ids = Object.keys(this.#courses);
    const atOnce = first === view.turn && view.step === "fleet" && status.actions.length > 0;
    const give = t(ids.length ? "mail.plot.follow" : "mail.plot.hold");
    const sign = h("span", { class: `chit ${view.side}` }, icon("fleet"));
    const hex = { label: t("mail.plot.hex"), inputmode: "numeric", maxlength: 6 };
    return [
      h("h2", {}, sign, t("mail.plot.title")),
      h("p", { class: "what", role: "status" }, late ? t("refusal.plot_too_late") : text),
      h(
        "div",
        { class: "buttons" },
        !late && button(give, () => this.#give(true), { class: "primary", "data-key": "follow" }),
        button(t("page.cancel"), this.close, { "data-key": "cancel" }),
      ),
      h(
        "div",
        { class: "details plotter" },
        atOnce && h("p", { class: "called" }, t("mail.plot.now")),
        !late && this.#lastTurn(),
        ids.length > 0 && h("ul", {}, ...ids.map((id) => this.#line(id))),
        this.#inCompany(),
        this.#picked !== "" && entry(hex, t("mail.plot.add"), (number) => this.add(number)),
        h("p", { class: "aside" }, t("mail.plot.note")),
        status.standing?.plot &&
          button(t("mail.plot.drop"), () => this.#give(false), { class: "small danger" }),
      ),
    ];
  }

  #lastTurn() {
    const options = this.table.briefing.turns.map(({ time }, n) => {
      const text = t("mail.plot.turn", { turn: n + 1, hour: clock(time).hour });
      return h("option", { value: n + 1, selected: n + 1 === this.#until }, text);
    });
    const select = h("select", { "data-key": "until" }, options.slice(this.#drawn.first - 1));
    select.onchange = () => this.#then(() => (this.#chosen = Number(select.value)));
    return h("label", { class: "until" }, t("mail.plot.last_turn"), select);
  }

  /** @param {string} id */
  #line(id) {
    const [name, track] = [this.#name(id), this.#drawn.tracks[id] ?? []];
    const [hex, end] = [this.#courses[id].at(-1), track.at(-1)];
    const turn = this.#drawn.first + track.length - 1;
    const arrives = end && hexNumber(end) === hex && turn <= this.#until;
    const key = !end ? "stopped" : arrives ? "line" : "line_short";
    return h(
      "li",
      { class: id === this.#picked ? "picked" : "" },
      h("span", {}, h("b", {}, name), " ", t(`mail.plot.${key}`, { hex, turn })),
      button(t("mail.plot.back"), () => this.#edit(id, (way) => way.slice(0, -1)), {
        class: "small",
        "aria-label": t("mail.plot.back_label", { name }),
        "data-key": `back ${id}`,
      }),
    );
  }
}
