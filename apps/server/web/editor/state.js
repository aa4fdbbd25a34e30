// All of a position that is not on the board: the turn, the order, who is out, and rights.
import { figure } from '../board/art.js';
import { capitalise, h } from '../dom.js';
import { VARIANTS } from '../variants.js';

/** @import { Child } from '../dom.js' */
/** @import { CastlingRight, Color, Edit, EditorView } from '../protocol.js' */

/** @param {string} legend @param {string} style @param {Child[]} items */
const group = (legend, style, items) =>
  items.length > 0 && h('fieldset', {}, h('legend', {}, legend), h('div', { class: style }, items));

/**
 * The `id` lets the focus be put back after a redraw.
 * @param {'radio' | 'checkbox'} type @param {string} name @param {string} value
 * @param {boolean} checked @param {() => void} onchange @param {Child[]} label
 */
const option = (type, name, value, checked, onchange, ...label) =>
  h(
    'label',
    { class: type === 'checkbox' && 'tick' },
    h('input', { type, name, id: `${name}-${value}`, checked, onchange }),
    label,
  );

/** @template T @param {T[]} items @returns {T[][]} */
const orders = (items) =>
  items.length < 2
    ? [items]
    : items.flatMap((it) =>
        orders(items.filter((other) => other !== it)).map((rest) => [it, ...rest]),
      );

/** @template T @param {T[]} items @param {T} item */
const toggled = (items, item) =>
  items.includes(item) ? items.filter((other) => other !== item) : [...items, item];

/** @param {CastlingRight} right */
const rightName = ({ color, kingside }) => `${capitalise(color)} ${kingside ? 'O-O' : 'O-O-O'}`;

/** @param {EditorView} view @param {(edit: Edit) => void} edit */
export function stateControls(view, edit) {
  const { colors } = VARIANTS[view.variant];
  const turns = view.players.map((color) => {
    const choose = () => edit({ type: 'turn', color });
    const label = [figure(`${color}-king`), capitalise(color)];
    return option('radio', 'turn', color, color === view.turn, choose, ...label);
  });
  return [
    group('To move', 'segments', turns),
    ...(colors.length > 2 ? threePlayers(view, colors, edit) : []),
    ...rights(view, edit),
  ];
}

/** @param {EditorView} view @param {Color[]} colors @param {(edit: Edit) => void} edit */
function threePlayers(view, colors, edit) {
  const choices = orders(colors.filter((color) => view.players.includes(color)));
  /** @type {HTMLSelectElement} */
  const select = h(
    'select',
    {
      id: 'order',
      onchange: () => edit({ type: 'order', players: choices[select.selectedIndex] }),
    },
    choices.map((order) =>
      h('option', { selected: `${order}` === `${view.players}` }, order.map(capitalise).join(', ')),
    ),
  );
  const outs = colors.map((color) => {
    const players = toggled(view.players, color);
    const isOut = players.includes(color);
    return option(
      'checkbox',
      'out',
      color,
      isOut,
      () => edit({ type: 'order', players }),
      capitalise(color),
    );
  });
  return [
    h('label', { class: 'field' }, 'Order of play', select),
    group('Out of the game', 'ticks', outs),
  ];
}

/** @param {EditorView} view @param {(edit: Edit) => void} edit */
function rights(view, edit) {
  const held = view.castling.map(rightName);
  const castling = view.possible_castling.map(rightName).map((name) => {
    const rights = view.possible_castling.filter((it) =>
      toggled(held, name).includes(rightName(it)),
    );
    const change = () => edit({ type: 'castling', rights });
    return option(
      'checkbox',
      'castling',
      name.replace(' ', '-'),
      held.includes(name),
      change,
      name,
    );
  });
  const asleep = view.portals.filter((portal) => portal.resting).map((portal) => portal.color);
  const resting = (view.variant === 'vortex' ? view.players : []).map((color) => {
    const change = () => edit({ type: 'resting', players: toggled(asleep, color) });
    return option(
      'checkbox',
      'resting',
      color,
      asleep.includes(color),
      change,
      `${capitalise(color)}’s`,
    );
  });
  const passing = view.possible_en_passant.map((space) => {
    const isSet = space === view.en_passant;
    const change = () => edit({ type: 'en-passant', space: isSet ? undefined : space });
    return option('checkbox', 'en-passant', space, isSet, change, `on ${space}`);
  });
  return [
    group('May still castle', 'ticks', castling),
    group('Resting portals', 'ticks', resting),
    group('May take en passant', 'ticks', passing),
  ];
}
