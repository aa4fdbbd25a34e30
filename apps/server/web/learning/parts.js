// What the screens for learning share.
import { h } from '../dom.js';

/** @import { VariantId } from '../protocol.js' */

/** @type {VariantId[]} */
export const WITH_PUZZLES = ['vorchess', 'vorchess3', 'vortex'];

/** @param {VariantId} variant */
export const puzzlesRoute = (variant) => `#/puzzles/${variant}`;

/** @param {VariantId} variant @param {string} series `mixed`, `daily` or a theme */
export const seriesRoute = (variant, series) => `${puzzlesRoute(variant)}/${series}`;

const TABS = {
  Lessons: '#/learn',
  Puzzles: '#/puzzles',
  Endgames: '#/drills',
  Progress: '#/progress',
};

/** @param {keyof typeof TABS} current */
export const learningTabs = (current) =>
  h(
    'nav',
    { class: 'tabs', 'aria-label': 'Ways to learn' },
    Object.entries(TABS).map(([name, href]) =>
      h('a', { href, 'aria-current': name === current && 'page' }, name),
    ),
  );

/** Numbers to take in at a glance. @param {Record<string, string | number>} figures */
export const tiles = (figures) =>
  h(
    'dl',
    { class: 'tiles' },
    Object.entries(figures).map(([name, value]) =>
      h('div', {}, h('dt', {}, name), h('dd', {}, value)),
    ),
  );
