// The screen of a lesson, a puzzle, a drill or a second try: a board, a task, and some buttons.
import { Board } from '../board/board.js';
import { announce, fill, h } from '../dom.js';
import { icon } from '../icons.js';
import { bindKeys } from '../shortcuts.js';
import { Attempt } from './attempt.js';
import { Coach } from './coach.js';
import { moveEntry } from './entry.js';
import { Mover } from './mover.js';
import { sound } from './sounds.js';
import { describePly } from './words.js';

/** @import { Child } from '../dom.js' */
/** @import { Color } from '../protocol.js' */
/** @import { Step } from './attempt.js' */
/**
 * @template {Step} V
 * @typedef {object} Terms
 * @property {string} title
 * @property {string} place a line above the title
 * @property {V} first
 * @property {(moves: string[]) => Promise<V>} ask
 * @property {() => void} advanced the next step, or the end, is to be shown
 * @property {(view: V) => void} [missed] called while the wrong move is on the board
 * @property {Color | null} [vortexFor] whose way into the Vortex matters, if not the learner's
 */

/** @template {Step} V */
export class Exercise {
  coach = new Coach();
  /** For whatever is less urgent than the task. */
  aside = h('div', { class: 'about' });
  #words = h('div', { class: 'words' });
  #actions = h('div', { class: 'choices' });
  #entry = moveEntry((text) => this.attempt.read(text));
  /** @type {import('./hint.js').Drawing} */
  #drawing = {};
  #learner;
  #vortexFor;
  #mover;
  #signal;

  /**
   * @param {import('../router.js').Stage} stage
   * @param {import('../board/art.js').Geometry} geometry
   * @param {Terms<V>} terms
   */
  constructor({ root, signal }, geometry, { title, place, first, ask, ...terms }) {
    this.#signal = signal;
    this.#learner = first.boards[0].turn;
    this.#vortexFor = terms.vortexFor ?? this.#learner;
    this.board = new Board(geometry);
    this.attempt = new Attempt(first, ask, {
      moved: (ways) => this.#showBoard(ways),
      missed: (view) => terms.missed?.(view),
      refused: (why) => this.coach.warn(why),
      advanced: () => {
        this.coach.say(undefined);
        this.#entry.clear();
        this.draw({});
        terms.advanced();
      },
    });
    this.#mover = new Mover(this.attempt, this.board, this.coach);
    bindKeys(signal, { Escape: () => this.#mover.cancel(), '/': this.#entry.focus });
    root.className = 'game lesson';
    fill(
      root,
      h('div', { class: 'stage' }, this.board.element),
      h(
        'div',
        { class: 'panel' },
        h(
          'header',
          { class: 'with-pen' },
          h('p', { class: 'muted small' }, place),
          h('h1', {}, title),
          this.board.sketch.pen,
        ),
        this.#words,
        this.coach.element,
        this.#actions,
        this.#entry.element,
      ),
      this.aside,
    );
    this.#showBoard([]);
  }

  /** @param {string} text @param {string} task @param {Child[]} actions */
  showTask(text, task, ...actions) {
    this.#say(`${text} ${task}`, [h('p', {}, text), h('p', { class: 'task' }, task)], actions);
  }

  /** The last action gets the focus. @param {string} verdict @param {string} text @param {Child[]} actions */
  showEnd(verdict, text, ...actions) {
    const words = [h('p', { class: 'task solved' }, icon('tick'), verdict), h('p', {}, text)];
    this.#say(`${verdict}. ${text}`, words, actions);
    this.#entry.element.hidden = this.coach.element.hidden = true;
    if (this.#signal.aborted) return;
    sound('notice');
    const onward = actions.at(-1);
    if (onward instanceof HTMLElement) onward.focus({ preventScroll: true });
  }

  /** Marks the board until the next step. @param {import('./hint.js').Drawing} drawing */
  draw(drawing) {
    this.#drawing = drawing;
    this.#showBoard([]);
  }

  /** Shows the first of these moves that is legal. @param {string[]} longs */
  showMove(longs) {
    const way = this.attempt.board.moves.find((move) => longs.includes(move.long));
    if (!way || !this.attempt.canMove) return;
    this.draw({ ...this.#drawing, arrows: [{ way, kind: 'better' }] });
    this.coach.say(describePly({ color: this.#learner, san: '', move: way }));
  }

  /** @param {string} spoken @param {Child[]} words @param {Child[]} actions */
  #say(spoken, words, actions) {
    const shown = actions.filter(Boolean);
    const { children } = this.#actions;
    // Buttons that stay are left alone, and so keep the focus.
    if (shown.length !== children.length || shown.some((it, index) => it !== children[index]))
      fill(this.#actions, shown);
    fill(this.#words, words);
    if (!this.#signal.aborted) announce(spoken);
  }

  /** @param {import('../board/route.js').Way[]} ways */
  #showBoard(ways) {
    const { board: shown, canMove } = this.attempt;
    const { arrows = [], spaces = [] } = canMove ? this.#drawing : {};
    const vortex = shown.vortex.find((it) => it.color === this.#vortexFor);
    this.board.show(shown, ways, vortex);
    this.board.showArrows(arrows);
    this.board.spotlight(spaces, 'goal');
    this.#mover.draw();
    const idle = canMove ? 'Touch a piece to see where it can go.' : '';
    this.coach.show({ headline: '', you: this.#learner, idle }, shown, vortex);
  }
}
