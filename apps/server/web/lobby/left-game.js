// A way back for a player who has gone to another screen while their clock runs.
import { h, redraw } from '../dom.js';
import { gameRoute } from '../router.js';

/** By then the opponent has had the chance to claim. */
const SHOWN_MS = 180_000;

export const leftGameRow = h('ul', { class: 'rows' });
let timer = 0;

/** @param {string} id empty once they are back at it */
export function noteLeftGame(id) {
  clearTimeout(timer);
  if (id) timer = setTimeout(() => noteLeftGame(''), SHOWN_MS);
  const row = () =>
    h(
      'li',
      {},
      h('p', {}, 'You have left a game. If you stay away, you can lose it.'),
      h('a', { class: 'button primary', href: gameRoute(id) }, 'Back to the game'),
    );
  redraw(leftGameRow, id, () => id !== '' && row());
}

/** @param {string} id a game that is on show */
export const noteReturn = (id) =>
  leftGameRow.querySelector('a')?.hash === gameRoute(id) && noteLeftGame('');
