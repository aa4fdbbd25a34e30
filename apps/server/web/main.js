// The page as a server hosts it. The static site starts from local/main.js instead.
import { startPage } from './page.js';
import { tournamentRoutes } from './tournament/routes.js';
import { followRulings } from './tournament/rulings.js';
import { startUsher } from './tournament/usher.js';
import { server } from './transport/server.js';

startUsher();
startPage({ ...server, followRulings }, tournamentRoutes);
