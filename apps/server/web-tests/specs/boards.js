import assert from 'node:assert/strict';
import { it } from 'node:test';

const isOn = ({ page }, move) => page.locator('.tree [aria-current]', { hasText: move }).waitFor();
const kept = ({ page }) => page.locator('.kept bdi').allTextContents();
const commentField = ({ page }) => page.getByRole('textbox', { name: 'Comment' });

async function play(ann, ...moves) {
  for (const move of moves) {
    await ann.type(move);
    await isOn(ann, move);
  }
}

export default (site) => {
  async function analyst() {
    const ann = await (await site.visitor()).visit('#/analysis');
    await ann.page.getByRole('switch').uncheck();
    return ann;
  }

  it('keeps every board that another replaces, in this tab or a second one', async () => {
    const ann = await analyst();
    await play(ann, 'e4', 'l4');
    const tab = await (await ann.newTab()).visit('#/analysis');
    await play(tab, 'd3');
    await play(ann, 'c3');
    await tab.page.close();
    await ann.press('Start afresh');
    await ann.sees('Your earlier work is kept in My boards.');
    await play(ann, 'a3');
    await ann.page.getByLabel('New board').selectOption('Chess');
    await ann.finds('black-king', 'e8');
    await play(ann, 'Nf3');

    const later = await (await ann.newTab()).visit('#/analysis');
    await later.press('My boards');
    assert.deepEqual(await kept(later), ['1.Nf3', '1.a3', '1.e4 l4 2.c3', '1.e4 l4 2.d3']);
    await later.passesAxe();
    await later.press('Delete 1.a3');
    await later.press('Delete');
    await later.page.locator('.kept', { hasText: '2.d3' }).locator('bdi').click();
    await isOn(later, 'd3');
    await play(later, 'k3');
    await later.press('My boards');
    assert.deepEqual(await kept(later), ['1.e4 l4 2.d3 k3', '1.Nf3', '1.e4 l4 2.c3']);
  });

  it('keeps a comment however its dialog is left, unless it is discarded', async () => {
    const ann = await analyst();
    await play(ann, 'e4');
    const write = async (text) => {
      await ann.press('Comment');
      await commentField(ann).fill(text);
    };
    await write('Bold.');
    await ann.page.keyboard.press('Escape');
    await ann.page.locator('.remark', { hasText: 'Bold.' }).waitFor();
    await write('Rash.');
    await ann.press('Discard');
    await play(ann, 'l4');
    assert.deepEqual(await ann.page.locator('.remark').allTextContents(), ['Bold.']);

    await write('Calm.');
    const question = ann.page.waitForEvent('dialog');
    await ann.page.evaluate('setTimeout(() => location.reload())');
    await (await question).dismiss();
    await ann.page.evaluate('location.hash = "#/rules"');
    await ann.page.waitForFunction(() => localStorage['vorchess.1.analysis'].includes('Calm.'));
    await ann.follow('Analyse');
    await ann.sees('Calm.');
  });

  it('puts a comment on the move that its dialog names', async () => {
    const ann = await analyst();
    await play(ann, 'e4', 'l4');
    await ann.page.evaluate(() => {
      for (const title of ['Previous move', 'Comment'])
        [...document.querySelectorAll('button')]
          .find((button) => (button.title || button.textContent) === title)
          .click();
    });
    await ann.sees('Comment on l4');
    await commentField(ann).fill('Brave.');
    await ann.press('Save');
    await ann.sees('Brave.');
    assert.equal(await ann.page.locator('.tree').textContent(), '1e4l4Brave.');
  });

  it('undoes a review as a step of its own, and redoes it', async () => {
    const ann = await analyst();
    await play(ann, 'e4', 'l4');
    await ann.press('Review this game');
    await ann.hears('The review is complete.');
    await ann.press('Undo');
    await ann.sees('Review this game');
    await isOn(ann, 'l4');
    await ann.press('Redo');
    await ann.page.locator('.review table').waitFor();
    await ann.press('My boards');
    await ann.sees(/1 move.*reviewed/);
  });

  it('says so when the browser cannot store a board', async () => {
    const ann = await analyst();
    await ann.page.evaluate('Storage.prototype.setItem = () => { throw new Error("full"); }; 0');
    await play(ann, 'e4');
    await ann.sees('This browser cannot store the board');
  });
};
