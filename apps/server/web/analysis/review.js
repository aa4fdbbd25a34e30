// Having the engine go through the main line.
import { announce, h, messageOf, redraw, set, sleep } from '../dom.js';
import { icon } from '../icons.js';
import { isRefusal } from '../transport/refusal.js';
import { endOfLine } from './desk.js';
import { findingsFor, fits, keepFindings, mainLine } from './findings.js';
import { gameReport, moveReport, slipsIn } from './report.js';

/** @import { AnalysisView, Color } from '../protocol.js' */

const RETRY_MS = 2000;

export class Review {
  /** The button that starts it, or its progress. */
  action = h('div', { class: 'review' });
  summary = h('div', { class: 'review findings' });
  /** What was wrong with the move at the cursor. */
  verdict = h('div', { class: 'slip' });
  /**
   * The user's own colour, if the game is one of theirs.
   * @type {Color | undefined}
   */
  seat;
  #findings;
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
    this.#findings = findingsFor(desk.view);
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
    let reviewed = this.#reviewed();
    while (reviewed < endOfLine(0, this.#desk.view.nodes)) {
      set(this.#progress, { value: reviewed, max: endOfLine(0, this.#desk.view.nodes) });
      const { state } = this.#desk;
      const moves = this.#findings?.moves.filter(({ ply }) => ply <= reviewed);
      const done = await this.#transport
        .ask('analysis/review', { state, reviewed, moves }, signal)
        .catch((error) => {
          if (!isRefusal(error, 'rate-limited', 'unavailable')) throw error;
          return sleep(RETRY_MS);
        });
      signal.throwIfAborted();
      if (done && (await this.#desk.adoptReview(state, done))) {
        this.#findings = keepFindings(this.#desk.view, done, this.seat ?? this.#findings?.seat);
        ({ reviewed } = done);
      } else reviewed = Math.min(reviewed, this.#reviewed());
    }
  }

  /** How many plies have both their values on the board and their findings here. */
  #reviewed() {
    const { view } = this.#desk;
    if (!this.#findings || !fits(this.#findings, view)) this.#findings = findingsFor(view);
    const [known, first] = [this.#findings?.line.length ?? 0, unreviewed(view)];
    return first < 0 ? known : Math.min(known, first);
  }

  show() {
    const { view } = this.#desk;
    const [isRunning, reviewed, plies] = [
      Boolean(this.#running),
      this.#reviewed(),
      mainLine(view).length,
    ];
    const findings = reviewed === plies ? this.#findings : undefined;
    // A PGN may bring values and glyphs of its own.
    const isValued = unreviewed(view) < 0 && view.nodes.slice(0, plies).some((it) => it.shares);
    const hasReport = (isValued || Boolean(findings)) && !isRunning;
    redraw(
      this.summary,
      [hasReport, slipsIn(view), findings?.summary],
      () => hasReport && gameReport(this.#desk, findings),
    );
    const slip = this.#findings?.moves.find(
      (it) => it.ply === view.node && it.ply <= reviewed && it.slip,
    );
    redraw(this.verdict, slip ?? null, () => slip && moveReport(this.#desk, slip));
    const label =
      reviewed > 0 ? 'Review the rest' : isValued ? 'Review it again' : 'Review this game';
    redraw(this.action, isRunning || (reviewed < plies && label), () => {
      if (isRunning) {
        const stop = h('button', { class: 'quiet', onclick: () => this.stop() }, 'Stop');
        return h('div', { class: 'working' }, this.#task, this.#progress, stop);
      }
      return reviewed < plies && h('button', { onclick: () => this.start() }, icon('graph'), label);
    });
  }
}

/** How many plies come before the first move without a value; -1 if all have one. @param {AnalysisView} view */
const unreviewed = (view) =>
  mainLine(view).findIndex((node) => !node.shares && !node.san.includes(':'));
