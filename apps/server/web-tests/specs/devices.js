// What differs between devices: sound, sleep, storage that is cleared, and age.
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { PHONE } from '../harness.js';
import { join, openEvent } from './club.js';

export const hosts = ['server'];

/**
 * Gives a page Safari's rules: sound starts, and the screen is kept on, only during a gesture. All
 * that it plays also goes to a meter, and `loudest` is the highest sample so far.
 */
function likeSafari() {
  const isGesture = () =>
    ['click', 'submit', 'touchend', 'keydown'].includes(globalThis.event?.type);
  globalThis.loudest = 0;
  globalThis.AudioContext = class extends globalThis.AudioContext {
    #meter = this.createAnalyser();
    #isAllowed = false;
    constructor() {
      super();
      void this.suspend();
      globalThis.audio = this;
      this.#meter.fftSize = 32768;
      this.#meter.connect(super.destination);
      const samples = new Float32Array(this.#meter.fftSize);
      setInterval(() => {
        this.#meter.getFloatTimeDomainData(samples);
        globalThis.loudest = Math.max(globalThis.loudest, ...samples);
      }, 100);
    }
    get destination() {
      return this.#meter;
    }
    resume() {
      this.#isAllowed ||= isGesture();
      return this.#isAllowed ? super.resume() : new Promise(() => {});
    }
  };
  globalThis.locks = [];
  navigator.wakeLock.request = async () => {
    if (!isGesture()) throw new Error('not during a gesture');
    const lock = { released: false, release: async () => (lock.released = true) };
    globalThis.locks.push(lock);
    return lock;
  };
}

// Functions, since the page's policy forbids evaluating text again and again.
const holdsLocks = ({ page }, count) =>
  page.waitForFunction(
    (it) => globalThis.locks.filter((lock) => !lock.released).length === it,
    count,
  );
const isHeard = ({ page }) => page.waitForFunction(() => globalThis.loudest > 0.05);

export default (site) => {
  it('sounds the start of a round, and keeps the screens of a player and the room on', async () => {
    const { act, route } = await openEvent(site, { rounds: 2 }, []);
    await act({ type: 'add-computer', level: 1 });
    const [ann, room] = [await site.visitor(PHONE), await site.visitor()];
    for (const { page } of [ann, room]) await page.addInitScript(likeSafari);
    await join(ann, route, 'Ann');
    await ann.sees('You are in');
    await ann.page.reload();
    await ann.sees('Try the sound');
    await ann.follow('Rules');
    await holdsLocks(ann, 1);
    await room.visit(`${route}/projector`);
    await room.page.locator('h1').click();
    await holdsLocks(room, 1);
    await room.follow('Back to the tournament');
    await holdsLocks(room, 0);

    assert.equal(await ann.page.evaluate('loudest'), 0);
    await act({ type: 'start-round' });
    await isHeard(ann);
  });

  it('sounds an opponent’s move only if sound is on', async () => {
    const { player, id, token, reply } = await site.duel({}, PHONE);
    await player.page.addInitScript(likeSafari);
    const ann = await player.sit(id, token);
    await ann.play('e3');
    assert.equal(await ann.page.evaluate('typeof audio'), 'undefined');
    await ann.press('Preferences');
    await ann.page.getByRole('switch', { name: 'Sound' }).check();
    await ann.press('Close');
    await reply('l3');
    await isHeard(ann);
  });

  it('catches up when it wakes from sleep with a dead socket', async () => {
    const { player, id, token, reply } = await site.duel({});
    const { page } = player;
    const sockets = [];
    await page.routeWebSocket(/games\/.*socket/, (near) => {
      const [far, socket] = [near.connectToServer(), { isDead: false, lost: [] }];
      near.onMessage((text) => (socket.isDead ? socket.lost.push(text) : far.send(text)));
      far.onMessage((text) => socket.isDead || near.send(text));
      sockets.push(socket);
    });
    // The page's timers run only when the test says so.
    await page.clock.install({ time: 0 });
    await page.clock.pauseAt(Date.now());
    const ann = await player.sit(id, token);
    await ann.play('e3');
    // Nobody tells a sleeping phone that its socket has gone.
    sockets[0].isDead = true;
    await reply('l3');
    await page.evaluate("document.dispatchEvent(new Event('visibilitychange'))");
    await page.clock.fastForward(3000);
    await page.clock.fastForward(1000);
    await ann.reaches(2);
    assert.deepEqual(sockets[0].lost, ['{"type":"ping"}']);
    await page.clock.resume();
    await ann.play('d3');
  });

  it('tells a guest how to keep a slow game’s seat, unless the browser promises to', async () => {
    const { player, id, token } = await site.duel({ clock: { days: 14 } }, PHONE);
    const ann = await player.sit(id, token);
    await ann.press('Keep my seat');
    const link = await ann.page.getByLabel('Private link to your seat').inputValue();
    await ann.page.evaluate('localStorage.clear()');

    const later = await ann.newTab();
    await later.page.addInitScript('navigator.storage.persist = async () => true');
    await later.visit(link);
    await later.play('e3');
    await later.page.locator('.seat-warning[hidden]').waitFor({ state: 'attached' });

    const { page } = await (await site.visitor()).sit(id, token);
    await page.locator('.seat-warning').waitFor();
    const overhang = 'document.documentElement.scrollHeight - innerHeight';
    assert.equal(await page.evaluate(overhang), 0, 'both clocks stay in view');
  });

  it('tells an older browser so, and no other', async () => {
    const ann = await (await site.visitor(PHONE)).visit('#/');
    const notice = ann.page.getByRole('alert').getByText('This browser is too old');
    assert.equal(await notice.count(), 0);
    await ann.page.addInitScript('delete window.DecompressionStream');
    await ann.page.route('**/main.js', (route) => route.abort());
    await ann.page.reload();
    await notice.waitFor();
  });
};
