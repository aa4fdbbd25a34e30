import assert from 'node:assert/strict';
import { it } from 'node:test';
import { PHONE } from '../harness.js';

const arrow = (ann, kind, ends) =>
  ann.page.locator(`.arrow.${kind}[data-arrow="${ends}"]`).waitFor({ state: 'attached' });

export default (site) => {
  it('shows threats, gives a hint in three steps, and has neither between people', async () => {
    const ann = await site.visitor(PHONE);
    await ann.visit('#/editor/1/chess/6k1/5ppp/8/8/8/2n5/5PPP/3R2K1_w_-_-_0_1');
    await ann.press('Play');
    await ann.press('Start the game');
    await ann.page.getByRole('switch', { name: 'Threats' }).check();
    await arrow(ann, 'threat', 'c3d1');
    await ann.page.locator('.threats', { hasText: 'rook' }).waitFor();
    await ann.press('Hint');
    await ann.page.getByRole('button', { name: 'Which piece?' }).waitFor();
    assert.equal(await ann.page.locator('.goal, .arrow.better').count(), 0);
    await ann.press('Which piece?');
    await ann.page.locator('.goal').waitFor({ state: 'attached' });
    await ann.press('Which move?');
    await arrow(ann, 'better', 'd1d8');
    await ann.passesAxe();

    await ann.start('chess', 'On this device');
    assert.equal(await ann.page.locator('.aids').isVisible(), false);
  });

  it('starts a game with odds, which a rematch keeps', async () => {
    const ann = await (await site.visitor()).visit('#/');
    await ann.press('Play the computer');
    await ann.page.getByText('Odds: none').click();
    await ann.page.getByRole('checkbox', { name: 'Queen' }).check();
    await ann.sees('Odds: opponent without a queen');
    await ann.press('Start the game');
    await ann.finds('white-queen', 'd1');
    assert.equal(await ann.page.locator('.board [href="#black-queen"]').count(), 0);

    await ann.play('e3');
    await ann.reaches(2);
    for (const button of ['Resign', 'Resign', 'Rematch']) await ann.press(button);
    await ann.sees('No moves yet');
    await ann.page.locator('.seat.white', { hasText: 'Anonymous' }).waitFor();
  });

  it('explains a blunder, keeps that over a reload, and takes any good move at a second try', async () => {
    const ann = await (await site.visitor(PHONE)).start('chess', 'On this device');
    await ann.play('f3', 'e5', 'g4', 'Qh4');
    await ann.follow('Review this game');
    await ann.sees('Turning points');
    await ann.page.reload();
    await ann.sees(/Accuracy \d+%/);
    await ann.page.getByTitle('Go to White’s next blunder').click();
    await ann.page.locator('.slip', { hasText: /Blunder: 2\.g4.*mate/ }).waitFor();
    await ann.passesAxe();
    await ann.press('Try again');
    await ann.sees('Find a better move');
    await ann.click('g2', 'g4');
    await ann.page.locator('.hint.warning', { hasText: 'mate' }).waitFor();
    await ann.finds('white-pawn', 'g2');
    await ann.type('e4');
    await ann.sees('Well done');
  });

  it('plays a move from the opening explorer', async () => {
    const ann = await site.visitor();
    await ann.page.addInitScript("localStorage['vorchess.1.engine'] = 'false'");
    await ann.visit('#/analysis/1/vorchess');
    await ann.press('Opening explorer');
    const first = ann.page.locator('.explorer button').first();
    const san = await first.locator('b').textContent();
    await ann.page.locator('.explorer', { hasText: 'engine' }).waitFor();
    await first.click();
    await ann.page.locator('[data-node="1"]', { hasText: san }).waitFor();
  });
};
