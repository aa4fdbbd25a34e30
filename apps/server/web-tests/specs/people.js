// What the specs of the lobby and of accounts share.
import { randomUUID } from 'node:crypto';
import { DESKTOP } from '../harness.js';

export const PASSWORD = 'correct horse battery';

export const signUp = (site, name) => site.api('accounts', { name, password: PASSWORD });

/** A visitor whose browser is signed in to a new account. */
export async function member(site, name, options = DESKTOP) {
  const { token } = await signUp(site, name);
  const value = JSON.stringify({ name, token, isAdmin: false });
  const origin = new URL(site.url).origin;
  const localStorage = [{ name: 'vorchess.1.account', value }];
  const storageState = { cookies: [], origins: [{ origin, localStorage }] };
  return site.visitor({ ...options, storageState });
}

/** Seeks through the API, as a guest unless there is a token, and gives the seat. */
export const seek = (site, wish, token = randomUUID()) => site.api('seeks', wish, token);

export const minutes = (initial, increment) => ({
  initial_ms: initial * 60_000,
  increment_ms: increment * 1000,
});

export const tray = ({ page }) => page.getByRole('complementary', { name: 'Seeks and challenges' });
export const pace = ({ page }, name) =>
  page.getByRole('button', { name: new RegExp(`^${name.replace('+', '\\+')}`) });
export const isAt = ({ page }, game) => page.waitForURL((url) => url.hash === `#/game/${game}`);

export async function fillIn({ page }, fields) {
  for (const [label, text] of Object.entries(fields)) await page.getByLabel(label).last().fill(text);
}
