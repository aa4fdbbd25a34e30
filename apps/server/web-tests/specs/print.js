import assert from 'node:assert/strict';
import { it } from 'node:test';
import { PHONE } from '../harness.js';

/** The fullest of each kind, and its number of sheets. */
const ORDERS = {
  'board?game=vortex&sheets=4': 5,
  'board?game=vorchess3&sheets=6': 7,
  'rules?game=vorchess3&house=free-castle,pawns-never-bar,safe-entry,dead-pieces-bar': 1,
  'score?game=vorchess3&sides=2': 2,
  'puzzles?game=vortex&difficulty=hard&pages=4&set=1': 5,
  'puzzles?game=vorchess3&pages=1&set=1': 2,
};

export default (site) => {
  it('prints each sheet on one page of A4 or of Letter', async () => {
    const { page } = await site.visitor();
    await page.emulateMedia({ media: 'print' });
    for (const [order, sheets] of Object.entries(ORDERS)) {
      await page.goto(`#/print/${order}`);
      await page.getByText(`Print ${sheets} sheet`).waitFor({ state: 'attached' });
      // The font is the system's, and these are the widest that it is likely to be.
      await page.evaluate(`document.body.style.fontFamily = 'Verdana, "DejaVu Sans"'`);
      const spills = await page
        .locator('.paper')
        .evaluateAll((all) =>
          all.map((it) => it.scrollHeight > it.clientHeight || it.scrollWidth > it.clientWidth),
        );
      assert.deepEqual(spills, Array(sheets).fill(false), order);
      for (const format of ['A4', 'Letter']) {
        const pdf = (await page.pdf({ format })).toString('latin1');
        assert.equal(pdf.match(/\/Type \/Page\b/g).length, sheets, `${order} on ${format}`);
      }
    }
  });

  it('is reached from home, and keeps a worksheet and its heading through a reload', async () => {
    const ann = await (await site.visitor(PHONE)).visit('#/');
    const heading = '<i>4b</i> & “friends”';
    await ann.page.getByRole('link', { name: 'Print kit' }).click();
    await ann.page.getByLabel('Heading').fill(heading);
    await ann.page.getByRole('navigation', { name: 'What to print' }).getByText('Puzzles').click();
    await ann.page.getByLabel('Theme').selectOption('mate');
    await ann.sees('4. ');
    await ann.page.waitForFunction(() =>
      [...document.querySelectorAll('.answers code')].every((it) => it.textContent.endsWith('#')),
    );
    const answers = () => ann.page.locator('.answers code').allTextContents();
    const before = await answers();
    await ann.page.reload();
    await ann.sees('answers to set');
    assert.deepEqual([before.length, await answers()], [4, before]);
    assert.deepEqual(await ann.page.locator('.paper bdi').allTextContents(), [heading, heading]);
    assert.equal(await ann.overflow(), 0);
  });
};
