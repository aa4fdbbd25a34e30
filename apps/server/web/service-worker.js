// Keeps one whole version of the static site, so that it works offline. A server never installs it.

/**
 * Every file with its hash, filled in by `cargo xtask site`.
 * @type {Record<string, string>}
 */
const FILES = {};

// The declarations for service workers cannot be loaded beside those for pages.
const worker = /** @type {any} */ (self);
/** Other sites may share the origin, and its caches. */
const PREFIX = `vorchess ${worker.registration.scope} `;

const version = crypto.subtle
  .digest('SHA-256', new TextEncoder().encode(JSON.stringify(FILES)))
  .then((hash) => PREFIX + new BigUint64Array(hash)[0].toString(36));

/** A file of another version fails its hash, and with it the installation, which is tried again. */
async function install() {
  const requests = Object.entries(FILES).map(
    ([path, integrity]) => new Request(path, { integrity, cache: 'no-cache' }),
  );
  await (await caches.open(await version)).addAll(requests);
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
worker.onmessage = () => worker.skipWaiting();
