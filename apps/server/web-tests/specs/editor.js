import assert from 'node:assert/strict';
import { it } from 'node:test';

const choose = ({ page }, name) => page.getByRole('radio', { name, exact: true }).check();

/** The middle of a space, which here need not hold anything. */
async function middle({ page }, geometry, space) {
  const [board, { center }] = await Promise.all([
    page.locator('.board').boundingBox(),
    page.evaluate(
      async ([geometry, space]) =>
        (await (await import('./board/art.js')).loadGeometry(geometry, 'white')).at(space),
      [geometry, space],
    ),
  ]);
  return [board.x, board.y].map(
    (edge, axis) => edge + (board.width * (center['xy'[axis]] + 500)) / 1000,
  );
}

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
};
