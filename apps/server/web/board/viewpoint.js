import { rulesOf } from '../rulebook/book.js';
import { loadGeometry } from './art.js';

/** @import { Color, VariantId } from '../protocol.js' */

/**
 * Puts the next army at the bottom, and gives its colour. The board is empty until its next `show`.
 * @param {import('./board.js').Board} board
 * @param {VariantId} variant
 * @param {Color} viewpoint
 */
export async function turnBoard(board, variant, viewpoint) {
  const colors = rulesOf(variant).players;
  const next = colors[(colors.indexOf(viewpoint) + 1) % colors.length];
  board.setGeometry(await loadGeometry(variant, next));
  return next;
}
