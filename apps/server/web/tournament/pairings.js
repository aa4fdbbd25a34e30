// The tables of a round.
import { figure } from '../board/art.js';
import { capitalise, h } from '../dom.js';
import { points } from '../words.js';
import { describeResult } from './words.js';

/** @import { Child } from '../dom.js' */
/** @import { PairedSeat, PairingView, RoundView } from '../protocol.js' */

/** @param {PairedSeat} seat @param {PairingView} table */
const seatLine = (seat, { result }) =>
  h(
    'p',
    { class: result?.winner === seat.name && 'won' },
    figure(`${seat.color}-king`),
    h('span', { class: 'unseen' }, `${capitalise(seat.color)}: `),
    h('bdi', {}, seat.name),
    seat.points !== null &&
      h('b', {}, h('span', { class: 'unseen' }, ' scores '), points(seat.points)),
  );

/**
 * @param {RoundView} round
 * @param {string | null} you
 * @param {(table: PairingView) => Child[]} tools
 */
export function pairingList({ tables, byes }, you, tools) {
  const rows = tables.map((table) =>
    h(
      'li',
      { class: table.seats.some((seat) => seat.name === you) && 'you' },
      h('p', { class: 'number' }, h('span', { class: 'unseen' }, 'Table '), table.table),
      h(
        'div',
        { class: 'sides' },
        table.seats.map((seat) => seatLine(seat, table)),
      ),
      h(
        'div',
        { class: 'verdict' },
        table.result
          ? h('p', {}, describeResult(table.result))
          : h('p', { class: 'pending' }, table.game ? 'Playing online' : 'At the board'),
        h('div', {}, tools(table)),
      ),
    ),
  );
  const names = byes.flatMap((name) => [', ', h('bdi', {}, name)]).slice(1);
  return h(
    'ul',
    { class: 'event-pairings' },
    rows,
    byes.length > 0 &&
      h('li', { class: 'byes' }, h('p', {}, h('span', { class: 'muted' }, 'Bye: '), names)),
  );
}
