// A real server, or the static site, and a real Chromium for the tests, and the gestures of a player.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import axe from 'axe-core';
import { built } from './built.js';

export const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 60_000);
/** A name on a club's network. The browser is told that it means this computer. */
export const LAN_HOST = 'club.lan';
export const DESKTOP = { viewport: { width: 1366, height: 768 } };
export const PHONE = { viewport: { width: 360, height: 700 }, hasTouch: true, isMobile: true };
export const SHORT_PHONE = { ...PHONE, viewport: { width: 360, height: 640 } };

export class Site {
  folder = mkdtempSync(join(tmpdir(), 'vorchess-web-'));
  #server;
  #browser;
  #flags;
  #contexts = [];
  #faults = [];

  constructor(browser, flags = []) {
    this.#browser = browser;
    this.#flags = flags;
  }

  open() {
    return this.startServer();
  }

  get lanUrl() {
    return this.url.replace('127.0.0.1', LAN_HOST);
  }

  /** The program that serves, on a free port, and on the same one after a kill. */
  command() {
    const flags = [
      ['--listen', this.url ? new URL(this.url).host : '127.0.0.1:0'],
      ['--database', join(this.folder, 'games.db')],
      ['--no-rate-limit'],
      ['--no-endgames'],
      this.#flags,
    ];
    return [built('debug/vorchess-server'), flags.flat()];
  }

