// Turns touches of spaces into moves, premoves, questions and explanations.
import { figure } from '../board/art.js';
import { followKeyboard } from '../board/keyboard.js';
import { followPointer } from '../board/pointer.js';
import { ask, confirm } from '../dialog.js';
import { capitalise } from '../dom.js';
import { wantsConfirmation } from '../settings.js';
import { describeSelection, describeSpace, describeTarget, spaceName } from './words.js';

/** @import { Board, Marks } from '../board/board.js' */
/** @import { Hand } from '../board/pointer.js' */
/** @import { BoardView, Color, MoveView, Reach, Targets } from '../protocol.js' */
/**
 * What moves are made in: a game, an analysis board or a lesson.
 * @typedef {object} Session
 * @property {BoardView | undefined} board
 * @property {Color | undefined} color whose men can be picked up
 * @property {boolean} canMove
 * @property {Targets[]} [premoves]
 * @property {boolean} [isForgiving] a move can be undone, so none needs confirming
 * @property {(move: MoveView) => void} play
 * @property {(text: string) => unknown} read has a move that is not on offer explained
 */

/** @implements {Hand} */
export class Mover {
  /** @type {string | undefined} */
  selected;
  /** @type {string | undefined} */
  #aim;
  /** @type {{ from: string, to: string } | undefined} */
  #premove;
  /**
   * The spaces of a touch that the session has been asked to explain.
   * @type {{ from: string, to: string } | undefined}
   */
  #attempt;
  /**
   * The target that has been touched once, where a move takes a second touch.
   * @type {string | undefined}
   */
  #unconfirmed;
  /** Withdraws a question once the position that it is about has passed. */
  #question = new AbortController();
  #session;
  #board;
  #coach;

  /** @param {Session} session @param {Board} board @param {import('./coach.js').Coach} coach */
  constructor(session, board, coach) {
    this.#session = session;
    this.#board = board;
    this.#coach = coach;
    followPointer(board, this);
    followKeyboard(board, this, (space) => {
      const note = this.targets().includes(space) ? ', a legal target' : '';
      return session.board ? describeSpace(session.board, space) + note : '';
    });
  }

  movable() {
    const { board, color } = this.#session;
    if (!color || !board?.players.includes(color)) return [];
    return [...board.pieces, ...board.portals]
      .filter((man) => man.color === color)
      .map((man) => man.space);
  }

  targets() {
    return this.#mode() === 'scout' ? [] : this.#destinations();
  }

  /** @param {string | undefined} space */
  touch(space) {
    const from = this.selected;
    const isAttempt = from !== undefined && this.#mode() === 'move' && space !== from;
    this.#premove = undefined;
    if (from && space && this.targets().includes(space)) return this.#send(from, space);
    this.#select(space !== from && this.#manOn(space) ? space : undefined);
    if (isAttempt && space && !this.movable().includes(space)) this.#explain(from, space);
  }

  /** @param {string | undefined} space */
  drop(space) {
    const from = this.selected;
    if (!from || space === from) return;
    if (space && this.targets().includes(space)) return this.#send(from, space);
    if (this.#ways().some((way) => way.route[way.transit ?? -1] === space)) {
      return this.#coach.say('It comes out beyond the other portal: choose a marked square.');
    }
    const isAttempt = this.#mode() === 'move';
    this.#select(undefined);
    if (isAttempt && space) this.#explain(from, space);
  }

