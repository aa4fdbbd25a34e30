// The parts of the game screen, put together and kept in step with the session.
import { Board } from '../board/board.js';
import { reversed, waysOf } from '../board/route.js';
import { turnBoard } from '../board/viewpoint.js';
import { announce, askBeforeLeaving, fill, h, messageOf, redraw } from '../dom.js';
import { Aids } from '../play/aids.js';
import { Coach } from '../play/coach.js';
import { moveEntry } from '../play/entry.js';
import { Mover } from '../play/mover.js';
import { sound, soundOf } from '../play/sounds.js';
import { describePly } from '../play/words.js';
import { houseBanner } from '../rulebook/in-force.js';
import { bindKeys } from '../shortcuts.js';
import { VARIANTS } from '../variants.js';
import { wakeSwitch } from '../wake-lock.js';
import { about } from './about.js';
import { Controls } from './controls.js';
import { EventNotes } from './event.js';
import { JoinForm, invitation, joining } from './joining.js';
import { bagDraw, news, offers, result } from './notices.js';
import { Record } from './record.js';
import { Seats } from './seats.js';
import { headline } from './words.js';

/** @import { BoardView, Color, MoveView, View } from '../protocol.js' */
/**
 * @typedef {object} Context
 * @property {import('../transport/types.js').Transport} transport
 * @property {import('./session.js').Session} session
 * @property {import('../transport/community.js').CompanyParts} [company] where there is a server
 * @property {string} id
 * @property {string} token
 * @property {(name: string, color: Color) => Promise<void>} join
 * @property {(token: string) => unknown} sitWith changes to another seat that this browser holds
 */

const WAITING_MOVE = {
  headline: 'Your move is waiting to be sent',
  isMine: false,
  idle: 'Keep this page open. Your clock may be running, unless the server is down.',
};

