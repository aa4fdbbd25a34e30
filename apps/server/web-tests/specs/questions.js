import assert from 'node:assert/strict';
import { it } from 'node:test';
import { StaticSite } from '../harness.js';

export default (site) => {
  it('withdraws "Resign for White?" once it would fall on another player', async () => {
    const ann = await (await site.visitor()).start('vorchess3', 'On this device');
    const pawns = { White: 'e3', Black: 'k3', Red: 'w3' };
    const order = await ann.page.locator('.bag li').allTextContents();
    await ann.play(...order.map((color) => pawns[color]));
    await ann.page.getByRole('button', { name: 'Resign' }).dblclick();
    await ann.sees(`Resign for ${order[0]}?`);

    const tab = await (await ann.newTab()).visit(ann.page.url());
    await tab.press('Resign');
    await tab.press('Resign');
    await ann.sees(`${order[0]} has resigned, and is out of the game.`);
    assert.equal(await ann.page.getByRole('dialog').count(), 0);
    await ann.sees(`${order[1]} to move`);
  });

  it('quotes a refused move as typed, and takes the arrow keys back on a click', async () => {
    const ann = await (await site.visitor()).start('vorchess', 'On this device');
    await ann.type('e2f4');
    await ann.sees(/^e2f4 is not legal/);
    await ann.play('e4', 'l4');
    await ann.click('d2');
    await ann.page.keyboard.press('ArrowLeft');
    await ann.sees('An earlier position');
  });

  it('keeps the code of a refusal', async () => {
    const ann = await (await site.visitor()).visit('#/rules');
    const host = site instanceof StaticSite ? './local/transport.js' : './transport/server.js';
    const codes = await ann.page.evaluate(async (host) => {
      const module = await import(host);
      const transport = module.transport ?? module.server;
      const failures = [
        transport.ask('analysis', { state: {}, command: { type: 'play', moves: ['Ke3'] } }),
        transport.ask('analysis/lines', { state: {}, ms: 1, lines: 99 }),
        transport.pgn('nothinghere'),
      ];
      return (await Promise.allSettled(failures)).map(({ reason }) => reason.code);
    }, host);
    assert.deepEqual(codes, ['illegal-move', 'invalid', 'not-found']);
  });

  it('refuses a name that cannot be seen', async () => {
    const ann = await (await site.visitor()).visit('#/');
    await ann.press('On this device');
    await ann.page.getByLabel('Your name').fill('\u200b');
    await ann.press('Start the game');
    await ann.sees('A name needs a character that can be seen.');
  });
};
