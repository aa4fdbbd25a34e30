import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { it } from 'node:test';
import { DESKTOP, PHONE } from '../harness.js';
import { walkScreens } from '../screens.js';

export const hosts = ['server'];
export const isSlow = true;

/** These only lead on to another route, whose screen is then shown. */
const DETOURS = ['/tournament/a/game/b', '/puzzles/chess/daily', '/review/a'];

/** The patterns of the page's routes, from its source. */
const routes = ['page.js', 'main.js', 'tournament/routes.js']
  .flatMap((file) => [
    ...readFileSync(new URL(`../../web/${file}`, import.meta.url), 'utf8').matchAll(
      /\/(\^\\\/.*?\$)\/,/g,
    ),
  ])
  .map(([, pattern]) => new RegExp(pattern));

/** Runs in the page. */
const smallFields = () =>
  [...document.querySelectorAll('select, textarea, input')]
    .filter((it) => it.checkVisibility() && !/^(radio|checkbox|range|file)$/.test(it.type))
    .filter((it) => parseFloat(window.getComputedStyle(it).fontSize) < 16)
    .map((it) => it.cloneNode().outerHTML);

export default (site) => {
  for (const [device, options] of Object.entries({ desktop: DESKTOP, phone: PHONE })) {
    it(`fits and passes axe on every screen in both themes, on a ${device}`, async () => {
      const [faults, seen, watched] = [[], [...DETOURS], new Set()];
      await walkScreens(site, options, async (visitor, screen) => {
        const { page } = visitor;
        const note = () => seen.push(new URL(page.url()).hash.slice(1));
        if (!watched.has(page)) watched.add(page.on('framenavigated', note));
        note();
        if ((await visitor.overflow()) > 0) faults.push(`${screen}: it is wider than the window`);
        if (options.isMobile)
          for (const field of await page.evaluate(smallFields))
            faults.push(`${screen}: an iPhone would zoom in on ${field}`);
        for (const colorScheme of ['dark', 'light']) {
          await page.emulateMedia({ colorScheme });
          await page.locator(`html[data-theme=${colorScheme}]`).waitFor({ state: 'attached' });
          const violations = await visitor.axeViolations();
          faults.push(...violations.map((it) => `${screen}, ${colorScheme}: ${it}`));
        }
      });
      assert.deepEqual(faults, []);
      assert.ok(routes.length > 20);
      const missed = routes.filter((route) => !seen.some((path) => route.test(path)));
      assert.deepEqual(missed, [], 'screens.js must visit every route');
    });
  }
};
