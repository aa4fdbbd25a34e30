/** @import { BoardView, MoveView } from '../protocol.js' */

/**
 * The board as the move's own description leaves it, so that a move shows at once.
 * @param {BoardView} board
 * @param {MoveView} move
 * @returns {BoardView}
 */
export function predict(board, move) {
  /** @template {{ space: string }} T @param {T} man */
  const shift = (man) => {
    const way = [move, move.rook].find((each) => each?.from === man.space);
    return way ? { ...man, space: way.to } : man;
  };
  const gone = [move.captured?.space, (move.promoted || move.lost_in_vortex) && move.from];
  const pieces = board.pieces.filter((piece) => !gone.includes(piece.space)).map(shift);
  if (move.promoted) pieces.push(move.promoted);
  return {
    ...board,
    pieces,
    portals: board.portals.map(shift),
    checks: [],
    moves: [],
    last_move: move,
  };
}
