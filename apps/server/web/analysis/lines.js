// The engine's opinion of the position on show: the bar and the best lines, or in a solved ending
// the verdict on every move.
import { capitalise, fill, h, messageOf, onSingleClick, redraw, set } from '../dom.js';
import { rulesOf } from '../rulebook/book.js';
import { recall, remember } from '../storage.js';
import { numberOf } from './words.js';

/** @import { LineView, LinesView, Shares, SolvedMove } from '../protocol.js' */

const LINES = 3;
const FIRST_THOUGHT_MS = 80;
/** The engine comes to rest after about this long on one position. */
const ALL_THOUGHT_MS = 30_000;

export class Lines {
  /** @type {LinesView | undefined} */
  found;
  #switch = h('input', { type: 'checkbox', role: 'switch', checked: recall('engine', true) });
  #score = h('strong');
  #status = h('span', { class: 'muted small' });
  #list = h('ol', { class: 'lines' });
  #thinking = new AbortController();
  /** What the search is about; nothing while the engine is off. */
  #subject = '';
  #isPaused = false;
  #isSolving = false;
  #desk;
  #transport;
  #onFound;
  bar = h('div', { class: 'bar', role: 'img' });
  element = h(
    'section',
    { class: 'engine', 'aria-label': 'Engine' },
    h(
      'div',
      {},
      h('label', { class: 'switch' }, this.#switch, 'Engine'),
      this.#status,
      this.#score,
    ),
    this.#list,
  );

  /**
   * @param {import('../transport/types.js').Transport} transport
   * @param {import('./desk.js').Desk} desk
   * @param {() => void} onFound
   */
  constructor(transport, desk, onFound) {
    this.#transport = transport;
    this.#desk = desk;
    this.#onFound = onFound;
    const colors = rulesOf(desk.view.variant).players;
    this.bar.append(...colors.map((color) => h('span', { class: color })));
    this.#switch.addEventListener('change', () => {
      remember('engine', this.#switch.checked);
      this.show();
    });
  }

  /** The lines worth an arrow: in a solved ending, only those that keep its result. */
  get goodLines() {
    const { lines = [], solved = [] } = this.found ?? {};
    const worse = solved.filter(({ result }) => result !== solved[0].result);
    return lines.filter(({ moves }) => !worse.some(({ long }) => long === moves[0].long));
  }

  toggle() {
    this.#switch.click();
  }

  stop() {
    this.#thinking.abort();
  }

  /** @param {boolean} isPaused whether a review has the engine */
  pause(isPaused) {
    this.#isPaused = isPaused;
    this.show();
  }

  /** Starts again if the position has changed. */
  show() {
    const { view } = this.#desk;
    const isOn = this.#switch.checked && !this.#isPaused;
    const subject = isOn ? `${view.node} ${view.board.fen}` : '';
    if (subject !== this.#subject) {
      this.stop();
      [this.#subject, this.found, this.#isSolving] = [subject, undefined, false];
      if (isOn) void this.#think((this.#thinking = new AbortController()).signal);
    }
    this.#list.hidden = !isOn;
    this.#draw();
  }

  /** Each search is twice as long as the last, and builds on it. @param {AbortSignal} signal */
  async #think(signal) {
    try {
      await this.#transport.solveEndings?.(
        { state: this.#desk.state, main_line: false },
        signal,
        () => {
          this.#isSolving = true;
          this.#draw();
        },
      );
      for (let [ms, spent] = [FIRST_THOUGHT_MS, 0]; spent < ALL_THOUGHT_MS; spent += ms, ms *= 2) {
        ms = Math.min(ms, this.#transport.longestThoughtMs, ALL_THOUGHT_MS - spent);
        const request = { state: this.#desk.state, ms, lines: LINES };
        const found = await this.#transport.ask('analysis/lines', request, signal);
        if (signal.aborted) return;
        const isSolved = found.solved.length > 0;
        if (isSolved || found.depth >= (this.found?.depth ?? 0)) this.found = found;
        this.#draw();
        const isCertain = found.lines.every((line) => line.score.startsWith('#'));
        if (isSolved || isCertain) return;
      }
    } catch (error) {
      if (!signal.aborted) this.#status.textContent = messageOf(error);
    }
  }

  #draw() {
    const { found } = this;
    const { view } = this.#desk;
    const { lines = [], solved = [] } = found ?? {};
    this.element.classList.toggle('solved', solved.length > 0);
    this.#score.textContent = lines[0]?.verdict ?? lines[0]?.score ?? '';
    this.#status.textContent = this.#describeStatus();
    redraw(this.#list, [lines, solved], () =>
      solved.length > 0
        ? solved.map((move) => this.#solvedMove(move))
        : lines.map((line, rank) => this.#line(line, rank)),
    );
    if (solved.length === 0) this.#list.scrollTop = 0;
    const shares = found?.shares ?? view.nodes[view.node].shares;
    // While the engine starts on a new position, the old bar is nearer the truth than none.
    if (shares || !this.#subject || !this.bar.hasAttribute('aria-label')) this.#drawBar(shares);
    this.#onFound();
  }

  #describeStatus() {
    const { found } = this;
    if (this.#isPaused) return 'Busy with the review';
    if (!this.#subject || found?.lines.length === 0) return '';
    if (!found) return this.#isSolving ? 'Solving this ending…' : 'Thinking…';
    if (found.solved.length > 0) return 'Solved';
    return this.#desk.view.players.length > 2
      ? `For ${capitalise(found.viewpoint)}, depth ${found.depth}`
      : `Depth ${found.depth}`;
  }

  /** @param {SolvedMove} move */
  #solvedMove({ long, san, result, verdict }) {
    const button = {
      class: result,
      'data-key': long,
      onclick: onSingleClick(() => this.#desk.read(long)),
    };
    return h('li', {}, h('button', button, h('b', {}, `${san} `), verdict));
  }

  /** @param {Shares | null} shares */
  #drawBar(shares) {
    let [sum, shown] = [0, 0];
    const parts = /** @type {HTMLElement[]} */ ([...this.bar.children]).map((part, index) => {
      // Rounding the running total keeps the parts to a hundred.
      sum += shares?.[index] ?? 0;
      const percent = Math.round(sum / 10) - shown;
      shown += percent;
      fill(part, percent >= 12 && `${percent}%`).style.flexGrow = String(shares?.[index] ?? 1);
      return `${capitalise(part.className)} ${percent}%`;
    });
    set(this.bar, { 'aria-label': shares ? `Chances: ${parts.join(', ')}` : 'No evaluation' });
    this.bar.classList.toggle('idle', !shares);
  }

  /** A click on a move plays the line up to it. @param {LineView} line @param {number} rank */
  #line({ score, verdict, moves }, rank) {
    const play = (/** @type {Event} */ { target }) => {
      const last = Number(target instanceof HTMLElement && target.dataset.index) || 0;
      const longs = moves.slice(0, last + 1).map((move) => move.long);
      void this.#desk.change({ type: 'play', moves: longs });
    };
    const words = moves.map((move, index) =>
      h(
        'span',
        { 'data-index': index },
        numberOf(move, moves[index - 1], this.#desk.view.board.players[0]),
        `${move.san} `,
      ),
    );
    return h(
      'li',
      {},
      h(
        'button',
        { 'data-key': `line ${rank}`, onclick: play },
        h('b', {}, `${verdict ?? score} `),
        words,
      ),
    );
  }
}
