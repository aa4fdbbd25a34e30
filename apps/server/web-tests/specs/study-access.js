import assert from 'node:assert/strict';
import { it } from 'node:test';
import { DESKTOP, PHONE } from '../harness.js';

export const hosts = ['static'];

export default (site) => {
  for (const [colorScheme, device] of [
    ['dark', DESKTOP],
    ['light', PHONE],
  ]) {
    it(`fits and passes axe on analysis, the editor and lessons, ${colorScheme}`, async () => {
      const ann = await site.visitor({ ...device, colorScheme });
      const isSound = async () => {
        assert.equal(await ann.overflow(), 0);
        await ann.passesAxe();
      };
      await ann.visit('#/analysis');
      await ann.press('Open FEN or PGN');
      await ann.page
        .getByLabel('FEN or PGN')
        .fill('1. e4!? l4?! 2. Qg4? (2. d3! {Quiet.}) Kl2 3. Qxl4#');
      await isSound();
      await ann.press('Open');
      await ann.press('Review this game');
      await ann.page.locator('.review table').waitFor();
      await ann.press('Qg4?');
      await ann.page.locator('.lines li').first().waitFor();
      await isSound();
      await ann.press('Share and export');
      await ann.page.getByLabel('Link to the position').waitFor();
      await isSound();
      for (const [route, text] of [
        ['#/editor/1/vorchess3/1/24/24/24/24/P23_Wbr', 'Red has no king'],
        ['#/learn', 'Two rivals'],
        ['#/learn/barring', 'Bar the Vortex.'],
      ]) {
        await ann.page.goto(route);
        await ann.sees(text);
        await isSound();
      }
    });
  }
};
