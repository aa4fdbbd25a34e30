// Sentences about a game, for the page and for screen readers.
import { capitalise, sentence } from '../dom.js';

/** @import { ClockSpec, MoveView, OfferView, PieceView, PlyView, PortalView, Reach, SeatView, View } from '../protocol.js' */

const list = new Intl.ListFormat('en-GB');

/** @param {string[]} items */
export const joined = (items) => list.format(items);

/** @param {string} space */
const spaceName = (space) => (space === '@' ? 'the Vortex' : space);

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
    way.to === '@' && way.role === 'king' && 'the king enters the Vortex and wins',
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

/**
 * One line on how the game stands.
 * @param {View} view
 */
export function headline(view) {
  if (view.status === 'waiting') return 'Waiting for players';
  if (view.outcome_text) return view.outcome_text;
  if (view.status === 'aborted') return 'Game aborted';
  const turn =
    view.can.move && view.you.length === 1 ? 'Your turn' : `${capitalise(view.turn)} to move`;
  return view.check ? `${turn}: check` : turn;
}

/** Why a player goes out, said to them and of them. */
const FATES = new Map([
  ['checkmate', ['You are checkmated', 'is checkmated']],
  ['stalemate', ['You have no legal move', 'has no legal move']],
  ['resignation', ['You have resigned', 'has resigned']],
  ['time', ['Your time has run out', 'has run out of time']],
  ['forfeit', ['You did not make your first move in time', 'did not make a first move in time']],
]);

/**
 * What has put one of three players out of a game, or is about to.
 * @param {View} view @param {SeatView} seat
 */
export function describeFate(view, { color, out_by: outBy, left }) {
  const [yours, theirs] = FATES.get(outBy ?? left ?? '') ?? [];
  if (!yours || view.seats.length < 3) return undefined;
  if (view.you.length === 1 && view.you[0] === color)
    return `${yours}, so you are out of the game.`;
  return `${capitalise(color)} ${theirs}, and is out of the game.`;
}

/** @param {OfferView} offer */
export function describeOffer({ offer, by, plies }) {
  const what =
    offer === 'takeback' ? `asks to take back ${count(plies ?? 1, 'move')}` : `offers a ${offer}`;
  return `${capitalise(by)} ${what}.`;
}

/** What has become of the last offer, unless the viewer did it. @param {View} view */
export function describeDecline({ declined, you }) {
  if (!declined || you.includes(declined.by)) return undefined;
  const { offer, offered_by: maker, by } = declined;
  return by === maker
    ? `${capitalise(by)} withdrew the ${offer} offer.`
    : `${capitalise(by)} declined the ${offer}.`;
}

/** @param {ClockSpec | null | undefined} clock */
export function describeClock(clock) {
  if (!clock) return 'No clock';
  if (clock.days) return `${count(clock.days, 'day')} a move`;
  return `${Number(((clock.initial_ms ?? 0) / 60_000).toFixed(2))}+${(clock.increment_ms ?? 0) / 1000}`;
}

/** @param {number} amount @param {string} noun */
export const count = (amount, noun) => `${amount} ${noun}${amount === 1 ? '' : 's'}`;

/**
 * `1½` for 1.5.
 * @param {number} score
 */
export const points = (score) => (score % 1 === 0 ? String(score) : `${Math.floor(score) || ''}½`);
