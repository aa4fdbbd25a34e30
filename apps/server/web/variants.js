// How the page introduces each game. Its rules come from the host: see rulebook/.
import { h } from './dom.js';
import { recall } from './storage.js';

/** @import { VariantId } from './protocol.js' */

/** @type {Record<VariantId, { name: string, tag: string, pitch: string }>} */
export const VARIANTS = {
  vorchess: {
    name: 'VorChess',
    tag: 'The round board',
    pitch:
      'Chess on five rings. Shelter in the Castle, fight round the board, then walk your king into the Vortex.',
  },
  vorchess3: {
    name: 'VorChess 3',
    tag: 'Three players',
    pitch:
      'Three armies on one round board. The first king into the Vortex wins, and so does the last one standing.',
  },
  vortex: {
    name: 'Vortex Chess',
    tag: 'Two portals',
    pitch:
      'Chess with two portals. Whatever goes into one comes out of the other, and you may spend a turn moving yours.',
  },
  'vortex-free': {
    name: 'Vortex Chess Free',
    tag: 'Restless portals',
    pitch: 'Vortex Chess at full speed: the portals never rest, so either can jump on every turn.',
  },
  chess: {
    name: 'Chess',
    tag: 'The classic',
    pitch: 'Sixty-four squares, and nothing to fall into.',
  },
};

export const VARIANT_IDS = /** @type {VariantId[]} */ (Object.keys(VARIANTS));

/** The game last chosen on the home screen. */
export const chosenVariant = () =>
  VARIANT_IDS.find((id) => id === String(recall('variant', ''))) ?? VARIANT_IDS[0];

/** @param {string} label @param {VariantId} current @param {(variant: VariantId) => unknown} choose */
export function variantSelect(label, current, choose) {
  /** @type {HTMLSelectElement} */
  const select = h(
    'select',
    { id: 'variant', onchange: () => choose(VARIANT_IDS[select.selectedIndex]) },
    VARIANT_IDS.map((id) => h('option', { selected: id === current }, VARIANTS[id].name)),
  );
  return h('label', { class: 'field' }, label, select);
}
