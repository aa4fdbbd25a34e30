import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { it } from 'node:test';
import { built } from '../built.js';
import { PHONE } from '../harness.js';
import { PASSWORD, eventually, fillIn, member, minutes, signUp } from './people.js';

export const hosts = ['server'];

/** A rated game that Black resigns. */
async function win(site, winner, loser) {
  const game = { rated: true, clock: minutes(5, 0), seats: [{ color: 'white' }] };
  const { id } = await site.api('games', game, winner);
  await site.api(`games/${id}/join`, { name: 'Black' }, loser);
  await site.api(`games/${id}/moves`, { move: 'd3' }, winner);
  await site.api(`games/${id}/moves`, { move: 'k3' }, loser);
  await site.api(`games/${id}/actions`, { type: 'resign' }, loser);
  return id;
}

export default (site) => {
  it('keeps a guest’s game in a new account, for another device, until its session is ended', async () => {
    const { player, id, token } = await site.duel({ clock: { days: 3 } });
    const laptop = await player.sit(id, token);
    await laptop.follow('Sign in');
    await laptop.follow('Create an account');
    await laptop.sees('A name has 2 to 30');
    await fillIn(laptop, { Name: 'Anna', Password: PASSWORD });
    await laptop.press('Create the account');
    await laptop.sees('Keep your recovery code');
    await laptop.page.reload();
    const code = await laptop.page.getByRole('textbox', { name: 'Recovery code' }).inputValue();
    await laptop.passesAxe();

    const phone = await (await site.visitor(PHONE)).visit('#/sign-in');
    await fillIn(phone, { Name: 'anna', Password: 'not the password' });
    await phone.press('Sign in');
    await phone.page
      .getByRole('alert')
      .getByText(/password/)
      .waitFor();
    await fillIn(phone, { Password: PASSWORD });
    await phone.press('Sign in');
    await phone.page.getByRole('region', { name: 'My games' }).getByRole('link').click();
    await phone.play('d3');
    assert.equal(await phone.page.getByRole('button', { name: 'Move seat' }).count(), 0);

    await laptop.page.reload();
    await laptop.press('End');
    await laptop.page.getByRole('button', { name: 'End' }).waitFor({ state: 'detached' });
    await phone.page.reload();
    await phone.page.getByRole('link', { name: 'Sign in', exact: true }).waitFor();
    await phone.sees('Watching');

    await phone.visit('#/recover');
    await fillIn(phone, {
      Name: 'Anna',
      'Recovery code': code,
      'New password': 'another password',
    });
    await phone.press('Set the password');
    await phone.sees('Keep your recovery code');
    assert.equal(await phone.overflow(), 0);
    assert.match(String(await phone.download('Export everything')), new RegExp(id));
    await phone.press('Delete the account');
    await fillIn(phone, { Password: 'another password' });
    await phone.press('Delete it for good');
    await phone.sees('Find an opponent');
    assert.equal((await fetch(`${site.url}api/v1/players/Anna`)).status, 404);
  });

  it('makes a rated game by link, but none against the computer', async () => {
    const gus = await (await member(site, 'Gus')).visit('');
    await gus.press('Invite a friend');
    const dialog = gus.page.getByRole('dialog');
    await dialog.getByLabel('Rated').check();
    await dialog.getByText('Computer', { exact: true }).click();
    assert.ok(await dialog.getByLabel('Rated').isHidden());
    await dialog.getByText('By link').click();
    await gus.press('Create the link');
    await gus.sees('rated game has a clock');
    await dialog.getByText('10+5').click();
    await gus.press('Create the link');
    await gus.page.waitForURL(/#\/game\//);
    const [id] = gus.page.url().match(/(?<=#\/game\/)[^/?]+/);
    assert.equal((await site.api(`games/${id}`)).rated, true);
  });

  it('plots a rating, pages the archive, and ranks the players', async () => {
    const [dee, eve] = [await signUp(site, 'Dée'), await signUp(site, 'Eve')];
    for (let game = 0; game < 21; game += 1) await win(site, dee.token, eve.token);
    await eventually(async () => (await site.api('players/Dée')).ratings.vorchess.games === 21);

    const ann = await (await site.visitor(PHONE)).visit('#/players');
    const ranked = await ann.page.getByRole('table').getByRole('link').allTextContents();
    assert.deepEqual(ranked, ['Dée', 'Eve']);
    await ann.follow('Dée');
    await ann.page.getByRole('img', { name: /^The rating went from/ }).waitFor();
    const games = ann.page.getByRole('region', { name: 'Games' }).getByRole('listitem');
    assert.equal(await games.count(), 20);
    await ann.press('Older games');
    await games.nth(20).getByText('Won').waitFor();
    assert.ok(await ann.page.getByText('Older games').isHidden());
    await ann.passesAxe();
    assert.equal(await ann.overflow(), 0);
  });

  it('blocks and reports a player, whom an administrator then bans', async () => {
    await signUp(site, 'Troll');
    const fay = await (await member(site, 'Fay')).visit('#/player/troll');
    await fay.press('Block');
    await fay.page.getByRole('button', { name: 'Unblock' }).waitFor();
    assert.equal(await fay.page.getByRole('button', { name: 'Challenge' }).count(), 0);
    await fay.press('Report');
    await fillIn(fay, { 'What happened?': '<script>rude</script>' });
    await fay.press('Send the report');
    await fay.sees('have your report');
    await fay.page.goto('#/admin');
    await fay.sees('Lost in the Vortex');

    const database = join(site.folder, 'games.db');
    execFileSync(built('debug/vorchess'), ['admin', 'add', 'Fay', '--database', database]);
    await fay.follow('Fay');
    await fay.follow('Administration');
    await fay.sees('<script>rude</script>');
    await fay.passesAxe();
    await fay.page.getByRole('region', { name: 'Reports' }).getByText('Ban').click();
    await fay.press('Ban');
    await fay.sees('It is done.');
    assert.equal((await site.api('players/Troll')).banned, true);
    await fay.press('Close');
    await fay.press('Close the report');
    await fay.sees('No report is open.');
  });
};
