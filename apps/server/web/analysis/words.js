// How moves, judgements and games are named on the analysis board.
import { capitalise } from '../dom.js';
import { rulesOf } from '../rulebook/book.js';

/** @import { Color, NodeView, VariantId } from '../protocol.js' */

/** The judgements of a move, with their numbers in PGN. */
export const GLYPHS = [
  { sign: '!!', nag: 3, name: 'brilliant' },
  { sign: '!', nag: 1, name: 'good' },
  { sign: '!?', nag: 5, name: 'interesting' },
  { sign: '?!', nag: 6, name: 'inaccuracy', plural: 'inaccuracies' },
  { sign: '?', nag: 2, name: 'mistake', plural: 'mistakes' },
  { sign: '??', nag: 4, name: 'blunder', plural: 'blunders' },
];

/** @param {NodeView} node */
export const glyphOf = (node) => GLYPHS.find(({ sign }) => node.glyphs.includes(sign));

/**
 * `3.` or `3…` where a reader needs it.
 * @param {{ number: number, color: Color }} move
 * @param {{ number: number } | undefined} previous the move written just before it
 * @param {Color} opener who begins a round
 */
export function numberOf({ number, color }, previous, opener) {
  if (previous) return previous.number === number ? '' : `${number}.`;
  return `${number}${color === opener ? '.' : '…'}`;
}

/** Such as `12…Nf6`. @param {import('../protocol.js').AnalysisView} view @param {number} node */
export const moveName = ({ nodes, players }, node) =>
  numberOf(nodes[node], undefined, players[0]) + nodes[node].san;

/** @typedef {{ variant: VariantId, tags: Record<string, string | undefined> }} Tagged */

/** A tag's value, unless it says "unknown". @param {string | undefined} value */
const known = (value) => (value && !/^[?.*-]*$/.test(value) ? value : undefined);

/** @param {Tagged} game @param {Color} color */
const nameOf = ({ tags }, color) => known(tags[capitalise(color)]) ?? capitalise(color);

/** @param {Tagged} game */
export const pairing = (game) =>
  rulesOf(game.variant)
    .players.map((color) => nameOf(game, color))
    .join(' v ');

/** Whether any player has a name. @param {Tagged} game */
export const isNamed = (game) =>
  rulesOf(game.variant).players.some((color) => nameOf(game, color) !== capitalise(color));

/** @param {Tagged} game */
export const occasion = ({ tags }) =>
  [tags.Event, tags.Date?.replace(/\.\?+/g, ''), tags.Result].filter(known).join(' · ');
