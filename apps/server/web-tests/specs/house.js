import assert from 'node:assert/strict';
import { it } from 'node:test';
import { SHORT_PHONE, StaticSite } from '../harness.js';
import { join } from './club.js';

const unfold = ({ page }) => page.locator('.house-switches summary').click();
const houseSwitch = ({ page }, name) => page.getByRole('checkbox', { name });
const banner = ({ page }, names) =>
  page.getByRole('button', { name: `House rules: ${names}`, exact: true }).waitFor();
const keysWith = ({ page }, text) =>
  page.evaluate(
    (text) => Object.keys(localStorage).filter((key) => localStorage[key].includes(text)),
    text,
  );

export default (site) => {
  it('plays by a house rule, shows it through the rematch, and remembers the choice', async () => {
    const ann = await (await site.visitor()).visit('#/');
    await ann.press('On this device');
    assert.ok(await houseSwitch(ann, 'Free Castle').isHidden());
    await unfold(ann);
    await houseSwitch(ann, 'Free Castle').check();
    await ann.page.getByAltText('The bishop may slide').evaluate(async (picture) => {
      while (!picture.src) await new Promise((resolve) => setTimeout(resolve, 10));
      await picture.decode();
    });
    await ann.passesAxe();
    await ann.press('Start the game');
    await ann.play('Nc3', 'l4');
    await ann.click('c1', 'b1');
    await ann.reaches(3);
    assert.match(String(await ann.download('PGN')), /\[HouseRules "free-castle"\]/);
    await ann.page.locator('.in-force', { hasText: 'may slide along it' }).waitFor();
    await ann.press('Resign');
    await ann.press('Resign');
    await ann.press('Rematch');
    await ann.sees('Game 2');
    await banner(ann, 'Free Castle');

    await ann.visit('#/');
    await ann.page.locator('.tables').getByText('House rules: Free Castle').first().waitFor();
    await ann.press('Play the computer');
    await ann.page.getByRole('dialog').getByText('House rules: Free Castle').waitFor();
  });

  it('carries house rules from the editor to analysis, a pasted FEN, a link and a game', async () => {
    const ann = await (await site.visitor()).visit('#/editor/1/vorchess/1/3K7p4/16/16/16/12k3_w');
    await unfold(ann);
    await houseSwitch(ann, 'Pawns never bar').check();
    await ann.page.waitForURL(/editor\/2\/vorchess\/pawns-never-bar\/1\/3K7p4/);
    await ann.press('Undo');
    await ann.page.waitForURL(/editor\/1\//);
    await houseSwitch(ann, 'Pawns never bar').check();
    await ann.press('Analyse');
    await ann.sees('The Vortex is open to White');

    await ann.press('Open FEN or PGN');
    await ann.page.getByLabel('FEN or PGN').fill('1/4K6p4/16/16/16/12k3 w');
    await ann.press('Open');
    await ann.finds('white-king', 'e5');
    await ann.type('Kd5');
    await ann.page.waitForURL(/analysis\/2\/game\/.*\/1$/);
    await banner(ann, 'Pawns never bar');
    const keys = await keysWith(ann, 'pawns-never-bar');
    assert.deepEqual(keys.map((key) => key.split('.', 3).join('.')).sort(), [
      'vorchess.2.analysis',
      'vorchess.2.board',
    ]);

    await ann.press('House rules');
    await houseSwitch(ann, 'Safe entry').check();
    await ann.press('Use these rules');
    await banner(ann, 'Pawns never bar, Safe entry');
    await ann.press('Play from here');
    await ann.press('Start the game');
    await ann.sees('Your turn');
    await banner(ann, 'Pawns never bar, Safe entry');

    await ann.page.goto('#/analysis/2/chess/safe-entry');
    await ann.sees('safe-entry is not a house rule of Chess');
  });

  it('tells rulings from the publisher’s words, and leads from a ruling to its switch', async () => {
    const ann = await (await site.visitor(SHORT_PHONE)).visit('#/rules');
    const rules = ann.page.getByRole('region', { name: 'Vortex Chess' });
    const rulings = (await rules.locator('.ruling').allTextContents()).join();
    assert.match(rulings, /Ruling: One that has moved rests/);
    assert.doesNotMatch(rulings, /only every other turn/);
    await ann.press('Other reading: Scheduled portals');
    await houseSwitch(ann, 'Scheduled portals').check();
    await ann.start('vortex', 'On this device');
    await ann.finds('black-portal-resting', 'h5');
    assert.equal(await ann.overflow(), 0);
  });

  if (site instanceof StaticSite) return;

  it('shows them in the lobby, and to whoever is about to join a game', async () => {
    await site.api('games', { house: ['safe-entry'], public: true, seats: [{ color: 'white' }] });
    const bo = await (await site.visitor(SHORT_PHONE)).visit('#/');
    await bo.page.getByRole('link', { name: 'House rules: Safe entry' }).click();
    await bo.page.locator('.lobby').getByText('with an open line to the Vortex').waitFor();
    await bo.passesAxe();
    await bo.press('Play Black');
    await bo.sees('White to move');
    await banner(bo, 'Safe entry');
  });

  it('runs a tournament by them, which entrants see first', async () => {
    const organiser = await (await site.visitor()).visit('#/tournaments');
    await unfold(organiser);
    await houseSwitch(organiser, 'Free Castle').check();
    await organiser.page.getByLabel('Vortex Chess', { exact: true }).check();
    await houseSwitch(organiser, 'Scheduled portals').check();
    await organiser.press('Create the tournament');
    await organiser.press('Add a computer');
    await organiser.press('Add');
    const link = await organiser.page.getByLabel('Link to this tournament').inputValue();
    const ann = await (await site.visitor(SHORT_PHONE)).visit(link);
    await ann.sees('only on odd-numbered moves');
    await join(ann, link, 'Ann');
    await organiser.sees('2 players will be paired');
    await organiser.press('Start round 1');
    await ann.sees('Your turn');
    await banner(ann, 'Scheduled portals');
  });
};
