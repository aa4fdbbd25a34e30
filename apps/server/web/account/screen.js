// One's own account: its password, sessions, bot tokens, muted players and data.
import {
  attempts,
  button,
  card,
  field,
  newPasswordField,
  openForm,
  passwordField,
  problemLine,
  showSheet,
} from '../community/forms.js';
import * as host from '../community/host.js';
import { accountName, accountToken, forgetAccount } from '../community/identity.js';
import { playerLink, playerRoute, tag, timeText } from '../community/names.js';
import { openDialog } from '../dialog.js';
import { download, h } from '../dom.js';
import { copyField } from '../link-box.js';
import { count } from '../words.js';
import { signInFirst } from './entry.js';
import { guestGames, keepGuestGames } from './guest-games.js';
import { forgetRecoveryCode, noteRecoveryCode, recoveryCard } from './recovery-code.js';

/** @import { AccountView, SessionView } from '../protocol.js' */
/** @typedef {() => Promise<void>} Refresh */

/** @param {import('../router.js').Stage} stage */
export async function accountScreen(stage) {
  if (!accountName()) return signInFirst();
  const view = await host.account();
  const refresh = () => accountScreen(stage);
  showSheet(
    stage,
    'Your account',
    h(
      'header',
      { class: 'row' },
      h('h1', {}, 'Your account'),
      h(
        'div',
        { class: 'buttons' },
        h('a', { class: 'button', href: playerRoute(view.name) }, 'Profile'),
        button('Sign out', signOut),
      ),
    ),
    recoveryCard(view.name, () => (location.hash = '#/')),
    guestGamesCard(refresh),
    sessionsCard(view, refresh),
    relationsCard(view, refresh),
    botCard(view, refresh),
    dataCard(view),
  );
}

/** The browser is left clean even if the server cannot be told. */
async function signOut() {
  await host.signOut().catch(() => undefined);
  leave();
}

function leave() {
  forgetRecoveryCode();
  history.replaceState(null, '', '#/');
  forgetAccount();
}

/**
 * Gives a place for refusals, and a maker of buttons that do something and then refresh.
 * @param {Refresh} refresh
 */
function actions(refresh) {
  const problem = problemLine();
  const attempt = attempts(problem);
  const act = (/** @type {string} */ label, /** @type {() => Promise<unknown>} */ action) =>
    button(label, () => attempt(() => action().then(refresh)));
  return { problem, act };
}

/** @param {Refresh} refresh */
function guestGamesCard(refresh) {
  const games = guestGames().length;
  const { problem, act } = actions(refresh);
  return (
    games > 0 &&
    card(
      'Games played as a guest',
      h(
        'div',
        { class: 'row' },
        h('p', {}, `This browser holds a seat in ${count(games, 'game')} of its own.`),
        act('Add them to the account', () => keepGuestGames(accountToken())),
      ),
      problem,
    )
  );
}

/** @param {SessionView[]} sessions @param {string} deed @param {Refresh} refresh */
function sessionList(sessions, deed, refresh) {
  const { problem, act } = actions(refresh);
  const rows = sessions.map(({ id, bot, label, created_at: at, current }) =>
    h(
      'li',
      {},
      h(
        'div',
        {},
        h(
          'p',
          {},
          h('bdi', {}, label || (bot ? 'Token' : 'Session')),
          current && tag('This device'),
        ),
        h('p', { class: 'muted small' }, `Since ${timeText(at)}`),
      ),
      !current && act(deed, () => host.endSession(id)),
    ),
  );
  return [rows.length > 0 && h('ul', { class: 'rows' }, rows), problem];
}

/** @param {AccountView} view @param {Refresh} refresh */
function sessionsCard({ name, sessions }, refresh) {
  const fields = () => [
    // Password managers look for the name beside the password.
    h('input', { autocomplete: 'username', value: name, hidden: true }),
    passwordField('Present password'),
    newPasswordField('New password'),
    h(
      'p',
      { class: 'muted small' },
      'Your other devices are signed out, and you get a new recovery code.',
    ),
  ];
  const changePassword = () =>
    openForm('Change your password', fields(), 'Change the password', async (value) => {
      const change = { password: value('password'), new_password: value('new_password') };
      noteRecoveryCode(name, (await host.changePassword(change)).recovery_code);
      await refresh();
      scrollTo(0, 0);
    });
  return card(
    'Where you are signed in',
    sessionList(
      sessions.filter((it) => !it.bot),
      'End',
      refresh,
    ),
    h('div', { class: 'buttons' }, button('Change password', changePassword)),
  );
}

/** @param {AccountView} view @param {Refresh} refresh */
function relationsCard({ muted, blocked }, refresh) {
  const { problem, act } = actions(refresh);
  const rows = (/** @type {string[]} */ names, /** @type {string} */ deed) =>
    names.map((name) =>
      h(
        'li',
        {},
        playerLink(name),
        act(deed, () => host.relate(name, 'none')),
      ),
    );
  return card(
    'Muted and blocked players',
    h(
      'p',
      { class: 'muted' },
      'You see no chat from a player whom you mute. One whom you block also cannot be paired with you, challenge you or join your games. Both are done on their profile.',
    ),
    muted.length + blocked.length > 0 &&
      h('ul', { class: 'rows' }, rows(muted, 'Unmute'), rows(blocked, 'Unblock')),
    problem,
  );
}

/** @param {AccountView} view @param {Refresh} refresh */
function botCard({ bot, sessions }, refresh) {
  const warning =
    'This marks the account as a bot for good. To go on playing as a person, make another account for your program.';
  const fields = () => [
    !bot && h('p', {}, h('strong', {}, warning)),
    field('What it is for', { name: 'label', maxlength: 40, required: false }),
  ];
  const make = () =>
    openForm(
      'Make a bot token',
      fields(),
      bot ? 'Make the token' : 'Make this a bot’s account',
      async (value) => {
        const { token } = await host.makeBotToken(value('label').trim());
        openDialog(
          'Your bot’s token',
          h(
            'p',
            {},
            'It is shown only now. Give it to ',
            h('code', {}, 'vorchess bot'),
            ' as ',
            h('code', {}, 'VORCHESS_TOKEN'),
            '.',
          ),
          copyField(token, 'Bot token'),
        );
        await refresh();
      },
    );
  return card(
    'Bot tokens',
    h(
      'p',
      { class: 'muted' },
      'A token lets a program play under this name. It cannot change the account.',
    ),
    sessionList(
      sessions.filter((it) => it.bot),
      'Revoke',
      refresh,
    ),
    h('div', { class: 'buttons' }, button('Make a bot token', make)),
  );
}

/** @param {AccountView} view */
function dataCard({ name }) {
  const { problem, act } = actions(async () => {});
  const fields = () => [
    h(
      'p',
      {},
      'Your profile, ratings and chat go for good. Your opponents keep their games, without your name.',
    ),
    passwordField(),
  ];
  const remove = () =>
    openForm('Delete your account?', fields(), 'Delete it for good', async (value) => {
      await host.deleteAccount(value('password'));
      leave();
    });
  return card(
    'Your data',
    h(
      'div',
      { class: 'buttons' },
      act('Export everything', async () =>
        download(`vorchess-${name}.json`, await host.exportAccount()),
      ),
      button('Delete the account', remove, { class: 'danger' }),
    ),
    problem,
  );
}
