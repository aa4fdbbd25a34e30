// Tournaments on a vorchess server.
import { accountToken } from '../community/identity.js';
import { isRefusal } from '../transport/refusal.js';
import { call } from '../transport/server.js';
import { keepConnected, openSocket } from '../transport/socket.js';
import { withChanges } from './changes.js';

/** @import { Entered, JoinTournament, ListEntered, NewTournament, OrganiserAction, TournamentCreated, TournamentMessage, TournamentOfGame, TournamentView } from '../protocol.js' */
/**
 * @typedef {object} Watcher
 * @property {(view: TournamentView) => void} view also sent again after a drop
 * @property {() => void} [dropped]
 * @property {(why: string) => void} [failed]
 * @typedef {{ watchers: Set<Watcher>, latest?: TournamentView, close: () => void }} Feed
 */

/** @param {NewTournament} request @returns {Promise<TournamentCreated>} */
export const create = async (request) => (await call('tournaments', request)).json();

/** @param {string} id @param {JoinTournament} request @returns {Promise<Entered>} */
export const join = async (id, request) =>
  (await call(`tournaments/${id}/join`, request, accountToken())).json();

/**
 * @param {string} id @param {string} token @param {OrganiserAction} action
 * @param {number} seq the view that it answers
 * @returns {Promise<TournamentView>}
 */
export const organise = async (id, token, action, seq) =>
  (await call(`tournaments/${id}/actions?seq=${seq}`, action, token)).json();

/** @param {string} id @param {string} token @param {Blob} list @returns {Promise<ListEntered>} */
export const addList = async (id, token, list) =>
  (await call(`tournaments/${id}/players`, list, token)).json();

/** @param {string} game @returns {Promise<TournamentOfGame>} */
export const findTournament = async (game) => (await call(`games/${game}/tournament`)).json();

/** @param {string} id @param {string} token @returns {Promise<TournamentView>} */
export const look = async (id, token) => (await call(`tournaments/${id}`, undefined, token)).json();

/** @param {string} id @param {string} path */
export const urlOf = (id, path) => `api/v1/tournaments/${id}/${path}`;

/** @type {Map<string, Feed>} */
const feeds = new Map();

/**
 * Follows a tournament until `signal`. Watchers with the same token share a socket, because a
 * whole club may count as one address against the server's limit.
 * @param {string} id @param {string} token @param {AbortSignal} signal @param {Watcher} watcher
 */
export function watch(id, token, signal, watcher) {
  if (signal.aborted) return;
  const key = `${id}/${token}`;
  const feed = feeds.get(key) ?? openFeed(id, token);
  feeds.set(key, feed);
  feed.watchers.add(watcher);
  signal.addEventListener('abort', () => {
    feed.watchers.delete(watcher);
    if (feed.watchers.size > 0) return;
    feed.close();
    feeds.delete(key);
  });
  if (feed.latest) watcher.view(feed.latest);
}

/** @param {string} id @param {string} token */
function openFeed(id, token) {
  const open = () => openSocket(`tournaments/${id}/socket?brief=true`, token);
  const whyHopeless = () =>
    look(id, '').then(
      () => undefined,
      (error) => (isRefusal(error, 'not-found') ? error.message : undefined),
    );
  const { close } = keepConnected(open, whyHopeless, {
    message(/** @type {TournamentMessage | { type: 'pong' | 'error' }} */ message) {
      const view =
        message.type === 'changes'
          ? feed.latest && withChanges(feed.latest, message.changes)
          : message.type === 'tournament' && message;
      if (!view) return;
      feed.latest = view;
      feed.watchers.forEach((watcher) => watcher.view(view));
    },
    dropped() {
      feed.latest = undefined;
      feed.watchers.forEach((watcher) => watcher.dropped?.());
    },
    failed: (why) => feed.watchers.forEach((watcher) => watcher.failed?.(why)),
  });
  /** @type {Feed} */
  const feed = { watchers: new Set(), close };
  return feed;
}
