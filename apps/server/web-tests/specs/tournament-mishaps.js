// A club night as it goes: lost answers, dialogs left open, mistakes and their mending.
import assert from 'node:assert/strict';
import { cpSync, rmSync } from 'node:fs';
import { it } from 'node:test';
import { fileURLToPath } from 'node:url';
import { PHONE } from '../harness.js';
import { follow, join, openEvent, region, rule, seated, standings } from './club.js';

const SPREADSHEET = fileURLToPath(new URL('../../../cli/tests/entries.xlsx', import.meta.url));
const buttons = ({ page }, name) => page.getByRole('button', { name }).count();

export const hosts = ['server'];

export default (site) => {
  const event = (...terms) => openEvent(site, ...terms);
  const draw = (round, table) => ({ type: 'set-result', round, table });

  it('keeps an entry whose answer was lost, and every entry that a link brings', async () => {
    const { id, act, route } = await event({}, []);
    const ann = await site.visitor(PHONE);
    await ann.page.route('**/join', async (request) => {
      await request.fetch();
      await act({ type: 'set-entries', open: false });
      await request.abort();
    });
    await join(ann, route, 'Ann');
    await ann.sees('Entries are closed');
    await ann.page.reload();
    await ann.sees('You are in');

    await act({ type: 'set-entries', open: true });
    const { token } = await site.api(`tournaments/${id}/join`, { name: 'Bo' });
    await ann.page.goto(`${route}/player/${token}`);
    await follow(ann, 'Switch to Ann');
    await region(ann, 'Your entry').getByText('Ann').waitFor();
    await ann.sees('Switch to Bo');
  });

  it('saves nothing from a dialog whose table has changed', async () => {
    const { act, organiser } = await event({ variant: 'chess' }, ['Ann', 'Bo', 'Cy', 'Di']);
    await act({ type: 'start-round' });
    async function saveAfter(table, ...actions) {
      await organiser.press(`Enter result at table ${table}`);
      await organiser.page.getByRole('radio', { name: 'Nobody came' }).check();
      for (const action of actions) await act(action);
      await organiser.press('Save the result');
    }
    await saveAfter(1, { type: 'undo-round' }, { type: 'start-round' });
    await organiser.sees('Round 1 has been undone meanwhile');
    await organiser.press('Close');
    await saveAfter(1, draw(1, 1));
    await organiser.sees('The result at table 1 has changed meanwhile');
    await organiser.press('Close');
    await organiser.sees('1 game to finish');
    assert.equal(await buttons(organiser, 'Undo round'), 0);
    await saveAfter(2, draw(1, 1));
    await organiser.sees('Round 1 of 2 is over');
    await organiser.page.getByLabel('Show the sums').check();
    await organiser.sees(/Buchholz ½ = ½/);
    assert.deepEqual(
      (await standings(organiser)).map((line) => line[2]),
      ['½', '½', '0', '0'],
    );
  });

  it('names no winner while a result is missing, and takes no entry in the last round', async () => {
    const { act, organiser } = await event({ rounds: 2 }, ['Ann', 'Bo']);
    const start = { type: 'start-round' };
    for (const action of [
      start,
      draw(1, 1),
      start,
      { ...draw(1, 1), type: 'clear-result' },
      draw(2, 1),
    ])
      await act(action);
    await organiser.page
      .getByRole('heading', { name: 'Round 1 still needs a result at table 1' })
      .waitFor();
    assert.equal(await buttons(organiser, /Add|entries|Join/), 0);
    await organiser.press('Round 1');
    await rule(organiser, 'Enter result at table 1', 'Bo', 'Vortex');
    await organiser.sees('Bo wins the tournament');
  });

  it('takes a spreadsheet, and lets a listed player find their table and meet the computer', async () => {
    const { act, organiser, route } = await event({ online: false, rounds: 1 }, []);
    await organiser.press('Add players');
    await organiser.page.getByLabel('Or a file').setInputFiles(SPREADSHEET);
    await organiser.press('Add');
    await organiser.sees('Line 1 is taken for a title: Spring cup');
    await organiser.passesAxe();
    await organiser.press('OK');
    await act({ type: 'add-computer', level: 1 });
    const { rounds } = await act({ type: 'start-round' });
    const hasComputer = ({ seats }) => seats.some(({ name }) => name.startsWith('Computer'));
    const atBoard = rounds[0].tables.find((table) => !hasComputer(table));
    const onScreen = rounds[0].tables.find(hasComputer);
    async function claim(name) {
      const phone = await site.visitor(PHONE);
      await phone.page.goto(route);
      await phone.page.getByLabel('Players on the list').selectOption(name);
      await phone.passesAxe();
      await phone.press('That is me');
      return phone;
    }
    const white = await claim(atBoard.seats[0].name);
    await white.sees(`Table ${atBoard.table}: you have White`);
    await organiser.press(`Edit ${atBoard.seats[0].name}`);
    await organiser.press('Free the name for another phone');
    await white.sees('Find your table');

    await organiser.press(`Hand over at table ${onScreen.table}`);
    await follow(organiser, 'Play on this device');
    await organiser.sees('Your turn');
    const rival = await claim(onScreen.seats.find(({ name }) => !name.startsWith('Computer')).name);
    await rival.sees('Your turn');
  });

  it('shows the first move’s deadline, a new name and a ruling at the board', async () => {
    const { act, route } = await event({ variant: 'chess' }, []);
    const [ann, bo] = [await site.visitor(PHONE), await site.visitor()];
    await join(ann, route, 'Ann');
    await join(bo, route, 'Bo');
    for (const player of [ann, bo]) await player.sees('You are in');
    await act({ type: 'start-round' });
    const [white, black] = await seated(ann, bo);
    await white.sees(/Make your first move within 4:\d\d, or you forfeit/);
    await black.sees(/White forfeits without a first move within/);
    await white.passesAxe();
    await white.play('e4');
    await black.sees('Make your first move');
    await black.play('e5');
    await white.page
      .getByText('first move within')
      .filter({ visible: true })
      .and(white.page.getByRole('timer'))
      .waitFor({ state: 'detached' });

    await act({ type: 'rename', name: 'Ann', new_name: 'Anne' });
    await bo.sees('Anne');
    const winner = white === ann ? 'Anne' : 'Bo';
    await act({ ...draw(1, 1), winner, reason: 'time' });
    await black.sees('The organiser has ruled that White wins on time');
    await act(draw(1, 1));
    const stranger = await site.visitor();
    await stranger.page.goto(black.page.url());
    for (const viewer of [black, stranger]) await viewer.sees('The organiser has ruled a draw');
  });

  it('says at the board that nobody came', async () => {
    const { id, act, organiser } = await event({ no_show_ms: 1000 }, []);
    for (const name of ['Ann', 'Bo']) await site.api(`tournaments/${id}/join`, { name });
    await act({ type: 'start-round' });
    await follow(organiser, 'Replay at table 1');
    await organiser.sees('Nobody came, so nobody scores');
    const points = await organiser.page
      .getByLabel('Points')
      .getByRole('listitem')
      .allTextContents();
    assert.deepEqual(points, ['White scores 0', 'Black scores 0']);
  });

  it('follows a server that comes back from a backup, and forgets the error', async () => {
    const { act, organiser } = await event({}, ['Ann', 'Bo']);
    const backup = `${site.folder}-backup`;
    await site.killServer();
    cpSync(site.folder, backup, { recursive: true });
    await site.startServer();
    await act({ type: 'add-player', name: 'Cy' });
    await organiser.sees('3 players will be paired');
    await site.killServer();
    await organiser.press('Start round 1');
    await organiser.sees('The server cannot be reached');
    rmSync(site.folder, { recursive: true });
    cpSync(backup, site.folder, { recursive: true });
    rmSync(backup, { recursive: true });
    await site.startServer();
    await organiser.sees('2 players will be paired');
    assert.equal(await organiser.page.getByText('cannot be reached').count(), 0);
  });

  it('closes entries once on a double click, and edits a long name', async () => {
    const long = 'n'.repeat(79);
    const { id, organiser } = await event({}, [long]);
    const { mouse, keyboard } = organiser.page;
    await organiser.press('Close entries');
    await organiser.sees('Open entries');
    await mouse.down({ clickCount: 2 });
    await mouse.up({ clickCount: 2 });
    await organiser.press(`Edit ${long}`);
    await keyboard.press('End');
    await keyboard.type('o');
    await organiser.press('Save the name');
    await organiser.sees(`${long}o`);
    assert.equal((await site.api(`tournaments/${id}`)).entries_open, false);
  });

  it('shows whole names on the projector', async () => {
    const surnames = ['Anderson', 'Andrews', 'Featherstonehaugh', 'Li', 'Okonkwo', 'Wood'];
    const names = surnames.map((surname) => `Christopher ${surname}`);
    const { act, organiser, route } = await event({}, names, {
      viewport: { width: 1920, height: 1080 },
    });
    await act({ type: 'start-round' });
    await organiser.page.goto(`${route}/projector`);
    await organiser.sees('3 games to finish');
    const overflowing = () =>
      organiser.page
        .locator('.pane, .pane tbody th, .sides bdi')
        .evaluateAll((all) => all.filter((each) => each.scrollWidth > each.clientWidth).length);
    assert.equal(await overflowing(), 0);
    await act({ type: 'rename', name: names[0], new_name: 'W'.repeat(80) });
    await organiser.sees('W'.repeat(80));
    assert.equal(await overflowing(), 0);
  });
};
