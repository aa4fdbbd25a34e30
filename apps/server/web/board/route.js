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
 * SVG path data for a way, broken between the portals.
 * @param {Geometry} geometry
 * @param {Way} way
 */
export function path(geometry, { route, transit }) {
  const parts = geometry.round ? [0.2, 0.4, 0.6, 0.8, 1] : [1];
  const steps = route.map((space, index) => {
    const to = geometry.at(space).center;
    if (index === 0 || index - 1 === transit) return `M${to.x} ${to.y}`;
    const points = parts.map((part) =>
      between(geometry, geometry.at(route[index - 1]).center, to, part),
    );
    return points.map(({ x, y }) => `L${x.toFixed(1)} ${y.toFixed(1)}`).join('');
  });
  return steps.join('');
}

/** @param {Way} way @returns {Way} */
export const reversed = ({ route, transit }) => ({
  route: [...route].reverse(),
  transit: typeof transit === 'number' ? route.length - 2 - transit : undefined,
});
