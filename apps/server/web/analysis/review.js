// Having the engine go through the main line, and counting what it found.
import { figure } from '../board/art.js';
import { announce, capitalise, h, messageOf, redraw, set, sleep } from '../dom.js';
import { icon } from '../icons.js';
import { isRefusal } from '../transport/refusal.js';
import { endOfLine } from './desk.js';
import { GLYPHS, glyphOf } from './words.js';

/** @import { AnalysisView, Color } from '../protocol.js' */

const SLIPS = GLYPHS.filter((glyph) => glyph.plural);
const RETRY_MS = 2000;

export class Review {
  /** The button that starts it, or its progress. */
  action = h('div', { class: 'review' });
  summary = h('div', { class: 'review' });
  #progress = h('progress', { 'aria-label': 'Moves reviewed' });
  #task = h('span');
  /** @type {AbortController | undefined} */
  #running;
  #transport;
  #desk;
  #onRunning;

  /**
   * @param {import('../transport/types.js').Transport} transport
   * @param {import('./desk.js').Desk} desk
   * @param {(isRunning: boolean) => void} onRunning
   */
  constructor(transport, desk, onRunning) {
    this.#transport = transport;
    this.#desk = desk;
    this.#onRunning = onRunning;
  }

  stop() {
    this.#running?.abort();
  }

  async start() {
    const { signal } = (this.#running = new AbortController());
    this.#onRunning(true);
    this.show();
    try {
      await this.#work(signal);
      announce('The review is complete.');
    } catch (error) {
      if (!signal.aborted) this.#desk.onRefusal(messageOf(error));
    }
    this.#running = undefined;
    this.#onRunning(false);
    this.show();
  }

  /** @param {AbortSignal} signal */
  async #work(signal) {
    this.#task.textContent = 'Reviewing';
    await this.#transport.solveEndings?.(
      { state: this.#desk.state, main_line: true },
      signal,
      () => {
        this.#task.textContent = 'Solving the ending';
        set(this.#progress, { value: false });
      },
    );
    this.#task.textContent = 'Reviewing';
    let reviewed = Math.max(0, unreviewed(this.#desk.view));
    while (reviewed < endOfLine(0, this.#desk.view.nodes)) {
      set(this.#progress, { value: reviewed, max: endOfLine(0, this.#desk.view.nodes) });
      const { state } = this.#desk;
      const done = await this.#transport
        .ask('analysis/review', { state, reviewed }, signal)
        .catch((error) => {
          if (!isRefusal(error, 'rate-limited', 'unavailable')) throw error;
          return sleep(RETRY_MS);
        });
      signal.throwIfAborted();
      if (done && (await this.#desk.adoptReview(state, done))) ({ reviewed } = done);
    }
  }

  show() {
    const { view } = this.#desk;
    const [isRunning, first] = [Boolean(this.#running), unreviewed(view)];
    const counts = view.players.map((color) => SLIPS.map(({ name }) => slips(view, color, name)));
    const isDone =
      first < 0 && view.nodes.slice(0, endOfLine(0, view.nodes)).some((it) => it.shares);
    redraw(this.summary, [isDone, counts], () => isDone && this.#table(counts));
    redraw(this.action, isRunning || Math.sign(first), () => {
      if (isRunning) {
        const stop = h('button', { class: 'quiet', onclick: () => this.stop() }, 'Stop');
        return h('div', { class: 'working' }, this.#task, this.#progress, stop);
      }
      const label = first > 0 ? 'Review the rest' : 'Review this game';
      return first >= 0 && h('button', { onclick: () => this.start() }, icon('graph'), label);
    });
  }

  /** Each count leads to the next such move. @param {number[][][]} counts */
  #table(counts) {
    const { view } = this.#desk;
    const heads = SLIPS.map(({ sign, name, plural = '' }) =>
      h(
        'th',
        { scope: 'col', title: capitalise(plural), 'data-glyph': name },
        h('span', { 'aria-hidden': 'true' }, sign),
        h('span', { class: 'unseen' }, plural),
      ),
    );
    const rows = view.players.map((color, row) => {
      const cells = counts[row].map((found, column) => {
        const onclick = () => this.#desk.go((at) => found.find((node) => node > at) ?? found[0]);
        const { name } = SLIPS[column];
        const title = `Go to ${capitalise(color)}’s next ${name}`;
        const button = h('button', { 'data-glyph': name, title, onclick }, found.length);
        return h('td', {}, found.length > 0 ? button : '0');
      });
      const who = h('span', {}, figure(`${color}-king`), capitalise(color));
      return h('tr', {}, h('th', { scope: 'row' }, who), cells);
    });
    const corner = h('th', { scope: 'col' }, 'Review');
    return h('table', {}, h('thead', {}, h('tr', {}, corner, heads)), h('tbody', {}, rows));
  }
}

/** @param {AnalysisView} view */
const mainLine = ({ nodes }) => nodes.slice(1, endOfLine(0, nodes) + 1);

/** How many plies come before the first move without a value; -1 if all have one. @param {AnalysisView} view */
const unreviewed = (view) =>
  mainLine(view).findIndex((node) => !node.shares && !node.san.includes(':'));

/** @param {AnalysisView} view @param {Color} color @param {string} name */
const slips = (view, color, name) =>
  mainLine(view).flatMap((node, ply) =>
    node.color === color && glyphOf(node)?.name === name ? [ply + 1] : [],
  );
