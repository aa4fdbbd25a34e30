// The files storage-N.json and the links below stand for what users already have. Never change them.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { it } from 'node:test';
import { StaticSite } from '../harness.js';

const LINK = '#/analysis/1/game/eJyLDkssykzMK1FQCssvKkmtUHDOSC0uVorl4jLUU0jMMFMISzFR0OICAAPmC4Q/2';
const HOUSE_LINKS = [
  '#/analysis/2/game/eJyLDkssykzMK1FQCssvcs5ILS5WiuWK9sgvLU4NKs1JLVZQSitKTdVNTiwuyUkFSnEZ6in4JRsr5JgoGOkpOCUZKmhxAQAYABSf/3',
  '#/analysis/2/vorchess/free-castle,safe-entry/1/16/16/16/16/KB10k3_w_-_-_0_1',
  '#/editor/2/vorchess/free-castle/1/16/16/16/16/KB10k3_w_-_-_0_1',
];

/** A visitor whose browser holds the entries, with these values for the words in capitals. */
async function returning(site, values = {}, version = 1) {
  const frozen = readFileSync(new URL(`../storage-${version}.json`, import.meta.url), 'utf8');
  const text = frozen.replace(/GAME|SEAT|EVENT|ORGANISER/g, (word) => values[word] ?? word);
  const ann = await (await site.visitor()).visit('#/learn');
  await ann.page.evaluate(
    (entries) => {
      for (const [key, value] of entries) localStorage.setItem(key, JSON.stringify(value));
    },
    Object.entries(JSON.parse(text)),
  );
  await ann.page.reload();
  return ann;
}

export default (site) => {
  it('has the settings, lessons, board and links of version 1', async () => {
    const ann = await returning(site);
    await ann.page.getByRole('img', { name: 'Solved' }).waitFor();
    await ann.press('Preferences');
    for (const name of ['Dark theme', 'Sound'])
      await ann.page.getByRole('switch', { name, checked: true }).waitFor();
    await ann.press('Close');
    await ann.visit('#/analysis');
    await ann.sees('k3');
    await ann.press('My boards');
    await ann.sees('An earlier board');
    await ann.press('Close');
    await ann.page.getByRole('switch', { checked: false }).waitFor();
    await ann.visit(LINK);
    await ann.finds('white-pawn', 'h6');

    await ann.visit('#/');
    await ann.press('Play the computer');
    await ann.sees('New game of Vortex Chess');
    for (const name of ['6', '5+3'])
      await ann.page.getByRole('radio', { name, exact: true, checked: true }).waitFor();
    assert.equal(await ann.page.getByLabel('Your name').inputValue(), 'Zoë');
    const newer = await ann.page.evaluate("localStorage['vorchess.2.dark']");
    assert.equal(newer, '"from a newer version"');
  });

  it('has the house rules, boards and links of version 2', async () => {
    const ann = await (await returning(site, {}, 2)).visit('#/analysis');
    await ann.finds('white-bishop', 'b1');
    await ann.press('My boards');
    await ann.page.locator('.kept bdi').click();
    await ann.page.locator('.house-banner', { hasText: 'Scheduled portals' }).waitFor();
    assert.match(ann.page.url(), /#\/analysis\/2\/game\//);
    for (const link of HOUSE_LINKS) {
      await ann.visit('#/');
      await ann.press('Play the computer');
      await ann.sees('House rules: Free Castle, Safe entry');
      await ann.page.goto(link);
      await ann.finds('white-bishop', 'b1');
      await ann.sees('House rules: Free Castle');
    }
  });

  if (site instanceof StaticSite) {
    it('goes on with a game of version 1', async () => {
      const ann = await (await returning(site)).visit('#/');
      await ann.follow('It is your turn in 1 game');
      await ann.finds('white-king', 'e1');
      await ann.play('d3');
      assert.deepEqual(await ann.moves(), ['e4', 'l4', 'd3']);
      await ann.sees(/^4:[0-4]\d$/);
    });
  } else {
    it('has the seats and tournaments of version 1', async () => {
      const game = await site.api('games', { seats: [{}, {}] });
      const event = await site.api('tournaments', {});
      const values = { GAME: game.id, SEAT: game.token, EVENT: event.id, ORGANISER: event.token };
      const ann = await (await returning(site, values)).visit('#/');
      await ann.follow('It is your turn in 1 game');
      await ann.finds('white-king', 'e1');
      await ann.play('d3');
      await ann.visit('#/');
      await ann.follow('Club night');
      await ann.sees('Organiser’s link');
    });
  }
};
