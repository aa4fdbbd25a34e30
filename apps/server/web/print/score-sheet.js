// A sheet to write a game on, for two or for three.
import { capitalise, h } from '../dom.js';
import { describeHouse, rulesOf } from '../rulebook/book.js';
import { VARIANTS } from '../variants.js';
import { blank, paper } from './paper.js';

const ROWS = 25;
/** T2: among three, the bag decides who plays when. */
const PLACES = ['First', 'Second', 'Third'];

/** @param {string[]} heads @param {number} first */
const moves = (heads, first) =>
  h(
    'table',
    {},
    h(
      'thead',
      {},
      h(
        'tr',
        {},
        ['Move', ...heads].map((head) => h('th', { scope: 'col' }, head)),
      ),
    ),
    h(
      'tbody',
      {},
      Array.from({ length: ROWS }, (_, row) =>
        h(
          'tr',
          {},
          h('th', { scope: 'row' }, first + row),
          heads.map(() => h('td')),
        ),
      ),
    ),
  );

/** The second sheet is for the back. @param {import('./paper.js').Order} order */
export async function scoreSheets(order) {
  const { players, topics } = rulesOf(order.variant);
  const colors = players.map(capitalise);
  const heads = players.length > 2 ? PLACES : colors;
  const row = (/** @type {import('../dom.js').Child[]} */ ...parts) =>
    h('div', { class: 'blanks' }, parts);
  const ticks = () =>
    players.length > 2 &&
    h(
      'p',
      { class: 'boxes' },
      colors.map((color) => h('span', {}, color)),
    );
  const scoring = topics.find(({ title }) => title === 'Points')?.sentences ?? [];
  const notes = [`Points: ${scoring.map(({ text }) => text).join(' ')}`, describeHouse(order)];
  return Array.from({ length: Number(order.options.get('sides')) }, (_, side) =>
    paper(
      order,
      `${VARIANTS[order.variant].name}: score sheet`,
      row(...['Date', 'Round', 'Board', 'Clock'].map(blank)),
      heads.map((head) => row(blank(head), ticks(), blank('Points'))),
      h(
        'div',
        { class: 'move-columns' },
        [0, 1].map((half) => moves(heads, (2 * side + half) * ROWS + 1)),
      ),
      row(blank('Result, and how'), blank('Signed')),
      h('p', { class: 'muted small' }, notes.join(' ')),
    ),
  );
}
