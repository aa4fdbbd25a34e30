// What a game against the computer has besides: hints, threats, and a place in one's progress.
import { announce, h, messageOf, redraw, set } from '../dom.js';
import { noteProgress } from '../learning/progress.js';
import { tournamentOf } from '../passes.js';
import { recall, remember } from '../storage.js';
import { Caller } from './caller.js';
import { HintSteps } from './hint.js';

/** @import { Arrow, Board } from '../board/board.js' */
/** @import { ThreatsView, View } from '../protocol.js' */
/** @import { Transport } from '../transport/types.js' */

const MOST_THREATS = 3;

/** One person against nothing but the computer, with nothing at stake. @param {View} view @param {string} id */
const isPractice = ({ you, seats, rated }, id) =>
  you.length === 1 &&
  seats.every(({ color, level }) => color === you[0] || level !== null) &&
  !rated &&
  !tournamentOf(id);

/** @param {string} fen */
const placement = (fen) => fen.split(' ')[0];

export class Aids {
  #hints = new HintSteps(() => this.hint());
  #switch = h('input', { type: 'checkbox', role: 'switch', checked: recall('threats', false) });
  #advice = h('p', { class: 'advice' });
  #list = h('ul', { class: 'threats', 'aria-label': 'Threats' });
  #tools = h(
    'div',
    {},
    this.#hints.button,
    h('label', { class: 'switch' }, this.#switch, 'Threats'),
  );
  element = h('section', { class: 'aids', 'aria-label': 'Help', hidden: true });
  /**
   * The game, while the user is to move in the position on show.
   * @type {View | undefined}
   */
  #turn;
  /** Withdraws what has been asked about that position. */
  #asking = new AbortController();
  /** @type {ThreatsView | undefined} */
  #threats;
  /** Stands in for the advice while that is being sought, or if it could not be had. */
  #status = '';
  #isThinking = false;
  #isNoted = false;
  #transport;
  #id;
  #board;
  #caller;

  /** @param {Transport} transport @param {string} id @param {Board} board @param {AbortSignal} signal */
  constructor(transport, id, board, signal) {
    this.#transport = transport;
    this.#id = id;
    this.#board = board;
    this.#caller = new Caller(id, signal);
    this.element.append(this.#caller.element, this.#tools, this.#advice, this.#list);
    this.#switch.addEventListener('change', () => {
      remember('threats', this.#switch.checked);
      void this.#findThreats();
    });
    signal.addEventListener('abort', () => this.#asking.abort());
  }

  /**
   * Call after the board has been drawn.
   * @param {View} view
   * @param {{ canMove: boolean, plies: import('../protocol.js').PlyView[] }} session
   */
  show(view, { canMove, plies }) {
    if (!isPractice(view, this.#id)) return;
    const isPlaying = view.status === 'playing' && view.can.resign;
    this.#caller.show(view, plies, canMove);
    this.#tools.hidden = !isPlaying;
    this.element.hidden = !isPlaying && this.#caller.element.hidden;
    if (view.outcome && !this.#isNoted) void this.#noteResult(view);
    const [before, turn] = [this.#turn, canMove ? view : undefined];
    this.#turn = turn;
    if (turn?.fen === before?.fen) return this.#draw();
    this.#asking.abort();
    this.#asking = new AbortController();
    [this.#threats, this.#status, this.#isThinking] = [undefined, '', false];
    this.#hints.reset();
    void this.#findThreats();
  }

  /** Gives the next step of the hint. */
  async hint() {
    const [turn, { signal }] = [this.#turn, this.#asking];
    if (!turn || this.#isThinking) return;
    [this.#status, this.#isThinking] = ['Thinking…', true];
    this.#draw();
    try {
      // Only the whole game tells which moves would repeat a position.
      const state = async () => ({ pgn: await this.#transport.pgn(this.#id), node: turn.ply });
      const hint =
        this.#hints.hint ??
        (await this.#transport.ask('coach/hint', { state: await state() }, signal));
      if (signal.aborted) return;
      this.#hints.advance(hint);
      this.#status = '';
    } catch (error) {
      if (signal.aborted) return;
      this.#status = messageOf(error);
    }
    this.#isThinking = false;
    announce(this.#status || this.#hints.text);
    this.#draw();
  }

  toggleThreats() {
    if (!this.element.hidden) this.#switch.click();
  }

  async #findThreats() {
    const [turn, { signal }] = [this.#turn, this.#asking];
    this.#draw();
    if (!turn || !this.#switch.checked || this.#threats) return;
    const state = { variant: turn.variant, house: turn.house, fen: turn.fen };
    try {
      const threats = await this.#transport.ask('coach/threats', { state }, signal);
      if (signal.aborted) return;
      this.#threats = threats;
      announce(describeThreats(threats).join(' '));
    } catch (error) {
      if (!signal.aborted) this.#status = messageOf(error);
    }
    this.#draw();
  }

  #draw() {
    const found = this.#switch.checked ? this.#threats : undefined;
    const { arrows = [], spaces = [] } = this.#hints.drawing;
    /** @type {Arrow[]} */
    const threats = (found?.threats ?? [])
      .slice(0, MOST_THREATS)
      .map((way) => ({ way, kind: 'threat' }));
    this.#board.showArrows([...this.#caller.arrows, ...threats, ...arrows]);
    this.#board.spotlight(spaces, 'goal');
    this.#board.spotlight(found?.hanging.map(({ space }) => space) ?? [], 'fault');
    this.#advice.textContent = this.#status || this.#hints.text;
    if (!this.#turn) set(this.#hints.button, { 'aria-disabled': 'true' });
    this.#list.classList.toggle('calm', found?.threats.length === 0);
    redraw(
      this.#list,
      found ?? null,
      () => found && describeThreats(found).map((it) => h('li', {}, it)),
    );
  }

  /** Games with odds or from a set position say nothing about the level. @param {View} view */
  async #noteResult({ variant, start_fen: start, outcome, seats, you }) {
    this.#isNoted = true;
    const usual = await this.#transport.ask('editor', { variant }).catch(() => undefined);
    if (!usual) return void (this.#isNoted = false);
    if (placement(start) !== placement(usual.fen)) return;
    const level = Math.max(...seats.map((seat) => seat.level ?? 0));
    const isOut = seats.some(({ color, out }) => color === you[0] && out);
    const result = outcome?.winner === you[0] ? 'win' : outcome?.winner || isOut ? 'loss' : 'draw';
    void noteProgress(this.#transport, { type: 'game', id: this.#id, variant, level, result });
  }
}

/** @param {ThreatsView} found */
function describeThreats({ threats }) {
  if (threats.length === 0) return ['Nothing threatens to win a piece or the game next move.'];
  const rest = threats.length - MOST_THREATS;
  const more = rest === 1 ? 'There is one more threat.' : `There are ${rest} more threats.`;
  return [...threats.slice(0, MOST_THREATS).map(({ text }) => text), ...(rest > 0 ? [more] : [])];
}
