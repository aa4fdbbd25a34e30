// The tab's socket to the lobby. It counts its person as online, and holds their seek.
import * as host from '../community/host.js';
import { accountToken, personToken } from '../community/identity.js';
import { keepConnected, openSocket } from '../transport/socket.js';

/** @import { ChallengeView, LobbyMessage, LobbyRequest } from '../protocol.js' */
/** @typedef {LobbyMessage | { type: 'dropped' }} News */

/** The lobby as last heard of. */
export const lobby = {
  /** @type {Extract<LobbyMessage, { type: 'lobby' }> | undefined} nothing while disconnected */
  room: undefined,
  /** @type {{ incoming: ChallengeView[], outgoing: ChallengeView[] }} */
  challenges: { incoming: [], outgoing: [] },
};

/** @type {Set<(news: News) => void>} */
const listeners = new Set();
/** @type {{ token: string, send(message: LobbyRequest): void, close(): void } | undefined} */
let connection;

/** @param {(news: News) => void} listener @param {AbortSignal} [signal] */
export function onLobby(listener, signal) {
  if (signal?.aborted) return;
  listeners.add(listener);
  signal?.addEventListener('abort', () => listeners.delete(listener));
}

/** @param {News} news */
function tell(news) {
  if (news.type === 'lobby') lobby.room = news;
  else if (news.type === 'challenges') lobby.challenges = news;
  else if (news.type === 'dropped') lobby.room = undefined;
  listeners.forEach((listener) => listener(news));
}

/** @param {LobbyRequest} request */
export const sendToLobby = (request) => connection?.send(request);

/** Opens or closes the socket, and opens it anew if the person has changed. @param {boolean} isWanted */
export function connectLobby(isWanted) {
  const token = isWanted ? personToken() : undefined;
  if (token === connection?.token) return;
  connection?.close();
  connection = undefined;
  lobby.challenges = { incoming: [], outgoing: [] };
  tell({ type: 'dropped' });
  if (!token) return;
  const open = () => openSocket('lobby/socket', token);
  // A browser does not say why a socket was refused. Asking signs out of a session that has ended.
  async function checkSession() {
    if (accountToken()) await host.account().catch(() => undefined);
    return undefined;
  }
  const listener = { message: tell, dropped: () => tell({ type: 'dropped' }), failed() {} };
  connection = { token, ...keepConnected(open, checkSession, listener) };
}
