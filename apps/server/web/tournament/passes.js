// What this browser remembers about tournaments.
import { recall, remember } from '../storage.js';

const MOST_LISTED = 12;

/**
 * One browser can hold both tokens, since organisers play too. One that it lacks is empty.
 * @typedef {{ id: string, title: string, organiser: string, player: string }} Pass
 */

/** @param {string} id @returns {Pass} */
export const passFor = (id) =>
  recall(`tournament.${id}`, { id, title: '', organiser: '', player: '' });

const recentIds = () => recall('tournaments', /** @type {string[]} */ ([]));

/** @param {string} id @param {Partial<Pass>} change */
export function keepPass(id, change) {
  remember(`tournament.${id}`, { ...passFor(id), ...change });
  remember('tournaments', [...new Set([id, ...recentIds()])].slice(0, MOST_LISTED));
}

/** The tournaments that this browser runs or plays in, the last visited first. */
export const passes = () => recentIds().map(passFor);

/** @param {string} game @returns {string} empty unless the game was reached from a tournament */
export const tournamentOf = (game) => recall(`tournament-of.${game}`, '');

/** @param {string} game @param {string} id */
export const noteTournamentOf = (game, id) => remember(`tournament-of.${game}`, id);
