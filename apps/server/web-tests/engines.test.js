// Runs the main jobs in Firefox and WebKit, and leaves screenshots in target/screenshots:
//
//     node engines.test.js [firefox|webkit] [--host server|static]
import assert from 'node:assert/strict';
import { after, afterEach, before, describe } from 'node:test';
import { parseArgs } from 'node:util';
import { built } from './built.js';
import { ENGINES, launch } from './engines/drivers.js';
import { onBothHosts, onPaper, onServer, onStaticSite } from './engines/jobs.js';
import { Visitor } from './engines/visitor.js';
import { Site, StaticSite } from './harness.js';

const HOSTS = { server: [Site, onServer], static: [StaticSite, onStaticSite] };

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { host: { type: 'string' } },
});

for (const engine of positionals.length > 0 ? positionals : Object.keys(ENGINES)) {
  for (const host of values.host ? [values.host] : Object.keys(HOSTS)) {
    describe(`${engine} (${host})`, () => {
      const [Host, ownJobs] = HOSTS[host];
      const site = new Host();
      let browser, visitor;
      before(async () => {
        await site.open();
        browser = await launch(engine);
        const version = (await browser.driver.getCapabilities()).getBrowserVersion();
        console.log(`${engine} ${version}`);
        visitor = new Visitor(browser, site, built(`screenshots/${engine}-${version}-${host}`));
        await visitor.useDesktop();
      });
      afterEach(async (test) => {
        if (!test.passed) await visitor.screenshot(`failed ${test.name}`);
        assert.deepEqual(await visitor.faults(), []);
      });
      after(() => Promise.all([browser?.quit(), site.close()]));
      onBothHosts(() => visitor);
      // WebKit's driver cannot print.
      if (engine === 'firefox') onPaper(() => visitor);
      ownJobs(() => visitor, site);
    });
  }
}
