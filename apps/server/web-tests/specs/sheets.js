import assert from 'node:assert/strict';
import { it } from 'node:test';
import { extractText } from 'unpdf';
import { openEvent } from './club.js';

export const hosts = ['server'];

const NAMES = ['Zoë <b>O’Neil</b>', 'Maximiliane von Hohenzollern-Sigmaringen'].concat(
  Array.from({ length: 30 }, (_, index) => `Player ${index + 10}`),
);

const PAPER = { format: 'A4', preferCSSPageSize: true };

const squeezed = (text) => text.replace(/\s/g, '');

export default (site) => {
  it('prints each sheet of a large tournament whole, with its heading on every page', async () => {
    const { act, organiser } = await openEvent(site, { online: false, rounds: 7 }, NAMES);
    for (let round = 1; round <= 7; round += 1) {
      await act({ type: 'start-round' });
      for (let table = 1; table <= NAMES.length / 2; table += 1)
        await act({ type: 'set-result', round, table });
    }
    await organiser.sees('share first place');
    await organiser.press('Export');
    for (const [sheet, column] of [
      ['standings', 'Name'],
      ['all rounds', 'White'],
      ['crosstable', 'Name'],
    ]) {
      const [tab] = await Promise.all([
        organiser.page.context().waitForEvent('page'),
        organiser.follow(`Print ${sheet}`),
      ]);
      await tab.waitForLoadState();
      const { text: pages } = await extractText(new Uint8Array(await tab.pdf(PAPER)));
      const printed = squeezed(pages.join(''));
      assert.deepEqual(
        NAMES.filter((name) => !printed.includes(squeezed(name))),
        [],
        sheet,
      );
      const ofTable = pages.filter((page) => page.includes('Player '));
      assert.ok(ofTable.length > 1 && ofTable.every((page) => page.includes(column)), sheet);
    }
  });
};
