// Sentences about a game, for the page and for screen readers.
import { capitalise } from '../dom.js';
import { count } from '../words.js';

/** @import { OfferView, SeatView, View } from '../protocol.js' */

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
  ['forfeit', ['You were away for too long', 'was away for too long']],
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
