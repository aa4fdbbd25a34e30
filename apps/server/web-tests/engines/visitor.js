// The gestures of a player, through WebDriver.
import { mkdirSync, readFileSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Key, error } from 'selenium-webdriver';
import { PATIENCE_MS } from '../harness.js';

const POLL_MS = 100;

/** Runs in the page: the last visible match with that label or text, or the part of a text. */
function findInPage(selector, text, isPart) {
  const words = (it) => it.getAttribute('aria-label') ?? it.innerText?.trim() ?? '';
  return [...document.querySelectorAll(selector)].findLast(
    (it) =>
      it.getClientRects().length > 0 &&
      (!text || (isPart ? it.innerText.includes(text) : words(it) === text)),
  );
}

/** Runs in the page. Firefox gives such a script a `globalThis` of its own, so it says `window`. */
function collectFaults() {
  if (window.faults) return;
  const faults = (window.faults = []);
  window.addEventListener('error', (event) => faults.push(event.message));
  window.addEventListener('unhandledrejection', (event) => faults.push(`${event.reason}`));
  window.addEventListener('securitypolicyviolation', (it) => faults.push(it.violatedDirective));
}

/** Runs in the page. WebKit's screenshot is of the last frame shown, which is a few behind. */
async function afterPainting(done) {
  for (let frame = 0; frame < 4; frame += 1)
    await new Promise((resolve) => window.requestAnimationFrame(resolve));
  done();
}

export class Visitor {
  #downloads;
  #site;
  #pictures;
  #faults = [];

  constructor({ driver, downloads }, site, pictures) {
    this.driver = driver;
    this.#downloads = downloads;
    this.#site = site;
    this.#pictures = pictures;
    mkdirSync(pictures, { recursive: true });
  }

  run = (script, ...args) => this.driver.executeScript(script, ...args);
  until = (isSo, what) => this.driver.wait(isSo, PATIENCE_MS, `waiting for ${what}`, POLL_MS);

  /** What the page has thrown since this was last asked. */
  async faults() {
    return [
      ...this.#faults.splice(0),
      ...(await this.run('return window.faults?.splice(0) ?? []')),
    ];
  }

  async #load(navigate) {
    this.#faults = await this.faults();
    await navigate();
    await this.run(collectFaults);
    await this.find('main h1');
  }

  async visit(route) {
    await this.run("document.querySelector('main h1')?.remove()");
    const url = this.#site.url + route;
    if (url === (await this.driver.getCurrentUrl())) return this.reload();
    await this.#load(() => this.driver.get(url));
  }

  /** Firefox's driver refreshes with a hard reload, which goes past the service worker. */
  reload = () =>
    this.#load(async () => {
      const url = await this.driver.getCurrentUrl();
      await this.driver.get('about:blank');
      await this.driver.get(url);
    });

  find = (selector, text, isPart) =>
    this.until(() => this.run(findInPage, selector, text, isPart), `${selector} ${text ?? ''}`);
  sees = (text) => this.find('body', text, true);
  reaches = (ply) => this.find(`[data-ply="${ply}"]`);

  /** An element may be drawn anew between finding it and using it. */
  #use = (selector, text, action) =>
    this.until(async () => {
      try {
        await action(await this.find(selector, text));
        return true;
      } catch (thrown) {
        if (thrown instanceof error.StaleElementReferenceError) return false;
        throw thrown;
      }
    }, `${selector} to stay`);

  choose = (selector, text) => this.#use(selector, text, (it) => it.click());
  press = (name) => this.choose('button, a', name);
  type = (move) => this.#use('.entry input', '', (it) => it.sendKeys(move, Key.ENTER));
  keys = (...keys) =>
    this.driver
      .actions()
      .sendKeys(...keys)
      .perform();

  async start(variant, opponent) {
    await this.visit('#/');
    await this.choose(`[name=variant][value=${variant}]`);
    await this.press(opponent);
    await this.press('Start the game');
    await this.find('.board [data-space]');
  }

  async #spot(space) {
    const middle = (selector) => {
      const box = [...document.querySelectorAll(selector)].at(-1)?.getBoundingClientRect();
      return box && { x: Math.round(box.x + box.width / 2), y: Math.round(box.y + box.height / 2) };
    };
    const selector = `[data-target="${space}"], [data-space="${space}"]`;
    return this.until(() => this.run(middle, selector), space);
  }

  async click(...spaces) {
    for (const space of spaces)
      await this.driver
        .actions()
        .move(await this.#spot(space))
        .press()
        .release()
        .perform();
  }

  async drag(from, to) {
    await this.driver
      .actions()
      .move(await this.#spot(from))
      .press()
      .perform();
    await this.driver
      .actions()
      .move(await this.#spot(to))
      .release()
      .perform();
  }

  /** Presses a button, and gives the file that the browser then saves. */
  async download(button, ending) {
    await this.press(button);
    const saved = () => {
      const files = readdirSync(this.#downloads).map((name) => join(this.#downloads, name));
      return files.every((it) => it.endsWith(ending)) && files.find((it) => statSync(it).size > 0);
    };
    const file = await this.until(saved, `a ${ending} file`);
    const bytes = readFileSync(file);
    rmSync(file);
    return bytes;
  }

  keep = (name, bytes) => writeFileSync(join(this.#pictures, `${name}.png`), bytes);

  async screenshot(name) {
    await this.driver.executeAsyncScript(afterPainting);
    this.keep(name, Buffer.from(await this.driver.takeScreenshot(), 'base64'));
  }

  resize = (width, height) => this.driver.manage().window().setRect({ width, height });
  useDesktop = () => this.resize(1366, 860);
}
