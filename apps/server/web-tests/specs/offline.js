import assert from 'node:assert/strict';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { it } from 'node:test';
import { built } from '../built.js';
import { DESKTOP } from '../harness.js';

export const hosts = ['static'];

/** The networks, books and puzzles that a browser has kept. */
const keptData = (ann) =>
  ann.page.evaluate(`caches.keys().then(([name]) => caches.open(name)).then((it) => it.keys())
    .then((all) => all.map((it) => it.url.split('/').at(-1))
      .filter((name) => !/\\.(html|css|js|json|wasm|svg|png)$/.test(name)).sort())`);

export default (site) => {
  async function installed() {
    const ann = await (await site.visitor({ ...DESKTOP, serviceWorkers: 'allow' })).visit('');
    await ann.page.waitForFunction(() => navigator.serviceWorker.controller);
    return ann;
  }

  function rewrite(path, change) {
    const file = join(site.folder, path);
    writeFileSync(file, change(readFileSync(file, 'utf8')));
  }

  /** Publishes a new version's service worker, and gives a function that publishes its page. */
  function startPublishing() {
    const page = readFileSync(join(site.folder, 'index.html'), 'utf8');
    const [, hash] = page.match(/name="hash" content="(.+?)"/);
    const next = 'A'.repeat(hash.length);
    rewrite('service-worker.js', (text) => text.replace(hash, next));
    return () =>
      rewrite('index.html', () => page.replace(hash, next).replace('>Rules<', '>New rules<'));
  }

  it('can be installed, and plays on after a reload with the network cut', async () => {
    const ann = await installed();
    const browser = await ann.page.context().newCDPSession(ann.page);
    const { installabilityErrors: errors } = await browser.send('Page.getInstallabilityErrors');
    // Every context of a test is a private one.
    assert.deepEqual(
      errors.filter(({ errorId }) => errorId !== 'in-incognito'),
      [],
    );

    assert.deepEqual(await keptData(ann), []);
    await ann.visit('#/puzzles/vorchess');
    await ann.start('vorchess', 'Play the computer');
    await ann.play('e3');
    await ann.reaches(2);
    await site.killServer();
    try {
      await ann.page.context().setOffline(true);
      await ann.page.reload();
      await ann.reaches(2);
      await ann.play('d3');
      await ann.reaches(4);
      await ann.follow('Learn');
      await ann.sees('Round the ring');
      await ann.follow('Puzzles');
      await ann.follow('Daily puzzle');
      await ann.press('Hint');
      await ann.page.goto('#/puzzles/vortex');
      await ann.sees('go online');
      await ann.page.goto('#/print/score');
      await ann.sees('The print kit could not be loaded');
    } finally {
      await site.startServer();
    }

    await ann.page.context().setOffline(false);
    await ann.press('Preferences');
    await ann.press('Download everything for offline use');
    await ann.sees('Everything now works offline');
    assert.ok((await keptData(ann)).includes('vortex.puzzles'));
    await site.killServer();
    try {
      await ann.page.reload();
      await ann.sees('Print 1 sheet');
    } finally {
      await site.startServer();
    }
  });

  it('takes a new version only whole, and only when asked', async (test) => {
    test.after(() => site.publish());
    const ann = await installed();
    await ann.visit('#/puzzles/vortex');
    await ann.start('chess', 'On this device');
    await ann.play('e4');
    const publishPage = startPublishing();
    const update = () =>
      ann.page.evaluate(async () => {
        const { installing } = await (await navigator.serviceWorker.ready).update();
        while (installing.state === 'installing')
          await new Promise((resolve) => installing.addEventListener('statechange', resolve));
        return installing.state;
      });
    assert.equal(await update(), 'redundant', 'the host still has the old page');

    publishPage();
    assert.equal(await update(), 'installed');
    await ann.page.getByRole('link', { name: 'Rules', exact: true }).waitFor();
    await ann.press('Update');
    await ann.page.getByRole('link', { name: 'New rules' }).waitFor();
    await ann.finds('white-pawn', 'e4');
    await ann.page.waitForFunction(() => navigator.serviceWorker.controller.state === 'activated');
    assert.equal((await ann.page.evaluate('caches.keys()')).length, 1);
    assert.deepEqual(await keptData(ann), ['vortex.puzzles']);
  });

  for (const hasOtherTab of [false, true]) {
    it(`updates after a hard reload, ${hasOtherTab ? 'beside another tab' : 'in the only tab'}`, async (test) => {
      test.after(() => site.publish());
      const ann = await installed();
      if (hasOtherTab) await (await ann.newTab()).visit('');
      const browser = await ann.page.context().newCDPSession(ann.page);
      await Promise.all([
        ann.page.waitForEvent('load'),
        browser.send('Page.reload', { ignoreCache: true }),
      ]);
      assert.equal(await ann.page.evaluate('navigator.serviceWorker.controller'), null);
      await ann.sees('Play the computer');
      startPublishing()();
      await ann.page.evaluate('navigator.serviceWorker.ready.then((it) => void it.update())');
      await ann.press('Update');
      await ann.page.getByRole('link', { name: 'New rules' }).waitFor();
    });
  }

  it('works offline on a host that rewrites its HTML, and names any other file that is changed', async (test) => {
    test.after(() => site.publish());
    rewrite('index.html', (text) => `${text.replace(/\s+/g, ' ')}<!-- Served by a host. -->`);
    rewrite('style.css', (text) => text.replaceAll('\n', ''));
    const ann = await (await site.visitor({ ...DESKTOP, serviceWorkers: 'allow' })).visit('');
    await ann.press('Preferences');
    await ann.press('Download everything for offline use');
    await ann.sees('The host has changed style.css');

    cpSync(built('site/style.css'), join(site.folder, 'style.css'));
    await ann.press('Download everything for offline use');
    await ann.sees('Everything now works offline');
    await site.killServer();
    try {
      await ann.page.reload();
      await ann.sees('Play the computer');
    } finally {
      await site.startServer();
    }
  });

  it('says so when WebAssembly is turned off', async () => {
    const ann = await site.visitor();
    await ann.page.addInitScript('delete window.WebAssembly');
    await ann.visit('');
    await ann.sees('needs WebAssembly');
  });

  it('lets a flag fall, charges nobody while the game is closed, and keeps tabs in step', async () => {
    const ann = await site.visitor();
    const context = ann.page.context();
    await context.clock.install();
    await ann.start('chess', 'On this device', '30+20');
    await ann.play('e4', 'e5');
    const game = ann.page.url();
    await ann.follow('Rules');
    await ann.sees('drawn from a bag');
    await context.clock.fastForward('02:00:00');
    await ann.page.goto(game);
    await ann.play('Nf3');

    const tab = await context.newPage();
    await tab.goto(game);
    await tab.locator('[data-ply="3"]').waitFor();
    await ann.play('Nc6');
    await tab.locator('[data-ply="4"]').waitFor();
    await tab.close();
    await context.clock.fastForward('31:00');
    await ann.sees('Black wins on time');
  });

  it('keeps the page alive during an endless search, and stops it at once', async () => {
    const ann = await (await site.visitor()).visit('#/rules');
    const stopped = ann.page
      .waitForEvent('worker')
      .then((worker) => new Promise((resolve) => worker.on('close', resolve)));
    const [why, depth] = await ann.page.evaluate(async () => {
      const { transport } = await import('./local/transport.js');
      const think = (ms, signal) =>
        transport.ask('analysis/lines', { state: {}, ms, lines: 1 }, signal);
      await think(1);
      const hour = think(3_600_000, AbortSignal.timeout(300)).catch((error) => error.name);
      return [await hour, (await think(1)).depth];
    });
    assert.ok(why === 'TimeoutError' && depth > 0);
    await stopped;
  });

  it('leaves a game of a newer version untouched', async () => {
    const ann = await (await site.visitor()).start('chess', 'On this device');
    const log = `localStorage['vorchess.1.log.${ann.page.url().split('/').at(-1)}']`;
    const newer = await ann.page.evaluate(`${log} = ${log}.replaceAll('"v":1', '"v":99')`);
    await ann.page.reload();
    await ann.sees('saved by a newer version');
    assert.equal(await ann.page.evaluate(log), newer);
  });
};
