// What needs saying or answering: the bag draw, offers, news and the result.
import { reviewRoute } from '../board-links.js';
import { figure } from '../board/art.js';
import { capitalise, h, onSingleClick } from '../dom.js';
import { icon } from '../icons.js';
import { gameRoute } from '../router.js';
import { wayBack } from '../tournament-links.js';
import { joined, points } from '../words.js';
import { describeDecline, describeFate, describeOffer, headline } from './words.js';

/** @import { OfferKind, View } from '../protocol.js' */
/** @import { Session } from './session.js' */

/**
 * @param {Session} session
 * @param {'offer' | 'accept' | 'decline'} type
 * @param {OfferKind} offer
 */
const sender = (session, type, offer) =>
  onSingleClick(() => session.act({ type, offer, seq: session.view?.seq }));

/** @param {View} view */
export function bagDraw(view) {
  if (view.seats.length < 3 || view.status !== 'playing' || view.ply >= 3) return undefined;
  const kings = view.seats.map(({ color }) =>
    h('li', {}, figure(`${color}-king`), capitalise(color)),
  );
  return h(
    'div',
    { class: 'notice bag' },
    h('p', {}, 'The order of play, from the bag'),
    h('ol', {}, kings),
  );
}

/** Why the viewer is out, and what became of the last offer. @param {View} view */
export function news(view) {
  const own = view.seats.filter((seat) => view.you.includes(seat.color));
  const fates = view.status === 'playing' || own.length === 1 ? own : [];
  return [...fates.map((seat) => describeFate(view, seat)), describeDecline(view)].flatMap(
    (text) => (text ? [text] : []),
  );
}

/** @param {Session} session @param {View} view */
export const offers = (session, view) =>
  view.offers.map((offer) => {
    const button = (/** @type {'accept' | 'decline'} */ type, /** @type {string} */ label) => {
      const onclick = sender(session, type, offer.offer);
      const key = `${label} ${offer.offer}`;
      return h(
        'button',
        { class: type === 'accept' && 'primary', 'data-key': key, onclick },
        label,
      );
    };
    const buttons = offer.yours_to_answer
      ? [button('decline', 'Decline'), button('accept', 'Accept')]
      : view.you.includes(offer.by) && button('decline', 'Withdraw');
    const waiting =
      !offer.yours_to_answer && ` Waiting for ${joined(offer.waiting_for.map(capitalise))}.`;
    return h(
      'div',
      { class: 'notice offer' },
      h('p', {}, describeOffer(offer), waiting),
      h('div', { class: 'choices' }, buttons),
    );
  });

/** @param {Session} session @param {View} view @param {string} id */
export function result(session, view, id) {
  if (view.status !== 'finished' && view.status !== 'aborted') return undefined;
  const { outcome } = view;
  const scores = view.seats.map(({ color }) =>
    h(
      'li',
      { class: outcome?.winner === color && 'winner' },
      figure(`${color}-king`),
      h('span', { class: 'unseen' }, `${capitalise(color)} scores `),
      points(outcome?.points[color] ?? 0),
    ),
  );
  const isOffered = view.offers.some(({ offer }) => offer === 'rematch');
  return h(
    'div',
    { class: 'notice result' },
    h('h2', {}, headline(view)),
    outcome && h('ul', { 'aria-label': 'Points' }, scores),
    h(
      'div',
      { class: 'choices' },
      wayBack(id, 'button primary') ?? h('a', { class: 'button', href: '#/' }, 'New game'),
      view.can.rematch &&
        !isOffered &&
        h('button', { class: 'primary', onclick: sender(session, 'offer', 'rematch') }, 'Rematch'),
      view.next_game &&
        h('a', { class: 'button primary', href: gameRoute(view.next_game) }, 'Next game'),
      outcome &&
        h('a', { class: 'button wide', href: reviewRoute(id) }, icon('graph'), 'Review this game'),
    ),
  );
}
