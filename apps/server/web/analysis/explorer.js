// The opening explorer: what the engine played here against itself, and how those games ended.
import { h, messageOf, onSingleClick, redraw, set } from '../dom.js';
import { iconButton } from '../icons.js';
import { recall, remember } from '../storage.js';

/** @import { ExplorerView } from '../protocol.js' */

export class Explorer {
  element = h('section', { class: 'explorer', 'aria-label': 'Openings' });
  button = iconButton('book', 'Opening explorer', () => this.toggle());
  #isOn = recall('explorer', false);
  /** The position on show; nothing while the explorer is shut. */
  #subject = '';
  #transport;
  #desk;

  /** @param {import('../transport/types.js').Transport} transport @param {import('./desk.js').Desk} desk */
  constructor(transport, desk) {
    this.#transport = transport;
    this.#desk = desk;
  }

  toggle() {
    remember('explorer', (this.#isOn = !this.#isOn));
    void this.show();
  }

  async show() {
    const { variant, house, board } = this.#desk.view;
    const subject = this.#isOn ? board.fen : '';
    this.element.hidden = !this.#isOn;
    set(this.button, { 'aria-pressed': String(this.#isOn) });
    if (subject === this.#subject) return;
    this.#subject = subject;
    if (!subject) return;
    const state = { variant, house, fen: board.fen };
    const found = await this.#transport.ask('analysis/explorer', { state }).catch(messageOf);
    if (subject !== this.#subject) return;
    redraw(this.element, [subject, found], () =>
      typeof found === 'string' ? h('p', { class: 'problem' }, found) : this.#list(found, subject),
    );
    this.element.scrollTop = 0;
  }

  /** @param {ExplorerView} found @param {string} fen */
  #list({ label, moves }, fen) {
    const rows = moves.map(({ long, san, games, white, draws, black }) => {
      const parts = Object.entries({ white, draws, black }).map(([side, number]) => {
        const percent = Math.round((100 * number) / games);
        const part = h('span', { class: side }, percent >= 20 && `${percent}%`);
        part.style.flexGrow = String(number);
        return part;
      });
      const results = `White won ${white}, ${draws} drawn, Black won ${black}`;
      const onclick = onSingleClick(() => this.#desk.board.fen === fen && this.#desk.read(long));
      return h(
        'li',
        {},
        h(
          'button',
          { 'data-key': long, title: results, onclick },
          h('b', {}, san),
          h('span', {}, games, h('span', { class: 'unseen' }, ' games')),
          h('span', { class: 'bar', role: 'img', 'aria-label': results }, parts),
        ),
      );
    });
    return [h('p', { class: 'muted' }, label), h('ol', {}, rows)];
  }
}
