// Hosts one game on this device: its timers and its computer seats. The rules are the module's.
import { messageOf, sleep } from '../dom.js';
import { recall, remember } from '../storage.js';
import { askEngine } from './engine.js';
import { loadModule } from './loader.js';
import { askModule } from './module.js';
import { newId, store, stored } from './shelf.js';

/**
 * As in apps/wasm/src/tables.rs.
 * @typedef {object} Visited
 * @property {unknown[]} log
 * @property {unknown[] | null} rematch
 * @property {import('../protocol.js').ServerMessage[]} messages
 * @property {number | null} deadline
 * @property {number | null} computer_pause_ms
 */

const HEARTBEAT_MS = 1000;

/**
 * @param {string} id
 * @param {import('../transport/types.js').ConnectionListener} listener
 * @returns {import('../transport/types.js').Connection}
 */
export function hostTable(id, listener) {
  const closed = new AbortController();
  const { signal } = closed;
  let thinking = new AbortController();
  let [seq, flagTimer, isClockRunning] = [0, 0, false];

  /** Clocks stand still from the last beat until the game is opened again. */
  const beat = () => isClockRunning && remember(`open.${id}`, Date.now());
  const heart = setInterval(beat, HEARTBEAT_MS);
  const reopen = () => visit({ closed_at: recall(`open.${id}`, 0) });

  /** @param {object} news */
  function visit(news = {}) {
    void loadModule()
      .then(() => signal.aborted || update(news))
      .catch(fail);
  }

  /** The log is read anew each time, because another tab may have added to it. @param {object} news */
  function update(news) {
    const [before, spare] = [stored(id), newId()];
    /** @type {Visited} */
    const after = askModule('table/visit', {
      stored: before,
      since: seq,
      spare_id: spare,
      ...news,
    });
    if (after.rematch) store(spare, after.rematch);
    if (after.log.length !== before.log.length) store(id, after.log);
    isClockRunning = after.deadline !== null;
    beat();
    clearTimeout(flagTimer);
    if (after.deadline !== null) flagTimer = setTimeout(visit, after.deadline - Date.now());
    if (after.log.length !== seq) {
      thinking.abort();
      if (after.computer_pause_ms !== null) think(after.computer_pause_ms);
    }
    seq = after.log.length;
    for (const message of after.messages) listener.message(message);
  }

  /** @param {number} pause */
  function think(pause) {
    const thought = (thinking = new AbortController()).signal;
    Promise.all([askEngine('table/computer', stored(id), thought), sleep(pause)]).then(
      ([computer]) => thought.aborted || visit({ computer }),
      (error) => thought.aborted || fail(error),
    );
  }

  /** @param {unknown} error */
  function fail(error) {
    if (!signal.aborted) listener.failed(messageOf(error));
    close();
  }

  function close() {
    beat();
    isClockRunning = false;
    closed.abort();
    thinking.abort();
    clearTimeout(flagTimer);
    clearInterval(heart);
  }

  addEventListener('storage', ({ key }) => key?.endsWith(`log.${id}`) && visit(), { signal });
  addEventListener('pagehide', beat, { signal });
  addEventListener('pageshow', (event) => event.persisted && reopen(), { signal });
  reopen();
  return { send: (message) => visit({ message }), close };
}
