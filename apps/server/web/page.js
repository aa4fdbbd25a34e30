import { retryScreen } from './analysis/retry.js';
import { analysisScreen, reviewScreen } from './analysis/screen.js';
import { loadSprite } from './board/art.js';
import { refereeScreen } from './companion/referee.js';
import { tableGameScreen, tableScreen } from './companion/screen.js';
import { drillScreen, drillsScreen } from './drills/screen.js';
import { editorScreen } from './editor/screen.js';
import { gameScreen } from './game/screen.js';
import { homeScreen } from './home/screen.js';
import { coursesScreen } from './lessons/list.js';
import { lessonScreen } from './lessons/screen.js';
import { progressScreen } from './progress/screen.js';
import { puzzlesScreen } from './puzzles/list.js';
import { nextPuzzleScreen, puzzleScreen } from './puzzles/screen.js';
import { startRouter } from './router.js';
import { loadRules } from './rulebook/book.js';
import { rulesScreen } from './rules/screen.js';
import { mountSettings } from './settings.js';

/** Few visits need it, so it is fetched on first use. */
const loadPrintKit = () =>
  import('./print/screen.js').catch((cause) => {
    throw new Error('the print kit could not be loaded: go online and reload the page', { cause });
  });

/**
 * @param {import('./transport/types.js').Transport} transport
 * @param {[RegExp, import('./router.js').Screen][]} ownRoutes those that only this host has
 */
export function startPage(transport, ownRoutes) {
  mountSettings(transport);
  startRouter(
    async () => void (await Promise.all([loadSprite(transport), loadRules()])),
    [
      [/^\/?$/, (stage) => homeScreen(stage, transport)],
      [/^\/rules$/, rulesScreen],
      [
        /^\/game\/([\w-]+)(?:\/seat\/([\w-]+))?\/?$/,
        (stage, id, token) => gameScreen(stage, transport, id, token),
      ],
      [/^\/review\/([\w-]+)$/, (stage, id) => reviewScreen(stage, transport, id)],
      [/^\/analysis(?:\/(.*))?$/, (stage, link) => analysisScreen(stage, transport, link)],
      [/^\/editor(?:\/(.*))?$/, (stage, link) => editorScreen(stage, transport, link)],
      [/^\/learn\/?$/, (stage) => coursesScreen(stage, transport)],
      [/^\/learn\/([\w-]+)$/, (stage, id) => lessonScreen(stage, transport, id)],
      [/^\/retry\/(.*)$/, (stage, link) => retryScreen(stage, transport, link)],
      [/^\/puzzles(?:\/([\w-]+))?\/?$/, (stage, game) => puzzlesScreen(stage, transport, game)],
      [
        /^\/puzzles\/([\w-]+)\/([\w-]+)$/,
        (stage, game, series) => nextPuzzleScreen(stage, transport, game, series),
      ],
      [/^\/puzzle\/([\w-]+)$/, (stage, id) => puzzleScreen(stage, transport, id)],
      [/^\/drills\/?$/, (stage) => drillsScreen(stage, transport)],
      [
        /^\/drills\/([\w-]+)(?:\/(\d{1,9}))?$/,
        (stage, id, seed) => drillScreen(stage, transport, id, seed),
      ],
      [/^\/progress(?:\/([\w-]+))?\/?$/, (stage, game) => progressScreen(stage, transport, game)],
      [/^\/table\/?$/, (stage) => tableScreen(stage, transport)],
      [/^\/table\/game$/, (stage) => tableGameScreen(stage, transport)],
      [/^\/referee(?:\/(.*))?$/, (stage, link) => refereeScreen(stage, transport, link)],
      [
        /^\/print(?:\/(board|rules|score|puzzles))?\/?(?:\?(.*))?$/,
        async (stage, kind, query) =>
          (await loadPrintKit()).printScreen(stage, transport, kind, query),
      ],
      ...ownRoutes,
    ],
  );
}