  /** @param {string | undefined} space */
  aim(space) {
    const isTarget = space && this.#destinations().includes(space);
    const aim = this.#unconfirmed ?? (isTarget ? space : undefined);
    if (aim === this.#aim) return;
    this.#aim = aim;
    this.draw();
    const way = this.#ways().find((each) => each.to === aim);
    this.#coach.preview(way && describeTarget(way));
  }

  cancel() {
    this.#premove = undefined;
    this.#select(undefined);
  }

  /**
   * Call when the live position has changed.
   * @param {boolean} wasTakenBack
   */
  advance(wasTakenBack) {
    const premove = this.#premove;
    this.#question.abort();
    if (wasTakenBack || this.movable().length === 0) return this.cancel();
    if (premove && this.#session.canMove) {
      this.#premove = undefined;
      const moves = this.#movesBetween(premove.from, premove.to);
      if (moves.length > 0) return void this.choose(moves);
      this.#select(undefined);
      this.#coach.warn(`your premove from ${premove.from} to ${premove.to} is not legal now`);
    } else if (!premove) {
      this.#select(this.movable().includes(this.selected ?? '') ? this.selected : undefined);
    }
  }

  /** @param {string} text a move in any notation */
  type(text) {
    this.#attempt = undefined;
    this.#session.read(text);
  }

  /**
   * Plays the move that the session has read, unless the player touched other spaces.
   * @param {MoveView} move
   */
  playRead(move) {
    const { from, to } = this.#attempt ?? move;
    if (move.from === from && move.to === to) void this.choose([move]);
  }

  /**
   * Plays one of the moves between two spaces, after asking whatever needs asking.
   * @param {MoveView[]} moves
   */
  async choose(moves) {
    this.#select(undefined);
    const [first] = moves;
    this.#question.abort();
    const { signal } = (this.#question = new AbortController());
    let move = /** @type {MoveView | undefined} */ (first);
    if (moves.length > 1) {
      move = await ask({ title: 'Promote to', signal }, promotionChoices(moves));
    } else if (first.lost_in_vortex && !this.#session.isForgiving) {
      const question = {
        title: `Give up your ${first.role}?`,
        text: 'A piece that enters the Vortex leaves the game.',
        signal,
      };
      if (!(await confirm(question, 'Throw it in'))) return;
    } else if (first.king_leaves_castle && !this.#session.isForgiving) {
      const question = {
        title: 'Leave the Castle?',
        text: 'Outside, your king can be checked, and he can never come back.',
        signal,
      };
      if (!(await confirm(question, 'Leave the Castle'))) return;
    }
    if (move && !signal.aborted) this.#session.play(move);
  }

  draw() {
    const premove = this.#premove ? [this.#premove.from, this.#premove.to] : [];
    const way = this.#ways().find((each) => each.to === this.#aim);
    this.#board.mark({
      mode: this.#mode(),
      selected: this.selected,
      targets: this.#destinations(),
      aim: this.#aim,
      way,
      premove,
    });
  }

  /** @returns {Marks['mode']} */
  #mode() {
    if (!this.movable().includes(this.selected ?? '')) return 'scout';
    return this.#session.canMove ? 'move' : 'premove';
  }

  /** @returns {(MoveView | Reach)[]} */
  #ways() {
    const { moves = [], reach = [] } = this.#session.board ?? {};
    return [...moves, ...reach].filter((way) => way.from === this.selected);
  }

  #destinations() {
    if (this.#mode() !== 'premove') return [...new Set(this.#ways().map((way) => way.to))];
    return this.#session.premoves?.find((each) => each.from === this.selected)?.to ?? [];
  }

  /** @param {string | undefined} space */
  #manOn(space) {
    const { pieces = [], portals = [] } = this.#session.board ?? {};
    return [...pieces, ...portals].find((man) => man.space === space);
  }

  /** @param {string} from @param {string} to */
  #movesBetween(from, to) {
    return this.#session.board?.moves.filter((move) => move.from === from && move.to === to) ?? [];
  }

  /** @param {string | undefined} space */
  #select(space) {
    [this.selected, this.#aim, this.#unconfirmed] = [space, undefined, undefined];
    const man = this.#manOn(space);
    this.#coach.say(man && describeSelection(man, this.#mode(), this.#destinations()));
    this.draw();
  }

  /** @param {string} from @param {string} to */
  #explain(from, to) {
    this.#attempt = { from, to };
    this.#session.read(from + to);
  }

  /** @param {string} from @param {string} to */
  #send(from, to) {
    if (wantsConfirmation() && !this.#session.isForgiving && to !== this.#unconfirmed) {
      this.#aim = this.#unconfirmed = to;
      this.#coach.say(`Touch ${spaceName(to)} again to confirm the move.`);
      return this.draw();
    }
    if (this.#mode() === 'move') return void this.choose(this.#movesBetween(from, to));
    this.#premove = { from, to };
    this.#select(undefined);
    this.#coach.say(`Premove set: ${from} to ${to}. Touch the board to cancel it.`);
  }
}

/** @param {MoveView[]} moves */
function promotionChoices(moves) {
  const order = ['queen', 'rook', 'bishop', 'knight', undefined];
  const sorted = [...moves].sort(
    (a, b) => order.indexOf(a.promoted?.role) - order.indexOf(b.promoted?.role),
  );
  return sorted.map((move) => {
    const piece = move.promoted;
    if (!piece) return { value: move, label: ['Give up the pawn'], class: 'wide' };
    return {
      value: move,
      label: [figure(`${piece.color}-${piece.role}`), capitalise(piece.role)],
      class: 'promotion',
    };
  });
}
