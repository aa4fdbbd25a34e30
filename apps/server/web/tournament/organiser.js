// The organiser's controls for the rounds.
import { confirm } from '../dialog.js';
import { h } from '../dom.js';
import { rulesOf } from '../rulebook/book.js';
import { count } from '../words.js';
import { button, field, formDialog, hint } from './controls.js';
import { describeGap, hasRoundLeft, present } from './words.js';

/** @import { ListEntered, OrganiserAction, TournamentView } from '../protocol.js' */
/**
 * The tournament as the organiser saw it on pressing a button. The server refuses an action once
 * what it is about has changed, however long a dialog was left open.
 * @typedef {object} Moment
 * @property {TournamentView} view
 * @property {(action: OrganiserAction) => Promise<void>} act fails with the server's reason
 * @property {(action: OrganiserAction) => void} attempt as `act`, but shows a refusal itself
 * @property {(list: Blob) => Promise<ListEntered>} addList
 */
/** @typedef {() => Moment} Look */

/** @param {Moment} moment */
function openRounds({ act, view: { rounds, total_rounds, format } }) {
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
  if (view.stage === 'finished') return 'You can still correct any result.';
  const gap = describeGap(view);
  const step = view.stage === 'playing' ? duringRound(view) : beforeRound(view);
  return step && gap ? `${step} ${gap}.` : step || 'Choose that round below, and enter it.';
}

/** Empty if the round has all its results. @param {TournamentView} view */
function duringRound(view) {
  const open = view.rounds.at(-1)?.tables.filter((table) => !table.result) ?? [];
  const steps = [
    view.lent_seats.length > 0 && 'Press Hand over to give a device to whoever meets the computer.',
    open.some((table) => !table.game) && 'Enter the result of each real board below.',
  ];
  return open.length > 0 ? steps.filter(Boolean).join(' ') || 'Results come in by themselves.' : '';
}

/** @param {TournamentView} view */
function beforeRound(view) {
  const lacking = rulesOf(view.variant).players.length - present(view).length;
  if (!view.can_start_round) return `A round needs ${count(lacking, 'more player')}.`;
  const paired = `${count(present(view).length, 'player')} will be paired`;
  const length = view.stage === 'gathering' && view.total_rounds;
  return length ? `${paired}, for ${count(length, 'round')}.` : `${paired}.`;
}

/** @param {Look} look @param {TournamentView} view */
export function roundControls(look, view) {
  const round = view.rounds.length;
  const canStart = view.can_start_round;
  const start = () => canStart && look().attempt({ type: 'start-round', round: round + 1 });
  const undo = async () => {
    const { attempt } = look();
    const text =
      'Its pairings are dropped and its games called off. You can then change the players and start it again.';
    if (await confirm({ title: `Undo round ${round}?`, text }, 'Undo the round'))
      attempt({ type: 'undo-round' });
  };
  return h(
    'div',
    { class: 'event-buttons' },
    hasRoundLeft(view) &&
      button(`Start round ${round + 1}`, start, {
        class: 'primary big',
        'data-key': 'start',
        'aria-disabled': !canStart && 'true',
      }),
    button('Number of rounds', () => openRounds(look()), { class: 'quiet' }),
    view.can_undo_round && button(`Undo round ${round}`, undo, { class: 'quiet' }),
  );
}
