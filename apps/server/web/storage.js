// What this browser remembers. Each entry has a key of its own, so tabs cannot overwrite each
// other's seats, and the prefix carries the format's version.

const PREFIX = 'vorchess.1.';

/**
 * Stands in where the browser forbids storage.
 * @type {Map<string, string>}
 */
const unsaved = new Map();

/** @template T @param {string} key @param {T} fallback also the type expected @returns {T} */
export function recall(key, fallback) {
  try {
    const value = JSON.parse(
      unsaved.get(PREFIX + key) ?? localStorage.getItem(PREFIX + key) ?? 'null',
    );
    return value !== null && typeof value === typeof fallback ? value : fallback;
  } catch {
    return fallback;
  }
}

/** @param {string} key @param {unknown} value */
export function remember(key, value) {
  try {
    localStorage.setItem(PREFIX + key, JSON.stringify(value));
    unsaved.delete(PREFIX + key);
  } catch {
    unsaved.set(PREFIX + key, JSON.stringify(value));
  }
}

/** @param {string} key */
export function forget(key) {
  if (!unsaved.delete(PREFIX + key)) localStorage.removeItem(PREFIX + key);
}

/** @typedef {{ id: string, token: string, colors: string[], seen: number }} Ticket */

/** @param {string} id @returns {Ticket} with an empty token if this browser has no seat there */
export const ticketFor = (id) => recall(`game.${id}`, { id, token: '', colors: [], seen: 0 });

/** @param {string} id @param {string} token @param {string[]} colors */
export const keepTicket = (id, token, colors = []) =>
  remember(`game.${id}`, { id, token, colors, seen: Date.now() });

/** The games in which this browser has a seat, the last visited first. */
export function tickets() {
  const keys = [...unsaved.keys()];
  try {
    keys.push(...Object.keys(localStorage));
  } catch {
    // Storage is forbidden, so `unsaved` holds everything.
  }
  const games = `${PREFIX}game.`;
  const ids = new Set(
    keys.filter((key) => key.startsWith(games)).map((key) => key.slice(games.length)),
  );
  return [...ids].map(ticketFor).sort((a, b) => b.seen - a.seen);
}
