// The parts of the game screen, put together and kept in step with the session.
import { loadGeometry } from '../board/art.js';
import { Board } from '../board/board.js';
import { followKeyboard } from '../board/keyboard.js';
import { followPointer } from '../board/pointer.js';
import { reversed } from '../board/route.js';
import { announce, fill, h, messageOf, redraw } from '../dom.js';
import { VARIANTS } from '../variants.js';
import { Coach } from './coach.js';
import { Mover } from './mover.js';
import { bagDraw, controls, offers, result } from './notices.js';
import { Record } from './record.js';
import { Seats } from './seats.js';
import { about, invitation, joining } from './sharing.js';
import { sound, soundOf } from './sounds.js';
import { describePly, describeSpace, headline } from './words.js';

/** @import { BoardView, Color, MoveView, View } from '../protocol.js' */
/**
 * @typedef {object} Context
 * @property {import('../transport/types.js').Transport} transport
 * @property {import('./session.js').Session} session
 * @property {string} id
 * @property {string} token
 * @property {(name: string, color: Color) => Promise<void>} join
 */

export class Layout {
  coach = new Coach();
  #seats = new Seats();
  #about = h('aside', { class: 'about', 'aria-label': 'About this game' });
  #lobby = h('section', { class: 'lobby sheet', 'aria-label': 'Before the game' });
  #offline = h(
    'p',
    { class: 'offline', role: 'alert', hidden: true },
    'Connection lost. Reconnecting…',
  );
  #bag = h('div');
  #notices = h('div');
  #controls = h('div', { class: 'controls' });
  #entry = h('input', {
    'aria-label': 'Type a move',
    placeholder: 'Type a move, such as Nf3',
    autocomplete: 'off',
    autocapitalize: 'off',
    spellcheck: 'false',
    maxlength: 40,
  });
  #form = h('form', { class: 'entry' }, this.#entry);
  /** @type {{ board: BoardView, ply: number, isPast: boolean } | undefined} */
  #shown;
  #context;
  #viewpoint;
  #board;
  #record;

  /**
   * @param {import('../router.js').Stage} stage
   * @param {Context} context
   * @param {import('../board/art.js').Geometry} geometry
   * @param {Color} viewpoint
   */
  constructor({ root, signal }, context, geometry, viewpoint) {
    const { session } = context;
    this.#context = context;
    this.#viewpoint = viewpoint;
    this.#board = new Board(geometry);
    this.#record = new Record(session, () => this.#turnBoard());
    this.mover = new Mover(session, this.#board, this.coach);
    followPointer(this.#board, this.mover);
    followKeyboard(this.#board, this.mover, (space) => {
      const note = this.mover.targets().includes(space) ? ', a legal target' : '';
      return session.board ? describeSpace(session.board, space) + note : '';
    });
    this.#form.addEventListener('submit', (event) => this.#submit(event));
    addEventListener('keydown', (event) => this.#shortcut(event), { signal });
    signal.addEventListener('abort', () => this.#seats.stop());

    const notices = h('div', { class: 'notices' }, this.#notices, this.#bag, this.coach.element);
    root.className = 'game';
    fill(
      root,
      h('div', { class: 'stage' }, this.#board.element, this.#lobby, this.#offline),
      h(
        'div',
        { class: 'panel' },
        this.#seats.far,
        notices,
        this.#record.element,
        this.#form,
        this.#controls,
        this.#seats.near,
      ),
      this.#about,
    );
  }

  /** @param {MoveView} move */
  playTyped(move) {
    this.#entry.value = '';
    void this.mover.choose([move]);
  }

  show() {
    const { session, transport, id, token, join } = this.#context;
    const { view, board } = session;
    if (!view || !board) return;
    const me =
      view.you.length === 1 && board.players.includes(view.you[0]) ? view.you[0] : board.turn;
    const vortex = board.vortex.find((each) => each.color === me);
    this.#board.show(board, this.#advanceTo(board), vortex);
    this.mover.draw();
    this.coach.show(view, board, vortex, Boolean(session.past));
    this.#seats.show(view, board, this.#viewpoint, session.receivedAt);
    this.#offline.hidden = session.online;
    this.#lobby.hidden = view.status !== 'waiting';
    this.#form.hidden = view.status !== 'playing' || view.you.length === 0;
    redraw(this.#lobby, [view.status, view.seats.map((seat) => seat.name)], () => {
      if (view.status !== 'waiting') return undefined;
      return view.you.length > 0
        ? invitation(transport, id, view, () => session.act({ type: 'abort' }))
        : joining(view, join);
    });
    redraw(this.#bag, [view.status, view.ply < 3], () => bagDraw(view));
    redraw(this.#notices, [view.status, view.offers, view.next_game, view.can.rematch], () => [
      result(session, view, id),
      ...offers(session, view),
    ]);
    redraw(this.#controls, [view.status, view.can, view.turn], () => controls(session, view));
    redraw(this.#about, view.you, () =>
      about(transport, id, token, view, (why) => this.coach.warn(why)),
    );
    this.#record.show();
    document.title = `${headline(view)} · ${VARIANTS[view.variant].name}`;
  }

  /**
   * Notes the board now on show, and gives the ways that pieces take to get there.
   * @param {BoardView} board
   */
  #advanceTo(board) {
    const { session } = this.#context;
    const [before, ply] = [this.#shown, session.ply + (session.pending && !session.past ? 1 : 0)];
    this.#shown = { board, ply, isPast: Boolean(session.past) };
    if (!before || before.ply === ply) return [];
    const isBack = ply < before.ply;
    const move = (isBack ? before.board : board).last_move;
    if (session.past || before.isPast) {
      this.mover.cancel();
      announce(ply > 0 ? describePly(session.plies[ply - 1]) : 'The first position.');
    }
    if (!move || Math.abs(ply - before.ply) > 2) return [];
    if (!isBack) sound(soundOf(move));
    const ways = move.rook ? [move, { route: [move.rook.from, move.rook.to] }] : [move];
    return isBack ? ways.map(reversed) : ways;
  }

  async #turnBoard() {
    const { variant } = /** @type {View} */ (this.#context.session.view);
    const { colors } = VARIANTS[variant];
    const viewpoint = colors[(colors.indexOf(this.#viewpoint) + 1) % colors.length];
    try {
      this.#board.setGeometry(await loadGeometry(variant, viewpoint));
      this.#viewpoint = viewpoint;
      this.show();
    } catch (error) {
      this.coach.warn(messageOf(error));
    }
  }

  /** @param {Event} event */
  #submit(event) {
    event.preventDefault();
    const { session } = this.#context;
    const text = this.#entry.value.trim();
    if (!text) return;
    session.goTo(Infinity);
    this.#entry.select();
    if (session.canMove) session.read(text);
    else this.coach.warn('it is not your turn');
  }

  /** @param {KeyboardEvent} event */
  #shortcut(event) {
    const { session } = this.#context;
    const isTaken = event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey;
    if (isTaken || document.querySelector('dialog')) return;
    if (event.target instanceof HTMLInputElement) {
      if (event.key === 'Escape') event.target.blur();
      return;
    }
    /** @type {{ [key: string]: (() => unknown) | undefined }} */
    const keys = {
      ArrowLeft: () => session.step(-1),
      ArrowRight: () => session.step(1),
      Home: () => session.goTo(0),
      End: () => session.goTo(Infinity),
      Escape: () => this.mover.cancel(),
      f: () => this.#turnBoard(),
      '/': () => this.#entry.focus(),
    };
    if (keys[event.key]) event.preventDefault();
    keys[event.key]?.();
  }
}
