// What the page says about each game. It decides no rule.
import { h } from './dom.js';
import { recall } from './storage.js';

/** @import { Color, VariantId } from './protocol.js' */
/**
 * @typedef {{ name: string, tag: string, pitch: string, colors: Color[], hasPortals?: boolean, rules: [string, string][] }} About
 */

/** @type {Color[]} */
const TWO = ['white', 'black'];

/** @type {[string, string][]} */
const THROUGH_PORTALS = [
  [
    'Portals',
    'A step onto either portal lands one square beyond the other, in the same direction. Sliding pieces slide on.',
  ],
  ['Knights', 'A knight leaps over portals. If it lands on one, it comes out diagonally.'],
  ['Attacks', 'Captures, checks and pins all work through the portals.'],
];

/** @type {Record<VariantId, About>} */
export const VARIANTS = {
  vorchess: {
    name: 'VorChess',
    tag: 'The round board',
    pitch:
      'Chess on five rings. Shelter in the Castle, fight round the board, then walk your king into the Vortex.',
    colors: TWO,
    rules: [
      ['Two ways to win', 'Step your king into the Vortex for 2 points, or give checkmate for 1.'],
      ['Moving', 'Pieces move as in chess, with rings for ranks. Pawns walk inward.'],
      [
        'The Castle',
        'In the outer ring nothing captures or is captured. A king that leaves never returns.',
      ],
      [
        'The Vortex',
        'An enemy on ring 5, or an enemy knight on ring 4, bars your king. Any other piece that enters is lost.',
      ],
      [
        'Promotion',
        'Once only kings and pawns are left, a pawn that enters may come back to the Castle as a piece.',
      ],
    ],
  },
  vorchess3: {
    name: 'VorChess 3',
    tag: 'Three players',
    pitch:
      'Three armies on one round board. The first king into the Vortex wins, and so does the last one standing.',
    colors: [...TWO, 'red'],
    rules: [
      [
        'Two ways to win',
        'Be the first to step your king into the Vortex, or be the last player left.',
      ],
      [
        'As in VorChess',
        'The outer ring is a safe Castle. An enemy on ring 5, or an enemy knight on ring 4, bars the Vortex.',
      ],
      ['The bag', 'Kings drawn from a bag set the order of play.'],
      [
        'Going out',
        'A checkmated player is out. Their pieces stay, dead: they block and can be captured, but never attack.',
      ],
    ],
  },
  vortex: {
    name: 'Vortex Chess',
    tag: 'Two portals',
    hasPortals: true,
    pitch:
      'Chess with two portals. Whatever goes into one comes out of the other, and you may spend a turn moving yours.',
    colors: TWO,
    rules: [
      ...THROUGH_PORTALS,
      [
        'Your portal',
        'Instead of a piece, move your portal (White’s is blue) to any empty square. It then rests for a turn.',
      ],
    ],
  },
  'vortex-free': {
    name: 'Vortex Chess Free',
    tag: 'Restless portals',
    hasPortals: true,
    pitch: 'Vortex Chess at full speed: the portals never rest, so either can jump on every turn.',
    colors: TWO,
    rules: [
      ...THROUGH_PORTALS,
      [
        'Your portal',
        'Instead of a piece, move your portal (White’s is blue) to any empty square, on any turn.',
      ],
    ],
  },
  chess: {
    name: 'Chess',
    tag: 'The classic',
    pitch: 'Sixty-four squares, and nothing to fall into.',
    colors: TWO,
    rules: [
      [
        'Winning',
        'Checkmate the other king. The usual rules apply, castling and en passant included.',
      ],
    ],
  },
};

export const VARIANT_IDS = /** @type {VariantId[]} */ (Object.keys(VARIANTS));

/** @param {VariantId} variant */
export const rulesList = (variant) =>
  h(
    'dl',
    { class: 'rules' },
    VARIANTS[variant].rules.flatMap(([term, text]) => [h('dt', {}, term), h('dd', {}, text)]),
  );

/** The game last chosen on the home screen. */
export const chosenVariant = () =>
  VARIANT_IDS.find((id) => id === String(recall('variant', ''))) ?? VARIANT_IDS[0];

/** @param {string} label @param {VariantId} current @param {(variant: VariantId) => unknown} choose */
export function variantSelect(label, current, choose) {
  /** @type {HTMLSelectElement} */
  const select = h(
    'select',
    { onchange: () => choose(VARIANT_IDS[select.selectedIndex]) },
    VARIANT_IDS.map((id) => h('option', { selected: id === current }, VARIANTS[id].name)),
  );
  return h('label', { class: 'field' }, label, select);
}
