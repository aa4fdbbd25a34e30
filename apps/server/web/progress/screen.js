// How one is getting on in a game: against each level, and at its puzzles.
import { fill, h } from '../dom.js';
import { learningTabs, seriesRoute, tiles } from '../learning/parts.js';
import { loadProgress, progressIn } from '../learning/progress.js';
import { openSetup } from '../setup.js';
import { remember } from '../storage.js';
import { VARIANTS, VARIANT_IDS, chosenVariant } from '../variants.js';
import { fileCard } from './file.js';
import { ratingPlot, themeBars } from './plots.js';

/** @import { VariantId, VariantProgress } from '../protocol.js' */
/** @import { Transport } from '../transport/types.js' */

/** @param {import('../dom.js').Child[]} content @param {string} title */
const card = (title, ...content) =>
  h('section', { class: 'card sheet' }, h('h2', {}, title), content);

/** @param {Transport} transport @param {VariantId} variant @param {VariantProgress} [own] */
function gamesCard(transport, variant, own) {
  const level = own?.suggested_level ?? 1;
  const heads = ['Level', 'Won', 'Drawn', 'Lost'].map((it) => h('th', { scope: 'col' }, it));
  const rows = (own?.levels ?? []).map(({ level, wins, draws, losses }) =>
    h(
      'tr',
      {},
      h('th', { scope: 'row' }, level),
      [wins, draws, losses].map((games) => h('td', {}, games)),
    ),
  );
  const play = () => {
    remember('level', String(level));
    openSetup(transport, variant, 'computer');
  };
  return card(
    'Against the computer',
    rows.length > 0
      ? h('table', { class: 'figures' }, h('thead', {}, h('tr', {}, heads)), h('tbody', {}, rows))
      : h('p', { class: 'muted' }, 'Games that you finish, without odds, are counted here.'),
    h('button', { class: 'primary big', onclick: play }, `Suggested next: play level ${level}`),
  );
}

/** @param {VariantProgress} own */
const puzzleCards = (own) => [
  card(
    'Puzzles',
    tiles({
      Rating: own.rating,
      Solved: `${own.solved} of ${own.tried}`,
      'Best run': own.best_streak,
    }),
    own.ratings.length > 1 && ratingPlot(own.ratings),
    h('a', { class: 'button', href: seriesRoute(own.variant, 'mixed') }, 'Solve puzzles'),
  ),
  card('Themes, the weakest first', themeBars(own)),
];

/** @param {import('../router.js').Stage} stage @param {Transport} transport @param {string} [asked] */
export async function progressScreen({ root, signal }, transport, asked) {
  const variant = VARIANT_IDS.find((id) => id === asked) ?? chosenVariant();
  const cards = h('div', { class: 'cards' });

  async function show() {
    const own = progressIn(await loadProgress(transport), variant);
    fill(cards, gamesCard(transport, variant, own), own?.tried ? puzzleCards(own) : []);
  }

  await show();
  if (signal.aborted) return;
  const games = VARIANT_IDS.map((id) =>
    h(
      'a',
      { href: `#/progress/${id}`, 'aria-current': id === variant && 'page' },
      VARIANTS[id].name,
    ),
  );
  document.title = `Progress · ${VARIANTS[variant].name}`;
  root.className = 'sheets';
  fill(
    root,
    learningTabs('Progress'),
    h('h1', {}, 'Your progress'),
    h('nav', { class: 'pills', 'aria-label': 'Game' }, games),
    cards,
    fileCard(transport, show),
  );
}
