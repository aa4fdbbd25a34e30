// One go at an exercise: the learner's moves so far, and the pace at which the answers are shown.
import { reversed, waysOf } from '../board/route.js';
import { messageOf, sleep } from '../dom.js';
import { predict } from './predict.js';

/** @import { Way } from '../board/route.js' */
/** @import { BoardView, LessonView, MoveView } from '../protocol.js' */
/** @typedef {Pick<LessonView, 'state' | 'boards' | 'text'>} Step */
/**
 * @template {Step} V
 * @typedef {object} Listener
 * @property {(ways: Way[]) => void} moved the board has changed
 * @property {() => void} advanced the next step, or the end, has come
 * @property {(view: V) => void} missed a legal move has not done the task
 * @property {(why: string) => void} refused
 */

const BEFORE_REPLY_MS = 600;
const BEFORE_TAKING_BACK_MS = 1300;

/** @template {Step} V */
export class Attempt {
  isForgiving = true;
  #isBusy = false;
  /** @type {string[]} */
  #moves = [];
  #ask;
  #listener;

  /** @param {V} view @param {(moves: string[]) => Promise<V>} ask @param {Listener<V>} listener */
  constructor(view, ask, listener) {
    this.view = view;
    this.board = view.boards[0];
    this.#ask = ask;
    this.#listener = listener;
  }

  get canMove() {
    return !this.#isBusy && this.view.state === 'open';
  }

  get color() {
    return this.canMove ? this.board.turn : undefined;
  }

  /** @param {MoveView} move */
  play(move) {
    void this.read(move.long, move);
  }

  /** @param {string} text a move in any notation @param {MoveView} [known] to show at once */
  async read(text, known) {
    if (!this.canMove) return;
    const before = this.board;
    this.#isBusy = true;
    if (known) this.#show(predict(before, known));
    try {
      await this.#follow(await this.#ask([...this.#moves, text]), before);
    } catch (error) {
      this.#takeBack(before);
      this.#listener.refused(messageOf(error));
    }
  }

  /** @param {V} view @param {BoardView} before */
  async #follow(view, before) {
    const [own, ...replies] = view.boards;
    this.#show(own);
    if (view.state === 'missed') {
      this.#listener.refused(view.text);
      this.#listener.missed(view);
      await sleep(BEFORE_TAKING_BACK_MS);
      return this.#takeBack(before);
    }
    for (const reply of replies) {
      await sleep(BEFORE_REPLY_MS);
      this.#show(reply);
    }
    this.#moves.push(own.last_move?.long ?? '');
    [this.view, this.#isBusy] = [view, false];
    this.#listener.advanced();
  }

  /** @param {BoardView} board */
  #show(board) {
    this.board = board;
    this.#listener.moved(board.last_move ? waysOf(board.last_move) : []);
  }

  /** @param {BoardView} before */
  #takeBack(before) {
    const move = this.board !== before && this.board.last_move;
    [this.board, this.#isBusy] = [before, false];
    this.#listener.moved(move ? waysOf(move).map(reversed) : []);
  }
}
