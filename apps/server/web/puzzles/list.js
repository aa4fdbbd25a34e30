// The puzzles of one game: how one stands, and the ways to get the next.
import { fill, h } from '../dom.js';
import { icon } from '../icons.js';
import { WITH_PUZZLES, learningTabs, puzzlesRoute, seriesRoute, tiles } from '../learning/parts.js';
import { loadProgress, progressIn } from '../learning/progress.js';
import { VARIANTS, chosenVariant } from '../variants.js';
import { count } from '../words.js';

/** @import { ThemeView, VariantId, VariantProgress } from '../protocol.js' */

/** The game asked for, or else the nearest to the one last played. @param {string} [asked] */
export function puzzleVariant(asked) {
  const found = WITH_PUZZLES.find((id) => id === (asked ?? chosenVariant()));
  if (asked && !found) throw new Error('there are no puzzles for that game');
  return found ?? (chosenVariant() === 'vortex-free' ? 'vortex' : 'vorchess');
}

/** @param {VariantId} variant @param {ThemeView} view @param {VariantProgress} [own] */
function themeCard(variant, { theme, title, text, puzzles }, own) {
  const record = own?.themes.find((it) => it.theme === theme);
  const facts = [
    count(puzzles, 'puzzle'),
    record && `you solved ${record.solved} of ${record.tried}`,
  ];
  return h(
    'li',
    {},
    h(
      'a',
      { class: 'card', href: seriesRoute(variant, theme) },
      h('strong', {}, title),
      h('span', {}, text),
      h('small', {}, facts.filter(Boolean).join(' · ')),
    ),
  );
}

/**
 * @param {import('../router.js').Stage} stage
 * @param {import('../transport/types.js').Transport} transport
 * @param {string} [asked]
 */
export async function puzzlesScreen({ root, signal }, transport, asked) {
  const variant = puzzleVariant(asked);
  const [themes, progress] = await Promise.all([
    transport.ask('puzzles/themes', { variant }, signal),
    loadProgress(transport),
  ]);
  if (signal.aborted) return;
  const own = progressIn(progress, variant);
  const games = WITH_PUZZLES.map((id) =>
    h('a', { href: puzzlesRoute(id), 'aria-current': id === variant && 'page' }, VARIANTS[id].name),
  );
  document.title = `Puzzles · ${VARIANTS[variant].name}`;
  root.className = 'sheets';
  fill(
    root,
    learningTabs('Puzzles'),
    h('h1', {}, 'Puzzles'),
    h('nav', { class: 'pills', 'aria-label': 'Game' }, games),
    h(
      'section',
      { class: 'card sheet', 'aria-label': 'Your puzzles' },
      tiles({
        'Puzzle rating': own?.tried ? own.rating : '–',
        'Solved in a row': own?.streak ?? 0,
        'Days in a row': progress.days,
      }),
      h(
        'div',
        { class: 'choices' },
        h(
          'a',
          { class: 'button primary big', href: seriesRoute(variant, 'mixed') },
          icon('target'),
          'Solve puzzles',
        ),
        h(
          'a',
          { class: 'button big', href: seriesRoute(variant, 'daily') },
          icon('calendar'),
          'Daily puzzle',
        ),
      ),
      h(
        'p',
        { class: 'muted small' },
        own?.due
          ? `Waiting for a second try: ${count(own.due, 'puzzle')} that you missed.`
          : 'Puzzles are chosen to suit your rating, and those that you miss come back later.',
      ),
    ),
    h('h2', {}, 'Practise a theme'),
    h(
      'ul',
      { class: 'topics' },
      themes.map((theme) => themeCard(variant, theme, own)),
    ),
  );
}
