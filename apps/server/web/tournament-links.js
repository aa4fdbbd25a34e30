// The ways into a tournament from the other screens.
import { h } from './dom.js';
import { passFor, passes, tournamentOf } from './passes.js';

/** @param {string} id */
export const tournamentRoute = (id) => `#/tournament/${id}`;

/** @param {string} id @param {string} token */
export const playerRoute = (id, token) => `${tournamentRoute(id)}/player/${token}`;

/**
 * The private link that moves a player to another device, for a game and the rounds after it.
 * @param {string} game
 * @param {string} token the seat's, which is no entry if the seat is lent
 */
export function entryRoute(game, token) {
  const { id, player, entries = {} } = passFor(tournamentOf(game));
  return token === player || Object.hasOwn(entries, token) ? playerRoute(id, token) : undefined;
}

/** For the home screen. */
export function tournamentEntry() {
  const [last] = passes();
  return h(
    'section',
    { class: 'card event-entry', 'aria-label': 'Tournaments' },
    h(
      'div',
      {},
      h('h2', {}, 'Tournaments'),
      h(
        'p',
        { class: 'muted' },
        'Pairings and standings for a club night, online or on real boards.',
      ),
    ),
    last &&
      h(
        'a',
        { class: 'button', href: tournamentRoute(last.id) },
        h('bdi', {}, last.title || 'My tournament'),
      ),
    h('a', { class: 'button', href: '#/tournaments' }, 'Run a tournament'),
  );
}

/**
 * For the game screen: a link to the game's tournament, if it has one.
 * @param {string} game
 * @param {string} style the link's class
 */
export function wayBack(game, style) {
  const id = tournamentOf(game);
  return id
    ? h('a', { class: style, href: tournamentRoute(id) }, 'Back to the tournament')
    : undefined;
}
