// The evening's running score, and the games that made it.
import { recordRoute } from '../board-links.js';
import { confirm } from '../dialog.js';
import { h } from '../dom.js';
import { iconButton, toolButton } from '../icons.js';
import { joined, points } from '../words.js';
import { changeEvening, standings } from './evening.js';
import { WINS } from './result.js';

/** @import { Result } from './evening.js' */

/** @param {Result} result */
function describe({ seats, winner, reason }) {
  const others = joined(seats.filter(({ color }) => color !== winner).map(({ name }) => name));
  const victor = seats.find(({ color }) => color === winner);
  return victor ? `${victor.name} beat ${others} · ${WINS[reason]}` : `${others} drew`;
}

/** @param {Result[]} results @param {() => void} changed */
export function scoreCard(results, changed) {
  /** @param {string} title @param {string} deed @param {(result: Result) => boolean} goes */
  async function remove(title, deed, goes) {
    const gone = results.filter(goes);
    const text = gone.some(({ pgn }) => pgn) ? 'The recorded moves go with it.' : undefined;
    if (!(await confirm({ title, text }, deed))) return;
    // Another tab may have added results while the question was open.
    const added = (/** @type {Result[]} */ now) => now.slice(results.length);
    changeEvening((evening) => {
      evening.results = [...results.filter((it) => !goes(it)), ...added(evening.results)];
    });
    changed();
  }

  const heads = ['Player', 'Games', 'Wins', 'Points'].map((it) => h('th', { scope: 'col' }, it));
  const rows = standings(results).map((row) =>
    h(
      'tr',
      {},
      h('th', { scope: 'row' }, h('bdi', {}, row.name)),
      [row.games, row.wins, points(row.points)].map((cell) => h('td', {}, cell)),
    ),
  );
  const games = results.map((result, index) => {
    const { pgn } = result;
    const review = async () => (location.hash = await recordRoute({ pgn: pgn ?? '' }));
    return h(
      'li',
      {},
      h('span', {}, `${index + 1}. ${describe(result)}`),
      pgn && toolButton('graph', 'Review', review),
      iconButton('bin', `Delete game ${index + 1}`, () =>
        remove(`Delete game ${index + 1}?`, 'Delete', (it) => it === result),
      ),
    );
  });
  return h(
    'section',
    { class: 'card sheet evening', 'aria-label': 'Score' },
    h('h2', {}, 'This evening'),
    h('table', { class: 'figures' }, h('thead', {}, h('tr', {}, heads)), h('tbody', {}, rows)),
    h('ol', {}, games),
    h('button', { onclick: () => remove('Clear the score?', 'Clear', () => true) }, 'New evening'),
  );
}
