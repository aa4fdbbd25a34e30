// The page as a server hosts it. The static site starts from local/main.js instead.
import { recoverScreen, signInScreen, signUpScreen } from './account/entry.js';
import { accountScreen } from './account/screen.js';
import { adminScreen } from './admin/screen.js';
import { community, startCommunity } from './community/start.js';
import { startPage } from './page.js';
import { leaderboardScreen } from './players/leaderboard.js';
import { profileScreen } from './players/screen.js';
import { tournamentRoutes } from './tournament/routes.js';
import { followRulings } from './tournament/rulings.js';
import { startUsher } from './tournament/usher.js';
import { server } from './transport/server.js';

const transport = { ...server, followRulings, community };

startUsher();
startPage(transport, [
  ...tournamentRoutes,
  [/^\/sign-in\/?$/, signInScreen],
  [/^\/sign-up\/?$/, signUpScreen],
  [/^\/recover\/?$/, recoverScreen],
  [/^\/account\/?$/, accountScreen],
  [/^\/admin\/?$/, adminScreen],
  [/^\/players\/?$/, leaderboardScreen],
  [/^\/player\/([^/]+)\/?$/, (stage, name) => profileScreen(stage, decodeURIComponent(name))],
]);
startCommunity(transport);
