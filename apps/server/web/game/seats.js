// The players' cards: name, material and clock.
import { figure } from '../board/art.js';
import { capitalise, h, redraw } from '../dom.js';
import { LOW_TIME_MS, clockText, points } from '../words.js';

/** @import { BoardView, Color, SeatView, View } from '../protocol.js' */
/** @typedef {Pick<import('./session.js').Session, 'receivedAt' | 'unsureSince'>} Times */

export class Seats {
  /** The seats across the table. */
  far = h('div', { class: 'seats far' });
  /** The seat whose army is at the bottom. */
  near = h('div', { class: 'seats near' });
  #timer = 0;
  #company;

  /** @param {import('../transport/community.js').CompanyParts} [company] */
  constructor(company) {
    this.#company = company;
  }

  /**
   * @param {View} view
   * @param {BoardView} board
   * @param {Color} viewpoint
   * @param {Times} times
   */
  show(view, board, viewpoint, times) {
    const state = [
      view.seats,
      view.status,
      view.turn,
      board.material,
      board.players,
      viewpoint,
      this.#company?.state,
    ];
    const cards = (/** @type {boolean} */ isNear) =>
      view.seats
        .filter((seat) => (seat.color === viewpoint) === isNear)
        .map((seat) => card(view, board, seat, this.#company?.nameplate(seat)));
    redraw(this.far, state, () => cards(false));
    redraw(this.near, state, () => cards(true));
    this.#tick(view, times);
  }

  stop() {
    clearTimeout(this.#timer);
  }

  /** @param {View} view @param {Times} times */
  #tick(view, times) {
    this.stop();
    const { receivedAt, unsureSince } = times;
    const spent = Math.max(0, (unsureSince ?? performance.now()) - receivedAt);
    for (const { color, time_ms: time } of view.seats) {
      const face =
        this.far.querySelector(`.${color} .clock`) ?? this.near.querySelector(`.${color} .clock`);
      if (!face || time === null) continue;
      const isRunning = view.running === color && unsureSince === undefined;
      const left = Math.max(0, time - (view.running === color ? spent : 0));
      face.textContent = clockText(left);
      face.classList.toggle('running', isRunning);
      face.classList.toggle('low', left < LOW_TIME_MS);
      const untilChange = (left % (left < LOW_TIME_MS ? 100 : 1000)) + 5;
      if (isRunning && left > 0)
        this.#timer = setTimeout(() => this.#tick(view, times), untilChange);
    }
  }
}

/**
 * @param {View} view @param {BoardView} board @param {SeatView} seat
 * @param {import('../dom.js').Child[]} nameplate
 */
function card(view, board, seat, nameplate = [h('bdi', {}, seat.name ?? 'Free seat')]) {
  const { color } = seat;
  const isOut = !board.players.includes(color);
  const isToMove = view.status === 'playing' && view.turn === color;
  const own = board.material.find((army) => army.color === color);
  const rivals = board.material.filter(
    (army) => army.color !== color && board.players.includes(army.color),
  );
  const lead = (own?.value ?? 0) - Math.max(0, ...rivals.map((army) => army.value));
  const lost = isOut ? [] : (own?.lost ?? []);
  const out = seat.out_by ? `out: ${seat.out_by}` : 'out';
  const state = isOut ? out : seat.left && view.status === 'playing' ? 'leaving' : undefined;
  return h(
    'div',
    { class: `seat ${color}${isToMove ? ' to-move' : ''}${isOut ? ' out' : ''}` },
    h('span', { class: 'king' }, figure(`${isOut ? 'dead' : color}-king`)),
    h(
      'div',
      { class: 'who' },
      h('p', { class: 'name' }, nameplate),
      h(
        'p',
        { class: 'detail' },
        h('span', {}, capitalise(color), state && `, ${state}`),
        view.game_number > 1 && h('span', { class: 'score' }, `Score ${points(seat.score)}`),
        lost.length > 0 &&
          h(
            'span',
            {
              class: 'lost',
              role: 'img',
              title: 'Pieces lost',
              'aria-label': `Lost: ${lost.join(', ')}`,
            },
            lost.map((role) => figure(`${color}-${role}`)),
          ),
        lead > 0 && !isOut && rivals.length > 0 && h('span', { class: 'lead' }, `+${lead}`),
      ),
    ),
    seat.time_ms !== null && h('span', { class: 'clock', role: 'timer' }),
  );
}
