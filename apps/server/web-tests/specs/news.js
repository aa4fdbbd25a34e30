import assert from 'node:assert/strict';
import { it } from 'node:test';
import { SHORT_PHONE } from '../harness.js';

export const hosts = ['server'];

export default (site) => {
  const act = (id, token, type, offer) => site.api(`games/${id}/actions`, { type, offer }, token);

  it('reports an offer that is declined, in words or by a move, or withdrawn', async () => {
    const { player, id, token, rival, reply } = await site.duel({});
    const ann = await player.sit(id, token);
    await ann.play('e4');
    await ann.press('Take back');
    await ann.sees('Waiting for Black');
    await act(id, rival, 'decline', 'takeback');
    await ann.sees('Black declined the takeback.');
    await ann.hears('Black declined the takeback.');
    await ann.press('Draw');
    await ann.press('Offer a draw');
    await ann.sees('Waiting for Black');
    await reply('l4');
    await ann.sees('Black declined the draw.');

    await act(id, rival, 'resign');
    await ann.press('Rematch');
    await ann.sees('Waiting for Black');
    await act(id, rival, 'decline', 'rematch');
    await ann.sees('Black declined the rematch.');
    await act(id, rival, 'offer', 'rematch');
    await act(id, rival, 'decline', 'rematch');
    await ann.sees('Black withdrew the rematch offer.');
  });

  it('shows an offer above the fold of a short phone, and gives the header back', async () => {
    const { player, id, token, rival } = await site.duel({}, SHORT_PHONE);
    const ann = await player.sit(id, token);
    await ann.page.clock.install();
    const warning = ann.page.locator('.hint.warning');
    await ann.click('e1', 'l1');
    assert.equal((await warning.boundingBox()).y, 0);
    await ann.page.clock.fastForward(6000);
    assert.ok((await warning.boundingBox()).y > 400);

    await act(id, rival, 'resign');
    await act(id, rival, 'offer', 'rematch');
    for (const part of ['.offer', '.result h2']) {
      await ann.page.locator('.offer').waitFor();
      const { y, height } = await ann.page.locator(part).boundingBox();
      assert.ok(y > 400 && y + height <= 640, `${part} ends at ${y + height}`);
    }
  });

  it('tells a player who goes out of VorChess 3 why', async () => {
    for (const [fen, move, words] of [
      ['1/Q23/7R1R14/24/8k2p12/4K15~K3 Wbr', 'Qi5', 'You are checkmated, so you are out'],
      ['1/24/R10R1R10/24/12k11/4K15~K3 Wbr', 'Ra3', 'You have no legal move, so you are out'],
    ]) {
      const seats = [{ color: 'white' }, { color: 'red' }];
      const { id, token } = await site.api('games', { variant: 'vorchess3', fen, seats });
      const black = await site.api(`games/${id}/join`, { name: 'Bo' });
      const bo = await (await site.visitor()).sit(id, black.token);
      await site.api(`games/${id}/moves`, { move }, token);
      await bo.hears(words);
      await bo.page.reload();
      await bo.sees(words);
    }
  });

  it('leaves the focus on Resign while the opponent moves, also under its question', async () => {
    const { player, id, token, reply } = await site.duel({});
    const ann = await player.sit(id, token);
    const focused = () => ann.page.evaluate(() => document.activeElement.textContent);
    await ann.play('e4');
    await reply('l4');
    await ann.reaches(2);
    await ann.play('d3');
    await ann.page.getByRole('button', { name: 'Resign' }).focus();
    await reply('k3');
    await ann.reaches(4);
    assert.equal(await focused(), 'Resign');

    await ann.page.keyboard.press('Enter');
    await site.api(`games/${id}/moves`, { move: 'c3' }, token);
    await ann.reaches(5);
    await ann.press('Cancel');
    assert.equal(await focused(), 'Resign');

    await ann.page.locator('[data-ply="2"]').focus();
    await reply('m3');
    await ann.reaches(6);
    assert.equal(await focused(), 'l4');
  });
};
