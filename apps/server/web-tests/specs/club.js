// What the tests of tournaments share.
import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';

export const region = ({ page }, name) => page.getByRole('region', { name, exact: true });
export const follow = ({ page }, name) =>
  page.getByRole('link', { name, exact: true }).first().click();
export const closed = ({ page }) => page.getByRole('dialog').waitFor({ state: 'detached' });

/** Each line of the standings as `[rank, name, points, ...tie-breaks]`. */
export const standings = (visitor) =>
  region(visitor, 'Standings')
    .locator('tbody tr:first-child')
    .evaluateAll((rows) =>
      rows.map((row) => [...row.cells].map((cell) => cell.textContent.trim())),
    );

export async function join(visitor, link, name) {
  await visitor.page.goto(link);
  await visitor.page.getByLabel('Your name').fill(name);
  await visitor.press('Join');
}

export async function rule(organiser, opener, ...answers) {
  await organiser.press(opener);
  for (const name of answers)
    await organiser.page.getByRole('radio', { name, exact: true }).check();
  await organiser.press('Save the result');
  await closed(organiser);
}

export async function download(visitor, name) {
  const [file] = await Promise.all([visitor.page.waitForEvent('download'), follow(visitor, name)]);
  return readFile(await file.path(), 'utf8');
}

/** Waits until both are at a game, and gives them in the order of play. */
export async function seated(...players) {
  const colors = await Promise.all(
    players.map(async ({ page }) => {
      await page.getByRole('button', { name: 'Resign' }).waitFor();
      return page.locator('.near .seat.white').count();
    }),
  );
  assert.deepEqual(colors.toSorted(), [0, 1]);
  return colors[0] ? players : players.toReversed();
}

export async function openEvent(site, terms, names, options) {
  const { id, token } = await site.api('tournaments', { seed: 1, ...terms });
  const act = (action) => site.api(`tournaments/${id}/actions`, action, token);
  for (const name of names) await act({ type: 'add-player', name });
  const organiser = await site.visitor(options);
  await organiser.page.goto(`#/tournament/${id}/organiser/${token}`);
  await organiser.sees('Not started yet');
  return { id, token, act, organiser, route: `#/tournament/${id}` };
}
