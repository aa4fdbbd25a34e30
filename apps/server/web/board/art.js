// The drawings and the boards' geometry. The host supplies both.
import { svg } from '../dom.js';

/** @import { Color, PieceView, PortalView, VariantId } from '../protocol.js' */
/**
 * @typedef {{ x: number, y: number }} Point
 * @typedef {{ square: string, center: Point, piece_size: number, outline: string }} Place
 * @typedef {{ files: number, ranks: number, round: boolean, spaces: Place[], backdrop: string }} Layout
 * @typedef {Layout & { at: (space: string) => Place }} Geometry
 * @typedef {{ pieces: PieceView[], portals: PortalView[] }} Men
 */

export const VIEW_BOX = '-500 -500 1000 1000';

/** @type {Map<string, Promise<string>>} */
const files = new Map();
/** @type {import('../transport/types.js').Transport} */
let source;

/** @param {string} name */
export function loadArt(name) {
  const text = files.get(name) ?? source.art(name);
  text.catch(() => files.delete(name));
  files.set(name, text);
  return text;
}

/** @param {string} text */
const parse = (text) => [
  ...new DOMParser().parseFromString(text, 'image/svg+xml').documentElement.children,
];

/**
 * Adds the drawings that `<use>` refers to. It comes before any other use of this module.
 * @param {import('../transport/types.js').Transport} transport
 */
export async function loadSprite(transport) {
  source = transport;
  const text = await loadArt('sprite.svg');
  if (document.getElementById('sprite')) return;
  document.body.append(
    svg('svg', { id: 'sprite', class: 'unseen', 'aria-hidden': 'true' }, parse(text)),
  );
}

/** @param {VariantId} variant @param {Color} viewpoint @returns {Promise<Geometry>} */
export async function loadGeometry(variant, viewpoint) {
  /** @type {Layout} */
  const layout = JSON.parse(await loadArt(`${variant}-${viewpoint}.json`));
  const places = Object.fromEntries(layout.spaces.map((place) => [place.square, place]));
  return { ...layout, at: (space) => places[space] };
}

/** @param {VariantId} variant @returns {Promise<Men>} */
export const loadStart = async (variant) => JSON.parse(await loadArt(`${variant}-start.json`));

/**
 * The empty board.
 * @param {Geometry} geometry
 */
export const backdrop = (geometry) => parse(geometry.backdrop);

/**
 * The name of the drawing on each occupied space.
 * @param {Men} men
 * @returns {Map<string, string>}
 */
export function drawings({ pieces, portals }) {
  const names = new Map(
    pieces.map((piece) => [piece.space, `${piece.dead ? 'dead' : piece.color}-${piece.role}`]),
  );
  for (const portal of portals)
    names.set(portal.space, `${portal.color}-portal${portal.resting ? '-resting' : ''}`);
  return names;
}

/** @param {Point} center @param {number} size */
export const transform = ({ x, y }, size) => `translate(${x} ${y}) scale(${size / 100})`;

/**
 * A drawing on a space.
 * @param {string} name
 * @param {Place} place
 */
export const stamp = (name, place) =>
  svg('use', { href: `#${name}`, transform: transform(place.center, place.piece_size) });

/**
 * A drawing to stand among text.
 * @param {string} name
 */
export const figure = (name) =>
  svg(
    'svg',
    { class: 'figure', viewBox: '-50 -50 100 100', 'aria-hidden': 'true' },
    svg('use', { href: `#${name}` }),
  );
