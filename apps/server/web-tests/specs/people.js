// What the specs of the lobby and of accounts share.
import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { DESKTOP, PATIENCE_MS } from '../harness.js';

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

/** Seeks through the API, as a guest, and gives the seat. */
export async function seek(site, wish) {
  const headers = { authorization: `Bearer ${randomUUID()}` };
  const request = { method: 'POST', headers, body: JSON.stringify(wish) };
  let answer;
  await eventually(
    async () => (answer = await fetch(`${site.url}api/v1/seeks`, request)).status !== 204,
  );
  assert.equal(answer.status, 200);
  return answer.json();
}

/** Asks until the answer is yes. */
export async function eventually(isSo) {
  const deadline = Date.now() + PATIENCE_MS;
  while (!(await isSo())) assert.ok(Date.now() < deadline, `it never came true: ${isSo}`);
}

export const minutes = (initial, increment) => ({
  initial_ms: initial * 60_000,
  increment_ms: increment * 1000,
});

export const tray = ({ page }) => page.getByRole('complementary', { name: 'Seeks and challenges' });
export const pace = ({ page }, name) =>
  page.getByRole('button', { name: new RegExp(`^${name.replace('+', '\\+')}`) });
export const isAt = ({ page }, game) => page.waitForURL((url) => url.hash === `#/game/${game}`);

export async function fillIn({ page }, fields) {
  for (const [label, text] of Object.entries(fields))
    await page.getByLabel(label).last().fill(text);
}
