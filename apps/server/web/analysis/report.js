// What a review has to teach: about the game as a whole, and about the move at the cursor.
import { figure } from '../board/art.js';
import { capitalise, h } from '../dom.js';
import { lessonsOf, mainLine, practiceLinks } from './findings.js';
import { retryRoute } from './retry.js';
import { GLYPHS, glyphOf, moveName } from './words.js';

/** @import { AnalysisView, MoveReview } from '../protocol.js' */
/** @import { Desk } from './desk.js' */
/** @import { Findings } from './findings.js' */

const SLIPS = GLYPHS.filter((glyph) => glyph.plural);

/** For each player and each kind of slip, its nodes. @param {AnalysisView} view */
export const slipsIn = (view) =>
  view.players.map((color) =>
    SLIPS.map(({ name }) =>
      mainLine(view).flatMap((node, ply) =>
        node.color === color && glyphOf(node)?.name === name ? [ply + 1] : [],
      ),
    ),
  );

/** @param {Desk} desk @param {number} ply */
const retry = (desk, ply) => async () => (location.hash = await retryRoute(desk.view, ply));

/** Each count leads to the next such move. @param {Desk} desk @param {Findings} [findings] */
function table(desk, findings) {
  const heads = SLIPS.map(({ sign, name, plural = '' }) =>
    h(
      'th',
      { scope: 'col', title: capitalise(plural), 'data-glyph': name },
      h('span', { 'aria-hidden': 'true' }, sign),
      h('span', { class: 'unseen' }, plural),
    ),
  );
  const rows = slipsIn(desk.view).map((slips, row) => {
    const color = desk.view.players[row];
    const cells = slips.map((found, column) => {
      const onclick = () => desk.go((at) => found.find((node) => node > at) ?? found[0]);
      const { name } = SLIPS[column];
      const title = `Go to ${capitalise(color)}’s next ${name}`;
      const button = h('button', { 'data-glyph': name, title, onclick }, found.length);
      return h('td', {}, found.length > 0 ? button : '0');
    });
    const accuracy = findings?.summary.players.find((it) => it.color === color)?.accuracy;
    const who = h(
      'div',
      {},
      capitalise(color),
      accuracy !== undefined && h('small', {}, `Accuracy ${Math.round(accuracy)}%`),
    );
    return h(
      'tr',
      {},
      h('th', { scope: 'row' }, h('span', {}, figure(`${color}-king`), who)),
      cells,
    );
  });
  const corner = h('th', { scope: 'col' }, 'Review');
  return h('table', {}, h('thead', {}, h('tr', {}, corner, heads)), h('tbody', {}, rows));
}

/** The user's own lessons, or if that is nobody in particular, everybody's. @param {Desk} desk @param {Findings} findings */
function nextSteps(desk, findings) {
  const { seat } = findings;
  return (seat ? [seat] : desk.view.players).flatMap((color) => {
    const [first] = lessonsOf(findings, color);
    const label = seat ? 'Learn from your mistakes' : `Retry ${capitalise(color)}’s mistakes`;
    return [
      first && h('button', { class: seat && 'primary', onclick: retry(desk, first.ply) }, label),
      ...(seat ? practiceLinks(desk.view, findings, color) : []),
    ];
  });
}

/** @param {Desk} desk @param {Findings} [findings] */
export function gameReport(desk, findings) {
  const points = (findings?.summary.turning_points ?? []).map(({ ply, text }) => {
    const onclick = () => {
      desk.go(() => ply);
      scrollTo(0, 0);
    };
    return h('li', {}, h('button', { onclick }, `Move ${desk.view.nodes[ply].number}: ${text}`));
  });
  return [
    table(desk, findings),
    ...(findings ? nextSteps(desk, findings) : []),
    points.length > 0 && h('h2', {}, 'Turning points'),
    points.length > 0 && h('ol', { class: 'turning-points' }, points),
  ];
}

/** @param {Desk} desk @param {MoveReview} move */
export const moveReport = (desk, { ply, slip, reason, better, better_reason: why }) => [
  h(
    'div',
    {},
    h('strong', { 'data-glyph': slip }, `${capitalise(slip ?? '')}: ${moveName(desk.view, ply)}`),
    h('button', { onclick: retry(desk, ply) }, 'Try again'),
  ),
  reason && h('p', {}, reason),
  better && h('p', { class: 'muted' }, [`Better was ${better}.`, why].filter(Boolean).join(' ')),
];
