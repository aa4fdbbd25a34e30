// Routes live in the hash, so the page works from any folder and no seat token reaches a log.
import { h, messageOf } from './dom.js';

/**
 * What a screen is given: the element to fill, and a signal that fires when the user leaves.
 * @typedef {{ root: HTMLElement, signal: AbortSignal }} Stage
 * @typedef {(stage: Stage, ...parts: string[]) => Promise<void>} Screen
 */

/**
 * @param {() => Promise<void>} prepare what every screen waits for
 * @param {[RegExp, Screen][]} routes
 */
export function startRouter(prepare, routes) {
  const main = /** @type {HTMLElement} */ (document.getElementById('screen'));
  let leaving = new AbortController();
  async function show() {
    leaving.abort();
    leaving = new AbortController();
    const stage = { root: h('div'), signal: leaving.signal };
    const path = location.hash.slice(1);
    document.querySelectorAll('dialog').forEach((dialog) => dialog.close());
    main.replaceChildren(stage.root);
    scrollTo(0, 0);
    try {
      const route = routes.find(([pattern]) => pattern.test(path));
      if (!route) throw new Error('There is no such page.');
      await prepare();
      if (!stage.signal.aborted) await route[1](stage, ...(route[0].exec(path) ?? []).slice(1));
    } catch (error) {
      if (!stage.signal.aborted) showTrouble(stage, messageOf(error));
    }
  }
  addEventListener('hashchange', () => {
    void show();
    main.focus({ preventScroll: true });
  });
  void show();
}

/**
 * Replaces a screen by the reason why it cannot be shown.
 * @param {Stage} stage
 * @param {string} why
 */
export function showTrouble({ root }, why) {
  document.title = 'vorchess';
  root.className = 'trouble';
  root.replaceChildren(
    h('h1', {}, 'Lost in the Vortex'),
    h('p', { role: 'alert' }, why),
    h('a', { class: 'button primary', href: './' }, 'Back to the start'),
  );
}

/** @param {string} id */
export const gameRoute = (id) => `#/game/${id}`;
