import { loadSprite } from './board/art.js';
import { gameScreen } from './game/screen.js';
import { homeScreen } from './home/screen.js';
import { startRouter } from './router.js';
import { rulesScreen } from './rules.js';
import { mountSettings } from './settings.js';
import { tournamentRoutes } from './tournament/routes.js';
import { startUsher } from './tournament/usher.js';
import { server } from './transport/server.js';

mountSettings();
startUsher();
startRouter(loadSprite, [
  [/^\/?$/, (stage) => homeScreen(stage, server)],
  [/^\/rules$/, rulesScreen],
  [
    /^\/game\/([\w-]+)(?:\/seat\/([\w-]+))?\/?$/,
    (stage, id, token) => gameScreen(stage, server, id, token),
  ],
  ...tournamentRoutes,
]);
