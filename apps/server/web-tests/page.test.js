// All the tests share one server and one browser, which are slow to start.
import { after, afterEach, before, describe } from 'node:test';
import { Site } from './harness.js';
import access from './specs/access.js';
import board from './specs/board.js';
import company from './specs/company.js';
import connection from './specs/connection.js';
import tournament from './specs/tournament.js';

const site = new Site();
before(() => site.open());
after(() => site.close());

for (const [name, spec] of Object.entries({ board, company, connection, access, tournament })) {
  describe(name, () => {
    afterEach(() => site.settle());
    spec(site);
  });
}
