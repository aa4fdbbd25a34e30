import assert from 'node:assert/strict';
import { it } from 'node:test';
import { SHORT_PHONE } from '../harness.js';
import { middle } from '../spaces.js';

const choose = ({ page }, name) => page.getByRole('radio', { name, exact: true }).check();

export default (site) => {
  it('lists every fault of a game of three, and plays on from the mended position', async () => {
    const ann = await (await site.visitor()).visit('#/editor/1/vorchess3');
    const put = async (piece, space) => {
      await choose(ann, piece);
      await ann.page.mouse.click(...(await middle(ann, 'vorchess3', space)));
    };
    await ann.press('Clear the board');
    await put('White king', 'e4');
    await put('Black pawn', 'c1');
    await ann.sees('The pawn on c1');
    assert.deepEqual(await ann.page.locator('.faults li').allTextContents(), [
      'Black has no king.',
      'Red has no king.',
      'The pawn on c1 stands in the Castle.',
    ]);
    assert.ok(await ann.page.getByRole('button', { name: 'Analyse' }).isDisabled());

    await choose(ann, 'Move');
    await ann.drag('c1', 'e4');
    await ann.sees('White has no king');
    await ann.press('Undo');
    await ann.finds('white-king', 'e4');
    await ann.click('c1');
    await ann.page.mouse.click(...(await middle(ann, 'vorchess3', 'c3')));
    await put('Red king', 'u1');
    await ann.page.getByRole('checkbox', { name: 'Black' }).check();
    await ann.finds('dead-pawn', 'c3');
    await ann.page.getByLabel('Order of play').selectOption('Red, White');
    await ann.page.waitForURL(/_rW_/);
    await ann.page.reload();
    await ann.sees('The position is valid');

    await ann.press('Play');
    await ann.press('Start the game');
    await ann.sees('Your turn');
    await ann.finds('dead-pawn', 'c3');
  });

  it('places a portal by dragging, sets the turn, and hands over to analysis', async () => {
    const ann = await (await site.visitor()).visit('#/editor/1/vortex');
    await ann.page.getByRole('radio', { name: 'White portal' }).hover();
    await ann.page.mouse.down();
    await ann.page.mouse.move(...(await middle(ann, 'vortex', 'd4')), { steps: 2 });
    await ann.page.mouse.up();
    await ann.page.getByLabel('White’s').check();
    await ann.finds('white-portal-resting', 'd4');
    await choose(ann, 'Black');
    await ann.page.waitForURL(/_b_/);
    await ann.page.getByLabel('White O-O-O').uncheck();
    await ann.page.waitForURL(/3V4.*_b_Kkq_-_0_1_V$/);
    await ann.press('Analyse');
    await ann.sees('Black to move');
    await ann.finds('white-portal-resting', 'd4');
  });

  for (const variant of ['vorchess', 'vorchess3', 'vortex', 'vortex-free', 'chess']) {
    it(`edits ${variant} by touch and by keyboard`, async () => {
      const ann = await (await site.visitor(SHORT_PHONE)).visit(`#/editor/1/${variant}`);
      const [far, color] = ['c5', variant === 'vorchess3' ? 'red' : 'black'];
      const at = (space) => middle(ann, variant, space);
      const isEmpty = (space) =>
        ann.page.locator(`[data-space="${space}"]`).waitFor({ state: 'detached' });
      assert.equal(await ann.overflow(), 0);
      await ann.page.getByRole('radio', { name: new RegExp(`${color} rook`, 'i') }).tap();
      await ann.page.touchscreen.tap(...(await at(far)));
      await ann.finds(`${color}-rook`, far);
      // With the rook still chosen, a pawn is dragged onto it, and not beside it.
      await ann.swipe(await at('b2'), await at(far));
      await ann.finds('white-pawn', far);
      await isEmpty('b2');
      await ann.page.touchscreen.tap(...(await at(far)));
      await ann.finds(`${color}-rook`, far);
      await ann.swipe(await at(far), [180, 10]);
      await isEmpty(far);

      await choose(ann, 'Move');
      await ann.page.getByRole('application').focus();
      const keys = async (...names) => {
        for (const name of names) await ann.page.keyboard.press(name);
      };
      await keys('Enter');
      await ann.hears('Picked up:');
      const [, from] = (await ann.page.getByRole('log').textContent()).match(/Picked up: (\w+)/);
      await keys('ArrowUp', 'Enter');
      await isEmpty(from);
      const men = await ann.page.locator('[data-space]').count();
      await keys('Delete');
      await ann.page
        .locator('[data-space]')
        .nth(men - 1)
        .waitFor({ state: 'detached' });
      await keys('u', 'u');
      await ann.page.locator(`[data-space="${from}"]`).waitFor();
    });
  }

  it('loses no quick click, keeps a position between the portal games, and stays on a bad FEN', async () => {
    const ann = await (await site.visitor()).visit('#/editor/1/vortex');
    await ann.page.locator('.state').evaluate((state) => {
      for (const box of state.querySelectorAll('[id^=castling-White], #resting-white')) box.click();
    });
    await ann.page.waitForURL(/_w_kq_-_0_1_V$/);
    await ann.page.getByLabel('Game').selectOption('Vortex Chess Free');
    await ann.page.waitForURL(/vortex-free/);
    await ann.page.getByLabel('White’s').waitFor({ state: 'detached' });
    assert.match(await ann.page.getByLabel('FEN').inputValue(), / w kq /);

    await ann.page.getByLabel('FEN').fill('nonsense');
    await ann.press('Analyse');
    await ann.page.locator('.outcome .problem:not(:empty)').waitFor();
    await ann.press('Clear the board');
    await ann.sees('White has no king');
  });
};
