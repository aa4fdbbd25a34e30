import assert from 'node:assert/strict';
import { it } from 'node:test';
import { DESKTOP, PHONE } from '../harness.js';
import { download, follow, join, openEvent, region, rule, seated, standings } from './club.js';

export const hosts = ['server'];

export default (site) => {
  const event = (...terms) => openEvent(site, ...terms);

  it('runs an online event from the home screen to its winner, through a restart', async () => {
    const [organiser, ann, bo] = [
      await site.visitor(),
      await site.visitor(PHONE),
      await site.visitor(),
    ];
    await organiser.page.goto('');
    await follow(organiser, 'Run a tournament');
    await organiser.page.getByLabel('Title').fill('Club night');
    await organiser.page.getByLabel('Double round robin').check();
    await organiser.passesAxe();
    await organiser.press('Create the tournament');
    const link = await organiser.page.getByLabel('Link to this tournament').inputValue();
    await join(ann, link, 'Ann');
    await ann.sees('You are in');
    await join(bo, link, 'ann');
    await bo.sees('There is already a player called Ann');
    await bo.passesAxe();
    await join(bo, link, '<b>Bo</b>');
    await bo.sees('You are in');
    await follow(bo, 'Rules');
    await organiser.sees('2 players will be paired');
    await organiser.press('Start round 1');

    const [white, black] = await seated(ann, bo);
    await white.play('e4');
    await black.reaches(1);
    await black.play('l4');
    await bo.press('Resign');
    await bo.page.getByRole('dialog').getByRole('button', { name: 'Resign' }).click();
    await organiser.sees('Round 1 of 2 is over');
    await follow(ann, 'Back to the tournament');
    await ann.sees('You have 2 points');
    await ann.passesAxe();
    assert.equal(await ann.page.getByRole('button', { name: /Start|Correct|Edit/ }).count(), 0);

    await site.killServer();
    await organiser.sees('No connection');
    await site.startServer();
    await organiser.press('Start round 2');
    assert.deepEqual(await seated(white, black), [black, white], 'the colours are reversed');
    await follow(ann, 'Back to the tournament');
    await ann.page.reload();
    await follow(ann, 'Go to your game');
    await ann.press('Move seat');
    const laptop = await site.visitor();
    await laptop.page.goto(await ann.page.getByLabel('Private link to your seat').inputValue());
    await laptop.press('Resign');
    await laptop.page.getByRole('dialog').getByRole('button', { name: 'Resign' }).click();
    await follow(laptop, 'Back to the tournament');
    await laptop.sees('You finished in place 1');
    await organiser.sees('share first place');

    await rule(organiser, 'Correct at table 1', '<b>Bo</b>', 'Checkmate');
    await organiser.sees('Ann wins the tournament');
    assert.deepEqual(
      (await standings(organiser)).map((line) => line.slice(0, 3)),
      [
        ['1', 'Ann', '2'],
        ['2', '<b>Bo</b>', '1'],
      ],
    );
    await organiser.press('Export');
    assert.doesNotMatch(await download(organiser, 'Pairings of round 2 as CSV'), /^1,/m);
    assert.match(await download(organiser, 'All rounds as CSV'), /^1,/m);
    await organiser.passesAxe();
    const pgn = await download(organiser, 'All games as PGN');
    assert.equal(pgn.match(/\[Event "Club night"\]/g).length, 2);
    assert.match(pgn, /1\. e4/);
    assert.match(await download(organiser, 'Standings as CSV'), /^1,Ann,2,/m);
  });

  it('runs tables of three on real boards, with a late entry and a withdrawal', async () => {
    const { organiser, route } = await event(
      { variant: 'vorchess3', online: false, rounds: 2 },
      [],
      { ...PHONE, colorScheme: 'dark' },
    );
    const room = await site.visitor(DESKTOP);
    await room.page.goto(`${route}/projector`);
    await organiser.press('Add players');
    const names = organiser.page.getByLabel('Names, one a line');
    await names.fill('Ann\n\nBo\nbo\nCy');
    await organiser.press('Add');
    await organiser.sees('duplicate name Bo on lines 3 and 4');
    await names.fill('Name\n1. Ann\n2. Bo\n3. Cy');
    assert.equal(await organiser.page.getByText('duplicate name').count(), 0);
    await organiser.press('Add');
    await room.sees('3 players');
    await room.passesAxe();
    await organiser.press('Start round 1');
    await room.sees('Round 1 of 2: 1 game to finish');
    await rule(organiser, 'Enter result at table 1', 'Cy', 'Vortex');

    await organiser.press('Edit Bo');
    await organiser.press('Withdraw from the next round on');
    await organiser.sees('A round needs 1 more player');
    const di = await site.visitor(PHONE);
    await join(di, route, 'Di');
    await di.sees('You start in the next round');
    await organiser.sees('3 players will be paired');
    await organiser.press('Start round 2');
    await di.sees(/Table 1: you have \w+ against (Ann and Cy|Cy and Ann)/);
    await organiser.press('Enter result at table 1');
    await organiser.passesAxe();
    await organiser.press('Close');
    await rule(organiser, 'Enter result at table 1', 'Di', 'Checkmate');

    await room.sees('Cy wins the tournament');
    await room.passesAxe();
    assert.deepEqual(
      (await standings(room)).map((line) => line.slice(1, 4)),
      [
        ['Cy', '2', '1'],
        ['Di', '1', '2'],
        ['Ann', '0', '5'],
        ['Bo Withdrawn', '0', '2'],
      ],
    );
    await organiser.page.getByLabel('Show the sums').check();
    await organiser.sees(/Buchholz 5 = .*1 \(Di\)/);
    await organiser.passesAxe();
    assert.equal(
      await organiser.page.evaluate('document.documentElement.scrollWidth'),
      PHONE.viewport.width,
    );

    await organiser.press('Round 1');
    await rule(organiser, 'Correct at table 1', 'Draw');
    await di.sees('You finished in place 1, with 1 point');
  });

  it('seats a computer, and forfeits a player who never comes', async () => {
    const { id, organiser } = await event({ no_show_ms: 1000, rounds: 1 }, []);
    await site.api(`tournaments/${id}/join`, { name: 'Absent' });
    await organiser.press('Add a computer');
    await organiser.page.getByRole('radio', { name: '1' }).check();
    await organiser.press('Add');
    await organiser.sees('2 players will be paired');
    await organiser.press('Start round 1');
    await organiser.sees('Won by forfeit');
    await organiser.sees(/level 1.* wins the tournament/);
    await follow(organiser, 'Replay at table 1');
    await organiser.sees('Watching');
    await follow(organiser, 'Back to the tournament');
    await organiser.sees('You can still correct any result');
  });

  it('takes an organiser who plays to their game, but leaves their projector alone', async () => {
    const { act, organiser, route } = await event({}, []);
    await act({ type: 'add-computer', level: 1 });
    await organiser.press('Join as a player');
    await organiser.page.getByLabel('Your name').fill('Ann');
    await organiser.press('Join');
    await organiser.sees('You are in');
    const [projector] = await Promise.all([
      organiser.page.context().waitForEvent('page'),
      follow(organiser, 'Projector'),
    ]);
    await projector.getByText('2 players').waitFor();
    await organiser.press('Start round 1');
    await organiser.sees('Your turn');
    await projector.getByText('Playing online').waitFor();
    assert.equal(projector.url(), `${site.url}${route}/projector`);

    await follow(organiser, 'Back to the tournament');
    await organiser.press('Undo round 1');
    await organiser.press('Undo the round');
    await organiser.sees('Not started yet');
  });

  it('renames, brings back, closes entries and ends early', async () => {
    const { act, organiser } = await event({ rounds: 3 }, ['Anne', 'Bo']);
    await act({ type: 'start-round' });
    await act({ type: 'withdraw', name: 'Bo' });
    await organiser.sees('Withdrawn');
    await rule(organiser, 'Enter result at table 1', 'Nobody came');
    await organiser.sees('Nobody came');
    await organiser.press('Edit Bo');
    await organiser.press('Bring back from the next round');
    await organiser.sees('2 players will be paired');
    await organiser.press('Edit Anne');
    await organiser.page.getByLabel('Name', { exact: true }).fill('Ann');
    await organiser.press('Save the name');
    await organiser.press('Close entries');
    await organiser.sees('Entries are closed');
    await organiser.press('Number of rounds');
    await organiser.page.getByLabel('Rounds in all').fill('1');
    await organiser.press('Save');
    await organiser.sees('Ann and Bo share first place');
  });

  it('turns the pages of a field too large for the projector', async () => {
    const names = Array.from({ length: 30 }, (_, index) => `Player ${index + 1}`);
    const { act, organiser, route } = await event({}, names);
    await act({ type: 'start-round' });
    await organiser.page.clock.install();
    await organiser.page.goto(`${route}/projector`);
    await organiser.sees('15 games to finish');
    const pane = region(organiser, 'Pairings');
    const showsEnd = () =>
      pane.evaluate((list) => list.scrollHeight - list.scrollTop - list.clientHeight < 2);
    const seen = new Set();
    for (let turn = 0; turn < 4; turn += 1) {
      seen.add(await showsEnd());
      await organiser.page.clock.fastForward(8000);
    }
    assert.equal(seen.size, 2, 'the end of the list comes and goes');
  });

  it('keeps the keyboard’s place as results come, and tokens out of the address bar', async () => {
    const { act, token, organiser, route } = await event({ variant: 'chess' }, [
      'Ann',
      'Bo',
      'Cy',
      'Di',
    ]);
    const { page } = organiser;
    assert.equal(page.url(), site.url + route);
    await page.goto(`${route}/organiser/${token.slice(0, -1)}`);
    await organiser.sees('That is not the whole of the organiser’s link');
    await organiser.press('Start round 1');

    await page.getByRole('button', { name: 'Enter result at table 2' }).focus();
    await act({ type: 'set-result', round: 1, table: 1 });
    await organiser.sees('1 game to finish');
    await page.keyboard.press('Enter');
    await organiser.sees('Round 1, table 2');
    for (const key of ['ArrowDown', 'Tab', 'Space', 'Enter']) await page.keyboard.press(key);
    await page.locator('[aria-label="Correct at table 2"]:focus').waitFor();
    await organiser.hears('Round 1 of 2 is over');
    assert.deepEqual(
      (await standings(organiser)).map((line) => line[2]),
      ['1', '½', '½', '0'],
    );

    await organiser.press('Correct at table 2');
    await organiser.press('Clear the result');
    await organiser.sees('1 game to finish');
    await page.goto('#/tournament/nowhere');
    await organiser.sees('Lost in the Vortex');
  });
};
