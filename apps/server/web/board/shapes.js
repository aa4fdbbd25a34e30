// Arrows and circles that a person draws. Each is a text as in PGN: `Ge2e4`, `Rd4`.
import { svg } from '../dom.js';
import { transform } from './art.js';
import { arrow } from './route.js';

/** @import { Reach } from '../protocol.js' */
/** @import { Geometry } from './art.js' */

/** @param {string} shape @returns {string[]} one space or two */
const endsOf = (shape) => shape.slice(1).match(/@|\w\d/g) ?? [];

/** @param {string} brush @param {string} from @param {string} to */
export const shapeOf = (brush, from, to) => brush + from + (to === from ? '' : to);

/**
 * Drawing a shape again removes it, and in another colour replaces it.
 * @param {string[]} shapes @param {string} shape
 */
export function toggled(shapes, shape) {
  const others = shapes.filter((other) => other.slice(1) !== shape.slice(1));
  return shapes.includes(shape) ? others : [...others, shape];
}

/**
 * What goes under the men, and what over them. An arrow that is a move follows its route, and any
 * other is straight, as in the host's pictures.
 * @param {Geometry} geometry @param {Reach[]} ways @param {string} shape
 * @returns {{ under?: SVGElement, over?: SVGElement }}
 */
export function shapeParts(geometry, ways, shape) {
  const ends = endsOf(shape);
  if (ends.length === 0 || !ends.every(geometry.at)) return {};
  const [from, to] = ends;
  const brush = `brush-${shape[0]}`;
  if (!to) {
    const { center, piece_size: size } = geometry.at(from);
    const place = { class: brush, 'data-shape': shape, transform: transform(center, size) };
    const rings = ['edge', 'line'].map((name) => svg('circle', { class: name, r: 45 }));
    return { over: svg('g', place, rings) };
  }
  const way = ways.find((each) => each.from === from && each.to === to) ?? { route: ends };
  const width = geometry.round ? 13 : 18;
  const round = geometry.round && way.route.length > 2;
  const { shaft, head } = arrow({ ...geometry, round }, way, width);
  return {
    under: svg('path', { class: `${brush} line`, d: shaft, 'stroke-width': width }),
    over: svg('path', { class: `${brush} head`, d: head, 'data-shape': shape }),
  };
}
