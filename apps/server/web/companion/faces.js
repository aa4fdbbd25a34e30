// The clock of the game in hand: a face for each player, and the buttons that they share.
import { figure } from '../board/art.js';
import { DOUBLE_CLICK_MS, ask } from '../dialog.js';
import { announce, h, redraw, set } from '../dom.js';
import { icon, iconButton } from '../icons.js';
import { sound } from '../play/sounds.js';
import { LOW_TIME_MS, clockText, count } from '../words.js';
import { canBeUndone, readClock, undoTap } from './clock.js';
import { changeEvening, readEvening } from './evening.js';
import { askResult } from './result.js';

/** @import { Clock, Tap } from './clock.js' */
/** @import { Seat } from './evening.js' */

const TICK_MS = 100;

/**
 * Changes the clock of the game in hand, if there is one.
 * @param {(state: ReturnType<typeof readClock>, at: number, clock: Clock) => Tap[] | false} tapsFor
 */
function changeClock(tapsFor) {
  changeEvening(({ game }) => {
    if (!game?.clock) return;
    const at = Date.now();
    game.clock.taps = tapsFor(readClock(game.clock, at), at, game.clock) || game.clock.taps;
  });
}

/** @param {boolean} runs */
export const runClock = (runs) =>
  changeClock(
    ({ isRunning }, at, { taps }) =>
      runs !== isRunning && [...taps, { type: runs ? 'run' : 'pause', at }],
  );

/** Ends the turn of `seat`, if it is that seat's. @param {number} seat */
export const pressClock = (seat) =>
  changeClock(
    ({ turn, hasFallen }, at, { taps }) =>
      seat === turn && !hasFallen && [...taps, { type: 'move', at }],
  );

/** @param {number} seat */
export const putOut = (seat) =>
  changeClock(({ seats }, at, { taps }) => {
    const othersIn = seats.filter(({ isOut }, index) => !isOut && index !== seat);
    return othersIn.length > 1 && !seats[seat].isOut && [...taps, { type: 'out', at, seat }];
  });

export const undoClock = () => changeClock((_, at, clock) => undoTap(clock, at));

export class Faces {
  element = h('div', { class: 'faces' });
  #faces;
  #seats;
  #run = h('button', { class: 'primary', onclick: () => this.toggle() });
  #undo = iconButton('takeback', 'Undo the last tap', () => this.#act(undoClock));
  #out = h('button', { onclick: () => this.#askWhoIsOut() }, 'Out');
  #hadFallen = false;
  #shownAt = performance.now();
  /** @type {Clock | undefined} */
  #clock;

  /** Beside a board, it is the moves that end turns. @param {Seat[]} seats @param {AbortSignal} signal */
  constructor(seats, signal, { isBesideBoard = false } = {}) {
    this.#seats = seats;
    this.#faces = seats.map((seat, index) => this.#face(seat, index));
    const end = h('button', { onclick: () => this.#end() }, icon('flag'), 'End');
    const leave = h('a', { class: 'button square', href: '#/table' }, icon('close'));
    set(leave, { 'aria-label': 'Back to the table' });
    const buttons = isBesideBoard ? [this.#run] : [leave, this.#undo, this.#run, this.#out, end];
    for (const { button } of this.#faces) button.disabled = isBesideBoard;
    this.element.classList.add(isBesideBoard ? 'strip' : `of-${seats.length}`);
    this.element.append(
      ...this.#faces.map(({ button }) => button),
      h('div', { class: 'between' }, buttons),
    );
    const timer = setInterval(() => this.#draw(), TICK_MS);
    signal.addEventListener('abort', () => clearInterval(timer));
    this.show();
  }

  show() {
    this.#clock = readEvening().game?.clock;
    this.#draw();
  }

  toggle() {
    this.#act(() => runClock(!this.#state()?.isRunning));
  }

  /** A tap by `seat`, or by whoever is to move. The first tap of all starts the clock. @param {number} [seat] */
  press(seat) {
    const state = this.#state();
    const isMeant = performance.now() - this.#shownAt > DOUBLE_CLICK_MS;
    if (this.#clock?.taps.length === 0 && isMeant) return this.toggle();
    if (!state?.isRunning || (seat ?? state.turn) !== state.turn) return;
    this.#act(() => pressClock(state.turn));
    sound('move');
  }

  #state() {
    return this.#clock && readClock(this.#clock, Date.now());
  }

  /** @param {() => void} change */
  #act(change) {
    change();
    this.show();
  }

  /** @param {Seat} seat @param {number} index */
  #face({ name, color }, index) {
    const [time, note] = [h('span', { class: 'time', role: 'timer' }), h('span')];
    const who = h('span', { class: 'who' }, figure(`${color}-king`), h('bdi', {}, name));
    const button = h('button', { class: `face ${color}` }, h('span', {}, who, time, note));
    // The moment of the touch counts. A click without a pointer comes from the keyboard.
    button.addEventListener('pointerdown', (event) => event.button === 0 && this.press(index));
    button.addEventListener('click', ({ detail }) => detail === 0 && this.press(index));
    return { button, time, note };
  }

  #draw() {
    const [state, taps] = [this.#state(), this.#clock?.taps ?? []];
    if (!state) return;
    const { turn, isRunning, hasFallen, delayLeft } = state;
    state.seats.forEach(({ left, moves, isOut }, index) => {
      const { button, time, note } = this.#faces[index];
      const isToMove = index === turn;
      const text = [
        isOut && 'Out',
        isToMove && hasFallen && 'Out of time',
        isToMove && !isRunning && (taps.length > 0 ? 'Paused' : 'Moves first'),
        isToMove && delayLeft > 0 && `Delay ${Math.ceil(delayLeft / 1000)}`,
        count(moves, 'move'),
      ].find(Boolean);
      redraw(time, clockText(left), () => clockText(left));
      redraw(note, text, () => text);
      button.classList.toggle('to-move', isToMove);
      button.classList.toggle('running', isToMove && isRunning);
      button.classList.toggle('low', isToMove && left < LOW_TIME_MS);
      button.classList.toggle('out', isOut);
    });
    const label = isRunning ? 'Pause' : taps.length > 0 ? 'Resume' : 'Start';
    redraw(this.#run, label, () => label);
    this.#run.hidden = hasFallen;
    this.#undo.disabled = !taps.some(canBeUndone);
    this.#out.hidden = state.seats.filter(({ isOut }) => !isOut).length < 3;
    redraw(this.#out, hasFallen, () => (hasFallen ? 'Play on' : 'Out'));
    this.#out.classList.toggle('primary', hasFallen);
    if (hasFallen && !this.#hadFallen) {
      announce(`${this.#seats[turn].name} is out of time.`);
      sound('notice');
      navigator.vibrate?.(400);
    }
    this.#hadFallen = hasFallen;
  }

  async #askWhoIsOut() {
    const state = this.#state();
    if (!state) return;
    if (state.hasFallen) return this.#act(() => putOut(state.turn));
    this.#act(() => runClock(false));
    const choices = this.#seats.map(({ name, color }, value) => ({
      value,
      label: [figure(`${color}-king`), name],
      class: 'wide',
    }));
    const seat = await ask({ title: 'Who is out?', text: 'The other two play on.' }, choices);
    if (seat !== undefined) putOut(seat);
    this.#act(() => runClock(state.isRunning));
  }

  #end() {
    this.#act(() => runClock(false));
    askResult();
  }
}
