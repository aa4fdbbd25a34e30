// Accounts, players, challenges and chat on a vorchess server.
import { isRefusal } from '../transport/refusal.js';
import { request } from '../transport/server.js';
import { accountToken, forgetAccount, noteAccount, personToken } from './identity.js';

/** @import { AccountView, AdminAction, AdminResult, BotToken, ChallengeMade, Credentials, GamePage, GamesKept, GuestGames, Leaderboard, NewChallenge, NewPassword, NewRelation, NewReport, Profile, RatingHistory, Recovery, RecoveryCode, Reports, Seated, ServerInfo, SignedIn, VariantId } from '../protocol.js' */

const PATIENCE_MS = 20_000;

/**
 * A session that was ended on another device is forgotten here too.
 * @param {string} method @param {string} path @param {unknown} [body]
 */
async function send(method, path, body, token = accountToken(), patience = PATIENCE_MS) {
  try {
    return await request(method, path, { body, token, signal: AbortSignal.timeout(patience) });
  } catch (error) {
    if (token && token === accountToken() && isRefusal(error, 'no-token')) forgetAccount();
    throw error;
  }
}

/** @param {Parameters<typeof send>} args */
const json = async (...args) => (await send(...args)).json();

/** @param {string} name */
const playerPath = (name) => `players/${encodeURIComponent(name)}`;

/** @returns {Promise<ServerInfo>} */
export const serverInfo = () => json('GET', 'server', undefined, '');

/** @param {Credentials} credentials @returns {Promise<SignedIn>} */
export const signUp = (credentials) => json('POST', 'accounts', credentials, '');

/** @param {Credentials} credentials @returns {Promise<SignedIn>} */
export const signIn = (credentials) => json('POST', 'sessions', credentials, '');

/** @param {Recovery} recovery @returns {Promise<SignedIn>} */
export const recover = (recovery) => json('POST', 'recovery', recovery, '');

export const signOut = () => send('DELETE', 'sessions');

/** Also notes what an administrator may have changed. @returns {Promise<AccountView>} */
export async function account() {
  const token = accountToken();
  /** @type {AccountView} */
  const view = await json('GET', 'account', undefined, token);
  if (token === accountToken()) noteAccount({ name: view.name, token, isAdmin: view.admin });
  return view;
}

/** @param {string} password */
export const deleteAccount = (password) => send('DELETE', 'account', { password });

/** @param {NewPassword} change @returns {Promise<RecoveryCode>} */
export const changePassword = (change) => json('POST', 'account/password', change);

/** @param {string} label @returns {Promise<BotToken>} */
export const makeBotToken = (label) =>
  json('POST', 'account/tokens', { label: label || undefined });

/** @param {string} id a session's or a bot token's */
export const endSession = (id) => send('DELETE', `account/sessions/${id}`);

/** @param {GuestGames['games']} games @param {string} token @returns {Promise<GamesKept>} */
export const keepGames = (games, token) => json('POST', 'account/games', { games }, token);

/** @param {string} name @param {NewRelation['relation']} relation */
export const relate = (name, relation) =>
  send('PUT', `account/relations/${encodeURIComponent(name)}`, { relation });

export const exportAccount = async () =>
  (await send('GET', 'account/export', undefined, undefined, 30 * PATIENCE_MS)).blob();

/** @param {string} name @returns {Promise<Profile>} */
export const profile = (name) => json('GET', playerPath(name), undefined, '');

/** @param {string} name @param {VariantId} variant @returns {Promise<RatingHistory>} */
export const ratingHistory = (name, variant) =>
  json('GET', `${playerPath(name)}/ratings/${variant}`, undefined, '');

/** @param {string} name @param {Record<string, string>} query @returns {Promise<GamePage>} */
export const games = (name, query) =>
  json('GET', `${playerPath(name)}/games?${new URLSearchParams(query)}`);

/** @param {string} name */
export const pgnUrl = (name) => `api/v1/${playerPath(name)}/pgn`;

/** @param {VariantId} variant @param {boolean} bots @returns {Promise<Leaderboard>} */
export const leaderboard = (variant, bots) =>
  json('GET', `leaderboards/${variant}?bots=${bots}`, undefined, '');

/** @param {NewChallenge} challenge @returns {Promise<ChallengeMade>} */
export const challenge = (challenge) => json('POST', 'challenges', challenge, personToken());

/** @param {string} id @returns {Promise<Seated>} */
export const acceptChallenge = (id) => json('POST', `challenges/${id}/accept`, {});

/** Declines, withdraws or dismisses it. @param {string} id */
export const dropChallenge = (id) => send('DELETE', `challenges/${id}`, undefined, personToken());

/** @param {string} game @param {string} token @param {boolean} draw */
export const claim = (game, token, draw) => send('POST', `games/${game}/claim`, { draw }, token);

/** @param {string} game @param {string} token @param {string} text */
export const say = (game, token, text) => send('POST', `games/${game}/chat`, { text }, token);

/** @param {NewReport} report @param {string} token an account's, or a seat's in the game */
export const report = (report, token) => send('POST', 'reports', report, token);

/** @returns {Promise<Reports>} */
export const reports = () => json('GET', 'admin/reports');

/** @param {AdminAction} action @returns {Promise<AdminResult>} */
export const administer = (action) =>
  json('POST', 'admin/actions', action, undefined, 30 * PATIENCE_MS);
