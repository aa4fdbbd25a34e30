// Signing in, signing up, and getting back in with a recovery code.
import {
  field,
  form,
  nameField,
  newPasswordField,
  passwordField,
  showSheet,
} from '../community/forms.js';
import * as host from '../community/host.js';
import { accountName, guestName, noteAccount } from '../community/identity.js';
import { h } from '../dom.js';
import { tick } from '../fields.js';
import { count } from '../words.js';
import { guestGames, keepGuestGames } from './guest-games.js';
import { noteRecoveryCode } from './recovery-code.js';

/** @import { Stage } from '../router.js' */

const ENTRY = /^#\/(sign-in|sign-up|recover)\/?$/;

/** Where the visitor was before they came to sign in. */
let wayBack = '#/';
addEventListener('hashchange', ({ oldURL }) => {
  const hash = oldURL && new URL(oldURL).hash;
  if (oldURL && !ENTRY.test(hash)) wayBack = hash || '#/';
});

/** Asks a visitor to sign in, and then comes back to this screen. */
export const signInFirst = () => location.replace('#/sign-in');

/** @param {string} value */
const accountField = (value = '') => nameField('Name', { autocomplete: 'username', value });

function keepGamesTick() {
  const games = new Set(guestGames().map(({ id }) => id)).size;
  const label = `Add this browser’s ${count(games, 'game')} to the account`;
  return games > 0 && tick(label, { name: 'keep', checked: true });
}

/**
 * @param {Stage} stage @param {import('../protocol.js').SignedIn} signedIn
 * @param {boolean} keepsGames
 */
async function enter({ signal }, { name, token, recovery_code: code }, keepsGames) {
  if (code) noteRecoveryCode(name, code);
  // If this fails, the account's screen offers it again.
  if (keepsGames) await keepGuestGames(token).catch(() => undefined);
  if (code || !signal.aborted) history.replaceState(null, '', code ? '#/account' : wayBack);
  noteAccount({ name, token, isAdmin: false });
  await host.account().catch(() => undefined);
}

/** @param {Stage} stage @param {string} title @param {import('../dom.js').Child[]} content */
function show(stage, title, ...content) {
  if (accountName()) return location.replace('#/account');
  showSheet(
    stage,
    title,
    h('div', { class: 'card sheet entry-card' }, h('h1', {}, title), content),
  );
  if (!matchMedia('(pointer: coarse)').matches) stage.root.querySelector('input')?.focus();
}

/** @param {string} href @param {string} text */
const link = (href, text) => h('p', {}, h('a', { href }, text));

/** @param {Stage} stage */
export async function signInScreen(stage) {
  const { sign_up: isOpen } = await host.serverInfo();
  const fields = [accountField(), passwordField(), keepGamesTick()];
  show(
    stage,
    'Sign in',
    h(
      'p',
      { class: 'muted' },
      'You can play without an account. With one you get a rating, and your games on any device.',
    ),
    form(fields, 'Sign in', async (value) => {
      const credentials = { name: value('name').trim(), password: value('password') };
      await enter(stage, await host.signIn(credentials), value('keep') !== '');
    }),
    isOpen && link('#/sign-up', 'Create an account'),
    link('#/recover', 'I have lost my password'),
  );
}

/** @param {Stage} stage */
export async function signUpScreen(stage) {
  const { sign_up: isOpen } = await host.serverInfo();
  const fields = [
    accountField(guestName()?.replaceAll(' ', '-')),
    h(
      'p',
      { class: 'muted small' },
      'A name has 2 to 30 letters, digits, hyphens or underscores. Everyone can see it and your games.',
    ),
    newPasswordField('Password'),
    keepGamesTick(),
  ];
  show(
    stage,
    'Create an account',
    isOpen
      ? form(fields, 'Create the account', async (value) => {
          const credentials = { name: value('name').trim(), password: value('new_password') };
          await enter(stage, await host.signUp(credentials), value('keep') !== '');
        })
      : h('p', {}, 'This site takes no new accounts. You can play as a guest.'),
    link('#/sign-in', 'I have an account'),
  );
}

/** @param {Stage} stage */
export async function recoverScreen(stage) {
  const fields = [
    accountField(),
    field('Recovery code', {
      name: 'code',
      autocomplete: 'off',
      autocapitalize: 'none',
      spellcheck: 'false',
    }),
    newPasswordField('New password'),
  ];
  show(
    stage,
    'Set a new password',
    h(
      'p',
      { class: 'muted' },
      'You were given a recovery code with your account. If that is lost too, an administrator of this site can give you another.',
    ),
    form(fields, 'Set the password', async (value) => {
      const recovery = {
        name: value('name').trim(),
        recovery_code: value('code').trim(),
        password: value('new_password'),
      };
      await enter(stage, await host.recover(recovery), false);
    }),
  );
}
