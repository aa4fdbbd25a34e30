// What this browser remembers. Each entry has a key of its own, so tabs cannot overwrite each
// other's seats, and the key's prefix carries the format's version.

/**
 * Stands in where the browser forbids storage.
 * @type {Map<string, string>}
 */
const unsaved = new Map();

/** @param {number} version */
function storageOf(version) {
  const prefix = `vorchess.${version}.`;

  /** @template T @param {string} key @param {T} fallback also the type expected @returns {T} */
  function recall(key, fallback) {
    try {
      const value = JSON.parse(
        unsaved.get(prefix + key) ?? localStorage.getItem(prefix + key) ?? 'null',
      );
      return value !== null && typeof value === typeof fallback ? value : fallback;
    } catch {
      return fallback;
    }
  }

  /** @param {string} key @param {unknown} value @returns whether it will outlast this page */
  function remember(key, value) {
    try {
      localStorage.setItem(prefix + key, JSON.stringify(value));
      unsaved.delete(prefix + key);
    } catch {
      unsaved.set(prefix + key, JSON.stringify(value));
    }
    return !unsaved.has(prefix + key);
  }

  /** @param {string} key */
  function forget(key) {
    unsaved.delete(prefix + key);
    try {
      localStorage.removeItem(prefix + key);
    } catch {
      // Storage is forbidden, so it held nothing.
    }
  }

  /** The rest of every key that begins with `kind` and a dot. @param {string} kind */
  function idsOf(kind) {
    const keys = [...unsaved.keys()];
    try {
      keys.push(...Object.keys(localStorage));
    } catch {
      // Storage is forbidden, so `unsaved` holds everything.
    }
    const start = `${prefix}${kind}.`;
    return [...new Set(keys)]
      .filter((key) => key.startsWith(start))
      .map((key) => key.slice(start.length));
  }

  return { recall, remember, forget, idsOf };
}

/** For all that has no house rule in it. */
export const standardStorage = storageOf(1);
export const { recall, remember, forget, idsOf } = standardStorage;

/** For what has one. A release that would misread it never looks here. */
export const houseStorage = storageOf(2);

/** @type {Promise<boolean> | undefined} */
let persisting;

/**
 * Whether the browser promises not to clear its storage by itself. It is asked once, since Firefox
 * puts the question to the user. On plain HTTP there is nobody to ask.
 */
export const askToPersist = () =>
  (persisting ??= Promise.resolve(navigator.storage?.persist() ?? false).catch(() => false));

/** 160 random bits, fit for a token or an id. */
export const randomText = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(20)), (byte) =>
    byte.toString(16).padStart(2, '0'),
  ).join('');
