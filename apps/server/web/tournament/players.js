// The list of players, and the organiser's dialogs for changing it.
import { openDialog } from '../dialog.js';
import { h, sentence } from '../dom.js';
import { LEVELS, choice } from '../fields.js';
import { count } from '../words.js';
import { LONGEST_NAME, button, field, formDialog, hint } from './controls.js';
import { hasRoundLeft, present } from './words.js';

/** @import { EntrantView, ListEntered, TournamentView } from '../protocol.js' */
/** @import { Look, Moment } from './organiser.js' */

/** Shows what was guessed in a list, while it is easy to mend. @param {ListEntered} entered */
function openNotes({ names, notes }) {
  const dialog = openDialog(
    `${count(names.length, 'player')} added`,
    h(
      'ul',
      { class: 'event-list' },
      notes.map((note) => h('li', {}, sentence(note))),
    ),
    hint(names.flatMap((name) => ['; ', h('bdi', {}, name)]).slice(1)),
    button('OK', () => dialog.close(), { class: 'primary', autofocus: true }),
  );
  dialog.classList.add('event-dialog');
}

/** @param {Moment} moment */
function openAddPlayers({ addList, view }) {
  const list = h('textarea', { rows: 6, required: true, spellcheck: 'false' });
  const file = h('input', { type: 'file', accept: '.txt,.csv,.tsv,.xlsx,.ods' });
  file.addEventListener('change', () => (list.required = !file.value));
  async function add() {
    const chosen = file.files?.[0];
    if (chosen && list.value.trim()) throw new Error('give either names or a file, not both');
    const entered = await addList(chosen ?? new Blob([list.value]));
    if (entered.notes.length > 0) openNotes(entered);
  }
  const fields = [
    h('label', { class: 'field' }, 'Names, one a line', list),
    h('label', { class: 'field' }, 'Or a file: text, CSV, .xlsx or .ods', file),
    view.online &&
      hint('They play on a real board. To play online, a player joins by the link instead.'),
    view.rounds.length > 0 && hint('They start in the next round, with no points.'),
  ];
  formDialog('Add players', fields, 'Add', add);
}

/** @param {Moment} moment */
function openAddComputer({ act }) {
  const level = choice(
    'Level',
    'level',
    '2',
    LEVELS.map((each) => [each, each]),
  );
  const advice = hint(
    'Its games are played on screen. You hand a device to a player who has none.',
  );
  formDialog('Add a computer', [level, advice], 'Add', (answer) =>
    act({ type: 'add-computer', level: Number(answer('level')) }),
  );
}

/** @param {Moment} moment @param {EntrantView} player */
function openPlayer({ act, view }, { name, level, online, withdrawn }) {
  const leave = view.rounds.length > 0 ? 'Withdraw from the next round on' : 'Remove from the list';
  const presence = {
    label: withdrawn ? 'Bring back from the next round' : leave,
    run: () => act({ type: withdrawn ? 'reinstate' : 'withdraw', name }),
  };
  const free = {
    label: 'Free the name for another phone',
    run: () => act({ type: 'free-name', name }),
  };
  formDialog(
    'Edit player',
    [field('Name', { name: 'name', value: name, required: true, maxlength: LONGEST_NAME })],
    'Save the name',
    (answer) => act({ type: 'rename', name, new_name: answer('name') }),
    !view.online && online && level === null ? [presence, free] : [presence],
  );
}

/** @param {TournamentView} view @param {EntrantView} player */
const tagsOf = (view, { name, level, online, withdrawn }) =>
  [
    name === view.you && 'You',
    level !== null && `Level ${level}`,
    view.online && !online && 'Real board',
    withdrawn && 'Withdrawn',
  ]
    .filter(Boolean)
    .map((tag) => h('span', { class: 'event-tag' }, tag));

/** @param {Look} look @param {TournamentView} view */
export function playerList(look, view) {
  const rows = view.players.map((player, index) =>
    h(
      'li',
      { class: player.withdrawn && 'muted' },
      h('bdi', {}, player.name),
      tagsOf(view, player),
      view.organiser &&
        button('Edit', () => openPlayer(look(), player), {
          class: 'quiet',
          'data-key': `player ${index}`,
          'aria-label': `Edit ${player.name}`,
        }),
    ),
  );
  return [
    h('h2', {}, 'Players ', h('span', { class: 'muted' }, present(view).length)),
    view.organiser &&
      hasRoundLeft(view) &&
      h(
        'div',
        { class: 'choices' },
        button('Add players', () => openAddPlayers(look())),
        button('Add a computer', () => openAddComputer(look())),
      ),
    rows.length > 0
      ? h('ul', { class: 'event-list' }, rows)
      : h('p', { class: 'muted' }, 'Nobody has entered yet.'),
  ];
}
