// The tests of one host share a server and a browser, which are slow to start.
import { after, afterEach, before, describe } from 'node:test';
import { Site, StaticSite } from './harness.js';
import access from './specs/access.js';
import analysis from './specs/analysis.js';
import board from './specs/board.js';
import company from './specs/company.js';
import connection from './specs/connection.js';
import editor from './specs/editor.js';
import lessons from './specs/lessons.js';
import local from './specs/local.js';
import offline from './specs/offline.js';
import stored from './specs/stored.js';
import studyAccess from './specs/study-access.js';
import tournament from './specs/tournament.js';

const onBoth = { local, analysis, editor, lessons, stored };

for (const [host, site, specs] of [
  ['server', new Site(), { board, company, connection, access, tournament, ...onBoth }],
  ['static site', new StaticSite(), { ...onBoth, studyAccess, offline }],
]) {
  describe(host, () => {
    before(() => site.open());
    after(() => site.close());
    for (const [name, spec] of Object.entries(specs)) {
      describe(name, () => {
        afterEach(() => site.settle());
        spec(site);
      });
    }
  });
}
