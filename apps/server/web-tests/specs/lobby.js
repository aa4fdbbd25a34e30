import assert from 'node:assert/strict';
import { it } from 'node:test';
import { PHONE } from '../harness.js';
import { eventually, fillIn, isAt, member, minutes, pace, seek, tray } from './people.js';

export const hosts = ['server'];

export default (site) => {
  it('keeps a seek for several paces across screens and a reload, and calls the player back', async () => {
    const ann = await site.visitor(PHONE);
    await ann.page.addInitScript(() => {
      document.hasFocus = () => false;
      const { prototype } = globalThis.OscillatorNode;
      prototype.start = prototype.stop = () => (globalThis.hasSounded = true);
    });
    await ann.visit('#/');
    await pace(ann, '3+2').dblclick();
    await pace(ann, '10+5').click();
    await tray(ann).getByText('VorChess 3+2, 10+5').waitFor();
    await ann.passesAxe();
    assert.equal(await ann.overflow(), 0);
    await ann.page.reload();
    await ann.follow('Rules');
    await tray(ann).getByText('Looking for a game').waitFor();

    const { id } = await seek(site, { variant: 'vorchess', clock: minutes(10, 5), name: 'Bo' });
    await isAt(ann, id);
    await ann.sees(/called off/);
    assert.match(await ann.page.title(), /^● Your game has begun · .* · VorChess$/);
    assert.ok(await ann.page.evaluate('hasSounded'));
    await eventually(async () => (await site.api('lobby')).seeks.length === 0);
    await ann.page.evaluate("dispatchEvent(new Event('focus'))");
    assert.doesNotMatch(await ann.page.title(), /begun/);
  });

  it('shows who waits, and offers a computer for the third seat', async () => {
    const ann = await (await site.visitor()).visit('#/');
    await ann.page.locator('[name=variant][value=vorchess3]').check();
    const wish = { variant: 'vorchess3', clock: minutes(5, 3), computer: true };
    const seated = seek(site, { ...wish, name: '<b>Bo</b>' });
    await ann.sees('<b>Bo</b>');
    await pace(ann, '5+3 1 waiting').click();
    await ann.press('Add a computer');
    const { id } = await seated;
    await isAt(ann, id);
    const { seats } = await site.api(`games/${id}`);
    assert.equal(seats.filter((seat) => seat.level !== null).length, 1);
  });

  it('pairs with a bot only when asked to', async () => {
    const ann = await (await site.visitor()).visit('#/');
    const seated = seek(site, { clock: minutes(15, 10), name: 'Robo', bot: true });
    await ann.sees('Robo');
    await pace(ann, '15+10').click();
    await eventually(async () => (await site.api('lobby')).seeks.length === 2);
    await ann.page.getByLabel('Bots too').click();
    await isAt(ann, (await seated).id);
  });

  it('opens a slow game with one tap, and joins it with another', async () => {
    const ann = await (await site.visitor()).visit('#/');
    const bo = await (await site.visitor()).visit('#/');
    await pace(ann, '3 days').click();
    await ann.sees('You need not wait here');
    await pace(bo, '3 days 1 waiting').click();
    await ann.page.getByRole('img', { name: 'Here' }).waitFor();
    assert.equal(bo.page.url(), ann.page.url());
  });

  it('carries a challenge by name to any screen, and its answer back', async () => {
    const cy = await (await member(site, 'Cy')).visit('#/rules');
    const ann = await (await site.visitor()).visit('#/');
    await ann.press('Challenge a player');
    await fillIn(ann, { 'The player’s name': 'nobody', 'Your name': 'Ann' });
    await ann.press('Send the challenge');
    await ann.page.getByRole('dialog').getByRole('alert').waitFor();
    await fillIn(ann, { 'The player’s name': 'cy' });
    await ann.press('Send the challenge');
    await tray(cy).getByText('challenges you').waitFor();
    await cy.press('Accept');
    for (const player of [ann, cy]) await player.page.getByRole('img', { name: 'Here' }).waitFor();
    assert.equal(cy.page.url(), ann.page.url());
  });

  it('carries chat as text, mutes it, and counts down to a claim once the opponent leaves', async () => {
    const { player, id, token, reply, rival } = await site.duel({ clock: minutes(5, 0) });
    const ann = await player.sit(id, token);
    const bo = await (await site.visitor(PHONE)).sit(id, rival);
    await ann.play('d3');
    await reply('k3');
    await bo.page.locator('.chat summary').click();
    await bo.page.getByLabel('Say something').fill('<i>hello</i>');
    await bo.press('Send');
    await ann.sees('Bo: <i>hello</i>');
    await ann.page.getByText('1 new').click();
    await ann.passesAxe();
    await ann.page.getByLabel('Mute the chat').check();
    assert.equal(await ann.page.locator('.chat').getByText('hello').count(), 0);

    await bo.follow('Rules');
    await ann.page.getByRole('img', { name: 'Away' }).waitFor();
    await ann.sees(/Black has left\. You can claim in \d:\d\d/);
    await bo.follow('Back to the game');
    await ann.page.getByRole('img', { name: 'Here' }).waitFor();
  });
};
