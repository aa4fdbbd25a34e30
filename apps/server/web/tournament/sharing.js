// A tournament's links and files.
import { openDialog } from '../dialog.js';
import { h } from '../dom.js';
import { icon } from '../icons.js';
import { linkBox } from '../link-box.js';
import { playerRoute, tournamentRoute } from '../tournament-links.js';
import { server } from '../transport/server.js';
import { urlOf } from './host.js';

/** @import { TournamentView } from '../protocol.js' */

/** @param {string} id */
export const publicLink = (id) => linkBox(server, tournamentRoute(id), 'Link to this tournament');

/**
 * Lets a player who was listed by name take their seat against the computer.
 * @param {string} game its route @param {string} token
 */
export function openHandOver(game, token) {
  const route = `${game}/seat/${token}`;
  openDialog(
    'Hand over the game',
    h(
      'p',
      {},
      'The computer plays on screen. Let its opponent open this link, or lend them this device.',
    ),
    linkBox(server, route, 'Private link to the seat'),
    h('a', { class: 'button', href: route }, 'Play on this device'),
  );
}

/** @param {string} id @param {string} player the token */
export const openEntryLink = (id, player) =>
  openDialog(
    'Play on another device',
    h('p', {}, 'Keep this link to yourself: whoever has it can play as you.'),
    linkBox(server, playerRoute(id, player), 'Private link to your entry'),
  );

/** @param {string} id @param {number | undefined} round the one on show */
function openExports(id, round) {
  const download = (/** @type {string} */ path, /** @type {string} */ label, what = label) =>
    h('a', { class: 'button', href: urlOf(id, path), download: true, 'aria-label': what }, label);
  /** @param {string} sheet @param {string} file */
  const row = (sheet, file, query = '') => {
    const print = {
      class: 'button',
      href: urlOf(id, `export/${file}.html${query}`),
      target: '_blank',
      'aria-label': `Print ${sheet.toLowerCase()}`,
    };
    return h(
      'li',
      {},
      h('span', {}, sheet),
      h('a', print, 'Print'),
      download(`export/${file}.csv${query}`, 'CSV', `${sheet} as CSV`),
    );
  };
  const sheets = [
    row('Standings', 'standings'),
    round && row(`Pairings of round ${round}`, 'pairings', `?round=${round}`),
    round && row('All rounds', 'pairings'),
    row('Crosstable', 'crosstable'),
  ];
  openDialog(
    'Print and export',
    h(
      'ul',
      { class: 'event-list event-exports' },
      sheets,
      h(
        'li',
        {},
        h('span', {}, 'All games played online'),
        download('pgn', 'PGN', 'All games as PGN'),
      ),
      h(
        'li',
        {},
        h('span', {}, 'The event, for the command line'),
        download('export/event.json', 'JSON', 'The event as JSON'),
      ),
    ),
  );
}

/**
 * @param {import('../passes.js').Pass} pass @param {TournamentView} view
 * @param {() => number | undefined} roundOnShow
 */
export function eventTools({ id, organiser, player, entries = {} }, view, roundOnShow) {
  const route = tournamentRoute(id);
  /**
   * @param {import('../icons.js').IconName} picture
   * @param {string} label
   * @param {() => unknown} onclick
   */
  const tool = (picture, label, onclick) =>
    h('button', { 'data-key': label, onclick }, icon(picture), label);
  return [
    view.organiser &&
      tool('locked', 'Organiser’s link', () =>
        openDialog(
          'Organiser’s link',
          h(
            'p',
            {},
            'Save this link, and keep it off the projector. Whoever has it can run the tournament, and it is your only way back in from another browser.',
          ),
          linkBox(server, `${route}/organiser/${organiser}`, 'Private link for the organiser'),
        ),
      ),
    view.you !== null && tool('phone', 'Move seat', () => openEntryLink(id, player)),
    ...Object.entries(entries)
      .filter(([token]) => token !== player)
      .map(([token, name]) =>
        h(
          'a',
          { class: 'button', href: playerRoute(id, token) },
          h('bdi', {}, name ? `Switch to ${name}` : 'Switch to your other entry'),
        ),
      ),
    h(
      'a',
      { class: 'button', href: `${route}/projector`, target: '_blank' },
      icon('people'),
      'Projector',
    ),
    tool('download', 'Export', () => openExports(id, roundOnShow())),
  ];
}
