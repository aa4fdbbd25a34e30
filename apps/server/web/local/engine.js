// Long work goes to a Worker, one question at a time.
//
// A static host cannot allow shared memory, so a search cannot be told to stop. The asker is let go
// at once, and the Worker is ended unless it finishes within a moment and so keeps its hash table
// and its solved endings.
import { Refusal } from '../transport/refusal.js';
import { loadModule } from './loader.js';
import { keepData } from './updates.js';

const GRACE_MS = 120;

/** @type {Worker | undefined} */
let worker;
/** @type {Promise<unknown>} */
let queue = Promise.resolve();

/**
 * @param {string} topic
 * @param {unknown} request
 * @param {AbortSignal} [signal]
 * @returns {Promise<any>}
 */
export function askEngine(topic, request, signal, { runsToItsEnd = false } = {}) {
  const answer = queue.then(() => run(topic, request, runsToItsEnd ? undefined : signal));
  queue = answer.catch(() => undefined);
  return new Promise((resolve, reject) => {
    const giveUp = () => reject(signal?.reason);
    signal?.addEventListener('abort', giveUp);
    answer.then(resolve, reject).finally(() => signal?.removeEventListener('abort', giveUp));
  });
}

/** @param {string} topic @param {unknown} request @param {AbortSignal} [signal] */
async function run(topic, request, signal) {
  const module = await loadModule();
  signal?.throwIfAborted();
  const busy = (worker ??= hire(module));
  let timer = 0;
  const done = new AbortController();
  return new Promise((resolve, reject) => {
    const dismiss = (/** @type {unknown} */ why) => {
      busy.terminate();
      worker = undefined;
      reject(why);
    };
    const stop = () => (timer = setTimeout(() => dismiss(signal?.reason), GRACE_MS));
    signal?.addEventListener('abort', stop, { signal: done.signal });
    busy.onerror = () => dismiss(new Error('the engine could not be started'));
    busy.onmessage = ({ data }) => {
      if (data.file) keepData(data.file);
      else if ('answer' in data) resolve(data.answer);
      else if (data.code) reject(new Refusal(data));
      else dismiss(new Error(`the engine has failed: ${data.message}`));
    };
    busy.postMessage({ topic, request });
  }).finally(() => {
    done.abort();
    clearTimeout(timer);
  });
}

/** @param {WebAssembly.Module} module */
function hire(module) {
  const hired = new Worker(new URL('engine-worker.js', import.meta.url), { type: 'module' });
  hired.postMessage(module);
  return hired;
}
