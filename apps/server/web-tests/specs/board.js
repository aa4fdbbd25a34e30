import assert from 'node:assert/strict';
import { it } from 'node:test';
import { DESKTOP } from '../harness.js';

export const hosts = ['server'];

export default (site) => {
  it('starts a game against the computer in two clicks, and plays it to a result', async () => {
    const ann = await site.visitor();
    await ann.page.goto('');
    await ann.press('Play the computer');
    await ann.press('Start the game');
    await ann.sees('Your turn');
    await ann.click('e2', 'e4');
    await ann.reaches(2);
    assert.match(await ann.page.title(), /^Your turn/);
    await ann.drag('g1', 'h3');
    await ann.reaches(4);
    await ann.press('Resign');
    await ann.press('Resign');
    await ann.sees('Black wins by resignation');
    assert.match(String(await ann.download('PGN')), /\[Variant "VorChess"\].*1\. e4 .*2\. Nh3 /s);
  });

  it('shows a route through the portals, glides along it, and lets a portal sleep', async () => {
    const ann = await site.hotSeat(
      { variant: 'vortex' },
      { ...DESKTOP, reducedMotion: 'no-preference' },
    );
    const [[left], [right]] = [await ann.spot('a2'), await ann.spot('h7')];
    await ann.click('a2');
    assert.deepEqual(await ann.targets(), ['a3', 'h6']);
    await ann.page.mouse.move(...(await ann.spot('h6')));
    await ann.sees('In at a4 and out at h5.');
    assert.equal((await ann.page.locator('.route').getAttribute('d')).match(/M/g).length, 2);

    await ann.page.locator('[data-space="a2"]').evaluate((pawn) => {
      globalThis.seen = [];
      const note = () =>
        globalThis.seen.push(
          pawn.getBoundingClientRect().x + pawn.getBoundingClientRect().width / 2,
        );
      new MutationObserver(note).observe(pawn, { attributeFilter: ['transform'] });
    });
    await ann.click('h6');
    await ann.hears('White pawn a2 to h6 through the portals.');
    await ann.page.waitForFunction((x) => Math.abs(globalThis.seen.at(-1) - x) < 2, right);
    const strays = (await ann.page.evaluate('seen')).filter(
      (x) => Math.min(Math.abs(x - left), Math.abs(x - right)) > 2,
    );
    assert.deepEqual(strays, [], 'the pawn never crosses the board between the portals');

    await ann.click('h5', 'e5');
    await ann.finds('black-portal-resting', 'e5');
  });

  it('never plays the move of a piece other than the one clicked', async () => {
    const ann = await site.hotSeat({ variant: 'vortex' });
    await ann.click('e2', 'e4');
    await ann.reaches(1);
    await ann.click('e7', 'e5');
    await ann.reaches(2);
    const [[fileC], [, rank4]] = [await ann.spot('c2'), await ann.spot('e4')];
    await ann.click('b1');
    await ann.page.mouse.click(fileC, rank4);
    await ann.sees('a knight cannot move from b1 to c4');
    await ann.play('b1c3');
    assert.deepEqual(await ann.moves(), ['e4', 'e5', 'Nc3']);
  });

  it('shows where an enemy can go, who bars the Vortex, and why a move is refused', async () => {
    const ann = await site.hotSeat({ fen: '1/16/13n2/4r11/16/R3K6k4 w' });
    await ann.sees('The Vortex is barred to White by the knight on n4');
    await ann.page.locator('[data-bars="n4"]').waitFor();
    await ann.click('n4');
    assert.deepEqual(await ann.targets(), ['@', 'l3', 'l5', 'm2', 'o2', 'p3', 'p5']);
    await ann.click('a1', 'e3');
    await ann.page.locator('.hint.warning').waitFor();
    await ann.type('Ke2');
    await ann.page.locator('.hint.warning', { hasText: 'e3' }).waitFor();
    assert.deepEqual(await ann.moves(), []);
  });

  it('asks before a piece is thrown away or the king leaves the Castle', async () => {
    const ann = await site.hotSeat({ fen: '1/16/16/16/16/R3K6k4 w' });
    await ann.drag('a1', '@');
    await ann.sees('Give up your rook?');
    await ann.page.keyboard.press('Enter');
    await ann.finds('white-rook', 'a1');
    await ann.type('Ke2');
    await ann.sees('Leave the Castle?');
    await ann.press('Leave the Castle');
    await ann.reaches(1);
    assert.deepEqual(await ann.moves(), ['Ke2']);
  });

  it('offers the choice of promotion, and scores a win by the Vortex', async () => {
    const ann = await site.hotSeat({ fen: '1/2P1K11/16/16/16/11k4 w' });
    await ann.click('c5', '@');
    await ann.press('Knight');
    await ann.finds('white-knight', 'c1');
    await ann.reaches(1);
    await ann.play('Km1');
    await ann.click('e5', '@');
    await ann.sees('White wins by entering the Vortex');
    assert.equal(await ann.page.locator('.winner').textContent(), 'White scores 2');
  });

  it('plays a premove, and drops one that has become illegal', async () => {
    const { player, id, token, reply } = await site.duel({ variant: 'chess' });
    const ann = await player.sit(id, token);
    await ann.play('e4');
    await ann.click('e4', 'd5');
    await reply('d5');
    await ann.reaches(3);
    await ann.click('d5', 'd6');
    await reply('Qxd5');
    await ann.sees('Your premove from d5 to d6 is not legal now.');
    assert.deepEqual(await ann.moves(), ['e4', 'd5', 'exd5', 'Qxd5']);
  });

  it('steps through the moves, also after a reload', async () => {
    const ann = await site.hotSeat({});
    await ann.play('e4', 'l4', 'e5');
    await ann.page.reload();
    await ann.press('e4');
    await ann.finds('black-pawn', 'l2');
    await ann.page.keyboard.press('ArrowLeft');
    await ann.finds('white-pawn', 'e2');
    await ann.press('Latest position');
    await ann.finds('white-pawn', 'e5');
  });
};
