// The moves: the main line in columns, broken by comments and variations.
import { h, redraw } from '../dom.js';
import { markCurrent } from '../play/move-list.js';
import { glyphOf, numberOf } from './words.js';

/** @import { AnalysisView } from '../protocol.js' */

export class Tree {
  element = h('section', { class: 'moves tree', 'aria-label': 'Moves' });

  /** @param {(node: number) => void} goTo */
  constructor(goTo) {
    this.element.addEventListener('click', ({ target }) => {
      const node = target instanceof HTMLElement && target.closest('button')?.dataset.node;
      if (node) goTo(Number(node));
    });
  }

  /** @param {AnalysisView} view */
  show(view) {
    redraw(this.element, view.pgn, () =>
      view.nodes.length > 1 || view.nodes[0].comment
        ? h('div', { class: `columns of-${view.players.length}` }, mainLine(view))
        : h('p', { class: 'muted' }, 'Make a move, or paste or drop a FEN or PGN.'),
    );
    markCurrent(this.element, `[data-node="${Math.max(1, view.node)}"]`, view.node > 0);
  }
}

/** @param {AnalysisView} view @param {number} index @param {string} number */
function moveButton({ nodes }, index, number = '') {
  const node = nodes[index];
  return h(
    'button',
    { 'data-node': index, 'data-glyph': glyphOf(node)?.name, tabindex: -1 },
    number && h('small', {}, number),
    node.san + node.glyphs.join(''),
  );
}

/** @param {string} text */
const remark = (text) => (text ? [h('span', { class: 'remark' }, text)] : []);

/** @param {AnalysisView} view */
function mainLine(view) {
  const { nodes, players } = view;
  /** @type {HTMLElement[]} */
  const cells = [];
  let row = 0;
  const interrupt = (/** @type {HTMLElement[]} */ parts) => {
    if (parts.length === 0) return;
    cells.push(h('div', { class: 'aside' }, parts));
    row = 0;
  };
  interrupt([...remark(nodes[0].before), ...remark(nodes[0].comment)]);
  for (let at = 0; nodes[at].children.length > 0; [at] = nodes[at].children) {
    const [next, ...others] = nodes[at].children;
    const { number, color, before, comment } = nodes[next];
    interrupt(remark(before));
    if (row !== number) cells.push(h('span', { class: 'number' }, number));
    row = number;
    const button = moveButton(view, next);
    button.style.gridColumn = String(players.indexOf(color) + 2);
    cells.push(button);
    const lines = others.map((other) => h('p', { class: 'variation' }, variation(view, other)));
    interrupt([...remark(comment), ...lines]);
  }
  return cells;
}

/**
 * A line from `first` on, with its own variations in brackets.
 * @param {AnalysisView} view @param {number} first
 * @param {(HTMLElement | string)[]} parts what to add it to
 */
function variation(view, first, parts = []) {
  const { nodes, players } = view;
  let previous;
  for (let choices = [first]; choices.length > 0; choices = nodes[choices[0]].children) {
    const node = nodes[choices[0]];
    const move = moveButton(view, choices[0], numberOf(node, previous, players[0]));
    parts.push(...remark(node.before), move, ...remark(node.comment));
    for (const other of choices.slice(1)) {
      parts.push(' (');
      variation(view, other, parts).push(') ');
    }
    previous = node.comment || choices.length > 1 ? undefined : node;
  }
  return parts;
}
