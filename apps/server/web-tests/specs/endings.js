import assert from 'node:assert/strict';
import { it } from 'node:test';
import { StaticSite } from '../harness.js';

const verdicts = ({ page }) => page.locator('.solved .lines button').allTextContents();

export default (site) => {
  it('gives each move of a solved ending its verdict, and marks a win thrown away', async () => {
    const ann = await site.visitor();
    let searches = 0;
    ann.page.on('request', (request) => (searches += request.url().endsWith('analysis/lines')));
    await ann.visit('#/analysis/1/vorchess/1/16/K15/8k7/16/16_w');
    await ann.page.locator('.engine strong', { hasText: 'White wins in 2' }).waitFor();
    const all = await verdicts(ann);
    assert.equal(all.length, 8);
    assert.match(all[0], /^K.5 White wins in 2$/);
    await ann.passesAxe();
    assert.ok(searches <= 1, 'a solved ending is asked about once');

    await ann.page.locator('.lines button', { hasText: 'Kb4 Draw' }).click();
    await ann.press('Review this game');
    await ann.sees('This throws the win away.');
  });

  if (!(site instanceof StaticSite)) return;

  it('solves four men in the Worker, says so, and keeps the table when the board moves on', async () => {
    const ann = await (await site.visitor()).visit('#/rules');
    await ann.page.evaluate(() => {
      const { postMessage } = globalThis.Worker.prototype;
      Object.assign(globalThis, { topics: [], held: [] });
      // The request to solve is held back, so that the test can look at the page meanwhile.
      globalThis.Worker.prototype.postMessage = function (message) {
        globalThis.topics.push(message.topic);
        if (message.topic !== 'endings/solve') postMessage.call(this, message);
        else globalThis.held.push(() => postMessage.call(this, message));
      };
    });
    await ann.visit('#/analysis/1/vorchess/1/16/16/K7k7/2R7r5/16_w');
    await ann.sees('Solving this ending…');
    await ann.type('Ka4');
    await ann.sees('Black to move');
    await ann.page.evaluate('held.pop()()');
    await ann.sees('Solved');
    assert.ok((await verdicts(ann)).every((text) => /^\S+ (Draw|\w+ wins in \d+)/.test(text)));
    assert.equal(
      await ann.page.evaluate('topics.filter((it) => it === "endings/solve").length'),
      1,
    );
  });
};
