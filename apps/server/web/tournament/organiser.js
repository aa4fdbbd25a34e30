// The organiser's controls for the rounds.
import { confirm } from '../dialog.js';
import { h } from '../dom.js';
import { count } from '../game/words.js';
import { VARIANTS } from '../variants.js';
import { button, field, formDialog, hint } from './controls.js';
import { present } from './words.js';

/** @import { OrganiserAction, TournamentView } from '../protocol.js' */
/** @typedef {(action: OrganiserAction) => Promise<void>} Act fails with the server's reason */

/** @param {Act} act @param {TournamentView} view */
function openRounds(act, { rounds, total_rounds, format }) {
  const paired = rounds.length;
  formDialog(
    'Number of rounds',
    [
      field('Rounds in all', {
        name: 'rounds',
        type: 'number',
        required: true,
        min: Math.max(1, paired),
        max: 200,
        value: total_rounds,
      }),
      paired > 0 && hint(`Enter ${paired} to make round ${paired} the last.`),
      format !== 'swiss' && hint('A round robin ends at the latest when everyone has met.'),
    ],
    'Save',
    (answer) => act({ type: 'set-rounds', rounds: Number(answer('rounds')) }),
  );
}

/**
 * What the organiser should do next.
 * @param {TournamentView} view
 */
export function nextStep(view) {
  const lacking = VARIANTS[view.variant].colors.length - present(view).length;
  const atBoards = view.rounds.at(-1)?.tables.some((table) => !table.result && !table.game);
  if (view.stage === 'finished')
    return { text: 'You can still correct any result.', canStart: false };
  if (view.stage === 'playing') {
    const text = atBoards
      ? 'Enter the result of each real board below.'
      : 'Results come in by themselves.';
    return { text, canStart: false };
  }
  if (lacking > 0)
    return { text: `A round needs ${count(lacking, 'more player')}.`, canStart: false };
  const paired = `${count(present(view).length, 'player')} will be paired`;
  const length = view.stage === 'gathering' && view.total_rounds;
  return {
    text: length ? `${paired}, for ${count(length, 'round')}.` : `${paired}.`,
    canStart: true,
  };
}

/**
 * @param {Act} act
 * @param {(action: OrganiserAction) => void} attempt as `act`, but shows a refusal itself
 * @param {TournamentView} view
 */
export function roundControls(act, attempt, view) {
  const round = view.rounds.length;
  const { canStart } = nextStep(view);
  const start = () => canStart && attempt({ type: 'start-round', round: round + 1 });
  const undo = async () => {
    const text =
      'Its pairings are dropped and its games called off. You can then change the players and start it again.';
    if (await confirm({ title: `Undo round ${round}?`, text }, 'Undo the round'))
      attempt({ type: 'undo-round' });
  };
  return h(
    'div',
    { class: 'event-buttons' },
    round < (view.total_rounds ?? Infinity) &&
      button(`Start round ${round + 1}`, start, {
        class: 'primary big',
        'data-key': 'start',
        'aria-disabled': !canStart && 'true',
      }),
    button('Number of rounds', () => openRounds(act, view), { class: 'quiet' }),
    view.stage === 'playing' && button(`Undo round ${round}`, undo, { class: 'quiet' }),
  );
}
