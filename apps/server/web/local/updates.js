// Installs the service worker, and offers a new version once all of it has arrived.
import { h } from '../dom.js';

/**
 * Has the service worker store these files of data, or all of them.
 * @param {ServiceWorker | null | undefined} worker @param {string[]} [paths]
 * @returns {Promise<boolean>} whether it could
 */
function keep(worker, paths) {
  if (!worker) return Promise.resolve(false);
  const { port1, port2 } = new MessageChannel();
  worker.postMessage({ paths }, [port2]);
  return new Promise((resolve) => (port1.onmessage = ({ data }) => resolve(data)));
}

/** On a first visit a file may be fetched before there is a service worker to see it. @param {string} file */
export const keepData = (file) =>
  void navigator.serviceWorker?.ready.then(({ active }) => keep(active, [`local/${file}`]));

export async function keepAllData() {
  const registration = await navigator.serviceWorker?.getRegistration();
  if (!registration) throw new Error('this browser cannot keep the site for offline use');
  if (!(await keep((await navigator.serviceWorker.ready).active)))
    throw new Error('not everything could be downloaded: check your connection and try again');
}

export async function workOffline() {
  // Over plain HTTP there is none, and the site works while the network does.
  const container = navigator.serviceWorker;
  if (!container) return;
  addEventListener('appinstalled', () => keepAllData().catch(() => undefined));
  let isControlled = container.controller !== null;
  container.addEventListener('controllerchange', () => {
    // Every tab changes at once, so that none runs old code against new files.
    if (isControlled) location.reload();
    isControlled = true;
  });
  const registration = await container.register('service-worker.js').catch(() => undefined);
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
  /** @type {HTMLElement} */
  const notice = h(
    'aside',
    { id: 'update', class: 'card', 'aria-label': 'Update' },
    h('p', { role: 'status' }, 'A new version is ready. Your games are kept.'),
    h('button', { class: 'quiet', onclick: () => notice.remove() }, 'Later'),
    h(
      'button',
      { class: 'primary', onclick: () => registration.waiting?.postMessage('take over') },
      'Update',
    ),
  );
  document.body.append(notice);
}
