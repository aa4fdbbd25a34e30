// The main jobs of the page, for each engine to do on each host.
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { Key } from 'selenium-webdriver';
import { extractText } from 'unpdf';

/** @param {() => import('./visitor.js').Visitor} visitor */
export function onBothHosts(visitor) {
  it('would notice a fault of the page', async () => {
    const ann = visitor();
    await ann.visit('#/');
    await ann.run("document.body.setAttribute('style', 'color: red')");
    await ann.until(async () => /style-src/.test(await ann.faults()), 'the policy to object');
  });

  it('plays the computer by clicking and dragging, and saves the game', async () => {
    const ann = visitor();
    await ann.visit('#/');
    await ann.screenshot('home');
    assert.equal(await ann.run("return document.getElementById('old-browser')"), null);
    await ann.press('Play the computer');
    await ann.screenshot('setup');
    await ann.press('Start the game');
    await ann.sees('Your turn');
    await ann.click('e2', 'e4');
    await ann.reaches(2);
    await ann.drag('g1', 'h3');
    await ann.reaches(4);
    await ann.reload();
    await ann.click('d1');
    await ann.find('[data-target=e2]');
    await ann.screenshot('game');
    assert.match(String(await ann.download('PGN', '.pgn')), /1\. e4 .*2\. Nh3 /s);
  });

  it('plays by keyboard alone, to a mate and its review', async () => {
    const ann = visitor();
    await ann.start('vorchess', 'On this device');
    await ann.keys(Key.TAB);
    await ann.sees('e2, white pawn');
    await ann.keys(Key.ENTER, Key.ARROW_UP, Key.ARROW_UP, Key.ENTER);
    await ann.reaches(1);
    await ann.keys('/', 'l4', Key.ENTER);
    await ann.reaches(2);
    await ann.type('Qg4');
    await ann.reaches(3);
    await ann.type('Kl2');
    await ann.press('Leave the Castle');
    await ann.reaches(4);
    await ann.type('Qxl4');
    await ann.sees('White wins by checkmate');
    await ann.press('Review this game');
    await ann.sees('Turning points');
    await ann.screenshot('review');
  });

  it('analyses, and shares the board as a link and as pictures', async () => {
    const ann = visitor();
    await ann.visit('#/analysis/1/vortex');
    await ann.type('ah6');
    await ann.find('.tree [aria-current]', 'ah6', true);
    await ann.find('.lines li');
    await ann.find('.arrow.best');
    await ann.screenshot('analysis');
    await ann.press('Share and export');
    const picture = await ann.download('Save PNG', '.png');
    ann.keep('saved', picture);
    assert.equal(picture.toString('latin1', 1, 4), 'PNG');
    assert.ok(picture.length > 50_000, 'an empty picture packs smaller');
    assert.match(String(await ann.download('Save SVG', '.svg')), /^<svg.*Black to move/s);
    const link = await (await ann.find('input', 'Link to the game')).getAttribute('value');
    await ann.visit('#/rules');
    await ann.screenshot('rules');
    await ann.visit('#/print/board');
    await ann.find('button', ' sheet', true);
    await ann.screenshot('print');
    await ann.visit(new URL(link).hash);
    await ann.find('.tree [aria-current]', 'ah6', true);
  });

  it('plays the move of a puzzle, in the dark theme at a phone’s width', async (test) => {
    const ann = visitor();
    test.after(ann.useDesktop);
    await ann.resize(450, 900);
    await ann.visit('#/puzzles/vorchess');
    await ann.press('Preferences');
    await ann.choose('label', 'Dark theme');
    await ann.screenshot('preferences');
    await ann.press('Close');
    await ann.choose('a[href$="/vortex"].card');
    await ann.sees('Touch a piece');
    for (const step of ['Hint', 'Which piece?', 'Which move?']) await ann.press(step);
    const [, move] = (await (await ann.find('.words', 'Play ', true)).getText()).match(
      /Play (\S+)\./,
    );
    await ann.screenshot('puzzle');
    await ann.type(move);
    await ann.until(() => ann.run("return !document.querySelector('.arrow.better')"), 'the move');
    assert.equal(await ann.run("return document.querySelector('.hint.warning')"), null);
    assert.ok(await ann.run('return document.documentElement.scrollWidth <= innerWidth'));
  });
}

export function onPaper(visitor) {
  it('prints as many sheets as the print kit says', async () => {
    const ann = visitor();
    for (const kind of ['board', 'rules', 'score', 'puzzles']) {
      await ann.visit(`#/print/${kind}`);
      const [sheets] = (await (await ann.find('button', ' sheet', true)).getText()).match(/\d+/);
      const pdf = Buffer.from(await ann.driver.printPage({ shrinkToFit: false }), 'base64');
      assert.equal((await extractText(new Uint8Array(pdf))).totalPages, Number(sheets), kind);
    }
  });
}

export function onServer(visitor, site) {
  it('opens no socket while the server is down, and then plays the move made meanwhile', async () => {
    const ann = visitor();
    const { id, token } = await site.api('games', { seats: [{ color: 'white' }] });
    const rival = await site.api(`games/${id}/join`, { name: 'Bo' });
    await ann.visit(`#/game/${id}/seat/${token}`);
    await ann.sees('Your turn');
    // Each socket that fails makes Firefox hold the next one back for longer.
    await ann.run(() => {
      const { WebSocket, fetch } = window;
      const tried = (window.tried = { sockets: 0, probes: 0 });
      window.WebSocket = new Proxy(WebSocket, {
        construct: (_, args) => ((tried.sockets += 1), new WebSocket(...args)),
      });
      window.fetch = (...args) => ((tried.probes += args[0] === 'healthz'), fetch(...args));
    });
    await site.killServer();
    try {
      await ann.sees('Connection lost');
      await ann.click('e2', 'e4');
      await ann.until(() => ann.run('return window.tried.probes >= 4'), 'probes');
      assert.equal(await ann.run('return window.tried.sockets'), 0);
    } finally {
      await site.startServer();
    }
    await ann.reaches(1);
    await site.api(`games/${id}/moves`, { move: 'l4' }, rival.token);
    await ann.reaches(2);
  });

  it('shows a tournament to its organiser and to the room', async () => {
    const ann = visitor();
    const { id, token } = await site.api('tournaments', { seed: 1, online: false });
    for (const name of ['Ann', 'Bo', 'Cy', 'Di'])
      await site.api(`tournaments/${id}/actions`, { type: 'add-player', name }, token);
    await ann.visit(`#/tournament/${id}/organiser/${token}`);
    await ann.press('Start round 1');
    await ann.press('Enter result at table 1');
    await ann.choose('[name=winner][value=draw]');
    await ann.screenshot('result');
    await ann.press('Save the result');
    await ann.visit(`#/tournament/${id}/projector`);
    await ann.sees('1 game to finish');
    await ann.screenshot('projector');
  });
}

export function onStaticSite(visitor, site) {
  it('plays the computer and opens a puzzle with its host gone', async () => {
    const ann = visitor();
    await ann.visit('#/');
    await ann.press('Preferences');
    await ann.press('Download everything for offline use');
    await ann.sees('Everything now works offline');
    await site.killServer();
    try {
      await ann.reload();
      await ann.start('chess', 'Play the computer');
      await ann.sees('Your turn');
      await ann.type('e4');
      await ann.reaches(2);
      await ann.visit('#/puzzles/vortex');
      await ann.press('Daily puzzle');
      await ann.sees('Touch a piece');
    } finally {
      await site.startServer();
    }
  });
}
