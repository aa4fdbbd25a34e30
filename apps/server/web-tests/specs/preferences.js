import assert from 'node:assert/strict';
import { it } from 'node:test';
import { PHONE } from '../harness.js';

export const hosts = ['server'];

export default (site) => {
  it('recolours and labels the board, and holds a move back until it is confirmed', async () => {
    const ann = await site.hotSeat({ variant: 'vorchess3' }, PHONE);
    const paint = () =>
      ann.page.evaluate(`[
        getComputedStyle(document.querySelector('.backdrop > path:nth-of-type(3)')).fill,
        getComputedStyle(document.querySelector('#red-paint stop')).stopColor,
      ]`);
    assert.deepEqual(await paint(), ['rgb(131, 168, 166)', 'rgb(244, 96, 76)']);
    await ann.press('Preferences');
    for (const name of ['Wood', 'Amber', 'On every space'])
      await ann.page.getByRole('radio', { name, exact: true }).check();
    await ann.page.getByRole('switch', { name: 'Confirm each move' }).check();
    await ann.passesAxe();

    await ann.start('vorchess', 'On this device');
    await ann.page.reload();
    await ann.page.locator('.space-names').getByText('e4').waitFor();
    assert.deepEqual(await paint(), ['rgb(185, 139, 98)', 'rgb(239, 155, 0)']);
    await ann.click('e2', 'e4');
    await ann.sees('Touch e4 again');
    await ann.click('e3');
    await ann.sees('Touch e3 again');
    await ann.click('e3');
    await ann.reaches(1);
    assert.deepEqual(await ann.moves(), ['e3']);
  });
};
