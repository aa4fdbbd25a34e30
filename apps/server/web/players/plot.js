// A rating over its games, as a line.
import { dateText } from '../community/names.js';
import { h, svg } from '../dom.js';

/** The axis runs between multiples of this. */
const STEP = 50;

/** @param {import('../protocol.js').RatingHistory['points']} points at least two, oldest first */
export function ratingPlot(points) {
  const ratings = points.map(({ rating }) => Math.round(rating));
  const [least, most] = [Math.min(...ratings), Math.max(...ratings)];
  const [low, high] = [Math.ceil(least / STEP - 1) * STEP, Math.floor(most / STEP + 1) * STEP];
  const last = points.length - 1;
  const line = ratings.map((rating, game) => `${game} ${high - rating}`).join('L');
  const height = high - low;
  const label = `The rating went from ${ratings[0]} to ${ratings[last]}. Its lowest was ${least}, and its highest ${most}.`;
  const labels = (/** @type {string} */ axis, /** @type {(string | number)[]} */ texts) =>
    h(
      'div',
      { class: axis },
      texts.map((text) => h('span', {}, text)),
    );
  return h(
    'div',
    { class: 'rating-plot', role: 'img', 'aria-label': label },
    labels('ratings', [high, (high + low) / 2, low]),
    svg(
      'svg',
      { viewBox: `0 0 ${last} ${height}`, preserveAspectRatio: 'none' },
      svg('path', {
        class: 'grid',
        d: [0, height / 2, height].map((y) => `M0 ${y}H${last}`).join(''),
      }),
      svg('path', { class: 'area', d: `M${line}V${height}H0Z` }),
      svg('path', { class: 'line', d: `M${line}` }),
    ),
    labels('dates', [dateText(points[0].at), dateText(points[last].at)]),
  );
}
