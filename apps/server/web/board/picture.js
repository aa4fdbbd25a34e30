import { svg } from '../dom.js';
import { VIEW_BOX, backdrop, drawings, loadGeometry, loadStart, stamp } from './art.js';

/** @import { Color, VariantId } from '../protocol.js' */

/**
 * A board to look at, not to play on.
 * @param {VariantId} variant
 * @param {import('./art.js').Men} men
 * @param {Color} viewpoint
 */
export async function picture(variant, men, viewpoint = 'white') {
  const geometry = await loadGeometry(variant, viewpoint);
  const stamps = [...drawings(men)].map(([space, name]) => stamp(name, geometry.at(space)));
  return svg(
    'svg',
    { class: 'picture', viewBox: VIEW_BOX, 'aria-hidden': 'true' },
    backdrop(geometry),
    stamps,
  );
}

/** @param {VariantId} variant */
export const startPicture = async (variant) => picture(variant, await loadStart(variant));
