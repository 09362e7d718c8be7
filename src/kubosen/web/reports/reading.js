// The names that a reader can put to the labels and types in his log.

import { labelName, markerName, other, pieceName, SIDES, targetName } from "../common/names.js";

/** @typedef {Pick<Marker, "side" | "id" | "label" | "dummy">} Known */
/**
 * Who reads, the markers that he can name and the points that he knows of.
 * With the fog lifted he has no side.
 * @typedef {{side: Side | null, markers: Known[], over: boolean, score: {ledger: LedgerLine[]}}} Reader
 */
/** @typedef {Volley & {firer?: string, mark?: string}} NamedVolley */

/** @param {GameEvent} event @returns {event is Fight} */
export function isFight(event) {
  return ["raid", "surface_battle", "bombardment", "submarine_attack"].includes(event.kind);
}

/** @param {GameEvent} event @returns {event is Fight | LandedEvent} */
export function hasReport(event) {
  return isFight(event) || event.kind === "landed";
}

/** What the reader knew at the nth event. */
export class Reading {
  /** @param {Briefing} briefing @param {Reader} reader as the log ends @param {GameEvent[]} log @param {number} n */
  constructor(briefing, reader, log, n) {
    this.briefing = briefing;
    this.reader = reader;
    this.log = log;
    this.n = n;
    this.event = log[n];
  }

  /** @param {GameEvent} event */
  at(event) {
    return new Reading(this.briefing, this.reader, this.log, this.log.lastIndexOf(event));
  }

  /** @param {Side} side @param {string} label */
  marker(side, label) {
    const known = this.#markers(side).find((marker) => marker.label === label);
    return known ? markerName(this.briefing, known) : labelName(side, label);
  }

  /** A ship, base, air unit or marker, by its id. @param {Side} side @param {string} id */
  piece(side, id) {
    const known = this.#markers(side).find((marker) => marker.id === id);
    return known ? markerName(this.briefing, known) : pieceName(this.briefing, side, id);
  }

  /** What `side` aims at. @param {Side} side @param {string} target */
  target(side, target) {
    const ashore = this.briefing.bases[target] ?? this.briefing.routes[target];
    return ashore ? targetName(this.briefing, side, target) : this.marker(other(side), target);
  }

  /** Those of the latest fight, with the ids of such ships as he was told of. @returns {NamedVolley[]} */
  volleys() {
    const at = this.log.findLastIndex((event, n) => n <= this.n && isFight(event));
    const [fight, ...next] = this.log.slice(at, at + 1 + SIDES.length);
    if (!fight || !isFight(fight)) return [];
    const told = next.filter((event) => event.kind === "engaged").filter((e, n) => e === next[n]);
    return fight.volleys.map((volley, n) => ({
      ...volley,
      firer: told.find(({ side }) => side === volley.side)?.named[n],
      mark: told.find(({ side }) => side !== volley.side)?.named[n],
    }));
  }

  /** @param {Side} side @returns {Known[]} */
  #markers(side) {
    const { briefing, reader, log, n } = this;
    if (reader.side === other(side)) return [];
    // A side is told which of its new markers is which just after they come on.
    const upTo = this.event.kind === "arrived" ? n + 1 : n;
    const told = log.findLast((e, at) => at <= upTo && e.kind === "labelled" && e.side === side);
    if (told?.kind === "labelled")
      return Object.entries(told.labels).map(([id, label]) => {
        const card = briefing.markers[side][id];
        return { side, id, label, dummy: card && !card.name };
      });
    // A game from an older save was not told, so only labels that have not been dealt since will do.
    const dealt = log
      .slice(n)
      .flatMap((e) => (e.kind === "regrouped" && e.side === side ? [...e.before, ...e.after] : []));
    return reader.markers.filter((m) => m.side === side && !dealt.includes(m.label));
  }
}
