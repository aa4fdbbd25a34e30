// Installs the service worker, and offers a new version once all of it has arrived.
import { h } from '../dom.js';
import { askToPersist } from '../storage.js';

const UNABLE = 'this browser cannot keep the site for offline use';

/** What the service worker said when it last failed to install. */
let whyNotInstalled = UNABLE;
let hasAskedForUpdate = false;

/**
 * Has the service worker store these files of data, or all of them.
 * @param {ServiceWorker | null | undefined} worker @param {string[]} [paths]
 * @returns {Promise<true | string>} or why it could not
 */
function keep(worker, paths) {
  if (!worker) return Promise.resolve(UNABLE);
  const { port1, port2 } = new MessageChannel();
  worker.postMessage({ paths }, [port2]);
  return new Promise((resolve) => (port1.onmessage = ({ data }) => resolve(data)));
}

/** On a first visit a file may be fetched before there is a service worker to see it. @param {string} file */
export const keepData = (file) =>
  void navigator.serviceWorker?.ready.then(({ active }) => keep(active, [`local/${file}`]));

const register = () =>
  navigator.serviceWorker?.register('service-worker.js').catch(() => undefined);

/** The service worker once it is installed, which is tried again if it has failed. */
async function installed() {
  const registration = await register();
  const worker = registration?.active ?? registration?.waiting ?? registration?.installing;
  while (worker?.state === 'installing')
    await new Promise((resolve) => worker.addEventListener('statechange', resolve, { once: true }));
  if (!worker || worker.state === 'redundant') throw new Error(whyNotInstalled);
  return worker;
}

export async function keepAllData() {
  void askToPersist();
  const outcome = await keep(await installed());
  if (outcome !== true) throw new Error(outcome);
}

export async function workOffline() {
  // Over plain HTTP there is none, and the site works while the network does.
  const container = navigator.serviceWorker;
  if (!container) return;
  addEventListener('appinstalled', () => keepAllData().catch(() => undefined));
  container.onmessage = ({ data }) => {
    whyNotInstalled = data;
    console.error(`This version of the site cannot be kept offline: ${data}.`);
  };
  // A first visit is not controlled, and neither is a tab after a hard reload.
  let isControlled = container.controller !== null;
  container.addEventListener('controllerchange', () => {
    // Every tab changes at once, so that none runs old code against new files.
    if (isControlled || hasAskedForUpdate) location.reload();
    isControlled = true;
  });
  const registration = await register();
  if (!registration) return;
  const offerIfReady = () => registration.active && registration.waiting && offer(registration);
  const watch = () => registration.installing?.addEventListener('statechange', offerIfReady);
  registration.addEventListener('updatefound', watch);
  watch();
  offerIfReady();
  // An installed app may stay open for weeks. Offline, the check fails and is made again later.
  document.addEventListener('visibilitychange', () => {
    if (!document.hidden) registration.update().catch(() => undefined);
  });
}

/** @param {ServiceWorkerRegistration} registration */
function offer(registration) {
  if (document.getElementById('update')) return;
  function update() {
    hasAskedForUpdate = true;
    // A new version does not wait for a tab that is not controlled.
    if (registration.waiting) registration.waiting.postMessage('take over');
    else location.reload();
  }
  /** @type {HTMLElement} */
  const notice = h(
    'aside',
    { id: 'update', class: 'card', 'aria-label': 'Update' },
    h('p', { role: 'status' }, 'A new version is ready. Your games are kept.'),
    h('button', { class: 'quiet', onclick: () => notice.remove() }, 'Later'),
    h('button', { class: 'primary', onclick: update }, 'Update'),
  );
  document.body.append(notice);
}
