// How the chances went through the game: one band for each player, and a dot for each slip.
import { h, redraw, set, svg } from '../dom.js';
import { rulesOf } from '../rulebook/book.js';
import { endOfLine } from './desk.js';
import { glyphOf } from './words.js';

/** @import { AnalysisView } from '../protocol.js' */

const WHOLE = 1000;

export class Graph {
  // The moves have buttons of their own, and the review's table says the same in words.
  #picture = svg('svg', { 'aria-hidden': 'true' });
  #cursor = svg('line', { class: 'now', y1: 0, y2: '100%' });
  #plies = 0;
  element = h('div', { class: 'graph' }, this.#picture);

  /** @param {(node: number) => void} goTo */
  constructor(goTo) {
    const seek = (/** @type {PointerEvent} */ event) => {
      const { left, width } = this.element.getBoundingClientRect();
      const part = Math.min(1, Math.max(0, (event.clientX - left) / width));
      if (event.buttons === 1) goTo(Math.round(part * this.#plies));
    };
    this.element.addEventListener('pointerdown', seek);
    this.element.addEventListener('pointermove', seek);
  }

  /** @param {AnalysisView} view */
  show(view) {
    const plies = (this.#plies = endOfLine(0, view.nodes));
    // A game that ends on the board has a value for its last move without any review.
    const valued = view.nodes.slice(0, plies).filter((node) => node.shares);
    this.element.hidden = valued.length === 0;
    if (this.element.hidden) return;
    redraw(this.#picture, view.pgn, () => [...draw(view, plies), this.#cursor]);
    let fork = view.node;
    while (fork > plies) fork = view.nodes[fork].parent ?? 0;
    set(this.#cursor, { x1: percent(fork / plies), x2: percent(fork / plies) });
  }
}

/** @param {number} part */
const percent = (part) => `${(100 * part).toFixed(2)}%`;

/** @param {AnalysisView} view @param {number} plies */
function draw({ variant, nodes }, plies) {
  const colors = rulesOf(variant).players;
  const lastReviewed = nodes.slice(0, plies).findLastIndex((node) => node.shares);
  const line = nodes.slice(0, lastReviewed + (lastReviewed === plies - 1 ? 2 : 1));
  let known = line.find((node) => node.shares)?.shares ?? [];
  const shares = line.map((node) => (known = node.shares ?? known));
  const top = (/** @type {number} */ ply, /** @type {number} */ band) =>
    WHOLE - shares[ply].slice(0, band + 1).reduce((sum, share) => sum + share, 0);
  const bands = colors.map((color, band) => {
    const edge = line.map((_, ply) => `L${ply} ${top(ply, band)}`).join('');
    return svg('path', { class: color, d: `M0 ${WHOLE}${edge}V${WHOLE}Z` });
  });
  const dots = line.flatMap((node, ply) => {
    const glyph = glyphOf(node);
    if (!glyph?.plural) return [];
    const edge = top(ply, Math.min(colors.indexOf(node.color), colors.length - 2)) / WHOLE;
    const [cx, cy] = [ply / plies, Math.min(0.92, Math.max(0.08, edge))].map(percent);
    return [svg('circle', { 'data-glyph': glyph.name, cx, cy, r: 4.5 })];
  });
  const middle = colors.length === 2 ? [svg('line', { x2: '100%', y1: '50%', y2: '50%' })] : [];
  const stretched = { viewBox: `0 0 ${plies} ${WHOLE}`, preserveAspectRatio: 'none' };
  return [svg('svg', stretched, bands.reverse()), ...middle, ...dots];
}
