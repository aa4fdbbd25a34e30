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

/** @param {string} key @param {unknown} value @returns whether it will outlast this page */
export function remember(key, value) {
  try {
    localStorage.setItem(PREFIX + key, JSON.stringify(value));
    unsaved.delete(PREFIX + key);
  } catch {
    unsaved.set(PREFIX + key, JSON.stringify(value));
  }
  return !unsaved.has(PREFIX + key);
}

/** @param {string} key */
export function forget(key) {
  unsaved.delete(PREFIX + key);
  try {
    localStorage.removeItem(PREFIX + key);
  } catch {
    // Storage is forbidden, so it held nothing.
  }
}

/** The rest of every key that begins with `kind` and a dot. @param {string} kind */
export function idsOf(kind) {
  const keys = [...unsaved.keys()];
  try {
    keys.push(...Object.keys(localStorage));
  } catch {
    // Storage is forbidden, so `unsaved` holds everything.
  }
  const start = `${PREFIX}${kind}.`;
  return [...new Set(keys)]
    .filter((key) => key.startsWith(start))
    .map((key) => key.slice(start.length));
}

/** 160 random bits, fit for a token or an id. */
export const randomText = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(20)), (byte) =>
    byte.toString(16).padStart(2, '0'),
  ).join('');
