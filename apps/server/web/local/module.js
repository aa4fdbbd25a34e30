// Talking to the wasm module, on the page's thread or the engine's.
import { Refusal } from '../transport/refusal.js';
import init, { ask } from './vorchess.js';

/** @param {WebAssembly.Module} module */
export const instantiate = (module) => init({ module_or_path: module });

/** @param {string} topic @param {unknown} [request] bytes, or anything that JSON can hold */
export function askModule(topic, request = null) {
  const body =
    request instanceof Uint8Array ? request : new TextEncoder().encode(JSON.stringify(request));
  try {
    return JSON.parse(ask(topic, body));
  } catch (thrown) {
    throw typeof thrown === 'string' ? new Refusal(JSON.parse(thrown)) : thrown;
  }
}

/**
 * As `askModule`, for a question that may need a network, a book or puzzles. Each is fetched when
 * the module first misses it.
 * @param {string} topic @param {unknown} request @param {(file: string) => void} onLoaded
 * @returns {Promise<any>}
 */
export async function askWithData(topic, request, onLoaded) {
  const reply = askModule(topic, request);
  const file = reply?.missing_network;
  if (!file) return reply;
  const bytes = await fetch(new URL(file, import.meta.url))
    .then((response) => (response.ok ? response.arrayBuffer() : undefined))
    .catch(() => undefined);
  // The computer can play without a book, and no bytes tell it to.
  if (!bytes && !file.endsWith('.book')) {
    const message = 'this part is downloaded when it is first used: go online and reload the page';
    throw new Refusal({ code: 'not-downloaded', message });
  }
  askModule(`network:${file}`, new Uint8Array(bytes ?? new ArrayBuffer(0)));
  if (bytes) onLoaded(file);
  return askWithData(topic, request, onLoaded);
}
