// A player's games, newest first, a page at a time.
import { attempts, button, card, problemLine } from '../community/forms.js';
import * as host from '../community/host.js';
import { dateText, describeTerms, ratingChange } from '../community/names.js';
import { h } from '../dom.js';
import { icon } from '../icons.js';
import { gameRoute } from '../router.js';

/** @import { ArchivedGame, GamePage } from '../protocol.js' */

const PAGE = '20';
const UNDECIDED = {
  waiting: 'Waiting',
  playing: 'Playing',
  aborted: 'Called off',
  finished: 'Over',
};

/** @param {ArchivedGame} game */
function resultOf({ outcome, status, color }) {
  if (!outcome || !color) return UNDECIDED[status];
  if (outcome.winner) return outcome.winner === color ? 'Won' : 'Lost';
  return outcome.points[color] ? 'Drew' : 'Lost';
}

/** @param {ArchivedGame} game */
function row(game) {
  const result = resultOf(game);
  const names = game.seats
    .flatMap(({ name }) => (name === null ? [] : [' v ', h('bdi', {}, name)]))
    .slice(1);
  const facts = [describeTerms(game), dateText(game.opened_at), game.outcome_text];
  return h(
    'li',
    {},
    h(
      'a',
      { href: gameRoute(game.id) },
      h(
        'div',
        {},
        h('p', { class: 'players' }, names),
        h('p', { class: 'muted small' }, facts.filter(Boolean).join(' · ')),
      ),
      h(
        'p',
        { class: 'fate' },
        h('span', { class: { Won: 'gained', Lost: 'dropped' }[result] }, result),
        game.rating_change !== null && ratingChange(game.rating_change),
      ),
    ),
  );
}

/** @param {string} name @param {string} [before] */
export const fetchPage = (name, before) =>
  host.games(name, { limit: PAGE, ...(before && { before }) });

/** @param {string} name @param {GamePage} page the first */
export function archive(name, page) {
  if (page.games.length === 0) return card('Games', h('p', { class: 'muted' }, 'None yet.'));
  const list = h('ul', { class: 'rows archive' }, page.games.map(row));
  const problem = problemLine();
  const attempt = attempts(problem);
  async function turnPage() {
    page = await fetchPage(name, page.next ?? undefined);
    const rows = page.games.map(row);
    list.append(...rows);
    older.hidden = !page.next;
    rows[0]?.querySelector('a')?.focus();
  }
  const older = button('Older games', () => attempt(turnPage), { hidden: !page.next });
  const pgn = h(
    'a',
    { class: 'button', href: host.pgnUrl(name), download: `${name}.pgn` },
    icon('download'),
    'All as PGN',
  );
  return card('Games', list, problem, h('div', { class: 'buttons' }, older, pgn));
}
