// One game as this browser follows it: the latest view, the move on its way, and the ply on show.
import { predict } from '../play/predict.js';

/** @import { Action, BoardView, CompanyMessage, MoveView, PlyView, ServerMessage, View } from '../protocol.js' */
/** @import { Transport } from '../transport/types.js' */
/**
 * @typedef {object} Listener
 * @property {(view: View, previous: View | undefined, fresh: PlyView[]) => void} view
 * @property {() => void} change anything else that is on show has changed
 * @property {(move: MoveView) => void} read a text turned out to be this legal move
 * @property {(message: CompanyMessage) => void} company
 * @property {(why: string) => void} refused
 * @property {(why: string) => void} failed the game cannot be followed
 */

/** A move that has had no answer for so long is said to be waiting. */
const OVERDUE_MS = 1500;

export class Session {
  /** @type {View | undefined} */
  view;
  /** When the view came, for the clocks. */
  receivedAt = 0;
  /** @type {PlyView[]} */
  plies = [];
  online = false;
  /**
   * The move shown as made, though no view has confirmed it.
   * @type {{ move: MoveView, fen: string, madeAt: number, seq?: number, isOverdue?: boolean } | undefined}
   */
  pending;
  /**
   * The earlier board on show.
   * @type {{ ply: number, board: BoardView } | undefined}
   */
  past;
  /**
   * The earlier ply asked for.
   * @type {number | undefined}
   */
  #wanted;
  #isFetching = false;
  /** @type {Map<number, BoardView>} */
  #boards = new Map();
  /** @type {number | undefined} */
  #droppedAt;
  /** Whether the last thing done was an action other than a move. */
  #hasActed = false;
  #listener;
  #connect;
  #connection;

  /**
   * @param {Transport} transport
   * @param {string} id
   * @param {string} token
   * @param {Listener} listener
   */
  constructor(transport, id, token, listener) {
    this.#listener = listener;
    this.#connect = (/** @type {string} */ token) =>
      transport.connect(id, token, {
        message: (message) => this.#receive(message),
        failed: listener.failed,
        dropped: () => {
          this.online = this.#isFetching = false;
          this.#droppedAt ??= performance.now();
          if (this.pending) this.pending.seq = undefined;
          listener.change();
        },
      });
    this.#connection = this.#connect(token);
  }

  /** Follows the same game as the holder of another token. @param {string} token */
  reconnect(token) {
    this.close();
    this.#isFetching = false;
    this.#connection = this.#connect(token);
  }

  close() {
    this.#connection.close();
  }

  /** How many plies lead to the board on show. */
  get ply() {
    return this.past?.ply ?? this.plies.length;
  }

  /** The board on show. */
  get board() {
    const live = this.view?.board ?? undefined;
    return this.past?.board ?? (live && this.pending ? predict(live, this.pending.move) : live);
  }

  /** Whether a move made now would be sent. */
  get canMove() {
    return this.view?.can.move === true && !this.pending && !this.past;
  }

  /** Whether the move shown as made has not reached the host, as far as can be told. */
  get isMoveWaiting() {
    return this.pending !== undefined && (!this.online || this.pending.isOverdue === true);
  }

  /** Since when the clocks are unknown: they stand if the host is down, and run if only we are. */
  get unsureSince() {
    return this.#droppedAt ?? (this.isMoveWaiting ? this.pending?.madeAt : undefined);
  }

  /** Whose men can be picked up, for a move or a premove. */
  get color() {
    const { view } = this;
    if (this.past || view?.status !== 'playing') return undefined;
    return this.canMove ? view.turn : view.you.length === 1 ? view.you[0] : undefined;
  }

  get premoves() {
    return this.view?.premoves;
  }

  /** @param {MoveView} move */
  play(move) {
    if (!this.view || !this.canMove) return;
    const pending = { move, fen: this.view.fen, madeAt: performance.now(), isOverdue: false };
    [this.pending, this.#hasActed] = [pending, false];
    setTimeout(() => {
      pending.isOverdue = true;
      if (this.pending === pending) this.#listener.change();
    }, OVERDUE_MS);
    this.#sendPending();
    this.#listener.change();
  }

  /**
   * Asks which move a text means. The answer comes as `read` or `refused`.
   * @param {string} text
   */
  read(text) {
    this.#send({ type: 'read', move: text });
  }

  /** @param {Action} action */
  act(action) {
    this.#hasActed = true;
    this.#send(action);
  }

  /** @param {number} plies how far to go; negative is back */
  step(plies) {
    this.goTo((this.#wanted ?? this.plies.length) + plies);
  }

  /** @param {number} ply */
  goTo(ply) {
    this.#wanted = ply < this.plies.length && this.plies.length > 0 ? Math.max(0, ply) : undefined;
    this.#showWanted();
    this.#listener.change();
  }

  /** Only one board is asked for at a time, so holding an arrow key does not flood the host. */
  #showWanted() {
    const ply = this.#wanted;
    const board = this.#boards.get(ply ?? -1);
    if (ply === undefined) this.past = undefined;
    else if (board) this.past = { ply, board };
    else if (this.online && !this.#isFetching) {
      this.#isFetching = true;
      this.#connection.send({ type: 'position', ply });
    }
  }

  /** @param {import('../protocol.js').ClientMessage} message */
  #send(message) {
    if (this.online) this.#connection.send(message);
    else this.#listener.refused('there is no connection just now');
  }

  /** A move names the view that it answers, so sending it again can never play it twice. */
  #sendPending() {
    const { pending, view } = this;
    if (!pending || !view || !this.online || pending.seq === view.seq) return;
    pending.seq = view.seq;
    this.#connection.send({ type: 'move', move: pending.move.long, seq: view.seq });
  }

  /** @param {ServerMessage | CompanyMessage} message */
  #receive(message) {
    if (message.type === 'view') this.#adopt(message);
    else if (message.type === 'read') this.#listener.read(message.move);
    else if (message.type === 'company') this.#listener.company(message);
    else if (message.type === 'position') {
      this.#isFetching = false;
      this.#boards.set(message.ply, message.board);
      this.#showWanted();
      this.#listener.change();
    } else if (message.type === 'error') this.#refuse(message.error);
  }

  /** @param {import('../protocol.js').Problem} problem */
  #refuse({ code, message }) {
    if (code === 'stale') {
      // A stale move needs no word: the view that overtook it has dropped it or sent it again.
      if (this.#hasActed) this.#listener.refused('the game had moved on, so that was not done');
      return;
    }
    this.#isFetching = false;
    this.pending = undefined;
    this.#listener.refused(message);
    this.#listener.change();
  }

  /** @param {View} view */
  #adopt(view) {
    const [previous, before] = [this.view, this.plies];
    this.plies = [...before.slice(0, view.plies_from), ...view.plies];
    const parting = before.findIndex((ply, index) => ply.fen !== this.plies[index]?.fen);
    if (parting >= 0) {
      this.#boards.clear();
      this.#wanted = undefined;
    }
    if (view.board) this.#boards.set(view.ply, view.board);
    if (view.fen !== this.pending?.fen || !view.can.move) this.pending = undefined;
    [this.view, this.receivedAt, this.online] = [view, performance.now(), true];
    this.#droppedAt = undefined;
    this.#sendPending();
    this.#showWanted();
    this.#listener.view(
      view,
      previous,
      previous ? this.plies.slice(parting < 0 ? before.length : parting) : [],
    );
  }
}
