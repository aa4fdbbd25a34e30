// Keeps a view up to date from the changes that a brief socket sends.

/** @import { TournamentView } from '../protocol.js' */

/** @param {unknown} value @returns {value is Record<string, unknown>} true of an array too */
const hasMembers = (value) => typeof value === 'object' && value !== null;

/** A copy with the changes. @param {unknown} value @param {unknown} changes @returns {unknown} */
function patched(value, changes) {
  if (!hasMembers(value) || !hasMembers(changes) || Array.isArray(changes)) return changes;
  const members = Object.entries(changes).map(([key, each]) => [key, patched(value[key], each)]);
  // Assigning to an array's indexes and `length` is all that it takes.
  return Object.assign(Array.isArray(value) ? [] : {}, value, Object.fromEntries(members));
}

/** @param {TournamentView} view @param {Record<string, unknown>} changes */
export function withChanges(view, changes) {
  const lines = new Map(view.standings.map((line) => [line.name, line]));
  const standings = view.players.map(({ name }) => lines.get(name));
  const next = /** @type {TournamentView} */ (patched({ ...view, standings }, changes));
  // Those who share a rank stay in order of entry.
  return { ...next, standings: next.standings.toSorted((a, b) => a.rank - b.rank) };
}
