import assert from 'node:assert/strict';
import { it } from 'node:test';

export default (site) => {
  it('plays every variant against the computer, and goes on after a reload', async () => {
    const ann = await site.visitor();
    for (const variant of ['vorchess', 'vortex', 'vortex-free', 'chess']) {
      await ann.start(variant, 'Play the computer');
      await ann.play('e3');
      await ann.reaches(2);
    }
    const moves = await ann.moves();
    await ann.page.reload();
    await ann.reaches(2);
    assert.deepEqual(await ann.moves(), moves);
    await ann.press('Take back');
    await ann.sees('No moves yet');

    await ann.start('vorchess3', 'Play the computer', 'White', '5+3');
    await ann.sees('Your turn');
    await ann.play('e3');
    await ann.page.locator('.seat.white .clock.running').waitFor();
    await ann.follow('Play');
    await ann.sees('It is your turn in 5 games');
  });

  it('plays on one device to a result, a review and a rematch', async () => {
    const ann = await (await site.visitor()).start('vorchess', 'On this device');
    await ann.play('e4', 'l4', 'Qg4');
    await ann.type('Kl2');
    await ann.press('Leave the Castle');
    await ann.reaches(4);
    await ann.play('Qxl4');
    await ann.sees('White wins by checkmate');
    assert.match(String(await ann.download('PGN')), /\[Date "\d{4}\.\d\d\.\d\d"\].*Qxl4# 1-0/s);

    await ann.follow('Review this game');
    await ann.page.getByTitle('Go to Black’s next blunder').waitFor();
    await ann.page.locator('.graph circle[data-glyph=blunder]').first().waitFor();
    await ann.press('Kl2??');
    await ann.sees(/Blunder: \S+ was better/);
    await ann.page.locator('.arrow.better').waitFor({ state: 'attached' });

    await ann.page.goBack();
    await ann.press('Rematch');
    await ann.sees('Game 2');
  });
};
