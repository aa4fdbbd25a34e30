// What one tab remembers across a reload.

const PREFIX = 'vorchess.1.';

/**
 * Stands in where the browser forbids storage.
 * @type {Map<string, string>}
 */
const held = new Map();

/** @template T @param {string} key @param {T} fallback @returns {T} */
export function recallInTab(key, fallback) {
  try {
    return JSON.parse(held.get(key) ?? sessionStorage.getItem(PREFIX + key) ?? 'null') ?? fallback;
  } catch {
    return fallback;
  }
}

/** @param {string} key @param {unknown} value */
export function rememberInTab(key, value) {
  held.set(key, JSON.stringify(value));
  try {
    sessionStorage.setItem(PREFIX + key, JSON.stringify(value));
  } catch {
    // It lasts until the page is closed.
  }
}
