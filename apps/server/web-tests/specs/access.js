import assert from 'node:assert/strict';
import { it } from 'node:test';
import { DESKTOP, PHONE } from '../harness.js';

export const hosts = ['server'];

export default (site) => {
  it('fits a 360 px phone, where a near miss on the inner ring finds its target', async () => {
    const fen = '1/24/4P19/24/24/4K7k7~K3 Wbr';
    const ann = await site.hotSeat(
      { variant: 'vorchess3', fen, clock: { initial_ms: 600_000 } },
      PHONE,
    );
    assert.equal(await ann.overflow(), 0);
    const board = await ann.page.locator('.board').boundingBox();
    assert.ok(board.width > 350 && board.y + board.height < 600);
    await ann.page.touchscreen.tap(...(await ann.spot('e4')));
    const [x, y] = await ann.spot('e5');
    // Spaces are 17 px wide here, so this is the next file.
    await ann.page.touchscreen.tap(x + 15, y - 4);
    await ann.finds('white-pawn', 'e5');

    // A dragging finger moves the piece, not the page.
    await ann.reaches(1);
    const finger = await ann.page.context().newCDPSession(ann.page);
    const touch = (type, ...spots) =>
      finger.send('Input.dispatchTouchEvent', {
        type,
        touchPoints: spots.map(([x, y]) => ({ x, y })),
      });
    await touch('touchStart', await ann.spot('m1'));
    await touch('touchMove', [180, 300]);
    await touch('touchMove', await ann.spot('n1'));
    await touch('touchEnd');
    await ann.finds('black-king', 'n1');

    await ann.page.goto('#/');
    await ann.press('Invite a friend');
    assert.equal(await ann.overflow(), 0);
  });

  it('can be played by keyboard alone, and says what happens', async () => {
    const ann = await site.hotSeat({});
    const keys = async (...names) => {
      for (const name of names) await ann.page.keyboard.press(name);
    };
    const inHeader = await ann.page.locator('.top :is(a, button):visible').count();
    await keys(...Array(inHeader + 1).fill('Tab'));
    await ann.hears('e2, white pawn');
    await keys('Enter', 'ArrowUp', 'ArrowUp');
    await ann.hears('e4, empty, a legal target');
    await keys('Enter');
    await ann.hears('White pawn e2 to e4. Black to move.');
    await keys('/', 'l', '4', 'Enter');
    await ann.hears('Black pawn l2 to l4.');
  });

  for (const [colorScheme, device] of [
    ['light', DESKTOP],
    ['dark', PHONE],
  ]) {
    it(`passes axe on every screen, ${colorScheme}`, async () => {
      const ann = await site.hotSeat(
        { variant: 'vorchess3', clock: { days: 3 } },
        { ...device, colorScheme },
      );
      await ann.page.locator('.bag').waitFor();
      await ann.passesAxe();
      await ann.page.goto('#/rules');
      await ann.sees('drawn from a bag');
      await ann.passesAxe();
      await ann.page.goto('#/');
      await ann.sees('My games');
      await ann.passesAxe();
      await ann.press('Invite a friend');
      await ann.passesAxe();
      await ann.press('Create the link');
      await ann.page.getByLabel('Link to this game').waitFor();
      await ann.passesAxe();

      const { id, token } = await site.api('games', {
        fen: '1/4K11/16/16/16/11k4 w',
        seats: [{}, {}],
      });
      await ann.page.goto(`#/game/${id}/seat/${token}`);
      await ann.finds('white-king', 'e5');
      await ann.play('K@');
      await ann.passesAxe();
    });
  }
};
