// Times hints on the static site, from the press to the text: `node hint-bench.js`, after
// `cargo xtask site`. The first of each game also starts the engine and fetches its network.
import { chromium } from 'playwright-core';
import { executablePath } from './chromium.js';
import { PHONE, StaticSite } from './harness.js';

const HINTS = 4;

const browser = await chromium.launch({ executablePath });
const site = new StaticSite(browser);
await site.open();
try {
  for (const variant of ['vorchess', 'vorchess3', 'vortex']) {
    const ann = await (await site.visitor(PHONE)).start(variant, 'Play the computer');
    const times = [];
    while (times.length < HINTS) {
      await ann.page.locator('.headline.mine').waitFor();
      times.push(await ann.page.locator('.aids button').evaluate(timeHint));
      for (const step of ['Which piece?', 'Which move?']) await ann.press(step);
      await ann.play((await ann.page.locator('.advice').innerText()).match(/^Play (\S+)\./)[1]);
    }
    console.log(`${variant}: ${times.join(', ')} ms`);
  }
} finally {
  await site.close();
  await browser.close();
}

/** Runs in the page. The button's label changes when the hint has come. */
function timeHint(button) {
  const start = performance.now();
  return new Promise((resolve) => {
    const done = () => resolve(Math.round(performance.now() - start));
    new MutationObserver(done).observe(button, { childList: true });
    button.click();
  });
}
