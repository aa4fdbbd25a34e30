// The transport to a vorchess server. Every URL is relative, so the page works under any sub-path.
import { accountToken, bearerFor } from '../community/identity.js';
import { ACCOUNT_SEAT } from '../tickets.js';
import { Refusal, isRefusal } from './refusal.js';
import { keepConnected, openSocket } from './socket.js';

/** @import { ErrorBody, GameCreated, ServerInfo, View } from '../protocol.js' */

const PATIENCE_MS = 10_000;
const MOST_IDS = 50;

/**
 * @param {string} method @param {string} path
 * @param {{ body?: unknown, token?: string, signal?: AbortSignal }} parts
 */
export async function request(method, path, { body, token, signal }) {
  const isJson = body !== undefined && !(body instanceof Blob);
  const headers = {
    ...(token && { authorization: `Bearer ${token}` }),
    ...(isJson && { 'content-type': 'application/json' }),
  };
  const options = { method, signal, headers, body: isJson ? JSON.stringify(body) : body };
  const response = await fetch(`api/v1/${path}`, options).catch(() => {
    throw new Error('the server cannot be reached');
  });
  if (response.ok) return response;
  /** @type {ErrorBody | undefined} */
  const refusal = await response.json().catch(() => undefined);
  throw refusal?.error
    ? new Refusal(refusal.error)
    : new Error(`the server answered ${response.status}`);
}

/**
 * @param {string} path @param {unknown} [body] makes it a POST
 * @param {string} [token] @param {AbortSignal} [signal]
 */
export const call = (path, body, token, signal) =>
  request(body === undefined ? 'GET' : 'POST', path, { body, token, signal });

/** @param {string} path @param {unknown} [body] */
const json = async (path, body) => (await call(path, body)).json();

/**
 * For what is safe to ask again: a server that stalls counts as one that cannot be reached.
 * @param {string} path @param {unknown} [body] @param {string} [token]
 */
const promptly = async (path, body, token) =>
  (await call(path, body, token, AbortSignal.timeout(PATIENCE_MS))).json();

/** @param {string} url */
const isLoopback = (url) => /^(localhost|127\.[\d.]+|\[::1\])$/.test(new URL(url).hostname);

/** @type {import('./types.js').Transport} */
export const server = {
  hasServer: true,
  longestThoughtMs: 1000,

  async create(game) {
    const account = accountToken();
    /** @type {GameCreated} */
    const { id, token, colors } = await (await call('games', game, account)).json();
    // Several people at one device share the game's own token.
    return { id, token: account && colors.length === 1 ? ACCOUNT_SEAT : (token ?? '') };
  },

  join: (id, name, color, secret) =>
    secret === ACCOUNT_SEAT
      ? promptly(`games/${id}/join`, { name, color }, accountToken())
      : promptly(`games/${id}/join`, { name, color, secret }),

  seats: (id, token) =>
    promptly(`games/${id}?brief=true`, undefined, bearerFor(token)).then(
      (/** @type {View} */ view) => view.you,
      (error) => (isRefusal(error, 'not-seated') ? [] : Promise.reject(error)),
    ),

  connect(id, token, listener) {
    const open = () => openSocket(`games/${id}/socket?company=true`, bearerFor(token));
    // A browser does not say why a socket was refused, so ask over HTTP.
    const whyHopeless = () =>
      call(`games/${id}?brief=true`).then(
        () => undefined,
        (error) => (isRefusal(error, 'not-found') ? error.message : undefined),
      );
    return keepConnected(open, whyHopeless, listener);
  },

  pgn: async (id) => (await call(`games/${id}/pgn`)).text(),

  async summaries(ids) {
    const found = [];
    for (let first = 0; first < ids.length; first += MOST_IDS)
      found.push(...(await promptly(`games?ids=${ids.slice(first, first + MOST_IDS).join(',')}`)));
    return found;
  },

  lobby: () => promptly('lobby'),

  async share(route) {
    /** @type {ServerInfo | undefined} */
    const info = isLoopback(location.href)
      ? await json('server').catch(() => undefined)
      : undefined;
    const url = new URL(route, info?.share_url ?? location.href).href;
    if (isLoopback(url)) return { url, isLocal: true };
    const code = await call('qr', { text: url }).then(
      (response) => response.text(),
      () => undefined,
    );
    return { url, qr: code && `data:image/svg+xml,${encodeURIComponent(code)}`, isLocal: false };
  },

  async ask(topic, request, signal) {
    const response = await call(topic, request, undefined, signal);
    return topic === 'analysis/picture' ? response.text() : response.json();
  },
  read: (bytes, { variant, house, exact }) =>
    json(`analysis/import?variant=${variant}&house=${house}&exact=${exact}`, new Blob([bytes])),
  courses: () => json('lessons'),
  drills: () => json('drills'),

  async art(name) {
    const response = await fetch(`art/${name}`).catch(() => undefined);
    if (response?.ok) return response.text();
    throw new Error('the board could not be loaded: check your connection and try again');
  },
};
