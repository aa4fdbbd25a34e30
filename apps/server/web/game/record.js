// The move list, and the buttons that step through it.
import { capitalise, h, redraw, set } from '../dom.js';
import { iconButton } from '../icons.js';
import { markCurrent } from '../play/move-list.js';

/** @import { Color, PlyView } from '../protocol.js' */
/** @import { Session } from './session.js' */

export class Record {
  #list = h('div', { class: 'moves' });
  #session;
  #backward;
  #forward;

  /** @param {Session} session @param {() => unknown} turnBoard @param {HTMLElement[]} tools */
  constructor(session, turnBoard, ...tools) {
    this.#session = session;
    this.#backward = [
      iconButton('first', 'First position', () => session.goTo(0)),
      iconButton('back', 'Previous move', () => session.step(-1)),
    ];
    this.#forward = [
      iconButton('forward', 'Next move', () => session.step(1)),
      iconButton('last', 'Latest position', () => session.goTo(Infinity)),
    ];
    const steps = h(
      'div',
      { class: 'steps' },
      iconButton('turn', 'Turn the board', turnBoard),
      tools,
      this.#backward,
      this.#forward,
    );
    this.element = h('section', { class: 'record', 'aria-label': 'Moves' }, steps, this.#list);
  }

  show() {
    const { plies, ply, view, past } = this.#session;
    const order = view?.seats.map((seat) => seat.color) ?? [];
    redraw(
      this.#list,
      plies.map((each) => each.san),
      () =>
        plies.length > 0 ? this.#table(plies, order) : h('p', { class: 'muted' }, 'No moves yet'),
    );
    // Unlike `disabled`, this lets a button keep the focus at the end of the list.
    for (const button of this.#backward) set(button, { 'aria-disabled': String(ply === 0) });
    for (const button of this.#forward) set(button, { 'aria-disabled': String(!past) });
    this.#forward[1].classList.toggle('beckoning', Boolean(past) && view?.status === 'playing');
    markCurrent(this.#list, `[data-ply="${Math.max(1, ply)}"]`, ply > 0);
  }

  /** @param {PlyView[]} plies @param {Color[]} order */
  #table(plies, order) {
    /** @type {Map<number, HTMLElement[]>} */
    const rounds = new Map();
    plies.forEach(({ number, color, san, move }, index) => {
      const cells = rounds.get(number) ?? order.map(() => h('td'));
      const onclick = () => this.#session.goTo(index + 1);
      cells[order.indexOf(color)].append(
        h(
          'button',
          { 'data-ply': index + 1, tabindex: -1, onclick },
          move ? san : san.replace(/^.*:/, ''),
        ),
      );
      rounds.set(number, cells);
    });
    const heads = ['Move', ...order].map((name) =>
      h('th', { scope: 'col' }, h('span', { class: 'unseen' }, capitalise(name))),
    );
    const rows = [...rounds].map(([number, cells]) =>
      h('tr', {}, h('th', { scope: 'row' }, number), cells),
    );
    return h('table', {}, h('thead', {}, h('tr', {}, heads)), h('tbody', {}, rows));
  }
}
