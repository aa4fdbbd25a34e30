// The pictures of one's progress.
import { h, svg } from '../dom.js';
import { seriesRoute } from '../learning/parts.js';

/** @import { VariantProgress } from '../protocol.js' */

const [WIDTH, HEIGHT, LEFT, MARGIN] = [340, 150, 38, 10];

/** The rating after each puzzle. @param {number[]} ratings at least two */
export function ratingPlot(ratings) {
  const step = 50 * Math.ceil((Math.max(...ratings) - Math.min(...ratings) + 1) / 200);
  const low = step * Math.floor(Math.min(...ratings) / step);
  const steps = Math.max(1, Math.ceil((Math.max(...ratings) - low) / step));
  const x = (/** @type {number} */ index) =>
    LEFT + (index / (ratings.length - 1)) * (WIDTH - LEFT - MARGIN);
  const y = (/** @type {number} */ rating) =>
    HEIGHT - MARGIN - ((rating - low) / (steps * step)) * (HEIGHT - 2 * MARGIN);
  const grid = Array.from({ length: steps + 1 }, (_, line) => low + line * step).flatMap((at) => [
    svg('line', { x1: LEFT, x2: WIDTH, y1: y(at), y2: y(at) }),
    svg('text', { x: LEFT - 6, y: y(at) + 4 }, at),
  ]);
  const last = ratings.length - 1;
  const label = `Your rating went from ${ratings[0]} to ${ratings[last]}, and was ${Math.max(...ratings)} at best.`;
  return h(
    'figure',
    { class: 'plot' },
    svg(
      'svg',
      { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: 'img', 'aria-label': label },
      grid,
      svg('polyline', { points: ratings.map((it, index) => `${x(index)},${y(it)}`).join(' ') }),
      svg('circle', { cx: x(last), cy: y(ratings[last]), r: 4 }),
    ),
    h('figcaption', { class: 'muted small' }, 'Your rating, puzzle by puzzle'),
  );
}

/** Each bar leads to more of its theme. @param {VariantProgress} own */
export const themeBars = ({ variant, themes }) =>
  h(
    'ul',
    { class: 'theme-bars' },
    themes.map(({ theme, title, solved, tried }) => {
      const share = h('span');
      share.style.width = `${(100 * solved) / tried}%`;
      return h(
        'li',
        {},
        h(
          'a',
          { href: seriesRoute(variant, theme) },
          h('span', {}, title),
          h('span', { class: 'track' }, share),
          h('span', { class: 'muted' }, `${solved} of ${tried}`),
        ),
      );
    }),
  );
