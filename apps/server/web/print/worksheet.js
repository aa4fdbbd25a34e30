// Puzzles to hand out, and their answers on a sheet of their own.
import { picture } from '../board/picture.js';
import { capitalise, h } from '../dom.js';
import { rulesOf } from '../rulebook/book.js';
import { VARIANTS } from '../variants.js';
import { blank, paper } from './paper.js';

/** @import { VariantId, WorksheetPuzzle, WorksheetRequest } from '../protocol.js' */

/** @param {VariantId} variant @param {WorksheetPuzzle} puzzle @param {number} index */
async function problem(variant, puzzle, index) {
  const { color, players, task, en_passant: passed } = puzzle;
  const notes = [
    players.length > 2 && `The order is ${players.map(capitalise).join(', ')}.`,
    passed && `A pawn can be taken en passant on ${passed}.`,
  ];
  return h(
    'figure',
    {},
    await picture(variant, puzzle, color),
    h(
      'figcaption',
      {},
      h('b', {}, `${index + 1}. ${task}`),
      notes.map((note) => note && ` ${note}`),
    ),
    blank(''),
  );
}

/** @param {import('./paper.js').Order} order @param {import('../transport/types.js').Transport} transport */
export async function worksheets(order, transport) {
  const { variant, options } = order;
  // A round board has smaller spaces, and so needs a larger picture.
  const perSheet = rulesOf(variant).has_vortex ? 4 : 6;
  const seed = Number(options.get('set'));
  const request = /** @type {WorksheetRequest} */ ({
    variant,
    seed,
    count: perSheet * Number(options.get('pages')),
    theme: options.get('theme') || undefined,
    difficulty: options.get('difficulty') || undefined,
  });
  const puzzles = await transport.ask('puzzles/worksheet', request);
  const problems = await Promise.all(puzzles.map((it, index) => problem(variant, it, index)));
  const { name } = VARIANTS[variant];
  const sheets = Array.from({ length: Math.ceil(puzzles.length / perSheet) }, (_, sheet) =>
    paper(
      order,
      `${name}: puzzles, set ${seed}`,
      h('div', { class: 'blanks' }, blank('Name'), blank('Date')),
      h(
        'div',
        { class: `problems of-${perSheet}` },
        problems.slice(sheet * perSheet, (sheet + 1) * perSheet),
      ),
    ),
  );
  const answers = puzzles.map(({ solution, why }, index) =>
    h('li', {}, h('b', {}, `Puzzle ${index + 1}`), h('code', {}, solution), h('p', {}, why)),
  );
  return [
    ...sheets,
    paper(order, `${name}: answers to set ${seed}`, h('ol', { class: 'answers' }, answers)),
  ];
}
