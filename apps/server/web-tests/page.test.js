// The tests of one host share a server and a browser, which are slow to start.
import { after, afterEach, before, describe } from 'node:test';
import { Site, StaticSite } from './harness.js';
import access from './specs/access.js';
import analysis from './specs/analysis.js';
import board from './specs/board.js';
import boards from './specs/boards.js';
import company from './specs/company.js';
import connection from './specs/connection.js';
import editor from './specs/editor.js';
import endings from './specs/endings.js';
import house from './specs/house.js';
import lessons from './specs/lessons.js';
import local from './specs/local.js';
import news from './specs/news.js';
import offline from './specs/offline.js';
import questions from './specs/questions.js';
import seats from './specs/seats.js';
import stored from './specs/stored.js';
import studyAccess from './specs/study-access.js';
import mishaps from './specs/tournament-mishaps.js';
import tournament from './specs/tournament.js';

const onBoth = { local, questions, analysis, boards, editor, endings, house, lessons, stored };
const withOthers = { company, seats, news, connection };

for (const [host, site, specs] of [
  ['server', new Site(), { board, ...withOthers, access, tournament, mishaps, ...onBoth }],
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
