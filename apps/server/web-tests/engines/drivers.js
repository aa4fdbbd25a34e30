// Starts Firefox or WebKit behind its WebDriver, with an empty profile and a folder for downloads.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { WebDriver } from 'selenium-webdriver';
import { Executor, HttpClient } from 'selenium-webdriver/http/index.js';
import { waitForServer } from 'selenium-webdriver/http/util.js';
import { findFreePort } from 'selenium-webdriver/net/portprober.js';
import { PATIENCE_MS } from '../harness.js';

/** For each engine, its driver's command and what to ask of it. */
export const ENGINES = {
  firefox: (port, downloads) => ({
    command: [process.env.GECKODRIVER ?? 'geckodriver', `--port=${port}`, '--websocket-port=0'],
    capabilities: {
      'moz:firefoxOptions': {
        binary: process.env.FIREFOX,
        args: ['-headless'],
        prefs: {
          'browser.download.folderList': 2,
          'browser.download.dir': downloads,
          'browser.download.alwaysOpenPanel': false,
          'browser.download.viewableInternally.enabledTypes': '',
          // It then reaches nothing but the tests' own addresses.
          'network.dns.disabled': true,
          // The driver turns this off, and users have it on.
          'network.websocket.delay-failed-reconnects': true,
        },
      },
    },
  }),
  // It has no headless mode.
  webkit: (port) => ({
    command: [
      'xvfb-run',
      '--auto-servernum',
      '--server-args=-screen 0 1400x1000x24',
      'WebKitWebDriver',
      `--port=${port}`,
    ],
    capabilities: {},
  }),
};

export async function launch(engine) {
  const home = mkdtempSync(join(tmpdir(), `vorchess-${engine}-`));
  const downloads = join(home, 'Downloads');
  mkdirSync(downloads);
  writeFileSync(join(home, 'user-dirs.dirs'), `XDG_DOWNLOAD_DIR="${downloads}"\n`);
  const port = await findFreePort('127.0.0.1');
  const { command, capabilities } = ENGINES[engine](port, downloads);
  const env = { ...process.env, HOME: home, XDG_CONFIG_HOME: home };
  // A group of its own, so that the browser and the display end with it.
  const child = spawn(command[0], command.slice(1), { env, stdio: 'ignore', detached: true });
  await once(child, 'spawn');
  const end = () => {
    process.off('exit', end);
    if (child.exitCode === null) process.kill(-child.pid);
    rmSync(home, { recursive: true, force: true, maxRetries: 5 });
  };
  process.on('exit', end);
  child.unref();
  const url = `http://127.0.0.1:${port}`;
  await waitForServer(url, PATIENCE_MS);
  const driver = await WebDriver.createSession(new Executor(new HttpClient(url)), capabilities);
  return { driver, downloads, quit: () => driver.quit().finally(end) };
}
