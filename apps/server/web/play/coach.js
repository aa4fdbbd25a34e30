// The lines under the board: whose turn it is, how the Vortex stands, and one hint or refusal.
import { announce, capitalise, h, redraw, sentence } from '../dom.js';
import { icon } from '../icons.js';
import { joined } from '../words.js';

/** @import { BoardView, Color, VortexView } from '../protocol.js' */
/**
 * @typedef {object} State
 * @property {string} headline
 * @property {Color} [you] the one seat of the user
 * @property {boolean} [isMine] it is the user's turn
 * @property {boolean} [isQuiet] only warnings are shown
 * @property {string} [idle] the hint when there is no other
 */

/** How long a refusal may cover the header of a short screen. */
const URGENT_MS = 5000;

export class Coach {
  #headline = h('p', { class: 'headline' });
  #vortex = h('p', { class: 'vortex-state' });
  #hint = h('p', { class: 'hint' });
  /** @type {string | undefined} */
  #said;
  #idle = '';
  #calming = 0;
  element = h(
    'section',
    { class: 'coach', 'aria-label': 'State of play' },
    this.#headline,
    this.#vortex,
    this.#hint,
  );

  /**
   * @param {State} state
   * @param {BoardView} board
   * @param {VortexView | undefined} vortex
   */
  show({ headline, you, isMine = false, isQuiet = false, idle = '' }, board, vortex) {
    this.element.classList.toggle('warnings-only', isQuiet);
    this.#headline.textContent = headline;
    this.#headline.classList.toggle('mine', isMine);
    this.#vortex.hidden = !vortex;
    if (vortex) {
      const whom = you === vortex.color ? 'you' : capitalise(vortex.color);
      const names = vortex.barred_by.map(
        (space) => `the ${board.pieces.find((piece) => piece.space === space)?.role} on ${space}`,
      );
      const bars = names.length > 2 ? `${names.length} pieces` : joined(names);
      const text = vortex.open
        ? `The Vortex is open to ${whom}`
        : `The Vortex is barred to ${whom} by ${bars}`;
      this.#vortex.classList.toggle('open', vortex.open);
      redraw(this.#vortex, text, () => [icon(vortex.open ? 'open' : 'locked'), text]);
    }
    this.#idle = idle;
    if (!this.#said) this.preview(undefined);
  }

  /** @param {string | undefined} text */
  say(text) {
    if (text && text !== this.#said) announce(text);
    this.#said = text;
    this.#hint.classList.remove('warning', 'urgent');
    this.preview(undefined);
  }

  /** @param {string} why */
  warn(why) {
    this.say(sentence(why));
    this.#hint.classList.add('warning', 'urgent');
    clearTimeout(this.#calming);
    this.#calming = setTimeout(() => this.#hint.classList.remove('urgent'), URGENT_MS);
  }

  /**
   * Shows a hint for a moment, over what was last said.
   * @param {string | undefined} text
   */
  preview(text) {
    this.#hint.textContent = text ?? this.#said ?? this.#idle;
  }
}
