// The time for a first move, and the last word of a tournament's organiser.
import { announce, capitalise, h, sentence } from '../dom.js';
import { clockText } from '../words.js';

/** @import { View } from '../protocol.js' */

/** @param {View} view @param {string} time */
function describeDeadline({ can, turn, first_move_ms: beforeForfeit }, time) {
  if (beforeForfeit === null)
    return can.move
      ? `Make your first move within ${time}, or the game is called off.`
      : `The game is called off unless ${capitalise(turn)} moves within ${time}.`;
  return can.move
    ? `Make your first move within ${time}, or you forfeit.`
    : `${capitalise(turn)} forfeits without a first move within ${time}.`;
}

export class EventNotes {
  deadline = h('p', { class: 'notice news deadline', role: 'timer', hidden: true });
  /** @type {(view: View) => View} */
  #asCounted = (view) => view;
  #isFollowing = false;
  #announced = '';
  #timer = 0;
  #context;
  #signal;
  #redraw;

  /**
   * @param {import('./layout.js').Context} context
   * @param {AbortSignal} signal
   * @param {() => void} redraw
   */
  constructor(context, signal, redraw) {
    this.#context = context;
    this.#signal = signal;
    this.#redraw = redraw;
    signal.addEventListener('abort', () => clearTimeout(this.#timer));
  }

  /**
   * Shows the deadline, and gives the view with the result that counts.
   * @param {View} view
   */
  show(view) {
    this.#countDown(view);
    if (view.status !== 'finished' && view.status !== 'aborted') return view;
    if (!this.#isFollowing) void this.#follow();
    const counted = this.#asCounted(view);
    if (counted !== view) this.#announceOnce(sentence(counted.outcome_text ?? ''));
    return counted;
  }

  async #follow() {
    const { transport, id } = this.#context;
    this.#isFollowing = true;
    await transport
      .followRulings?.(id, this.#signal, (asCounted) => {
        this.#asCounted = asCounted;
        // It may be called at once, while the screen is being drawn.
        queueMicrotask(this.#redraw);
      })
      .catch(() => (this.#isFollowing = false));
  }

  /** @param {View} view */
  #countDown(view) {
    clearTimeout(this.#timer);
    const { online, receivedAt } = this.#context.session;
    const allowed = view.first_move_ms ?? view.call_off_ms ?? null;
    this.deadline.hidden = allowed === null || !online;
    if (allowed === null || !online) return;
    const left = Math.max(0, allowed - (performance.now() - receivedAt));
    const text = describeDeadline(view, clockText(left, false));
    this.deadline.textContent = text;
    if (view.can.move && !this.#announced) this.#announceOnce(text);
    if (left > 0) this.#timer = setTimeout(() => this.#countDown(view), (left % 1000) + 5);
  }

  /** @param {string} text */
  #announceOnce(text) {
    if (text !== this.#announced) announce(text);
    this.#announced = text;
  }
}
