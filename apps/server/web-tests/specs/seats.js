import assert from 'node:assert/strict';
import { it } from 'node:test';

const myGames = ({ page }) => page.getByRole('region', { name: 'My games' }).getByRole('link');
const holds = ({ page }, color) => page.locator(`.near .seat.${color}`).waitFor();

export const hosts = ['server'];

export default (site) => {
  const names = async (id) => (await site.api(`games/${id}`)).seats.map((seat) => seat.name);

  it('takes one seat for a double click or a second tab, and keeps a name being typed', async () => {
    const { id } = await site.api('games', { variant: 'vorchess3' });
    const [ann, bo] = [await site.visitor(), await site.visitor()];
    const tab = await ann.newTab();
    for (const each of [ann, tab, bo]) await each.visit(`#/game/${id}`);
    await bo.page.getByLabel('Your name').pressSequentially('B');
    await ann.page.getByLabel('Your name').fill('Ann');
    // Both clicks are made before either has an answer.
    await ann.page.locator('.lobby').evaluate((lobby) => {
      for (const color of ['red', 'black']) lobby.querySelector(`[data-color=${color}]`).click();
    });
    for (const each of [ann, tab]) await each.sees('Invite a friend');
    assert.deepEqual((await names(id)).filter(Boolean), ['Ann']);

    await bo.sees('Ann');
    await bo.page.keyboard.type('o');
    await bo.page.getByRole('button', { name: 'Play White' }).dblclick({ delay: 100 });
    await bo.sees('Invite a friend');
    assert.deepEqual((await names(id)).filter(Boolean).sort(), ['Ann', 'Bo']);
  });

  it('seats a player whose answer to joining is lost, also after they have left', async () => {
    for (const leaves of [false, true]) {
      const { id } = await site.api('games', { seats: [{ color: 'black' }] });
      const ann = await (await site.visitor()).visit(`#/game/${id}`);
      let resolve;
      const isSeated = new Promise((done) => (resolve = done));
      await ann.page.route(/join$/, async (route) => {
        if (leaves) await ann.visit('#/rules');
        await route.fetch();
        resolve(route.abort());
      });
      await ann.press('Play White');
      await isSeated;
      if (leaves) {
        await ann.visit('#/');
        await ann.follow('It is your turn in 1 game');
      }
      await ann.page.locator('.headline.mine').waitFor();
      await ann.play('e4');
    }
  });

  it('keeps its own seat when the opponent’s link is opened', async () => {
    const { player, id, token, rival } = await site.duel({});
    const ann = await player.sit(id, token);
    await ann.sit(id, rival);
    await holds(ann, 'black');
    await ann.page.reload();
    await holds(ann, 'black');
    await ann.press('Play as White');
    await ann.sees('Your turn');

    const tab = await (await ann.newTab()).visit(`#/game/${id}`);
    await tab.play('e4');
    await tab.press('Play as Black');
    await holds(tab, 'black');
    await tab.play('l4');
  });

  it('lists a rematch that was accepted while its proposer was away', async () => {
    const { player, id, token, rival } = await site.duel({});
    await site.api(`games/${id}/actions`, { type: 'resign' }, token);
    const bo = await player.sit(id, rival);
    await bo.press('Rematch');
    await bo.sees('Waiting for White');
    await bo.visit('#/');
    await bo.sees('A rematch is offered');
    await bo.visit('#/rules');
    const accept = { type: 'accept', offer: 'rematch' };
    const { next_game: next } = await site.api(`games/${id}/actions`, accept, token);
    await bo.visit('#/');
    await myGames(bo).getByText('Your turn').click();
    await bo.sees('Game 2');
    assert.equal(bo.page.url(), `${site.url}#/game/${next}`);
  });

  it('lists an unfinished game however many were opened after it', async () => {
    const { player, id, token } = await site.duel({ clock: { days: 7 } });
    const ann = await player.sit(id, token);
    const later = [];
    while (later.length < 55) {
      const game = await site.api('games', { variant: 'chess', seats: [{}, {}] });
      await site.api(`games/${game.id}/actions`, { type: 'resign' }, game.token);
      later.push({ ...game, seen: Date.now() });
    }
    await ann.page.evaluate((games) => {
      for (const game of games) localStorage[`vorchess.1.game.${game.id}`] = JSON.stringify(game);
    }, later);
    await ann.visit('#/');
    await myGames(ann).getByText('7 days a move').waitFor();

    const again = await ann.page.waitForRequest(new RegExp(`ids=(\\w+,)*${id}`));
    assert.ok(again.url().endsWith(`ids=${id}`), 'old finished games are asked about only once');
  });

  it('says on the home screen that the server cannot be reached, until it can', async () => {
    const { player, id, token } = await site.duel({});
    const ann = await player.sit(id, token);
    const trouble = ann.page.getByRole('alert').getByText('The server cannot be reached.');
    await ann.page.route(/api|art/, (route) => route.abort());
    await ann.follow('Play');
    await trouble.waitFor();
    await ann.page.unrouteAll();
    await myGames(ann).waitFor();
    await trouble.waitFor({ state: 'detached' });

    await ann.follow('Rules');
    await ann.page.route(/api/, (route) => route.abort());
    await ann.follow('Play');
    await trouble.waitFor();
    assert.equal(await myGames(ann).count(), 1);
  });
};
