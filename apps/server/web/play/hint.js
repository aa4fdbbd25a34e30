// A hint, given away in steps: the idea, the piece, the move.
import { h, onSingleClick, redraw, set } from '../dom.js';
import { icon } from '../icons.js';

/** @import { HintView } from '../protocol.js' */
/** @typedef {{ spaces?: string[], arrows?: import('../board/board.js').Arrow[] }} Drawing */

const LABELS = ['Hint', 'Which piece?', 'Which move?'];

export class HintSteps {
  /** @type {HintView | undefined} */
  hint;
  #step = 0;

  /** @param {() => unknown} ask is to call `advance` */
  constructor(ask) {
    this.button = h('button', { onclick: onSingleClick(ask) });
    this.reset();
  }

  reset() {
    [this.hint, this.#step] = [undefined, 0];
    this.#label();
  }

  /** @param {HintView} hint */
  advance(hint) {
    [this.hint, this.#step] = [hint, Math.min(this.#step + 1, LABELS.length)];
    this.#label();
  }

  get text() {
    if (!this.hint) return '';
    const { idea, piece, move, why } = this.hint;
    return [idea, `${idea} ${piece}`, `Play ${move.san}. ${why}`][this.#step - 1];
  }

  /** @returns {Drawing} */
  get drawing() {
    const way = this.hint?.move;
    if (!way || this.#step < 2) return {};
    return { spaces: [way.from], arrows: this.#step > 2 ? [{ way, kind: 'better' }] : [] };
  }

  #label() {
    const label = LABELS[this.#step] ?? LABELS[0];
    redraw(this.button, label, () => [icon('bulb'), label]);
    set(this.button, { 'aria-disabled': String(this.#step === LABELS.length) });
  }
}
