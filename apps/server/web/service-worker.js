// Keeps one whole version of the static site, so that it works offline. A server never installs it.

/**
 * Every file with its hash, filled in by `cargo xtask site`. The page also carries its own.
 * @type {Record<string, string>}
 */
const FILES = {};

/** The engine's networks, the books, the puzzles and the print kit are kept from their first use. */
const DATA = Object.keys(FILES).filter((path) => /^print\/|\.(network|book|puzzles)$/.test(path));

// The declarations for service workers cannot be loaded beside those for pages.
const worker = /** @type {any} */ (self);
/** Other sites may share the origin, and its caches. */
const PREFIX = `vorchess ${worker.registration.scope} `;

const version = crypto.subtle
  .digest('SHA-256', new TextEncoder().encode(JSON.stringify(FILES)))
  .then((hash) => PREFIX + new BigUint64Array(hash)[0].toString(36));

/**
 * Some hosts add to the HTML that they serve, or minify it, so that is known by the hash it carries.
 * @param {string} path @param {Response} response
 */
async function isOfThisVersion(path, response) {
  if (path === 'index.html') return (await response.text()).includes(FILES[path]);
  const hash = new Uint8Array(await crypto.subtle.digest('SHA-256', await response.arrayBuffer()));
  return String.fromCharCode(...hash) === atob(FILES[path].replace(/-/g, '+').replace(/_/g, '/'));
}

/** @param {string} path */
async function download(path) {
  const response = await fetch(path, { cache: 'no-cache' }).catch(() => {
    throw new Error('not everything could be downloaded: check your connection and try again');
  });
  if (!response.ok) throw new Error(`the host answered ${response.status} for ${path}`);
  if (await isOfThisVersion(path, response.clone())) return response;
  throw new Error(`the host has changed ${path}, or is still publishing a new version`);
}

/** @param {string[]} paths */
async function keep(paths) {
  const cache = await caches.open(await version);
  const keepOne = async (/** @type {string} */ path) =>
    (await cache.match(path, { ignoreVary: true })) ?? cache.put(path, await download(path));
  await Promise.all(paths.map(keepOne));
}

/** It fails as a whole, and is tried again. Data that the version before has kept stays offline. */
async function install() {
  const paths = [];
  for (const path of Object.keys(FILES)) {
    if (!DATA.includes(path) || (await caches.match(path, { ignoreVary: true }))) paths.push(path);
  }
  try {
    await keep(paths);
  } catch (error) {
    // A browser tells the page only that it has failed.
    for (const page of await worker.clients.matchAll({ includeUncontrolled: true }))
      page.postMessage(/** @type {Error} */ (error).message);
    throw error;
  }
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
    return download(data);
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
      (error) => port.postMessage(error.message),
    ),
  );
};
