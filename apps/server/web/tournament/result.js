// The organiser's dialog for entering or correcting a result.
import { figure } from '../board/art.js';
import { capitalise, h } from '../dom.js';
import { radioRow } from '../fields.js';
import { rulesOf } from '../rulebook/book.js';
import { answersOf, formDialog, hint } from './controls.js';

/** @import { PairingView, ReasonId } from '../protocol.js' */

/**
 * Radio buttons with no default: a guess that goes unnoticed would give the wrong points.
 * @param {string} legend @param {string} name @param {string | undefined} chosen
 * @param {[value: string, ...label: import('../dom.js').Child[]][]} options
 */
const question = (legend, name, chosen, options) =>
  radioRow(legend, name, options, (value) => ({ required: true, checked: value === chosen }));

/**
 * @param {import('./organiser.js').Moment} moment
 * @param {number} round
 * @param {PairingView} pairing
 */
export function openResult({ act, view }, round, { table, seats, game, result }) {
  const winningSeat = seats.find((seat) => seat.name === result?.winner);
  const entered = result
    ? (winningSeat?.color ?? (result.reason === 'forfeit' ? 'nobody' : 'draw'))
    : undefined;
  const who = question('Who won?', 'winner', entered, [
    ...seats.map(
      ({ color, name }) =>
        /** @type {[string, Element, Element]} */ ([
          color,
          figure(`${color}-king`),
          h('bdi', {}, name),
        ]),
    ),
    ['draw', 'Draw'],
    ['nobody', 'Nobody came'],
  ]);
  const ways = [
    ...(rulesOf(view.variant).has_vortex ? ['vortex'] : []),
    'checkmate',
    'resignation',
    'time',
    'forfeit',
  ];
  const how = question(
    seats.length > 2 ? 'How? For the last player left, how the last opponent went out' : 'How?',
    'reason',
    winningSeat && result?.reason,
    ways.map((way) => [way, capitalise(way)]),
  );

  /** @param {import('./controls.js').Answers} answer */
  function save(answer) {
    const winner = seats.find((seat) => seat.color === answer('winner'))?.name;
    const withoutWinner =
      answer('winner') === 'nobody' ? 'forfeit' : entered === 'draw' ? result?.reason : undefined;
    const reason = winner ? /** @type {ReasonId} */ (answer('reason')) : withoutWinner;
    return act({ type: 'set-result', round, table, winner, reason });
  }
  const clear = {
    label: 'Clear the result',
    run: () => act({ type: 'clear-result', round, table }),
  };
  const form = formDialog(
    `Round ${round}, table ${table}`,
    [
      who,
      how,
      game && !result && hint('Saving calls off the game, if it is still being played online.'),
      round < view.rounds.length && hint('The standings change. Later pairings stay as they are.'),
    ],
    'Save the result',
    save,
    result ? [clear] : [],
  );
  const adapt = () => (how.disabled = ['draw', 'nobody'].includes(answersOf(form)('winner')));
  form.addEventListener('change', adapt);
  adapt();
}
