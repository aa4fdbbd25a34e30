// Keeps one whole version of the static site, so that it works offline. A server never installs it.

/**
 * Every file with its hash, filled in by `cargo xtask site`.
 * @type {Record<string, string>}
 */
const FILES = {};

/** The engine's networks, the books and the puzzles. They are large, and kept from their first use. */
const DATA = Object.keys(FILES).filter((path) => !/\.(html|css|js|json|wasm|svg|png)$/.test(path));

// The declarations for service workers cannot be loaded beside those for pages.
const worker = /** @type {any} */ (self);
/** Other sites may share the origin, and its caches. */
const PREFIX = `vorchess ${worker.registration.scope} `;

const version = crypto.subtle
  .digest('SHA-256', new TextEncoder().encode(JSON.stringify(FILES)))
  .then((hash) => PREFIX + new BigUint64Array(hash)[0].toString(36));

/** A file of another version fails its hash. @param {string} path */
const requestFor = (path) => new Request(path, { integrity: FILES[path], cache: 'no-cache' });

/** @param {string[]} paths */
async function keep(paths) {
  const cache = await caches.open(await version);
  const kept = await Promise.all(paths.map((path) => cache.match(path, { ignoreVary: true })));
  await cache.addAll(paths.filter((_, index) => !kept[index]).map(requestFor));
}

/** It fails as a whole, and is tried again. Data that the version before has kept stays offline. */
async function install() {
  const paths = [];
  for (const path of Object.keys(FILES)) {
    if (!DATA.includes(path) || (await caches.match(path, { ignoreVary: true }))) paths.push(path);
  }
  await keep(paths);
}

async function takeOver() {
  for (const name of await caches.keys()) {
    if (name.startsWith(PREFIX) && name !== (await version)) await caches.delete(name);
  }
  await worker.clients.claim();
}

/** @param {Request} request */
async function serve(request) {
  const address = request.url.replace(/[?#].*/, '').replace(/\/$/, '/index.html');
  const data = DATA.find((path) => address === worker.registration.scope + path);
  // A full disk must not stop the game, but a file of another version must.
  if (
    data &&
    !(await keep([data]).then(
      () => true,
      () => false,
    ))
  )
    return fetch(requestFor(data));
  const kept = await caches.match(address, { cacheName: await version, ignoreVary: true });
  if (!kept) return fetch(request);
  // Some hosts redirect index.html, and a page may not be answered with a redirected response.
  return kept.redirected ? new Response(kept.body, kept) : kept;
}

/** @typedef {{ waitUntil(work: Promise<void>): void }} Stage */
/** @typedef {{ request: Request, respondWith(response: Promise<Response>): void }} Fetch */
worker.oninstall = (/** @type {Stage} */ event) => event.waitUntil(install());
worker.onactivate = (/** @type {Stage} */ event) => event.waitUntil(takeOver());
worker.onfetch = (/** @type {Fetch} */ event) => event.respondWith(serve(event.request));
worker.onmessage = (/** @type {Stage & MessageEvent} */ event) => {
  const [port] = event.ports;
  if (!port) return worker.skipWaiting();
  const paths = DATA.filter((path) => event.data.paths?.includes(path) ?? true);
  event.waitUntil(
    keep(paths).then(
      () => port.postMessage(true),
      () => port.postMessage(false),
    ),
  );
};
