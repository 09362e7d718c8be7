// A player's private notes on markers and hexes. They stay in this browser, apart for each side.

import { hexNumber, same } from "../../chart/hexes.js";
import { Dialog } from "../../common/dialog.js";
import { button, groups, h } from "../../common/dom.js";
import { markerName, other } from "../../common/names.js";
import { keep, kept } from "../../common/shelf.js";
import { listed, t } from "../../common/words.js";

/**
 * On one of the side's markers by its `id`, on the enemy marker that had this `label` when the log
 * was `since` long, or on a hex. A note whose marker has gone stays in the hex where it was.
 * @typedef {{text: string, hex: Hex, id?: string, label?: string, since?: number}} Note
 */

const LONGEST = 200;

export class Notes {
  /** The moment that the chart shows. @type {{view: View, log: GameEvent[]} | null} */
  #shown = null;

  /**
   * @param {string} game its id @param {Briefing} briefing
   * @param {import("../../chart/tools.js").Tools} tools @param {() => void} redraw
   */
  constructor(game, briefing, tools, redraw) {
    this.game = game;
    this.briefing = briefing;
    this.redraw = redraw;
    const choose = (/** @type {Hex} */ hex) => {
      tools.take(null);
      this.#edit(hex);
    };
    tools.add({ name: "pencil", key: "m", choose });
  }

  /** @param {View} view @param {GameEvent[]} log @returns {import("../../chart/chart.js").Slip[]} */
  slips(view, log) {
    this.#shown = { view, log };
    const found = this.#found(view, log);
    this.#keep(
      view.side,
      found.map(({ note }) => note),
    );
    return found.flatMap(({ note, markers }) => {
      const stacks = [...groups(markers, ({ hex }) => String(hex)).values()];
      return (stacks.length ? stacks : [[]]).map((here) => {
        const hex = here[0]?.hex ?? note.hex;
        const letters = here.map(({ label }) => label + (markers.length > 1 ? "?" : "")).join(" ");
        const open = (/** @type {MouseEvent} */ event) => {
          event.stopPropagation();
          this.#edit(hex);
        };
        const words = h("span", {}, letters && h("b", {}, letters, " "), note.text);
        const key = `note ${hexNumber(hex)} ${letters}`;
        return {
          hex,
          node: button(words, open, { class: "note-slip", title: note.text, "data-key": key }),
        };
      });
    });
  }

  /** Each note, with the markers that it may be about. @param {View} view @param {GameEvent[]} log */
  #found(view, log) {
    /** @type {Note[]} */
    const notes = JSON.parse(kept(`notes.${this.game}.${view.side}`) ?? "[]");
    return notes.map((note) => {
      const { labels, lastSeen } = followed(note, log, other(view.side));
      const markers = view.markers.filter(({ side, id, label }) =>
        side === view.side ? id && id === note.id : labels.includes(label),
      );
      return { note: { ...note, hex: markers[0]?.hex ?? lastSeen ?? note.hex }, markers };
    });
  }

  /** @param {Side} side @param {Note[]} notes */
  #keep(side, notes) {
    const written = notes.filter(({ text }) => text.trim());
    keep(`notes.${this.game}.${side}`, written.length ? JSON.stringify(written) : null);
  }

  /** One sheet for a hex and the markers in it. Each letter is kept as it is typed. @param {Hex} hex */
  #edit(hex) {
    if (!this.#shown) return;
    const { view, log } = this.#shown;
    const found = this.#found(view, log);
    const here = (/** @type {{hex: Hex}} */ thing) => same(thing.hex, hex);
    for (const marker of view.markers.filter(here)) {
      if (found.some(({ markers }) => markers.length === 1 && markers[0] === marker)) continue;
      const about =
        marker.side === view.side ? { id: marker.id } : { label: marker.label, since: log.length };
      found.push({ note: { text: "", hex, ...about }, markers: [marker] });
    }
    if (!found.some(({ note, markers }) => !markers.length && here(note)))
      found.push({ note: { text: "", hex }, markers: [] });

    const fields = found
      .filter(({ note, markers }) => (markers.length ? markers.some(here) : here(note)))
      .map(({ note, markers }) => {
        const input = h("input", { type: "text", value: note.text, maxlength: LONGEST });
        input.oninput = () => {
          note.text = input.value;
          this.#keep(
            view.side,
            found.map((each) => each.note),
          );
        };
        input.onkeydown = (event) => {
          if (event.key !== "Enter" || event.isComposing) return;
          event.preventDefault();
          dialog.close();
        };
        return h("label", { class: "note-field" }, this.#subject(markers), input);
      });
    const dialog = new Dialog(t("page.notes.title", { hex: hexNumber(hex) }), "narrow");
    dialog.show(
      [fields, h("p", { class: "aside" }, t("page.notes.about"))],
      dialog.closer(t("page.notes.done")),
    );
    fields[0].querySelector("input")?.focus();
    dialog.closed.then(this.redraw);
  }

  /** @param {Marker[]} markers */
  #subject(markers) {
    if (!markers.length) return t("page.notes.hex");
    if (markers.length === 1) return markerName(this.briefing, markers[0]);
    return t("page.notes.one_of", { markers: listed(markers.map(({ label }) => label)) });
  }
}

/**
 * The labels that a noted enemy marker may have now. When labels are dealt again nobody can tell
 * which it got, so the note goes with all that it might have.
 * @param {Note} note @param {GameEvent[]} log @param {Side} enemy
 */
export function followed({ label, since = 0 }, log, enemy) {
  let labels = label ? [label] : [];
  /** @type {Hex | undefined} */
  let lastSeen;
  /** @type {Set<string>} */
  const contacted = new Set();
  for (const [n, event] of label ? log.entries() : []) {
    if (event.side !== enemy) continue;
    if (event.kind === "contacted" || event.kind === "reported") contacted.add(event.label);
    else if (event.kind === "contact_lost" || event.kind === "report_lapsed")
      contacted.delete(event.label);
    else if (event.kind === "dummy_removed" || event.kind === "fleet_lost") {
      contacted.delete(event.label);
      if (n < since || !labels.includes(event.label)) continue;
      [labels, lastSeen] = [labels.filter((each) => each !== event.label), event.hex];
    } else if (event.kind === "regrouped") {
      const { before, after } = event;
      const dealt = after.filter((each) => !contacted.has(each));
      // A contacted or reported marker keeps its label, unless it has joined another.
      const heirs = (/** @type {string} */ old) => {
        if (!before.includes(old) || (contacted.has(old) && after.includes(old))) return old;
        return contacted.has(old) || !dealt.length ? after : dealt;
      };
      if (n >= since) labels = [...new Set(labels.flatMap(heirs))];
      for (const old of before) if (!after.includes(old)) contacted.delete(old);
    }
  }
  return { labels, lastSeen };
}
