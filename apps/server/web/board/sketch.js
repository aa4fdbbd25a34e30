// Drawing on a board: with the right button, or with any pointer or the keys while the pen is out.
import { announce, fill, h, set, svg } from '../dom.js';
import { iconButton } from '../icons.js';
import { drawings } from './art.js';
import { shapeOf, shapeParts, toggled } from './shapes.js';

/** @import { BoardView, Reach } from '../protocol.js' */
/** @typedef {(shapes: string[]) => string[]} Change */

const BRUSHES = { G: 'Green', R: 'Red', B: 'Blue', Y: 'Yellow' };

export class Sketch {
  under = svg('g', { class: 'shapes' });
  over = svg('g', { class: 'shapes' });
  /** For the screen to put among its controls. */
  pen = iconButton('pen', 'Draw on the board', () => this.usePen(!this.hasPen));
  hasPen = false;
  /**
   * Set by a screen that keeps the shapes. Otherwise they last until a touch or a move.
   * @type {((change: Change) => void) | undefined}
   */
  keep;
  /** @type {string[]} */
  #shapes = [];
  /** @type {Reach[]} */
  #ways = [];
  #men = '';
  #brush = 'G';
  /**
   * The shape in the making.
   * @type {{ brush: string, from: string, to?: string, mustMove?: boolean } | undefined}
   */
  #stroke;
  #bar = this.#makeBar();
  #board;

  /** It must listen before whatever moves the men. @param {import('./board.js').Board} board */
  constructor(board) {
    this.#board = board;
    set(this.pen, { 'aria-pressed': 'false' }).classList.add('pen');
    set(board.element, {
      onpointerdown: (event) => this.#press(/** @type {PointerEvent} */ (event)),
      onpointermove: (event) => this.#drag(/** @type {PointerEvent} */ (event)),
      onpointerup: (event) => this.#drag(/** @type {PointerEvent} */ (event)) && this.#finish(),
      onpointercancel: () => this.#abandon(),
    });
  }

  /** @param {string[]} shapes */
  show(shapes) {
    this.#shapes = shapes;
    this.#draw();
  }

  /** @param {import('./art.js').Men & Partial<BoardView>} view the position on the board */
  follow(view) {
    const men = [...drawings(view)].sort().join();
    if (men !== this.#men && !this.keep) this.#shapes = [];
    this.#men = men;
    this.#ways = [...(view.moves ?? []), ...(view.reach ?? [])];
    this.#draw();
  }

  /** By keyboard, one press starts a shape and the next ends it. @param {string} space */
  touch(space) {
    const isEnd = this.#stroke !== undefined;
    this.#stroke = { brush: this.#brush, from: space, ...this.#stroke, to: space };
    if (isEnd) return this.#finish();
    announce(`Drawing from ${space}.`);
    this.#draw();
  }

  /** @param {PointerEvent} event */
  #press(event) {
    if (!event.isPrimary || event.button === 1 || event.button > 2) return;
    const isRight = event.button === 2;
    if (!isRight && !event.shiftKey && !this.hasPen) return this.keep ? undefined : this.show([]);
    event.stopImmediatePropagation();
    const from = this.#board.spaceAt(this.#board.locate(event));
    if (!from) return;
    // These are the keys that players know from lichess.
    const isRed = isRight && (event.shiftKey || event.ctrlKey);
    const isBlue = event.altKey || event.metaKey || event.getModifierState('AltGraph');
    const usual = this.hasPen ? this.#brush : 'G';
    const brush = [usual, 'R', 'B', 'Y'][Number(isRed) + 2 * Number(isBlue)];
    // A right click that puts a man down or cancels a premove means only that.
    this.#stroke = { brush, from, to: from, mustMove: isRight && this.#board.isChoosing };
    this.#board.element.setPointerCapture(event.pointerId);
    this.#draw();
  }

  /** @param {PointerEvent} event @returns whether it belongs to a stroke */
  #drag(event) {
    if (!this.#stroke || !this.#board.element.hasPointerCapture(event.pointerId)) return false;
    event.stopImmediatePropagation();
    const to = this.#board.spaceAt(this.#board.locate(event));
    if (to === this.#stroke.to) return true;
    this.#stroke = { ...this.#stroke, to, mustMove: false };
    this.#draw();
    return true;
  }

  #pending() {
    const { brush = '', from = '', to, mustMove } = this.#stroke ?? {};
    return to && !mustMove ? shapeOf(brush, from, to) : undefined;
  }

  #finish() {
    const shape = this.#pending();
    this.#abandon();
    if (!shape) return;
    announce(this.#shapes.includes(shape) ? 'Rubbed out.' : 'Drawn.');
    this.#change((shapes) => toggled(shapes, shape));
  }

  #abandon() {
    this.#stroke = undefined;
    this.#draw();
  }

  /** @param {Change} change */
  #change(change) {
    this.show(change(this.#shapes));
    this.keep?.(change);
  }

  #draw() {
    const pending = this.#pending();
    const isNew = pending && !this.#shapes.includes(pending);
    const shapes = isNew ? toggled(this.#shapes, pending) : this.#shapes;
    const parts = shapes.map((shape) => shapeParts(this.#board.geometry, this.#ways, shape));
    for (const side of /** @type {const} */ (['under', 'over']))
      fill(this[side], ...parts.map((part) => part[side]));
  }

  /** @param {boolean} isOut */
  usePen(isOut) {
    this.hasPen = isOut;
    this.#abandon();
    set(this.pen, { 'aria-pressed': String(isOut) });
    this.#board.element.classList.toggle('drawing', isOut);
    if (!isOut) return this.#bar.remove();
    // Beside the board it would lie under the panel.
    this.#board.element.closest('main > *')?.append(this.#bar);
    this.#board.element.scrollIntoView({ block: 'nearest' });
  }

  #makeBar() {
    const brushes = Object.entries(BRUSHES).map(([brush, name]) =>
      h('button', {
        class: `swatch brush-${brush}`,
        title: name,
        'aria-label': name,
        'aria-pressed': String(brush === this.#brush),
        onclick: ({ target }) => {
          this.#brush = brush;
          for (const each of brushes) set(each, { 'aria-pressed': String(each === target) });
        },
      }),
    );
    const done = () => {
      this.usePen(false);
      this.pen.focus({ preventScroll: true });
    };
    return h(
      'div',
      { class: 'pen-bar card', role: 'group', 'aria-label': 'Pen' },
      h('p', { class: 'muted small' }, 'Drag for an arrow, or touch for a circle.'),
      brushes,
      iconButton('bin', 'Rub everything out', () => this.#change(() => [])),
      h('button', { class: 'primary', onclick: done }, 'Done'),
    );
  }
}
