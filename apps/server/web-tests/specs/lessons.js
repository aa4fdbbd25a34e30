import assert from 'node:assert/strict';
import { it } from 'node:test';

export default (site) => {
  it('explains an illegal try, takes back a miss, and remembers a solved lesson', async () => {
    const ann = await (await site.visitor()).visit('#/learn');
    await ann.page.getByRole('link', { name: 'Out of the Castle' }).click();
    await ann.sees('Step the rook out');
    await ann.drag('c1', 'c4');
    await ann.page.locator('.hint.warning', { hasText: 'V10' }).waitFor();
    await ann.click('c1', 'd1');
    await ann.sees('Stay on the pawn’s file');
    await ann.finds('white-rook', 'c1');
    await ann.click('c1', 'c3');
    await ann.sees('Take the pawn.');
    await ann.finds('black-king', 'm1');
    await ann.press('Show me');
    await ann.page.locator('[data-arrow=c3c4]').waitFor({ state: 'attached' });
    await ann.type('Rxc4');
    await ann.sees('Well done');
    await ann.page.keyboard.press('Enter');
    await ann.sees('Advance your pawn');

    await ann.page.goto('#/learn');
    await ann.page.reload();
    await ann.sees('Continue VorChess');
    assert.equal(await ann.page.getByRole('img', { name: 'Solved' }).count(), 1);
  });

  it('ends a course with a game against the computer', async () => {
    const ann = await (await site.visitor()).visit('#/learn/portal-reply');
    await ann.click('a1', 'e1');
    await ann.sees('Checkmate by moving your portal');
    await ann.click('b4', 'e4');
    await ann.press('Play the computer');
    await ann.press('Start the game');
    await ann.finds('white-portal', 'a4');
  });
};
