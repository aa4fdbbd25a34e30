// All of a position that is not on the board: the turn, the order, who is out, and rights.
import { figure } from '../board/art.js';
import { capitalise, h } from '../dom.js';
import { rulesOf } from '../rulebook/book.js';

/** @import { Child } from '../dom.js' */
/** @import { CastlingRight, Color, Edit, EditorView } from '../protocol.js' */
/**
 * An edit is worked out from the position that it will meet, so quick clicks do not undo each other.
 * @typedef {(change: (latest: EditorView) => Edit) => void} Editor
 */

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

/** @param {EditorView} view */
const asleep = ({ portals }) => portals.filter((it) => it.resting).map((it) => it.color);

/** @param {CastlingRight} right */
const rightName = ({ color, kingside }) => `${capitalise(color)} ${kingside ? 'O-O' : 'O-O-O'}`;

/** @param {EditorView} view @param {Editor} edit */
export function stateControls(view, edit) {
  const colors = rulesOf(view.variant).players;
  const turns = view.players.map((color) => {
    const choose = () => edit(() => ({ type: 'turn', color }));
    const label = [figure(`${color}-king`), capitalise(color)];
    return option('radio', 'turn', color, color === view.turn, choose, ...label);
  });
  return [
    group('To move', 'segments', turns),
    ...(colors.length > 2 ? threePlayers(view, colors, edit) : []),
    ...rights(view, edit),
  ];
}

/** @param {EditorView} view @param {Color[]} colors @param {Editor} edit */
function threePlayers(view, colors, edit) {
  const choices = orders(colors.filter((color) => view.players.includes(color)));
  /** @type {HTMLSelectElement} */
  const select = h(
    'select',
    {
      id: 'order',
      onchange() {
        const players = choices[select.selectedIndex];
        edit(() => ({ type: 'order', players }));
      },
    },
    choices.map((order) =>
      h('option', { selected: `${order}` === `${view.players}` }, order.map(capitalise).join(', ')),
    ),
  );
  const outs = colors.map((color) => {
    const change = () =>
      edit(({ players }) => ({ type: 'order', players: toggled(players, color) }));
    return option(
      'checkbox',
      'out',
      color,
      !view.players.includes(color),
      change,
      capitalise(color),
    );
  });
  return [
    h('label', { class: 'field' }, 'Order of play', select),
    group('Out of the game', 'ticks', outs),
  ];
}

/** @param {EditorView} view @param {Editor} edit */
function rights(view, edit) {
  const castling = view.possible_castling.map(rightName).map((name) => {
    const change = () =>
      edit((latest) => {
        const names = toggled(latest.castling.map(rightName), name);
        const rights = latest.possible_castling.filter((it) => names.includes(rightName(it)));
        return { type: 'castling', rights };
      });
    const isHeld = view.castling.map(rightName).includes(name);
    return option('checkbox', 'castling', name.replace(' ', '-'), isHeld, change, name);
  });
  const resting = view.possible_resting.map((color) => {
    const change = () =>
      edit((latest) => ({ type: 'resting', players: toggled(asleep(latest), color) }));
    return option(
      'checkbox',
      'resting',
      color,
      asleep(view).includes(color),
      change,
      `${capitalise(color)}’s`,
    );
  });
  const passing = view.possible_en_passant.map((space) => {
    const isSet = space === view.en_passant;
    const change = () => edit(() => ({ type: 'en-passant', space: isSet ? undefined : space }));
    return option('checkbox', 'en-passant', space, isSet, change, `on ${space}`);
  });
  return [
    group('May still castle', 'ticks', castling),
    group('Resting portals', 'ticks', resting),
    group('May take en passant', 'ticks', passing),
  ];
}
