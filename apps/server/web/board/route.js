// Following a move's route: round the ring, in a spiral, or through the portals.

/** @import { Geometry, Point } from './art.js' */
/** @typedef {{ route: string[], transit?: number | null }} Way */

/** @param {number} from @param {number} to @param {number} part */
const mix = (from, to, part) => from + (to - from) * part;

/**
 * @param {Geometry} geometry
 * @param {Point} from
 * @param {Point} to
 * @param {number} part
 * @returns {Point}
 */
function between(geometry, from, to, part) {
  const [start, end] = [Math.hypot(from.x, from.y), Math.hypot(to.x, to.y)];
  if (!geometry.round || start === 0 || end === 0)
    return { x: mix(from.x, to.x, part), y: mix(from.y, to.y, part) };
  const turn = Math.atan2(from.x * to.y - from.y * to.x, from.x * to.x + from.y * to.y);
  const [angle, radius] = [Math.atan2(from.y, from.x) + turn * part, mix(start, end, part)];
  return { x: radius * Math.cos(angle), y: radius * Math.sin(angle) };
}

/**
 * How many steps a way has. The jump between the portals is none.
 * @param {Way} way
 */
export const length = ({ route, transit }) => route.length - (typeof transit === 'number' ? 2 : 1);

/**
 * Where a piece is, and how large, after `steps` of its way.
 * @param {Geometry} geometry
 * @param {Way} way
 * @param {number} steps
 */
export function along(geometry, { route, transit }, steps) {
  const portal = transit ?? Infinity;
  const travelled = steps > portal ? steps + 1 : steps;
  const index = Math.min(Math.floor(travelled), route.length - 2);
  const [from, to, part] = [
    geometry.at(route[index]),
    geometry.at(route[index + 1]),
    travelled - index,
  ];
  const swallowed = Math.min(1, 1.4 * Math.abs(steps - portal));
  return {
    center: between(geometry, from.center, to.center, part),
    size: swallowed * mix(from.piece_size, to.piece_size, part),
  };
}

/**
 * The points of a way: one run, or two if it goes through the portals.
 * @param {Geometry} geometry
 * @param {Way} way
 */
function runs(geometry, { route, transit }) {
  const parts = geometry.round ? [0.2, 0.4, 0.6, 0.8, 1] : [1];
  const cut = typeof transit === 'number' ? transit + 1 : 0;
  const legs = [route.slice(0, cut), route.slice(cut)].filter((leg) => leg.length > 0);
  return legs.map((leg) => {
    const centers = leg.map((space) => geometry.at(space).center);
    return centers.flatMap((to, index) =>
      index === 0 ? [to] : parts.map((part) => between(geometry, centers[index - 1], to, part)),
    );
  });
}

/** @param {Point[]} points */
const line = (points) =>
  points.map(({ x, y }, index) => `${index ? 'L' : 'M'}${x.toFixed(1)} ${y.toFixed(1)}`).join('');

/**
 * SVG path data for a way, broken between the portals.
 * @param {Geometry} geometry
 * @param {Way} way
 */
export const path = (geometry, way) => runs(geometry, way).map(line).join('');

/**
 * Path data for an arrow along a way: a shaft to stroke, which stops where the head begins.
 * @param {Geometry} geometry
 * @param {Way} way
 * @param {number} width
 */
export function arrow(geometry, way, width) {
  const all = runs(geometry, way);
  const last = all[all.length - 1];
  const [tip] = last.splice(-1);
  const distance = (/** @type {Point} */ { x, y }) => Math.hypot(tip.x - x, tip.y - y);
  while (last.length > 1 && distance(last[last.length - 1]) < 2.4 * width) last.pop();
  const from = last[last.length - 1];
  const [dx, dy] = [tip.x - from.x, tip.y - from.y].map((part) => (part * width) / distance(from));
  const base = (/** @type {number} */ side) => ({
    x: tip.x - 2.2 * dx - side * dy,
    y: tip.y - 2.2 * dy + side * dx,
  });
  last.push(base(0));
  return { shaft: all.map(line).join(''), head: `${line([tip, base(1.4), base(-1.4)])}Z` };
}

/**
 * The ways of all that a move shifts.
 * @param {import('../protocol.js').MoveView} move
 * @returns {Way[]}
 */
export const waysOf = (move) =>
  move.rook ? [move, { route: [move.rook.from, move.rook.to] }] : [move];

/** @param {Way} way @returns {Way} */
export const reversed = ({ route, transit }) => ({
  route: [...route].reverse(),
  transit: typeof transit === 'number' ? route.length - 2 - transit : undefined,
});
