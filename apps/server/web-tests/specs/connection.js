import assert from 'node:assert/strict';
import { it } from 'node:test';

export const hosts = ['server'];

export default (site) => {
  it('shows a dropped connection, and plays the move made meanwhile', async () => {
    const { player, id, token, reply } = await site.duel({ clock: { initial_ms: 600_000 } });
    const ann = await player.sit(id, token);
    await ann.play('d3');
    await reply('k3');
    await ann.page.locator('.white .clock.running').waitFor();
    let sockets = 0;
    ann.page.on('websocket', () => (sockets += 1));
    const probed = ann.page.waitForEvent('requestfailed', (it) => it.url().endsWith('/healthz'));
    await site.killServer();
    try {
      await ann.sees('Connection lost');
      await probed;
      assert.equal(sockets, 0, 'no socket is tried until the server answers');
      await ann.click('e2', 'e4');
      await ann.sees('Your move is waiting to be sent');
      assert.match(await ann.page.title(), /^Your move is waiting/);
      assert.equal(await ann.page.locator('.clock.running').count(), 0);
    } finally {
      await site.startServer();
    }
    await ann.reaches(3);
    await reply('l4');
    await ann.finds('black-pawn', 'l4');
    assert.ok(await ann.page.getByText('Connection lost').isHidden());
  });

  it('plays a move once when its answer is lost, and catches up', async () => {
    const { player, id, token, reply } = await site.duel({});
    let onLoss;
    const lost = new Promise((resolve) => (onLoss = resolve));
    await player.page.routeWebSocket(/socket/, (page) => {
      let isDeaf = false;
      page.connectToServer().onMessage((text) => {
        isDeaf ||= JSON.parse(text).ply === 1;
        if (isDeaf) onLoss(page);
        else page.send(text);
      });
    });
    const ann = await player.sit(id, token);
    await ann.click('e2', 'e4');
    const socket = await lost;
    await ann.sees('Your move is waiting to be sent');
    await reply('l4');
    await socket.close();
    await ann.reaches(2);
    await ann.play('d4');
    assert.deepEqual(await ann.moves(), ['e4', 'l4', 'd4']);
  });

  it('says so when a link leads nowhere', async () => {
    const ann = await site.visitor();
    await ann.page.goto('#/game/nothinghere');
    await ann.page.getByRole('alert').getByText(/game/).waitFor();
  });
};
