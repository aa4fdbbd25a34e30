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
