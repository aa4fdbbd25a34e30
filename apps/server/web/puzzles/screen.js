// One puzzle, and the choice of the next.
import { positionRoute } from '../board-links.js';
import { loadGeometry } from '../board/art.js';
import { randomSeed } from '../chance.js';
import { openDialog } from '../dialog.js';
import { fill, h, onSingleClick } from '../dom.js';
import { toolButton } from '../icons.js';
import { puzzlesRoute, seriesRoute, tiles } from '../learning/parts.js';
import {
  loadProgress,
  localNow,
  noteProgress,
  progressIn,
  storedProgress,
} from '../learning/progress.js';
import { linkBox } from '../link-box.js';
import { Exercise } from '../play/exercise.js';
import { HintSteps } from '../play/hint.js';
import { bindKeys } from '../shortcuts.js';
import { VARIANTS } from '../variants.js';
import { puzzleVariant } from './list.js';

/** @import { ProgressView, Theme } from '../protocol.js' */
/** @import { Stage } from '../router.js' */
/** @import { Transport } from '../transport/types.js' */
/**
 * What this entry of the browser's history knows, so that neither a reload nor Back gives a puzzle
 * a second chance to count.
 * @typedef {object} Visit
 * @property {string} [series] `mixed`, `daily` or a theme
 * @property {boolean} [again] it was missed before
 * @property {boolean} [solved] at the first try; left out until that is settled
 */

/**
 * The puzzle last shown, which is not to come twice running.
 * @type {string | undefined}
 */
let lastShown;

/** @param {string} id */
const puzzleRoute = (id) => `#/puzzle/${id}`;

/** @param {Stage} stage @param {Transport} transport @param {string} asked @param {string} wanted a series */
export async function nextPuzzleScreen(stage, transport, asked, wanted) {
  const variant = puzzleVariant(asked);
  const themes = await transport.ask('puzzles/themes', { variant }, stage.signal);
  const theme = themes.find((it) => it.theme === wanted)?.theme;
  // A review may name a theme on which this game has no puzzle.
  const series = theme ?? (wanted === 'daily' ? wanted : 'mixed');
  await loadProgress(transport);
  const request = { variant, theme, now: localNow(), progress: storedProgress() };
  const choice = series === 'daily' ? { daily: true } : { seed: randomSeed(), skip: lastShown };
  const { id, again } = await transport.ask(
    'puzzles/next',
    { ...request, ...choice },
    stage.signal,
  );
  if (stage.signal.aborted) return;
  history.replaceState({ series, again }, '', puzzleRoute(id));
  await puzzleScreen(stage, transport, id);
}

/** @param {Stage} stage @param {Transport} transport @param {string} id */
export async function puzzleScreen(stage, transport, id) {
  const { signal } = stage;
  /** @type {Visit} */
  const visit = history.state ?? {};
  const ask = (/** @type {string[]} */ moves) => transport.ask('puzzles', { id, moves });
  const first = await ask([]);
  const { puzzle } = first;
  const { variant } = puzzle;
  const [geometry, themes, before] = await Promise.all([
    loadGeometry(variant, first.color),
    transport.ask('puzzles/themes', { variant }, signal),
    loadProgress(transport).catch(() => undefined),
  ]);
  if (signal.aborted) return;
  lastShown = id;

  let progress = before;
  const { series = 'mixed' } = visit;
  const titleOf = (/** @type {string} */ theme) => themes.find((it) => it.theme === theme)?.title;
  const title = series === 'daily' ? 'Daily puzzle' : (titleOf(series) ?? 'Puzzle');
  const exercise = new Exercise(stage, geometry, {
    title,
    place: [VARIANTS[variant].name, visit.again && 'one that you missed']
      .filter(Boolean)
      .join(' · '),
    first,
    ask,
    missed: () => settle(false),
    advanced() {
      hints.reset();
      show();
    },
  });
  const hints = new HintSteps(giveHint);
  const onward = onSingleClick(
    () => (location.hash = seriesRoute(variant, series === 'daily' ? 'mixed' : series)),
  );
  const skip = h('button', { onclick: onward }, 'Skip');

  /** Only the first try counts. @param {boolean} solved */
  async function settle(solved) {
    if (visit.solved !== undefined) return;
    visit.solved = solved;
    if (!signal.aborted) history.replaceState(visit, '');
    const info = { ...puzzle, again: visit.again ?? false };
    progress =
      (await noteProgress(transport, { type: 'puzzle', puzzle: info, solved })) ?? progress;
    showFacts();
  }

  function giveHint() {
    const { view, canMove } = exercise.attempt;
    if (!view.hint || !canMove) return;
    void settle(false);
    hints.advance(view.hint);
    exercise.draw(hints.drawing);
    show();
  }

  function show() {
    const { state, text, task } = exercise.attempt.view;
    if (state === 'solved') {
      void settle(true);
      const analysis = positionRoute({ variant, house: [] }, first.boards[0].fen);
      exercise.showEnd(
        visit.solved ? 'Well done' : 'You got there',
        visit.solved ? text : `${text} It will come back for another try.`,
        h('a', { class: 'button', href: analysis }, 'Analyse'),
        h('button', { class: 'primary', onclick: onward }, 'Next puzzle'),
      );
    } else exercise.showTask(hints.text || text, task, hints.button, skip);
    showFacts();
  }

  /** @param {Theme} theme */
  const themeLink = (theme) => h('a', { href: seriesRoute(variant, theme) }, titleOf(theme));

  function showFacts() {
    const isOver = exercise.attempt.view.state === 'solved';
    const share = () =>
      openDialog('Link to this puzzle', linkBox(transport, puzzleRoute(id), 'Link'));
    fill(
      exercise.aside,
      tiles({
        'Your rating': describeRating(before, progress),
        'Solved in a row': progressIn(progress, variant)?.streak ?? 0,
        'Difficulty (estimate)': isOver ? puzzle.rating : '?',
      }),
      // They would give the answer away.
      isOver && h('nav', { class: 'pills', 'aria-label': 'Themes' }, puzzle.themes.map(themeLink)),
      h(
        'div',
        { class: 'tools' },
        toolButton('link', 'Share', share),
        toolButton('list', 'All themes', () => (location.hash = puzzlesRoute(variant))),
      ),
    );
  }

  /** @param {ProgressView | undefined} then @param {ProgressView | undefined} now */
  function describeRating(then, now) {
    const [old, own] = [progressIn(then, variant), progressIn(now, variant)];
    if (!own?.tried) return '–';
    const gain = own.rating - (old ?? own).rating;
    return gain === 0 ? own.rating : `${own.rating} ${gain > 0 ? '+' : '−'}${Math.abs(gain)}`;
  }

  bindKeys(signal, { h: giveHint });
  document.title = `${title} · ${VARIANTS[variant].name}`;
  show();
}
