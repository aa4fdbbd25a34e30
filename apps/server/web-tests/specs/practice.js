import assert from 'node:assert/strict';
import { it } from 'node:test';
import { PHONE } from '../harness.js';

export const hosts = ['static'];

const tile = (ann, name, value) =>
  ann.page.locator('.tiles div', { hasText: new RegExp(`^${name}${value}$`) }).waitFor();

/** Plays to the end whatever `reveal` draws as the move, and gives those moves. */
async function playShown(ann, reveal) {
  const moves = [];
  const [ready, end] = ['Touch a piece', /^You got there$/].map((text) =>
    ann.page.locator('main').getByText(text).filter({ visible: true }),
  );
  for (; ; await ann.page.locator('.arrow.better').waitFor({ state: 'detached' })) {
    await ready.or(end).waitFor();
    if (await end.isVisible()) return moves;
    moves.push(await reveal());
    await ann.type(moves.at(-1));
  }
}

export default (site) => {
  it('counts only the first try at a puzzle, shares it, and brings it back', async () => {
    const ann = await site.visitor(PHONE);
    await ann.page.clock.setFixedTime(new Date('2027-01-05T12:00'));
    await ann.visit('#/puzzles/vorchess');
    await ann.passesAxe();
    await ann.page.locator('a[href$="/vortex"].card').click();
    const moves = await playShown(ann, async () => {
      for (const step of ['Hint', 'Which piece?', 'Which move?']) await ann.press(step);
      return (await ann.page.locator('.words').innerText()).match(/^Play (\S+)\./)[1];
    });
    await tile(ann, 'Your rating', '\\d+ −\\d+');
    await ann.passesAxe();
    const link = ann.page.url();

    const bo = await (await site.visitor()).visit(link);
    for (const move of moves) {
      await bo.sees('Touch a piece');
      await bo.type(move);
      await bo.page.waitForFunction(() => document.querySelector('.entry input').value === '');
    }
    await tile(bo, 'Solved in a row', 1);

    await ann.page.clock.setFixedTime(new Date('2027-01-05T13:00'));
    await ann.visit('#/puzzles');
    await ann.sees('1 puzzle that you missed');
  });

  it('ticks off an ending only if it was done without help', async () => {
    const ann = await (await site.visitor()).visit('#/drills');
    await ann.page.locator('.lesson-list a').first().click();
    await playShown(ann, async () => {
      await ann.press('Show me');
      return ann.page.locator('.arrow.better').getAttribute('data-arrow');
    });
    assert.equal(await ann.page.getByRole('img', { name: 'Solved' }).count(), 0);
  });

  it('counts a game once, and carries progress to another browser as a file', async () => {
    const ann = await (await site.visitor()).start('chess', 'Play the computer');
    await ann.play('e4');
    await ann.reaches(2);
    for (const button of ['Resign', 'Resign']) await ann.press(button);
    await ann.page.waitForFunction(() => globalThis.localStorage['vorchess.1.progress']);
    await ann.page.reload();
    await ann.sees('Review this game');
    await ann.page.evaluate("localStorage['vorchess.1.lesson.portal-reply'] = true");
    await ann.visit('#/progress');
    const buffer = await ann.download('Export');

    const bo = await (await site.visitor(PHONE)).visit('#/progress/chess');
    const choose = (buffer) =>
      bo.page.locator('[type=file]').setInputFiles({ name: 'a.json', mimeType: '', buffer });
    await choose(Buffer.from(String(buffer).replace('"version":1', '"version":2')));
    await bo.page.locator('.problem', { hasText: 'version' }).waitFor();
    await choose(Buffer.from(`\ufeff${buffer}`, 'utf16le'));
    await bo.sees('has been added');
    assert.deepEqual(await bo.page.locator('tbody tr').allInnerTexts(), ['2\t0\t0\t1']);
    await bo.passesAxe();
    await bo.follow('Lessons');
    await bo.page.getByRole('img', { name: 'Solved' }).waitFor();
  });
};
