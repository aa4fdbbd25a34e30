// What an administrator can do, each as a dialog that says what will happen.
import { button, field, nameField, openForm } from '../community/forms.js';
import * as host from '../community/host.js';
import { openDialog } from '../dialog.js';
import { h } from '../dom.js';
import { copyField } from '../link-box.js';
import { count } from '../words.js';

/** @import { AdminAction, AdminResult } from '../protocol.js' */
/** @import { Child } from '../dom.js' */

/** @param {AdminResult} result */
function describe({ recovery_code: code, pruned }) {
  if (code)
    return [
      h(
        'p',
        {},
        'Give the player this code. They set a password with it, under “I have lost my password”.',
      ),
      copyField(code, 'Recovery code'),
    ];
  return [h('p', {}, pruned === null ? 'It is done.' : `That removed ${count(pruned, 'game')}.`)];
}

/**
 * @param {string} deed @param {string} effect @param {() => Child[]} fields
 * @param {(value: (name: string) => string) => AdminAction} action
 */
const offer = (deed, effect, fields, action) =>
  button(deed, () =>
    openForm(deed, [h('p', {}, effect), ...fields()], deed, async (value) => {
      const result = await host.administer(action((name) => value(name).trim()));
      openDialog(deed, ...describe(result));
    }),
  );

/** @param {string} name the account, if it is known */
export function accountActions(name = '') {
  const who = () => [nameField('Player', { value: name })];
  /** @param {'ban' | 'unban' | 'reset-password'} type @param {string} deed @param {string} effect */
  const simple = (type, deed, effect) =>
    offer(deed, effect, who, (value) => ({ type, name: value('name') }));
  return [
    simple('ban', 'Ban', 'The player is signed out everywhere, and cannot sign in.'),
    !name && simple('unban', 'Lift a ban', 'The player can sign in again.'),
    offer(
      'Rename',
      'The player signs in under the new name, so tell them.',
      () => [...who(), nameField('New name', { name: 'new_name' })],
      (value) => ({ type: 'rename', name: value('name'), new_name: value('new_name') }),
    ),
    !name &&
      simple(
        'reset-password',
        'Reset a password',
        'You get a new recovery code for the player. First make sure that it is they who ask.',
      ),
  ];
}

/** The id in a game's link, or an id by itself. @param {string} text */
const gameIdIn = (text) => /(?:\/game\/|\/g\/)([\w-]+)/.exec(text)?.[1] ?? text;

/** @param {string} game its id, if it is known */
export const unlistAction = (game = '') =>
  offer(
    'Remove from the lobby',
    'The game goes on, but only its link leads to it.',
    () => [field('The game’s link or id', { name: 'game', value: game, autocomplete: 'off' })],
    (value) => ({ type: 'unlist', game: gameIdIn(value('game')) }),
  );

export const pruneAction = () =>
  offer(
    'Prune old games',
    'Unfinished games between guests are deleted for good.',
    () => [field('Days without a move', { name: 'days', type: 'number', min: 1, value: 90 })],
    (value) => ({ type: 'prune', days: Number(value('days')) }),
  );
