// The lines under the board: whose turn it is, how the Vortex stands, and one hint or refusal.
import { announce, capitalise, h, redraw, sentence } from '../dom.js';
import { icon } from '../icons.js';
import { headline, joined } from './words.js';

/** @import { BoardView, View, VortexView } from '../protocol.js' */

export class Coach {
  #headline = h('p', { class: 'headline' });
  #vortex = h('p', { class: 'vortex-state' });
  #hint = h('p', { class: 'hint' });
  /** @type {string | undefined} */
  #said;
  #idle = '';
  element = h(
    'section',
    { class: 'coach', 'aria-label': 'State of play' },
    this.#headline,
    this.#vortex,
    this.#hint,
  );

  /**
   * @param {View} view
   * @param {BoardView} board
   * @param {VortexView | undefined} vortex
   * @param {boolean} isPast
   */
  show(view, board, vortex, isPast) {
    const isQuiet = view.status !== 'playing' && !isPast;
    this.element.classList.toggle('warnings-only', isQuiet);
    this.#headline.textContent = isPast ? 'An earlier position' : headline(view);
    this.#headline.classList.toggle('mine', view.can.move && !isPast);
    this.#vortex.hidden = !vortex;
    if (vortex) {
      const whom =
        view.you.length === 1 && view.you[0] === vortex.color ? 'you' : capitalise(vortex.color);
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
    this.#idle = view.ply < 6 ? 'Touch any piece, friend or foe, to see where it can go.' : '';
    if (!this.#said) this.preview(undefined);
  }

  /** @param {string | undefined} text */
  say(text) {
    if (text && text !== this.#said) announce(text);
    this.#said = text;
    this.#hint.classList.remove('warning');
    this.preview(undefined);
  }

  /** @param {string} why */
  warn(why) {
    this.say(sentence(why));
    this.#hint.classList.add('warning');
  }

  /**
   * Shows a hint for a moment, over what was last said.
   * @param {string | undefined} text
   */
  preview(text) {
    this.#hint.textContent = text ?? this.#said ?? this.#idle;
  }
}
