// The transport of the static site: the wasm module answers everything, and the browser stores it.
import { textOf } from '../text.js';
import { Refusal } from '../transport/refusal.js';
import { askEngine } from './engine.js';
import { loadModule } from './loader.js';
import { askWithData } from './module.js';
import { makeRoom, newId, store, stored, summarise } from './shelf.js';
import { hostTable } from './table.js';
import { keepAllData, keepData } from './updates.js';

const SLOW_TOPICS = ['analysis/lines', 'analysis/review', 'analysis/retry', 'coach/hint', 'drills'];

/** @param {string} topic @param {unknown} [request] */
async function ask(topic, request) {
  await loadModule();
  return askWithData(topic, request, keepData);
}

/** @type {import('../transport/types.js').Transport} */
export const transport = {
  hasServer: false,
  longestThoughtMs: Infinity,

  async create(game) {
    const id = newId();
    const log = await ask('table/open', { game, now: Date.now() });
    makeRoom();
    store(id, log);
    return { id, token: 'here' };
  },
  join: () => Promise.reject(new Refusal({ code: 'seat-taken', message: 'every seat is taken' })),
  async seats(id) {
    await loadModule();
    const seats = summarise(id).flatMap((game) => game.seats);
    return seats.filter((seat) => seat.level === null).map((seat) => seat.color);
  },
  connect: (id, _token, listener) => hostTable(id, listener),

  async pgn(id) {
    const game = stored(id);
    const [{ at }] = /** @type {{ at: number }[]} */ (game.log);
    return ask(`table/pgn:${new Date(at).toISOString().slice(0, 10).replaceAll('-', '.')}`, game);
  },
  summaries: (ids) => loadModule().then(() => ids.flatMap(summarise)),
  lobby: async () => ({ open: [], live: [] }),
  share: async (route) => ({ url: new URL(route, location.href).href, isLocal: false }),

  ask: (topic, request, signal) =>
    SLOW_TOPICS.includes(topic) ? askEngine(topic, request, signal) : ask(topic, request),
  async solveEndings(request, signal, onSolving) {
    if (!(await askEngine('endings/unsolved', request, signal))) return;
    onSolving();
    // Stopping would throw the work away, and the next position is likely to need the same table.
    await askEngine('endings/solve', request, signal, { runsToItsEnd: true });
  },
  async read(bytes, reading) {
    const options = JSON.stringify({ ...reading, house: reading.house.join(',') });
    return askEngine(`analysis/import:${options}`, new TextEncoder().encode(await textOf(bytes)));
  },
  courses: () => ask('courses'),
  drills: () => ask('drills/list'),
  keepOffline: keepAllData,
  art: (name) => ask(`art:${name}`),
};
