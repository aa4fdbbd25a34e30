// The standings, with the tie-breaks in the order in which they apply.
import { h } from '../dom.js';
import { rulesOf } from '../rulebook/book.js';
import { points } from '../words.js';

/** @import { StandingView, TieBreak, TournamentView } from '../protocol.js' */
/**
 * @typedef {object} Column
 * @property {string} title
 * @property {string} short
 * @property {string} meaning
 * @property {(line: StandingView) => number | TieBreak | null} read
 * @property {(view: TournamentView) => boolean} [applies]
 */

/** @type {Column[]} */
const TIE_BREAKS = [
  {
    title: 'Buchholz',
    short: 'BH',
    meaning: 'the points of all your opponents',
    read: (line) => line.buchholz,
    applies: (view) => view.format === 'swiss',
  },
  {
    title: 'Among tied',
    short: 'AT',
    meaning: 'your points against those still level with you',
    read: (line) => line.among_tied,
  },
  {
    title: 'Vortex wins',
    short: 'V',
    meaning: 'the most',
    read: (line) => line.vortex_wins,
    applies: (view) => rulesOf(view.variant).has_vortex,
  },
  { title: 'Wins', short: 'W', meaning: 'the most, byes not counted', read: (line) => line.wins },
  { title: 'Losses', short: 'L', meaning: 'the fewest', read: (line) => line.losses },
];

/** @param {TournamentView} view */
const columnsOf = (view) => TIE_BREAKS.filter(({ applies }) => applies?.(view) ?? true);

/** @param {{ title: string, short: string }} column */
const heading = ({ title, short }) =>
  h(
    'th',
    { scope: 'col' },
    h('span', { class: 'long' }, title),
    h('span', { class: 'short', 'aria-hidden': 'true' }, short),
  );

/** @param {ReturnType<Column['read']>} value */
const total = (value) =>
  value === null ? '' : points(typeof value === 'number' ? value : value.total);

/** @param {StandingView} line @param {Column[]} columns */
function sumsRow(line, columns) {
  const sums = columns.flatMap(({ title, read }) => {
    const value = read(line);
    return value && typeof value === 'object' ? [h('p', {}, `${title} ${value.working}`)] : [];
  });
  return (
    sums.length > 0 &&
    h('tr', { class: 'sums' }, h('td'), h('td', { colspan: columns.length + 2 }, sums))
  );
}

/** @param {TournamentView} view @param {boolean} withSums */
export function standingsTable(view, withSums) {
  const columns = columnsOf(view);
  const players = view.standings.map((line) =>
    h(
      'tbody',
      { class: line.name === view.you && 'you' },
      h(
        'tr',
        {},
        h(
          'td',
          {},
          h(
            'span',
            { class: view.stage === 'finished' && line.rank <= 3 && `medal place-${line.rank}` },
            line.rank,
          ),
        ),
        h(
          'th',
          { scope: 'row' },
          h('bdi', {}, line.name),
          ' ',
          line.withdrawn && h('span', { class: 'event-tag' }, 'Withdrawn'),
        ),
        h('td', { class: 'total' }, points(line.points)),
        columns.map(({ read }) => h('td', {}, total(read(line)))),
      ),
      withSums && sumsRow(line, columns),
    ),
  );
  const headings = [
    { title: 'Rank', short: '#' },
    { title: 'Player', short: 'Player' },
    { title: 'Points', short: 'Pts' },
    ...columns,
  ];
  return h(
    'table',
    { class: 'event-standings' },
    h('thead', {}, h('tr', {}, headings.map(heading))),
    players,
  );
}

/** What the short headings stand for. @param {TournamentView} view */
export const abbreviations = (view) =>
  columnsOf(view)
    .map(({ title, short }) => `${short}: ${title}`)
    .join(' · ');

/** @param {TournamentView} view */
export const tieBreakKey = (view) =>
  h(
    'details',
    { class: 'event-key' },
    h('summary', {}, 'How ties are broken'),
    h(
      'ol',
      {},
      columnsOf(view).map(({ title, short, meaning }) =>
        h('li', {}, h('b', {}, `${title} (${short})`), `: ${meaning}.`),
      ),
    ),
  );
