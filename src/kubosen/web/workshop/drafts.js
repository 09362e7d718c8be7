// The battles in the making, as this browser keeps them.

import { nonce } from "../common/api.js";
import { keep, kept, keptUnder } from "../common/shelf.js";

/** What turns one text into another: how much of each end stays, and what goes between. @typedef {[number, number, string]} Splice */
/** Steps with the same `run`, such as the letters of a word, are undone as one. @typedef {{edits: Edit[], text?: string, run?: string, ends?: boolean}} Step */
/**
 * @typedef {object} Kept
 * @property {string} id
 * @property {string} name
 * @property {string} name_ja
 * @property {number} when it was last changed
 * @property {string} text its file
 * @property {Step[]} pending what the server has not yet put into the text
 * @property {Splice[]} past
 * @property {Splice[]} future
 * @property {Splice} first to the text as it was opened
 * @property {{id: string, tested: Splice, rules?: string}} [lab] its last run, and its `rules` if not the battle's own
 */

/** @returns {Kept[]} the latest first */
export function keptDrafts() {
  return keptUnder("draft.")
    .map((text) => JSON.parse(text))
    .sort((a, b) => b.when - a.when);
}

/** @param {string} id @returns {Kept | null} */
export function keptDraft(id) {
  return JSON.parse(kept(`draft.${id}`) ?? "null");
}

/** @param {Kept} draft @returns {boolean} whether it will be there after a reload */
export function keepDraft(draft) {
  return keep(`draft.${draft.id}`, JSON.stringify(draft));
}

/** @param {string} id */
export function forgetDraft(id) {
  keep(`draft.${id}`, null);
}

/** Keep a file as a new draft. @param {string} text @returns {string} its address */
export function newDraft(text) {
  const [id, first] = [nonce().slice(0, 8), splice(text, text)];
  const history = { pending: [], past: [], future: [], first };
  keepDraft({ id, name: "", name_ja: "", when: Date.now(), text, ...history });
  return `#workshop=${id}`;
}

/** @param {string} from @param {string} to @returns {Splice} */
export function splice(from, to) {
  const most = Math.min(from.length, to.length);
  let [head, tail] = [0, 0];
  while (head < most && from[head] === to[head]) head += 1;
  while (head + tail < most && from.at(-1 - tail) === to.at(-1 - tail)) tail += 1;
  return [head, tail, to.slice(head, to.length - tail)];
}

/** @param {string} from @param {Splice} change */
export function spliced(from, [head, tail, between]) {
  return from.slice(0, head) + between + from.slice(from.length - tail);
}
