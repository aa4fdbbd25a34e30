// The engine's opinion of the position on show: the bar and the best lines.
import { capitalise, fill, h, messageOf, redraw, set } from '../dom.js';
import { recall, remember } from '../storage.js';
import { VARIANTS } from '../variants.js';
import { numberOf } from './words.js';

/** @import { LineView, LinesView, Shares } from '../protocol.js' */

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
    const { colors } = VARIANTS[desk.view.variant];
    this.bar.append(...colors.map((color) => h('span', { class: color })));
    this.#switch.addEventListener('change', () => {
      remember('engine', this.#switch.checked);
      this.show();
    });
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
      [this.#subject, this.found] = [subject, undefined];
      if (isOn) void this.#think((this.#thinking = new AbortController()).signal);
    }
    this.#list.hidden = !isOn;
    this.#draw();
  }

  /** Each search is twice as long as the last, and builds on it. @param {AbortSignal} signal */
  async #think(signal) {
    try {
      for (let [ms, spent] = [FIRST_THOUGHT_MS, 0]; spent < ALL_THOUGHT_MS; spent += ms, ms *= 2) {
        ms = Math.min(ms, this.#transport.longestThoughtMs, ALL_THOUGHT_MS - spent);
        const request = { state: this.#desk.state, ms, lines: LINES };
        const found = await this.#transport.ask('analysis/lines', request, signal);
        if (signal.aborted) return;
        if (found.depth >= (this.found?.depth ?? 0)) this.found = found;
        this.#draw();
        const isCertain = found.lines.every((line) => line.score.startsWith('#'));
        if (isCertain) return;
      }
    } catch (error) {
      if (!signal.aborted) this.#status.textContent = messageOf(error);
    }
  }

  #draw() {
    const { found } = this;
    const { view } = this.#desk;
    const best = found?.lines[0];
    const whose =
      view.variant === 'vorchess3' && found ? `For ${capitalise(found.viewpoint)}, depth ` : '';
    this.#score.textContent = best?.score ?? '';
    this.#status.textContent = best ? `${whose || 'Depth '}${found.depth}` : '';
    if (!found && this.#subject) this.#status.textContent = 'Thinking…';
    if (this.#isPaused) this.#status.textContent = 'Busy with the review';
    redraw(this.#list, found?.lines ?? [], () =>
      found?.lines.map((line, rank) => this.#line(line, rank)),
    );
    const shares = found?.shares ?? view.nodes[view.node].shares;
    // While the engine starts on a new position, the old bar is nearer the truth than none.
    if (shares || !this.#subject || !this.bar.ariaLabel) this.#drawBar(shares);
    this.#onFound();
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
  #line({ score, moves }, rank) {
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
      h('button', { 'data-key': `line ${rank}`, onclick: play }, h('b', {}, `${score} `), words),
    );
  }
}
