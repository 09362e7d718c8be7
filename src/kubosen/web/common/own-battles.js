// The list of battles. The server keeps those opened on its own computer, and this browser the rest.

import { ask, request } from "./api.js";
import { keep, kept } from "./shelf.js";

/** @typedef {{battle: ListedBattle, file: string}} Held */

/** Used where the browser forbids storage. @type {Map<string, Held>} */
const held = new Map();
const STORE = "battles";
const SOURCES = ["shipped", "host", "own"];

/**
 * Not localStorage, which a few maps would fill, leaving no room for a seat.
 * @template T @param {IDBTransactionMode} mode @param {(store: IDBObjectStore) => IDBRequest<T>} work
 * @returns {Promise<T | undefined>}
 */
function stored(mode, work) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open("kubosen.battles");
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
    opening.onerror = reject;
    opening.onsuccess = () => {
      const transaction = opening.result.transaction(STORE, mode);
      const asked = work(transaction.objectStore(STORE));
      transaction.oncomplete = () => resolve(asked.result);
      transaction.onabort = reject;
      opening.result.close();
    };
  }).catch(() => undefined);
}

/** Every battle on offer now. @param {Lobby} lobby which serves while the line is down */
export async function listBattles(lobby) {
  const [now, all] = await Promise.all([
    ask("lobby").catch(() => lobby),
    stored("readonly", (store) => store.getAll()),
  ]);
  lobby.scenarios = now.scenarios;
  for (const each of /** @type {Held[]} */ (all ?? [])) held.set(each.battle.id, each);
  return [...now.scenarios, ...[...held.values()].map(({ battle }) => battle)];
}

/** By source and then by date. One with no date yet is the last of its source. @param {ListedBattle[]} battles */
export function inOrder(battles) {
  return battles.toSorted(
    (a, b) =>
      SOURCES.indexOf(a.source) - SOURCES.indexOf(b.source) ||
      Number(!a.start) - Number(!b.start) ||
      a.start.localeCompare(b.start),
  );
}

/**
 * Put a battle in the start screen's list, as the chosen one.
 * @param {string | File[]} source a battle in one file, or a scenario with its rules and map
 */
export async function keepBattle(source) {
  const given = typeof source === "string" ? [new File([source], "battle.toml")] : source;
  const files = await Promise.all(given.map(async (file) => [file.name, await base64(file)]));
  const { battle, file } = await ask("battles", { body: { files: Object.fromEntries(files) } });
  if (file !== null) {
    held.set(battle.id, { battle, file });
    await stored("readwrite", (store) => store.put({ battle, file }, battle.id));
  }
  keep("wanted", JSON.stringify({ ...JSON.parse(kept("wanted") ?? "{}"), scenario: battle.id }));
  return battle;
}

/** @param {string} id */
export async function forgetBattle(id) {
  if (held.delete(id)) await stored("readwrite", (store) => store.delete(id));
  else await ask(`battles/${encodeURIComponent(id)}`, { method: "DELETE" });
}

/** A listed battle as one file. @param {string} id */
export async function battleFile(id) {
  const file = held.get(id)?.file;
  return file ? new Blob([file]) : (await request(`battles/${encodeURIComponent(id)}`)).blob();
}

/** How a request names a listed battle. @param {string} id @returns {Promise<BattleWanted>} */
export async function battleWanted(id) {
  return held.has(id) ? { scenario_file: await base64(await battleFile(id)) } : { scenario: id };
}

/** The bytes go as they are, and the server works out the encoding. @param {Blob} file */
export async function base64(file) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}
