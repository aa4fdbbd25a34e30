// The list of players, and the organiser's dialogs for changing it.
import { h } from '../dom.js';
import { LEVELS, choice } from '../fields.js';
import { button, field, formDialog, hint } from './controls.js';
import { present } from './words.js';

/** @import { EntrantView, TournamentView } from '../protocol.js' */
/** @import { Act } from './organiser.js' */

/** @param {Act} act @param {TournamentView} view */
function openAddPlayers(act, view) {
  const list = h('textarea', { rows: 6, required: true, spellcheck: 'false' });
  // Each name leaves the box once it is in, so a refusal leaves just those still to enter.
  async function add() {
    const names = list.value.split('\n').filter((line) => line.trim());
    for (const [index, name] of names.entries()) {
      await act({ type: 'add-player', name: name.replaceAll('\t', ' ').trim() });
      list.value = names.slice(index + 1).join('\n');
    }
  }
  const fields = [
    h('label', { class: 'field' }, 'Names, one a line', list),
    view.online &&
      hint('They play on a real board. To play online, a player joins by the link instead.'),
    view.rounds.length > 0 && hint('They start in the next round, with no points.'),
  ];
  formDialog('Add players', fields, 'Add', add);
}

/** @param {Act} act */
function openAddComputer(act) {
  const level = choice(
    'Level',
    'level',
    '2',
    LEVELS.map((each) => [each, each]),
  );
  formDialog('Add a computer', [level], 'Add', (answer) =>
    act({ type: 'add-computer', level: Number(answer('level')) }),
  );
}

/** @param {Act} act @param {TournamentView} view @param {EntrantView} player */
function openPlayer(act, view, { name, withdrawn }) {
  const leave = view.rounds.length > 0 ? 'Withdraw from the next round on' : 'Remove from the list';
  formDialog(
    'Edit player',
    [field('Name', { name: 'name', value: name, required: true, maxlength: 40 })],
    'Save the name',
    (answer) => act({ type: 'rename', name, new_name: answer('name') }),
    {
      label: withdrawn ? 'Bring back from the next round' : leave,
      run: () => act({ type: withdrawn ? 'reinstate' : 'withdraw', name }),
    },
  );
}

/** @param {TournamentView} view @param {EntrantView} player */
const tagsOf = (view, { name, level, online, withdrawn }) =>
  [
    name === view.you && 'You',
    level !== null && !name.includes(`level ${level}`) && `Level ${level}`,
    view.online && !online && 'Real board',
    withdrawn && 'Withdrawn',
  ]
    .filter(Boolean)
    .map((tag) => h('span', { class: 'event-tag' }, tag));

/** @param {Act} act @param {TournamentView} view */
export function playerList(act, view) {
  const rows = view.players.map((player, index) =>
    h(
      'li',
      { class: player.withdrawn && 'muted' },
      h('bdi', {}, player.name),
      tagsOf(view, player),
      view.organiser &&
        button('Edit', () => openPlayer(act, view, player), {
          class: 'quiet',
          'data-key': `player ${index}`,
          'aria-label': `Edit ${player.name}`,
        }),
    ),
  );
  return [
    h('h2', {}, 'Players ', h('span', { class: 'muted' }, present(view).length)),
    view.organiser &&
      h(
        'div',
        { class: 'choices' },
        button('Add players', () => openAddPlayers(act, view)),
        button('Add a computer', () => openAddComputer(act)),
      ),
    rows.length > 0
      ? h('ul', { class: 'event-list' }, rows)
      : h('p', { class: 'muted' }, 'Nobody has entered yet.'),
  ];
}
