// The player's buttons. They are never replaced, so they keep the focus, also across a dialog.
import { confirm } from '../dialog.js';
import { capitalise, h, onSingleClick, redraw, set } from '../dom.js';
import { icon } from '../icons.js';

/** @import { View } from '../protocol.js' */

export class Controls {
  #takeback = this.#button(
    'takeback',
    (view) => this.#takeBack(view),
    icon('takeback'),
    'Take back',
  );
  #draw = this.#button('draw', (view) => this.#offerDraw(view), icon('draw'), 'Draw');
  #leave = this.#button('resign', (view) => this.#giveUp(view));
  element = h('div', { class: 'controls' }, this.#takeback, this.#draw, this.#leave);
  /** What an open question is about, and the way to withdraw it once that has changed. */
  #subject = '';
  #question = new AbortController();
  #session;

  /** @param {import('./session.js').Session} session */
  constructor(session) {
    this.#session = session;
  }

  /** @param {View} view */
  show({ can, status, you, turn, seats, rated }) {
    this.#takeback.hidden = rated === true;
    this.element.hidden = status !== 'playing' || !can.resign;
    // Unlike `disabled`, this lets a button keep the focus.
    set(this.#takeback, { 'aria-disabled': !can.takeback && 'true' });
    set(this.#draw, { 'aria-disabled': !can.draw && 'true' });
    redraw(this.#leave, can.abort, () =>
      can.abort ? [icon('close'), 'Abort'] : [icon('flag'), 'Resign'],
    );
    const playing = seats.filter((seat) => !seat.out && !seat.left).map((seat) => seat.color);
    const subject = JSON.stringify([status, playing, you.length > 1 && turn]);
    if (subject === this.#subject) return;
    this.#question.abort();
    [this.#subject, this.#question] = [subject, new AbortController()];
  }

  /**
   * Each action names the view in which its button was pressed.
   * @param {keyof View['can']} ability @param {(view: View) => unknown} action
   * @param {import('../dom.js').Child[]} label
   */
  #button(ability, action, ...label) {
    const onclick = onSingleClick(() => {
      const { view } = this.#session;
      if (view?.can[ability]) action(view);
    });
    return h('button', { class: 'quiet', onclick }, label);
  }

  /** @param {string} title @param {string} deed */
  async #confirm(title, deed) {
    const { signal } = this.#question;
    return (await confirm({ title, signal }, deed)) && !signal.aborted;
  }

  /** @param {View} view */
  #takeBack({ seq }) {
    this.#session.act({ type: 'offer', offer: 'takeback', seq });
  }

  /** @param {View} view */
  async #offerDraw({ seq }) {
    if (await this.#confirm('Offer a draw?', 'Offer a draw'))
      this.#session.act({ type: 'offer', offer: 'draw', seq });
  }

  /** @param {View} view */
  async #giveUp({ can, you, turn, seq }) {
    if (can.abort) return this.#session.act({ type: 'abort' });
    const isShared = you.length > 1 && you.includes(turn);
    const title = isShared ? `Resign for ${capitalise(turn)}?` : 'Resign this game?';
    if (await this.#confirm(title, 'Resign')) this.#session.act({ type: 'resign', seq });
  }
}