export class Layout {
  coach = new Coach();
  #about = h('aside', { class: 'about', 'aria-label': 'About this game' });
  #lobby = h('section', { class: 'lobby sheet', 'aria-label': 'Before the game' });
  #offline = h(
    'p',
    { class: 'offline', role: 'alert', hidden: true },
    'Connection lost. Reconnecting…',
  );
  #bag = h('div');
  #offers = h('div', { class: 'offers' });
  #notices = h('div');
  #entry = moveEntry((text) => this.#submit(text));
  /** @type {{ board: BoardView, ply: number, isPast: boolean } | undefined} */
  #shown;
  #context;
  #viewpoint;
  #board;
  #aids;
  #seats;
  #record;
  #event;
  #controls;
  #joinForm;
  #stayAwake;

  /**
   * @param {import('../router.js').Stage} stage
   * @param {Context} context
   * @param {import('../board/art.js').Geometry} geometry
   * @param {Color} viewpoint
   */
  constructor({ root, signal }, context, geometry, viewpoint) {
    const { session, company, transport } = context;
    this.#context = context;
    this.#viewpoint = viewpoint;
    this.#board = new Board(geometry);
    this.#aids = new Aids(context.transport, context.id, this.#board, signal);
    this.#seats = new Seats(company);
    this.#record = new Record(session, () => this.#turnBoard(), this.#board.sketch.pen);
    this.#controls = new Controls(session);
    this.#joinForm = new JoinForm(context.join, transport.community?.accountName());
    this.#stayAwake = wakeSwitch(signal);
    this.#event = new EventNotes(context, signal, () => this.show());
    this.mover = new Mover(session, this.#board, this.coach);
    bindKeys(signal, {
      ArrowLeft: () => session.step(-1),
      ArrowRight: () => session.step(1),
      Home: () => session.goTo(0),
      End: () => session.goTo(Infinity),
      Escape: () => this.mover.cancel(),
      f: () => this.#turnBoard(),
      h: () => this.#aids.hint(),
      t: () => this.#aids.toggleThreats(),
      '/': this.#entry.focus,
    });
    signal.addEventListener('abort', () => this.#seats.stop());
    askBeforeLeaving(() => session.isMoveWaiting, signal);

    const notices = h(
      'div',
      { class: 'notices' },
      this.#event.deadline,
      company?.notices,
      this.#notices,
      this.#aids.element,
      this.#bag,
      this.coach.element,
    );
    root.className = 'game';
    fill(
      root,
      h('div', { class: 'stage' }, this.#board.element, this.#lobby, this.#offline),
      h(
        'div',
        { class: 'panel' },
        session.view && houseBanner(session.view),
        this.#seats.far,
        this.#offers,
        notices,
        this.#record.element,
        this.#entry.element,
        this.#controls.element,
        this.#seats.near,
      ),
      this.#about,
    );
  }

  /** @param {MoveView} move */
  playTyped(move) {
    this.#entry.clear();
    this.mover.playRead(move);
  }

  show() {
    const { session, transport, id, token, company } = this.#context;
    const { board } = session;
    if (!session.view || !board) return;
    const view = this.#event.show(session.view);
    const me =
      view.you.length === 1 && board.players.includes(view.you[0]) ? view.you[0] : board.turn;
    const vortex = board.vortex.find((each) => each.color === me);
    this.#board.show(board, this.#advanceTo(board), vortex);
    this.mover.draw();
    this.#aids.show(view, session);
    const isWaiting = session.isMoveWaiting && !session.past;
    this.#board.element.classList.toggle('unsent', isWaiting);
    const state = {
      headline: session.past ? 'An earlier position' : headline(view),
      you: view.you.length === 1 ? view.you[0] : undefined,
      isMine: view.can.move && !session.past,
      isQuiet: view.status !== 'playing' && !session.past,
      idle: view.ply < 6 ? 'Touch any piece, friend or foe, to see where it can go.' : '',
      ...(isWaiting && WAITING_MOVE),
    };
    this.coach.show(state, board, vortex);
    company?.show(view, token, session.online);
    this.#seats.show(view, board, this.#viewpoint, session);
    this.#offline.hidden = session.online;
    this.#lobby.hidden = view.status !== 'waiting';
    this.#entry.element.hidden = !view.can.resign;
    this.#joinForm.show(view);
    redraw(this.#lobby, view.status, () => {
      if (view.status !== 'waiting') return undefined;
      return view.you.length > 0
        ? invitation(transport, id, view, () => session.act({ type: 'abort' }))
        : joining(view, this.#joinForm);
    });
    redraw(this.#bag, [view.status, view.ply < 3], () => bagDraw(view));
    redraw(this.#offers, view.offers, () => offers(session, view));
    const lines = news(view);
    redraw(
      this.#notices,
      [view.status, view.offers, view.outcome_text, view.next_game, view.can.rematch, lines],
      () => [
        ...lines.map((text) => h('p', { class: 'notice news' }, text)),
        result(session, view, id),
      ],
    );
    this.#controls.show(view);
    redraw(this.#about, [view.you, view.clock?.days && view.can.resign], () =>
      about(this.#context, view, (why) => this.coach.warn(why)),
    );
    this.#record.show();
    const awaitsRival = view.status === 'waiting' && view.you.length > 0;
    this.#stayAwake(!view.clock?.days && (awaitsRival || (view.can.resign && view.clock !== null)));
    document.title = `${isWaiting ? state.headline : headline(view)} · ${VARIANTS[view.variant].name}`;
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
    return isBack ? waysOf(move).map(reversed) : waysOf(move);
  }

  async #turnBoard() {
    const { variant } = /** @type {View} */ (this.#context.session.view);
    try {
      this.#viewpoint = await turnBoard(this.#board, variant, this.#viewpoint);
      this.show();
    } catch (error) {
      this.coach.warn(messageOf(error));
    }
  }

  /** @param {string} text */
  #submit(text) {
    const { session } = this.#context;
    session.goTo(Infinity);
    if (session.canMove) this.mover.type(text);
    else this.coach.warn(session.pending ? 'your last move is on its way' : 'it is not your turn');
  }
}
