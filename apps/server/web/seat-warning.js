// A guest's seat is a token in this browser's storage, which a slow game can outlast.
import { h } from './dom.js';
import { askToPersist } from './storage.js';

/**
 * Asks the browser to keep its storage, and says what to do unless it promises that.
 * @param {() => unknown} showLink opens the private link to the seat
 */
export function seatWarning(showLink) {
  const warning = h(
    'div',
    { class: 'seat-warning small' },
    h(
      'p',
      {},
      'This browser may forget your seat, as Safari does after a week without a visit. Your private link brings it back.',
    ),
    h('button', { onclick: showLink }, 'Keep my seat'),
  );
  void askToPersist().then((isKept) => (warning.hidden = isKept));
  return warning;
}
