// What can be done about an opponent who has left.
import { attempts, button, problemLine } from '../community/forms.js';
import { announce, capitalise, h, redraw } from '../dom.js';
import { sound } from '../play/sounds.js';
import { clockText, joined } from '../words.js';

/** @import { SeatCompany, View } from '../protocol.js' */

export class Absence {
  #text = h('p');
  #buttons = h('div', { class: 'choices' });
  #problem = problemLine();
  element = h(
    'div',
    { class: 'notice news', hidden: true },
    this.#text,
    this.#buttons,
    this.#problem,
  );
  #attempt = attempts(this.#problem);
  #timer = 0;
  #wasDue = false;
  #claim;

  /** @param {(draw: boolean) => Promise<unknown>} claim @param {AbortSignal} signal */
  constructor(claim, signal) {
    this.#claim = claim;
    signal.addEventListener('abort', () => clearTimeout(this.#timer));
  }

  /** @param {View} view @param {SeatCompany[]} seats @param {number} heardAt when they came */
  show(view, seats, heardAt) {
    clearTimeout(this.#timer);
    const gone = seats.filter((it) => it.claim_in_ms !== null && !view.you.includes(it.color));
    this.element.hidden = gone.length === 0 || view.status !== 'playing' || !view.can.resign;
    if (this.element.hidden) {
      [this.#wasDue, this.#problem.textContent] = [false, ''];
      return;
    }
    const wait = Math.min(...gone.map((seat) => seat.claim_in_ms ?? 0));
    const left = Math.max(0, wait - (performance.now() - heardAt));
    const who = joined(gone.map(({ color }) => capitalise(color)));
    const news = gone.length > 1 ? `${who} have left.` : `${who} has left.`;
    const countdown = ` You can claim in ${clockText(Math.ceil(left / 1000) * 1000, false)}.`;
    this.#text.textContent = left > 0 ? news + countdown : news;
    const staying = view.seats.filter((seat) => !seat.out && !seat.left).length - gone.length;
    redraw(this.#buttons, [left > 0, staying], () => left === 0 && this.#choices(staying));
    if (left > 0)
      this.#timer = setTimeout(() => this.show(view, seats, heardAt), (left % 1000) + 5);
    else if (!this.#wasDue) {
      announce(`${news} You can claim now.`);
      sound('notice');
    }
    this.#wasDue = left === 0;
  }

  /** @param {number} staying how many players would be left */
  #choices(staying) {
    const claim = (/** @type {boolean} */ draw) => () => this.#attempt(() => this.#claim(draw));
    return staying > 1
      ? [button('Play on without them', claim(false), { class: 'primary' })]
      : [
          button('Call it a draw', claim(true)),
          button('Claim the win', claim(false), { class: 'primary' }),
        ];
  }
}
