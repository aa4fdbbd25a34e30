// The transport of the static site: the wasm module answers everything, and the browser stores it.
import { askEngine } from './engine.js';
import { loadModule } from './loader.js';
import { askModule } from './module.js';
import { makeRoom, newId, store, stored, summarise } from './shelf.js';
import { hostTable } from './table.js';

const SLOW_TOPICS = ['analysis/lines', 'analysis/review'];

/** @param {string} topic @param {unknown} [request] */
async function ask(topic, request) {
  await loadModule();
  return askModule(topic, request);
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
  join: () => Promise.reject(new Error('every seat is taken')),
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
  read: (bytes, variant, exact) =>
    askEngine(`analysis/import${exact ? '-as' : ''}:${variant}`, bytes),
  courses: () => ask('courses'),
  art: (name) => ask(`art:${name}`),
};
