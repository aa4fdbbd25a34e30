// A table with a free seat: inviting someone to it, and taking it.
import { figure } from '../board/art.js';
import { capitalise, h, messageOf } from '../dom.js';
import { nameInput } from '../fields.js';
import { linkBox } from '../link-box.js';
import { gameRoute } from '../router.js';
import { remember } from '../storage.js';
import { VARIANTS } from '../variants.js';

/** @import { Color, View } from '../protocol.js' */
/** @import { Transport } from '../transport/types.js' */

/**
 * @param {Transport} transport
 * @param {string} id
 * @param {View} view
 * @param {() => unknown} abort
 */
export const invitation = (transport, id, view, abort) => [
  h('h2', {}, 'Invite a friend'),
  h('p', {}, 'Whoever opens this link can take a free seat. The game starts once all are taken.'),
  linkBox(transport, gameRoute(id), 'Link to this game'),
  view.can.abort && h('button', { class: 'quiet', onclick: abort }, 'Cancel the game'),
];

/** @param {View} view @param {(name: string, color: Color) => Promise<void>} join */
export function joining(view, join) {
  const name = nameInput({ placeholder: 'Anonymous' });
  const problem = h('p', { class: 'problem', role: 'alert' });
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    const color = /** @type {Color} */ (
      /** @type {SubmitEvent} */ (event).submitter?.dataset.color
    );
    remember('name', name.value.trim());
    join(name.value.trim() || 'Anonymous', color).catch(
      (error) => (problem.textContent = messageOf(error)),
    );
  };
  const seats = view.seats.filter((seat) => seat.name === null);
  const buttons = seats.map(({ color }) =>
    h(
      'button',
      { class: 'primary', 'data-color': color },
      figure(`${color}-king`),
      `Play ${capitalise(color)}`,
    ),
  );
  return [
    h('h2', {}, `Join a game of ${VARIANTS[view.variant].name}`),
    h('p', {}, VARIANTS[view.variant].pitch),
    h(
      'form',
      { onsubmit },
      h('label', { class: 'field' }, 'Your name', name),
      problem,
      h('div', { class: 'choices' }, buttons),
    ),
  ];
}
