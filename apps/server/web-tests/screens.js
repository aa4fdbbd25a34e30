// A walk through every screen of the page and its main dialogs.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { built } from './built.js';
import { member, pace } from './specs/people.js';

/**
 * Shows each screen in turn to a new visitor with these options, and waits for `look` at each.
 * @param {(visitor: object, name: string) => Promise<void>} look
 */
export async function walkScreens(site, options, look) {
  const name = `Ann${Math.floor(Math.random() * 1e9)}`;
  const guest = await site.visitor(options);
  for (const walk of [playing, studying, learning, atRealBoards, tournaments])
    await walk(guide(guest, look), guest, site);
  await guest.page.close();
  const ann = await member(site, name, options);
  execFileSync(built('debug/vorchess'), [
    'admin',
    'add',
    name,
    '--database',
    join(site.folder, 'games.db'),
  ]);
  await accounts(guide(ann, look), ann, name);
}

const guide = (visitor, look) => ({
  here: (name) => look(visitor, name),
  async go(name, route, text) {
    await visitor.page.goto(route);
    await (text ? visitor.sees(text) : visitor.page.locator('main h1').waitFor());
    await look(visitor, name);
  },
  async dialog(button) {
    await visitor.press(button);
    await visitor.page.getByRole('dialog').waitFor();
    await look(visitor, button);
    await visitor.page.keyboard.press('Escape');
  },
});

async function playing({ go, here, dialog }, ann, site) {
  await go('home', '#/', 'Find an opponent');
  for (const button of ['Play the computer', 'Invite a friend', 'Preferences'])
    await dialog(button);
  await pace(ann, '5+3').click();
  await ann.page.getByText('Looking for a game').waitFor();
  await here('seeking');
  await ann.press('Stop looking');
  await go('rules', '#/rules', 'drawn from a bag');
  await go('no such page', '#/nowhere', 'Lost in the Vortex');
  for (const route of ['sign-in', 'sign-up', 'recover']) await go(route, `#/${route}`);

  const open = await site.api('games', { seats: [{ name: 'Bo' }] });
  await go('joining', `#/game/${open.id}`, 'Join a game');
  await go('inviting', `#/game/${open.id}/seat/${open.token}`, 'Whoever opens this link');
  const slow = await site.api('games', { clock: { days: 7 }, seats: [{ color: 'white' }] });
  await site.api(`games/${slow.id}/join`, { name: 'Bo' });
  await go('slow game', `#/game/${slow.id}/seat/${slow.token}`, 'Your turn');
  await dialog('Keep my seat');
  const clock = { initial_ms: 3_600_000 };
  const three = await site.api('games', { variant: 'vorchess3', clock, seats: [{}, {}, {}] });
  await go('game of three', `#/game/${three.id}/seat/${three.token}`, 'from the bag');
  await ann.start('vortex', 'Play the computer');
  await here('against the computer');
}

async function studying({ go, here, dialog }, ann) {
  await ann.start('chess', 'On this device');
  await ann.play('f3', 'e5', 'g4', 'Qh4');
  await here('result');
  await ann.follow('Review this game');
  await ann.sees(/Accuracy \d+%/);
  await ann.page.getByTitle('Go to White’s next blunder').click();
  await ann.page.locator('.slip').waitFor();
  await here('review');
  await ann.press('Try again');
  await ann.sees('Find a better move');
  await here('second try');
  await ann.visit('#/analysis/1/vorchess3');
  await ann.page.locator('.lines li').first().waitFor();
  await here('analysis');
  for (const button of [
    'Open FEN or PGN',
    'My boards',
    'Share and export',
    'House rules',
    'Comment',
  ])
    await dialog(button);
  await ann.press('Draw on the board');
  await here('pen');
  await go('editor', '#/editor/1/vorchess3/1/24/24/24/24/P23_Wbr', 'Red has no king');
  await dialog('Diagram');
}

async function learning({ go, here }, ann) {
  await go('lessons', '#/learn', 'Two rivals');
  await go('lesson', '#/learn/barring', 'Bar the Vortex.');
  await go('puzzles', '#/puzzles/vorchess', 'Daily puzzle');
  await ann.follow('Daily puzzle');
  await ann.sees('Touch a piece');
  await here('puzzle');
  await go('drills', '#/drills');
  await ann.page.locator('.lesson-list a').first().click();
  await ann.sees('Touch a piece');
  await here('drill');
  await go('progress', '#/progress/chess');
}

async function atRealBoards({ go, here }, ann) {
  for (const kind of ['board', 'rules', 'score', 'puzzles'])
    await go(`printing: ${kind}`, `#/print/${kind}`, /Print \d+ sheet/);
  await go('referee', '#/referee/1/vorchess', 'May White’s king enter?');
  await go('real board', '#/table');
  await ann.press('Start the game');
  await ann.page.locator('.face').first().waitFor();
  await here('clock');
}

async function tournaments({ go, here, dialog }, ann, site) {
  await go('new tournament', '#/tournaments');
  const { id, token } = await site.api('tournaments', { seed: 1, online: false, rounds: 2 });
  const act = (action) => site.api(`tournaments/${id}/actions`, action, token);
  for (const name of ['Bo', 'Cy', 'Di']) await act({ type: 'add-player', name });
  const route = `#/tournament/${id}`;
  await go('entry', route, 'Your name');
  await ann.page.getByLabel('Your name').fill('Ann');
  await ann.press('Join');
  await ann.sees('You are in');
  await here('entered');
  await go('projector before round 1', `${route}/projector`, '4 players');
  await act({ type: 'start-round' });
  await act({ type: 'set-result', round: 1, table: 1 });
  await ann.sees('1 game to finish');
  await here('projector');
  await go('organiser', `${route}/organiser/${token}`, 'Organiser’s link');
  for (const button of ['Enter result at table 2', 'Add players', 'Export']) await dialog(button);
}

async function accounts({ go }, ann, name) {
  await go('leaderboards', '#/players');
  await go('profile', `#/player/${name}`, 'Your account');
  await go('account', '#/account', 'Export everything');
  await go('administration', '#/admin', 'No report is open.');
}
