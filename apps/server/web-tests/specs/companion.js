import assert from 'node:assert/strict';
import { it } from 'node:test';
import { PHONE } from '../harness.js';

export const hosts = ['server'];

/** Sets a game up at the table, where time passes only when the test says so. */
async function table(site, variant, people, ...choices) {
  const ann = await site.visitor(PHONE);
  const { page } = ann;
  await page.clock.setFixedTime(0);
  await ann.visit('#/table');
  await page.getByLabel('Game').last().selectOption(variant);
  for (const [army, name, minutes] of people) {
    await page.getByLabel(`${army}’s name`).fill(name);
    await page.getByLabel(`${army}’s minutes`).fill(minutes);
  }
  for (const name of choices) await page.getByRole('radio', { name }).check();
  await ann.press('Start the game');
  return {
    ann,
    at: (seconds) => page.clock.setFixedTime(seconds * 1000),
    tap: (color) => page.locator(`.face.${color}`).tap(),
    shows: (...times) =>
      page.waitForFunction(
        (wanted) =>
          `${[...document.querySelectorAll('.time')].map((it) => it.textContent)}` === wanted,
        `${times}`,
      ),
    score: () => page.locator('.evening tbody tr').allInnerTexts(),
  };
}

export default (site) => {
  it('keeps time for three through a wrong tap, a reload and a fallen flag, and scores it', async () => {
    const people = [
      ['White', 'Ann', '5'],
      ['Black', 'Bo', '1'],
      ['Red', 'Cy', '3'],
    ];
    const { ann, at, tap, shows, score } = await table(site, 'VorChess 3', people);
    await ann.press('Start');
    await at(20);
    await tap('red');
    await tap('white');
    await tap('white');
    await at(30);
    await shows('4:45', '0:50', '3:00');
    await ann.press('Undo the last tap');
    await shows('4:40', '1:00', '3:00');
    await tap('white');
    await at(500);
    await ann.page.reload();
    await ann.sees('Out of time');
    await ann.passesAxe();
    await ann.press('Play on');
    await tap('red');
    await tap('white');
    await at(510);
    await ann.press('Pause');
    await at(900);
    await shows('4:50', '0:00.0', '2:55');

    await ann.press('End');
    await ann.page.getByRole('radio', { name: 'Cy' }).check();
    await ann.page.getByRole('radio', { name: 'Checkmate (1)' }).check();
    await ann.press('Add to the score');
    await ann.sees('Cy beat Ann and Bo');
    assert.deepEqual(await score(), ['Cy\t1\t1\t1', 'Ann\t1\t0\t0', 'Bo\t1\t0\t0']);
    assert.equal(await ann.overflow(), 0);
  });

  it('records a game whose moves press a clock with a delay, and opens it for review', async () => {
    const people = [
      ['White', 'Ann "A"', '5'],
      ['Black', 'Bo', '5'],
    ];
    const { ann, at, shows, score } = await table(site, 'Chess', people, 'Delay', 'Both');
    const enter = async (move, then) => {
      await ann.type(move);
      await ann.page.locator('.last-moves', { hasText: then ?? move }).waitFor();
    };
    await enter('f3');
    await at(15);
    await enter('e6');
    await at(18);
    await shows('5:00', '4:50');
    await ann.press('Take back');
    await ann.sees('Bo (Black) to move');
    await ann.page.reload();
    for (const move of ['e5', 'g4', 'Qh4']) await enter(move);
    await ann.page.getByRole('radio', { name: 'Bo', checked: true }).waitFor();
    await ann.press('Add to the score');
    await ann.sees('Checkmate');
    assert.deepEqual(await score(), ['Bo\t1\t1\t1', 'Ann "A"\t1\t0\t0']);
    assert.equal(await ann.page.getByLabel('White’s name').inputValue(), 'Bo');
    await ann.press('Review');
    await ann.sees('Ann "A" v Bo');
    await ann.sees('Qh4#');
  });

  it('shows the computer’s move large, and speaks it when asked to', async () => {
    const ann = await site.visitor(PHONE);
    await ann.page.addInitScript('speechSynthesis.speak = ({ text }) => (window.said = text)');
    await ann.visit('#/table');
    await ann.page.getByRole('button', { name: 'Play the computer' }).click();
    await ann.press('Start the game');
    await ann.page.getByRole('switch', { name: 'Speak the moves' }).check();
    await ann.play('e4');
    await ann.reaches(2);
    const said = await (await ann.page.waitForFunction('window.said')).jsonValue();
    const [, from, to] = said
      .toLowerCase()
      .replaceAll('-', '')
      .match(/^black \w+ (\w\d) to (\w\d)/);
    assert.ok((await ann.moves())[1].includes(to));
    await ann.sees(`Black ${said.split(' ')[1]} ${from} to ${to}`);
    await ann.page.locator(`[data-arrow="${from}${to}"]`).waitFor();
  });

  it('has a referee who answers with the rule, whoever is to move', async () => {
    const ann = await site.visitor(PHONE);
    const verdict = (text) => ann.page.locator('.answer', { hasText: text }).waitFor();
    await ann.visit('#/referee');
    await ann.finds('black-king', 'l1');
    await ann.visit('#/editor/1/vorchess/1/2P1K6k4/16/16/16/16_w_-_-_0_1');
    await ann.press('Referee');
    await ann.press('May White’s king enter?');
    await verdict(/No.*V13/);
    await ann.press('Can the pawn on c5 promote?');
    await verdict(/Yes.*promoting to queen/);
    await ann.click('l5', 'c5');
    await verdict(/Is l5 to c5 legal\?No/);
  });
};
