// The pieces to put on the board: choose one and touch spaces, or drag it there.
import { figure } from '../board/art.js';
import { capitalise, h } from '../dom.js';
import { icon } from '../icons.js';
import { rulesOf } from '../rulebook/book.js';

/** @import { Edit, RoleId, VariantId } from '../protocol.js' */
/** @import { Tool } from './hand.js' */

/** @type {RoleId[]} */
const ROLES = ['king', 'queen', 'rook', 'bishop', 'knight', 'pawn'];

/**
 * @param {VariantId} variant
 * @param {import('../board/board.js').Board} board
 * @param {import('./hand.js').EditorHand} hand
 * @param {(edit: Edit) => void} edit
 */
export function palette(variant, board, hand, edit) {
  /** @param {Tool} tool @param {string} name @param {import('../dom.js').Child[]} face */
  function slot(tool, name, ...face) {
    const onchange = () => {
      hand.tool = tool;
      hand.cancel();
    };
    const input = h('input', {
      type: 'radio',
      name: 'tool',
      checked: tool === hand.tool,
      onchange,
      onclick: () => board.sketch.usePen(false),
    });
    input.setAttribute('aria-label', name);
    return h('label', { title: name }, input, face);
  }

  const { players: colors, has_portals: hasPortals } = rulesOf(variant);
  const rows = colors.map((color) => {
    const slots = [...ROLES, ...(hasPortals ? [undefined] : [])].map((role) => {
      const drawing = `${color}-${role ?? 'portal'}`;
      const label = slot(
        { color, role },
        `${capitalise(color)} ${role ?? 'portal'}`,
        figure(drawing),
      );
      carryFrom(label, drawing, (event) => {
        const space = board.spaceAt(board.locate(event));
        if (space) edit({ type: 'put', space, color, role });
      });
      return label;
    });
    return h('div', { class: 'army' }, slots);
  });
  const tools = [
    slot('move', 'Move', icon('move'), 'Move'),
    slot('erase', 'Erase', icon('bin'), 'Erase'),
  ];
  return h(
    'div',
    { class: 'palette', role: 'radiogroup', 'aria-label': 'What a touch of the board does' },
    rows,
    h('div', { class: 'beside-pen' }, h('div', { class: 'segments' }, tools), board.sketch.pen),
  );
}

/** @param {HTMLElement} source @param {string} drawing @param {(event: PointerEvent) => void} drop */
function carryFrom(source, drawing, drop) {
  source.addEventListener('pointerdown', ({ button, isPrimary }) => {
    if (button !== 0 || !isPrimary) return;
    const carried = h('div', { class: 'carried' }, figure(drawing));
    const done = new AbortController();
    const options = { signal: done.signal };
    /** @param {PointerEvent} event */
    const follow = ({ clientX, clientY }) => {
      carried.style.translate = `${clientX}px ${clientY}px`;
      if (!carried.isConnected) document.body.append(carried);
    };
    const end = () => {
      done.abort();
      carried.remove();
    };
    addEventListener('pointermove', follow, options);
    addEventListener('pointerup', drop, options);
    for (const type of ['pointerup', 'pointercancel']) addEventListener(type, end, options);
  });
}
