// What needs saying or answering: the bag draw, offers and the result; and the player's buttons.
import { reviewRoute } from '../analysis/links.js';
import { figure } from '../board/art.js';
import { confirm } from '../dialog.js';
import { capitalise, h } from '../dom.js';
import { icon } from '../icons.js';
import { gameRoute } from '../router.js';
import { wayBack } from '../tournament/links.js';
import { count, headline, joined, points } from './words.js';

/** @import { OfferKind, OfferView, View } from '../protocol.js' */
/** @import { Session } from './session.js' */

/**
 * @param {Session} session
 * @param {'offer' | 'accept' | 'decline'} type
 * @param {OfferKind} offer
 */
const sender = (session, type, offer) => () => session.act({ type, offer, seq: session.view?.seq });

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

/** @param {OfferView} offer */
export function describeOffer({ offer, by, plies }) {
  const what =
    offer === 'takeback' ? `asks to take back ${count(plies ?? 1, 'move')}` : `offers a ${offer}`;
  return `${capitalise(by)} ${what}.`;
}

/** @param {Session} session @param {View} view */
export const offers = (session, view) =>
  view.offers.map((offer) => {
    const decline = sender(session, 'decline', offer.offer);
    const buttons = offer.yours_to_answer
      ? [
          h('button', { onclick: decline }, 'Decline'),
          h(
            'button',
            { class: 'primary', onclick: sender(session, 'accept', offer.offer) },
            'Accept',
          ),
        ]
      : view.you.includes(offer.by) && h('button', { onclick: decline }, 'Withdraw');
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

/** @param {Session} session @param {View} view */
export function controls(session, { can, status, you, turn }) {
  if (status !== 'playing' || you.length === 0) return undefined;
  /**
   * @param {import('../icons.js').IconName} name
   * @param {string} label
   * @param {boolean} enabled
   * @param {() => unknown} onclick
   */
  const button = (name, label, enabled, onclick) =>
    h('button', { class: 'quiet', disabled: !enabled, onclick }, icon(name), label);
  const resign = async () => {
    const title =
      you.length > 1 && you.includes(turn)
        ? `Resign for ${capitalise(turn)}?`
        : 'Resign this game?';
    if (await confirm({ title }, 'Resign')) session.act({ type: 'resign' });
  };
  const draw = async () => {
    if (await confirm({ title: 'Offer a draw?' }, 'Offer a draw'))
      sender(session, 'offer', 'draw')();
  };
  return [
    button('takeback', 'Take back', can.takeback, sender(session, 'offer', 'takeback')),
    button('draw', 'Draw', can.draw, draw),
    can.abort
      ? button('close', 'Abort', true, () => session.act({ type: 'abort' }))
      : button('flag', 'Resign', can.resign, resign),
  ];
}