  async startServer() {
    this.#server = spawn(...this.command(), { stdio: ['ignore', 'pipe', 'pipe'] });
    let log = '';
    this.#server.stderr.on('data', (text) => (log += text));
    this.url = await new Promise((resolve, reject) => {
      createInterface(this.#server.stdout).once('line', (line) => resolve(line.split(' ').at(-1)));
      this.#server.on('error', reject).on('close', () => reject(new Error(`no server:\n${log}`)));
    });
  }

  async killServer() {
    if (this.#server?.kill('SIGKILL')) await once(this.#server, 'exit');
  }

  async close() {
    await this.killServer();
    rmSync(this.folder, { recursive: true });
  }

  /** Ends a test, and fails it if a page threw, broke its security policy or called another host. */
  async settle() {
    await Promise.all(this.#contexts.splice(0).map((context) => context.close()));
    assert.deepEqual(this.#faults.splice(0), []);
  }

  /** A browser of its own, with nothing remembered. */
  async visitor(options = DESKTOP) {
    const context = await this.#browser.newContext({
      baseURL: this.url,
      reducedMotion: 'reduce',
      serviceWorkers: 'block',
      ...options,
    });
    this.#contexts.push(context);
    context.setDefaultTimeout(PATIENCE_MS);
    context.on('page', (page) => this.#watch(page));
    return new Player(await context.newPage());
  }

  #watch(page) {
    page.on('pageerror', (error) => this.#faults.push(error.stack));
    page.on(
      'console',
      (message) =>
        /Content Security Policy|<\w+> attribute/.test(message.text()) &&
        this.#faults.push(message.text()),
    );
    page.on(
      'request',
      (request) =>
        /^http/.test(request.url()) &&
        ![this.url, this.lanUrl].some((url) => request.url().startsWith(url)) &&
        this.#faults.push(request.url()),
    );
  }

  async api(path, body, token) {
    const headers = {
      'content-type': 'application/json',
      ...(token && { authorization: `Bearer ${token}` }),
    };
    const response = await fetch(
      `${this.url}api/v1/${path}`,
      body && { method: 'POST', headers, body: JSON.stringify(body) },
    );
    assert.ok(response.ok, await response.clone().text());
    return response.json();
  }

  /** A visitor who holds every seat of a new game. */
  async hotSeat(game, options) {
    const seats = game.variant === 'vorchess3' ? [{}, {}, {}] : [{}, {}];
    const { id, token } = await this.api('games', { seats, ...game });
    return (await this.visitor(options)).sit(id, token);
  }

  /** A visitor who has White against a rival that the test moves for. */
  async duel(game, options) {
    const { id, token } = await this.api('games', {
      seats: [{ color: 'white', name: 'Ann' }],
      ...game,
    });
    const rival = await this.api(`games/${id}/join`, { name: 'Bo' });
    const reply = (move) => this.api(`games/${id}/moves`, { move }, rival.token);
    return { id, token, reply, rival: rival.token, player: await this.visitor(options) };
  }
}

/** A copy of what `cargo xtask site` has built, served as plain files under a sub-path. */
export class StaticSite extends Site {
  publish() {
    cpSync(built('site'), this.folder, { recursive: true });
  }

  open() {
    this.publish();
    return super.open();
  }

  command() {
    return [
      built('debug/xtask-site'),
      ['preview', this.folder, this.url ? new URL(this.url).port : '0'],
    ];
  }
}

class Player {
  constructor(page) {
    this.page = page;
  }

  /** Another tab of the same browser. */
  newTab = async () => new Player(await this.page.context().newPage());

  async sit(id, token) {
    await this.page.goto(`#/game/${id}/seat/${token}`);
    await this.page.locator('.board [data-space]').first().waitFor();
    return this;
  }

  async visit(route) {
    await this.page.goto(route);
    await this.page.locator('main h1').waitFor();
    return this;
  }

  /** Starts a game from the home screen, with these choices in its dialog. */
  async start(variant, opponent, ...choices) {
    await this.visit('#/');
    await this.page.locator(`[name=variant][value=${variant}]`).check();
    await this.press(opponent);
    for (const name of choices) await this.page.getByRole('radio', { name, exact: true }).check();
    await this.press('Start the game');
    await this.page.locator('.board [data-space]').first().waitFor();
    return this;
  }

  async download(button) {
    const [file] = await Promise.all([this.page.waitForEvent('download'), this.press(button)]);
    return readFileSync(await file.path());
  }

  /** The middle of the man or the marked target on a space. */
  async spot(space) {
    // Found and measured in one step, because marks are drawn anew on every update.
    const middle = await this.page.waitForFunction((selector) => {
      const box = [...document.querySelectorAll(selector)].at(-1)?.getBoundingClientRect();
      return box && [box.x + box.width / 2, box.y + box.height / 2];
    }, `[data-target="${space}"], [data-space="${space}"]`);
    return middle.jsonValue();
  }

  async click(...spaces) {
    for (const space of spaces) await this.page.mouse.click(...(await this.spot(space)));
  }

  async drag(from, to) {
    await this.page.mouse.move(...(await this.spot(from)));
    await this.page.mouse.down();
    await this.page.mouse.move(...(await this.spot(to)), { steps: 3 });
    await this.page.mouse.up();
  }

  /** Drags a finger, on a phone. */
  async swipe(from, to) {
    const finger = await this.page.context().newCDPSession(this.page);
    const between = [0, 1].map((axis) => (from[axis] + to[axis]) / 2);
    for (const [type, ...spots] of [
      ['touchStart', from],
      ['touchMove', between],
      ['touchMove', to],
      ['touchEnd'],
    ]) {
      const touchPoints = spots.map(([x, y]) => ({ x, y }));
      await finger.send('Input.dispatchTouchEvent', { type, touchPoints });
    }
  }

  async type(move) {
    await this.page.getByLabel('Type a move').fill(move);
    await this.page.keyboard.press('Enter');
  }

  /** Types moves, each once the one before is in the list. */
  async play(...moves) {
    for (const move of moves) {
      const ply = (await this.moves()).length + 1;
      await this.type(move);
      await this.reaches(ply);
    }
  }

  press = (name) => this.page.getByRole('button', { name, exact: true }).last().click();
  sees = (text) =>
    this.page.locator('main, dialog').getByText(text).filter({ visible: true }).first().waitFor();
  hears = (text) =>
    this.page.getByRole('log').getByText(text).first().waitFor({ state: 'attached' });
  finds = (drawing, space) =>
    this.page.locator(`[data-space="${space}"][href="#${drawing}"]`).waitFor();
  follow = (name) => this.page.getByRole('link', { name, exact: true }).first().click();
  overflow = () =>
    this.page.evaluate(
      'document.documentElement.scrollWidth - document.documentElement.clientWidth',
    );
  reaches = (ply) => this.page.locator(`[data-ply="${ply}"]`).waitFor();
  moves = () => this.page.locator('[data-ply]').allTextContents();
  targets = () =>
    this.page
      .locator('[data-target]')
      .evaluateAll((marks) => marks.map((mark) => mark.dataset.target).sort());

  async axeViolations() {
    if (!(await this.page.evaluate("'axe' in window"))) await this.page.evaluate(axe.source);
    const { violations } = await this.page.evaluate("axe.run({ resultTypes: ['violations'] })");
    return violations.flatMap(({ id, nodes }) =>
      nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`),
    );
  }

  passesAxe = async () => assert.deepEqual(await this.axeViolations(), []);
}
