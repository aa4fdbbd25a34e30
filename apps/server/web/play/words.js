// Sentences about spaces and moves, for the page and for screen readers.
import { capitalise, sentence } from '../dom.js';

/** @import { MoveView, PieceView, PlyView, PortalView, Reach } from '../protocol.js' */

/** @param {string} space */
export const spaceName = (space) => (space === '@' ? 'the Vortex' : space);

/** @param {PieceView | PortalView} man */
function manName(man) {
  if ('role' in man) return `${man.dead ? 'dead' : man.color} ${man.role}`;
  return `${capitalise(man.color)}’s ${man.resting ? 'resting ' : ''}portal`;
}

/** @param {import('../board/art.js').Men} board @param {string} space */
export function describeSpace(board, space) {
  const man = [...board.pieces, ...board.portals].find((each) => each.space === space);
  return `${spaceName(space)}, ${man ? manName(man) : 'empty'}`;
}

/** @param {PieceView | PortalView} man @param {string} mode @param {string[]} targets */
export function describeSelection(man, mode, targets) {
  const subject = `${'role' in man ? 'The ' : ''}${manName(man)} on ${spaceName(man.space)}`;
  if ('role' in man && man.dead) return `${subject} blocks the way, but never moves or attacks.`;
  if (targets.length === 0)
    return 'resting' in man && man.resting
      ? `${subject} sits out a turn.`
      : `${subject} has no move.`;
  const where =
    targets.length > 5
      ? `${targets.length} spaces`
      : new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(targets.map(spaceName));
  return `${subject} ${mode === 'premove' ? 'may premove' : mode === 'move' ? 'can go' : 'could go'} to ${where}.`;
}

/**
 * What is special about a move, if anything.
 * @param {Reach & Partial<MoveView>} way
 */
export function describeTarget(way) {
  const notes = [
    typeof way.transit === 'number' &&
      `in at ${way.route[way.transit]} and out at ${way.route[way.transit + 1]}`,
    way.captured && `takes the ${manName(way.captured)}`,
    way.promoted && 'the pawn promotes',
    way.lost_in_vortex && `the ${way.role} is lost in the Vortex`,
    way.king_leaves_castle && 'the king leaves the Castle for good',
    way.to === '@' && way.role === 'king' && 'the king enters the Vortex',
  ].filter(Boolean);
  return notes.length > 0 ? sentence(notes.join('; ')) : undefined;
}

/** @param {Pick<PlyView, 'color' | 'san' | 'move'>} ply */
export function describePly({ color, san, move }) {
  if (!move) return `${capitalise(color)} has left the game.`;
  const parts = [
    move.rook ? `${capitalise(color)} castles` : `${capitalise(color)} ${move.role ?? 'portal'}`,
    `${move.from} to ${spaceName(move.to)}`,
    typeof move.transit === 'number' && 'through the portals',
    move.captured && `taking the ${manName(move.captured)}`,
    move.promoted && `promoting to ${move.promoted.role}`,
    move.lost_in_vortex && 'where it is lost',
  ];
  const outs = (move.eliminated ?? []).map((out) => `${capitalise(out)} is out.`);
  return [sentence(parts.filter(Boolean).join(' ')), san.endsWith('+') && 'Check.', ...outs]
    .filter(Boolean)
    .join(' ');
}
