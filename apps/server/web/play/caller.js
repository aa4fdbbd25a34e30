// For a game against the computer on a real board: its moves, large and aloud.
import { figure } from '../board/art.js';
import { h, redraw } from '../dom.js';
import { recall, remember } from '../storage.js';
import { keepAwake } from '../wake-lock.js';
import { describePly, spaceName } from './words.js';

/** @import { Arrow } from '../board/board.js' */
/** @import { PlyView, View } from '../protocol.js' */

/** @param {string} id */
export const noteRealBoard = (id) => remember(`real-board.${id}`, true);

/** @param {PlyView} ply */
function call(ply) {
  const { color, move } = ply;
  const passed = move?.route.slice(1, -1) ?? [];
  return h(
    'div',
    {},
    move &&
      h(
        'p',
        { class: 'move' },
        figure(`${color}-${move.role ?? 'portal'}`),
        `${move.from} → ${move.to === '@' ? 'Vortex' : move.to}`,
      ),
    h('p', {}, describePly(ply)),
    passed.length > 0 && h('p', { class: 'muted' }, `By ${passed.map(spaceName).join(', ')}`),
  );
}

/** A voice would take `a4` for the article and a number. @param {string} text */
const spelt = (text) =>
  text.replace(/\b([a-y])(\d)\b/g, (_, file, ring) => `${file.toUpperCase()}-${ring}`);

export class Caller {
  /** @type {Arrow[]} */
  arrows = [];
  #calls = h('div');
  #switch = h('input', { type: 'checkbox', role: 'switch', checked: recall('speaks', false) });
  element = h('div', { class: 'caller', hidden: true }, this.#calls);
  /** @type {PlyView[]} */
  #replies = [];
  /** How many plies have been called. */
  #called = Infinity;

  /** @param {string} id @param {AbortSignal} signal */
  constructor(id, signal) {
    this.element.hidden = !recall(`real-board.${id}`, false);
    if (this.element.hidden) return;
    keepAwake(signal);
    if ('speechSynthesis' in window)
      this.element.append(h('label', { class: 'switch' }, this.#switch, 'Speak the moves'));
    this.#switch.addEventListener('change', () => {
      remember('speaks', this.#switch.checked);
      this.#speak(this.#replies);
    });
  }

  /** @param {View} view @param {PlyView[]} plies @param {boolean} isLatest whether that position is on show */
  show({ you, next_game: rematch }, plies, isLatest) {
    if (this.element.hidden) return;
    if (rematch) noteRealBoard(rematch);
    const first = plies.findLastIndex(({ color }) => you.includes(color)) + 1;
    this.#replies = plies.slice(first);
    this.arrows = this.#replies.flatMap(({ move }) =>
      move && isLatest ? [{ way: move, kind: 'best' }] : [],
    );
    redraw(this.#calls, this.#replies, () =>
      this.#replies.length > 0
        ? this.#replies.map(call)
        : h('p', { class: 'muted' }, 'The computer’s move appears here. Enter yours on the board.'),
    );
    this.#speak(plies.slice(Math.max(first, this.#called)));
    this.#called = plies.length;
  }

  /** @param {PlyView[]} plies */
  #speak(plies) {
    for (const ply of this.#switch.checked ? plies : []) {
      const words = new SpeechSynthesisUtterance(spelt(describePly(ply)));
      words.lang = 'en-GB';
      speechSynthesis.speak(words);
    }
  }
}
