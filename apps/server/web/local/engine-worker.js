// The engine's thread. Its first message is the compiled module, and each further one a question.
import { Refusal } from '../transport/refusal.js';
import { askModule, instantiate } from './module.js';

/** @type {Promise<unknown> | undefined} */
let ready;

/** @param {string} topic @param {unknown} request @returns {Promise<unknown>} */
async function answer(topic, request) {
  const reply = askModule(topic, request);
  const file = reply?.missing_network;
  if (!file) return reply;
  const response = await fetch(new URL(file, import.meta.url)).catch(() => undefined);
  if (!response?.ok) throw new Error('it could not be loaded; check your connection');
  askModule(`network:${file}`, new Uint8Array(await response.arrayBuffer()));
  return answer(topic, request);
}

addEventListener('message', async ({ data }) => {
  if (!ready) return void (ready = instantiate(data));
  try {
    await ready;
    postMessage({ answer: await answer(data.topic, data.request) });
  } catch (error) {
    const message = error instanceof Error ? error.message : String(error);
    postMessage({ message, code: error instanceof Refusal ? error.code : undefined });
  }
});
