// Runs every spec in specs/ in a browser, or only some:
//
//     node page.test.js [SPEC...] [--host server|static] [--jobs N]
//
// A spec is a module whose default export takes a `Site` and declares tests. It runs on both hosts
// unless it exports `hosts`, and its exported `flags` are added to the server's. One that exports
// `isSlow` runs only when it is named.
import { readdirSync, statSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { after, afterEach, before, describe } from 'node:test';
import { parseArgs } from 'node:util';
import { chromium } from 'playwright-core';
import { executablePath } from './chromium.js';
import { LAN_HOST, Site, StaticSite } from './harness.js';

const HOSTS = { server: Site, static: StaticSite };

const { values: options, positionals: wanted } = parseArgs({
  allowPositionals: true,
  options: {
    host: { type: 'string' },
    // One more than the cores, since tests also wait for clocks and for the computer's pause.
    jobs: { type: 'string', default: String(Math.min(availableParallelism() + 1, 6)) },
  },
});

const fileOf = (name) => new URL(`specs/${name}.js`, import.meta.url);
const allNames = () =>
  readdirSync(new URL('specs', import.meta.url))
    .filter((file) => file.endsWith('.js'))
    .map((file) => file.slice(0, -'.js'.length));
// The longest start first, so that none is left to run alone at the end.
const names = (wanted.length > 0 ? wanted : allNames()).sort(
  (a, b) => statSync(fileOf(b)).size - statSync(fileOf(a)).size,
);

const runs = [];
for (const name of names) {
  const { default: spec, hosts = Object.keys(HOSTS), flags, isSlow } = await import(fileOf(name));
  if (isSlow && wanted.length === 0) continue;
  for (const host of spec ? hosts : []) {
    if (host === (options.host ?? host)) runs.push({ name, host, spec, flags });
  }
}
if (runs.length === 0) throw new Error('none of these specs runs on that host');

// All share one browser, which is slow to start. Each has a server of its own, so it may kill it.
const browser = await chromium.launch({
  executablePath,
  args: [`--host-resolver-rules=MAP ${LAN_HOST} 127.0.0.1`],
});

describe('the page', { concurrency: Number(options.jobs) }, () => {
  after(() => browser.close());
  for (const { name, host, spec, flags } of runs) {
    describe(`${name} (${host})`, { concurrency: 1 }, () => {
      const site = new HOSTS[host](browser, flags);
      before(() => site.open());
      afterEach(() => site.settle());
      after(() => site.close());
      spec(site);
    });
  }
});
