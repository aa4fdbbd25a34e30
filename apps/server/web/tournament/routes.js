import { noteTournamentOf } from '../passes.js';
import { gameRoute } from '../router.js';
import { createScreen } from './create.js';
import { projectorScreen } from './projector.js';
import { claimScreen, tournamentScreen } from './screen.js';

/** @type {import('../router.js').Screen} */
async function goToGame(_, id, game, token) {
  noteTournamentOf(game, id);
  location.replace(token ? `${gameRoute(game)}/seat/${token}` : gameRoute(game));
}

/** @type {[RegExp, import('../router.js').Screen][]} */
export const tournamentRoutes = [
  [/^\/tournaments\/?$/, createScreen],
  [/^\/tournament\/([\w-]+)\/?$/, (stage, id) => tournamentScreen(stage, id)],
  [/^\/tournament\/([\w-]+)\/(organiser|player)\/([\w-]+)\/?$/, claimScreen],
  [/^\/tournament\/([\w-]+)\/projector\/?$/, projectorScreen],
  [/^\/tournament\/([\w-]+)\/game\/([\w-]+)(?:\/seat\/([\w-]+))?\/?$/, goToGame],
];
