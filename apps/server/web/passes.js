// What this browser remembers about tournaments.
import { randomText, recall, remember } from './storage.js';

/**
 * One browser can hold both tokens, since organisers play too. One that it lacks is empty.
 * @typedef {object} Pass
 * @property {string} id
 * @property {string} title
 * @property {string} organiser
 * @property {string} player
 * @property {string} [secret] what `player` will be, once this browser has joined
 * @property {Record<string, string>} [entries] every player's token that it has had, with the name
 */

/** @param {string} id @returns {Pass} */
export const passFor = (id) =>
  recall(`tournament.${id}`, { id, title: '', organiser: '', player: '' });

const recentIds = () => recall('tournaments', /** @type {string[]} */ ([]));

/** @param {string} id @param {Partial<Pass>} change */
export function keepPass(id, change) {
  remember(`tournament.${id}`, { ...passFor(id), ...change });
  remember('tournaments', [...new Set([id, ...recentIds()])]);
}

/**
 * The token that this browser plays with, or would. It is drawn and kept before anyone asks to
 * join, so that a lost answer or a second tab cannot part a player from their entry.
 * @param {string} id
 */
export function playerToken(id) {
  const pass = passFor(id);
  const token = pass.player || pass.secret || randomText();
  if (!pass.player && !pass.secret) remember(`tournament.${id}`, { ...pass, secret: token });
  return token;
}

/**
 * Notes whose a token is. None is ever dropped.
 * @param {string} id @param {string} token @param {string} name
 * @param {boolean} takesOver whether it is played with from now on, even in place of another
 */
export function keepEntry(id, token, name, takesOver) {
  const { player, entries } = passFor(id);
  keepPass(id, {
    player: takesOver ? token : player || token,
    entries: { ...(player && { [player]: '' }), ...entries, [token]: name },
  });
}

/** The tournaments that this browser runs or plays in, the last visited first. */
export const passes = () => recentIds().map(passFor);

/** @param {string} game @returns {string} empty unless the game was reached from a tournament */
export const tournamentOf = (game) => recall(`tournament-of.${game}`, '');

/** @param {string} game @param {string} id */
export const noteTournamentOf = (game, id) => remember(`tournament-of.${game}`, id);
