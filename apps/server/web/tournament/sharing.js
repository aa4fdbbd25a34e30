// A tournament's links and files.
import { openDialog } from '../dialog.js';
import { h } from '../dom.js';
import { icon } from '../icons.js';
import { linkBox } from '../link-box.js';
import { server } from '../transport/server.js';
import { urlOf } from './host.js';
import { playerRoute, tournamentRoute } from './links.js';

/** @import { TournamentView } from '../protocol.js' */

/** @param {string} id */
export const publicLink = (id) => linkBox(server, tournamentRoute(id), 'Link to this tournament');

/** @param {string} id */
function openExports(id) {
  const download = (/** @type {string} */ path, /** @type {string} */ label, what = label) =>
    h('a', { class: 'button', href: urlOf(id, path), download: true, 'aria-label': what }, label);
  const sheets = ['Standings', 'Pairings', 'Crosstable'].map((sheet) => {
    const path = `export/${sheet.toLowerCase()}`;
    const print = {
      class: 'button',
      href: urlOf(id, `${path}.html`),
      target: '_blank',
      'aria-label': `Print ${sheet.toLowerCase()}`,
    };
    return h(
      'li',
      {},
      h('span', {}, sheet),
      h('a', print, 'Print'),
      download(`${path}.csv`, 'CSV', `${sheet} as CSV`),
    );
  });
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

/** @param {import('./passes.js').Pass} pass @param {TournamentView} view */
export function eventTools({ id, organiser, player }, view) {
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
    view.you !== null &&
      tool('phone', 'Move seat', () =>
        openDialog(
          'Play on another device',
          h('p', {}, 'Keep this link to yourself: whoever has it can play as you.'),
          linkBox(server, playerRoute(id, player), 'Private link to your entry'),
        ),
      ),
    h(
      'a',
      { class: 'button', href: `${route}/projector`, target: '_blank' },
      icon('people'),
      'Projector',
    ),
    tool('download', 'Export', () => openExports(id)),
  ];
}
