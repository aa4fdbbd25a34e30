// Odds in a new game: who starts without which men.
import { figure } from './board/art.js';
import { randomSeed, shuffled } from './chance.js';
import { capitalise, h } from './dom.js';
import { choice } from './fields.js';
import { rulesOf } from './rulebook/book.js';
import { joined } from './words.js';

/** @import { Color, NewGame, RoleId, SeatRequest } from './protocol.js' */
/** @import { Ruleset } from './rulebook/book.js' */

/** @type {RoleId[]} */
const MEN = ['queen', 'rook', 'rook', 'bishop', 'bishop', 'knight', 'knight', 'pawn'];

export class OddsField {
  #summary = h('summary');
  #boxes = MEN.map((role, index) => {
    const name = MEN[index - 1] === role ? `Second ${role}` : capitalise(role);
    return h('input', { type: 'checkbox', 'aria-label': name, title: name });
  });
  #names;

  /** @param {string[]} others what the other players are called */
  constructor(others) {
    this.#names = ['You', ...others];
    const men = this.#boxes.map((box, index) => h('label', {}, box, figure(`white-${MEN[index]}`)));
    this.element = h(
      'details',
      { class: 'odds', onchange: () => this.#summarise() },
      this.#summary,
      choice(
        'Who gives odds',
        'giver',
        '1',
        this.#names.map((name, seat) => [String(seat), name]),
      ),
      h('fieldset', {}, h('legend', {}, 'Men to take off'), h('div', { class: 'men' }, men)),
    );
    this.#summarise();
  }

  get #men() {
    return MEN.filter((_, index) => this.#boxes[index].checked);
  }

  get #giver() {
    return Number(this.element.querySelector('[name=giver]:checked')?.getAttribute('value'));
  }

  /**
   * What the odds change in a request. The position depends on the colours, so lots are drawn here.
   * @param {import('./transport/types.js').Transport} transport
   * @param {Ruleset} ruleset
   * @param {(SeatRequest | undefined)[]} seats one's own first, and nothing for a free one
   * @returns {Promise<{ fen?: NewGame['fen'], seats: (SeatRequest | undefined)[] }>}
   */
  async apply(transport, ruleset, seats) {
    const men = this.#men;
    if (men.length === 0) return { seats };
    const own = seats[0]?.color;
    const rest = shuffled(rulesOf(ruleset.variant).players.filter((color) => color !== own));
    /** @type {Color[]} */
    const colors = own ? [own, ...rest] : rest;
    const seed = randomSeed();
    const { fen } = await transport.ask('odds', {
      ...ruleset,
      color: colors[this.#giver],
      men,
      seed,
    });
    return { fen, seats: seats.map((seat, index) => seat && { ...seat, color: colors[index] }) };
  }

  #summarise() {
    const men = this.#men;
    const kinds = [...new Set(men)].map((role) =>
      men.indexOf(role) === men.lastIndexOf(role) ? `a ${role}` : `both ${role}s`,
    );
    const who = this.#names[this.#giver].toLowerCase();
    this.#summary.textContent = `Odds: ${men.length > 0 ? `${who} without ${joined(kinds)}` : 'none'}`;
  }
}
