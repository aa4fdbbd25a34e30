// A table with a free seat: inviting someone to it, and taking it.
import { figure } from '../board/art.js';
import { capitalise, h, messageOf, onSingleClick, redraw } from '../dom.js';
import { nameInput } from '../fields.js';
import { linkBox } from '../link-box.js';
import { gameRoute } from '../router.js';
import { houseNotice } from '../rulebook/in-force.js';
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
  Boolean(view.clock?.days) &&
    h('p', { class: 'muted small' }, 'You need not wait here. The game stays under “My games”.'),
  view.can.abort &&
    h('button', { class: 'quiet', onclick: onSingleClick(abort) }, 'Cancel the game'),
];

/** The form is made once, so a name being typed outlasts other people's joining. */
export class JoinForm {
  #name = nameInput({ placeholder: 'Anonymous' });
  #problem = h('p', { class: 'problem', role: 'alert' });
  #buttons = h('div', { class: 'choices' });

  /**
   * @param {(name: string, color: Color) => Promise<void>} join
   * @param {string} [account] the name of whoever is signed in
   */
  constructor(join, account) {
    const onsubmit = (/** @type {Event} */ event) => {
      event.preventDefault();
      const { submitter } = /** @type {SubmitEvent} */ (event);
      const name = this.#name.value.trim();
      if (!account) remember('name', name);
      this.#problem.textContent = '';
      join(account || name || 'Anonymous', /** @type {Color} */ (submitter?.dataset.color)).catch(
        (error) => (this.#problem.textContent = messageOf(error)),
      );
    };
    const field = !account && h('label', { class: 'field' }, 'Your name', this.#name);
    this.element = h('form', { onsubmit }, field, this.#problem, this.#buttons);
  }

  /** @param {View} view */
  show(view) {
    const free = view.seats.filter((seat) => seat.name === null).map((seat) => seat.color);
    redraw(this.#buttons, free, () =>
      free.map((color) =>
        h(
          'button',
          { class: 'primary', 'data-color': color },
          figure(`${color}-king`),
          `Play ${capitalise(color)}`,
        ),
      ),
    );
  }
}

/** @param {View} view @param {JoinForm} form */
export const joining = ({ variant, house, rated }, form) => [
  h('h2', {}, `Join a game of ${VARIANTS[variant].name}`),
  h('p', {}, VARIANTS[variant].pitch),
  houseNotice({ variant, house }),
  rated &&
    h('p', {}, 'It is rated, so it takes an ', h('a', { href: '#/sign-in' }, 'account'), '.'),
  form.element,
];
