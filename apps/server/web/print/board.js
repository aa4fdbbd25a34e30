// A board to play on, over several sheets, and its men to cut out.
import { backdrop, figure, loadGeometry, loadStart } from '../board/art.js';
import { startPicture } from '../board/picture.js';
import { h, svg } from '../dom.js';
import { rulesOf } from '../rulebook/book.js';
import { VARIANTS } from '../variants.js';
import { WIDTH, mm, paper } from './paper.js';

/** @import { Geometry } from '../board/art.js' */
/** @import { Order } from './paper.js' */
/** @typedef {{ across: number, down: number, side: number }} Tiling */

/**
 * By the number of sheets. The board's side is in millimetres.
 * @type {Record<string, Tiling>}
 */
export const TILINGS = {
  4: { across: 2, down: 2, side: 350 },
  6: { across: 3, down: 2, side: 450 },
};

/** The strip of a tile that lies under its neighbour. */
const FLAP = 8;
const LARGEST_MAN = 26;
/** A man's share of the smallest space. */
const MAN_SHARE = 0.8;

/** @param {Geometry} geometry @param {Tiling} tiling @param {number} column @param {number} row */
function tile(geometry, { across, down, side }, column, row) {
  // In the board's own units.
  const [width, height, flap] = [1000 / across, 1000 / down, (FLAP * 1000) / side];
  const [left, top] = [column * width - 500, row * height - 500];
  const [right, bottom] = [left + width, top + height];
  const [hasRight, hasBelow] = [column < across - 1, row < down - 1];
  const [wide, high] = [width + (hasRight ? flap : 0), height + (hasBelow ? flap : 0)];
  const flaps = [
    hasRight && `M${right} ${top}h${flap}v${high}h${-flap}z`,
    hasBelow && `M${left} ${bottom}h${wide}v${flap}h${-wide}z`,
  ];
  const joins = [hasRight && `M${right} ${top}v${high}`, hasBelow && `M${left} ${bottom}h${wide}`];
  const cuts = [column > 0 && `M${left} ${top}v${high}`, row > 0 && `M${left} ${top}h${wide}`];
  const picture = svg(
    'svg',
    { class: 'picture tile', viewBox: `${left} ${top} ${wide} ${high}`, 'aria-hidden': 'true' },
    backdrop(geometry),
    ...Object.entries({ flap: flaps, join: joins, cut: cuts }).map(([name, paths]) =>
      paths.map((d) => d && svg('path', { class: name, d })),
    ),
  );
  picture.style.width = mm((wide * side) / 1000);
  picture.style.height = mm((high * side) / 1000);
  return picture;
}

/** Each portal has a second face, for while it rests. @param {Order} order */
async function menOf({ variant }) {
  const { pieces, portals } = await loadStart(variant);
  const { players, has_vortex: hasVortex } = rulesOf(variant);
  return players.flatMap((color) => [
    ...pieces
      .filter((it) => it.color === color)
      .sort((a, b) => Number(a.role === 'pawn') - Number(b.role === 'pawn'))
      .map((it) => `${color}-${it.role}`),
    // In VorChess a pawn becomes a piece that has left the board.
    ...(hasVortex ? [] : [`${color}-queen`]),
    ...(portals.length > 0 ? [`${color}-portal`] : []),
    ...(variant === 'vortex' ? [`${color}-portal-resting`] : []),
  ]);
}

/** @param {Order} order @param {Geometry} geometry @param {Tiling} tiling */
async function menSheet(order, geometry, { across, down, side }) {
  const { variant } = order;
  const smallest = Math.min(...geometry.spaces.map((place) => place.piece_size));
  const size = Math.min(LARGEST_MAN, Math.floor((MAN_SHARE * smallest * side) / 1000));
  const men = h('div', { class: 'cut-outs' }, (await menOf(order)).map(figure));
  men.style.gridTemplateColumns = `repeat(${Math.min(8, Math.floor(WIDTH / size))}, ${mm(size)})`;
  const steps = [
    `Lay the other sheets out in ${down} rows of ${across}. The board is ${side / 10} cm across.`,
    'Cut along each dashed edge, and glue it onto the pale strip of the sheet beside or above it.',
    'Glue this sheet to card, and cut out the men.',
    variant === 'vortex' &&
      'Glue each portal back to back with its dull face, which is up while it rests.',
    variant === 'vorchess3' &&
      'When a player is out, mark their men as dead with a coin or a pencil.',
    'Set them up as in the picture.',
  ];
  return paper(
    order,
    `${VARIANTS[variant].name}: the men`,
    men,
    h(
      'div',
      { class: 'assembly' },
      h(
        'ol',
        {},
        steps.map((step) => step && h('li', {}, step)),
      ),
      await startPicture(variant),
    ),
  );
}

/** @param {Order} order */
export async function boardSheets(order) {
  const tiling = TILINGS[order.options.get('sheets') ?? ''];
  const geometry = await loadGeometry(order.variant, 'white');
  const tiles = Array.from({ length: tiling.across * tiling.down }, (_, index) => {
    const [row, column] = [Math.floor(index / tiling.across), index % tiling.across];
    const title = `${VARIANTS[order.variant].name}: row ${row + 1}, column ${column + 1}`;
    return paper(order, title, tile(geometry, tiling, column, row));
  });
  return [await menSheet(order, geometry, tiling), ...tiles];
}
