// The engine's thread. Its first message is the compiled module, and each further one a question.
import { Refusal } from '../transport/refusal.js';
import { askWithData, instantiate } from './module.js';

/** @type {Promise<unknown> | undefined} */
let ready;

addEventListener('message', async ({ data }) => {
  if (!ready) return void (ready = instantiate(data));
  try {
    await ready;
    postMessage({
      answer: await askWithData(data.topic, data.request, (file) => postMessage({ file })),
    });
  } catch (error) {
    const message = error instanceof Error ? error.message : String(error);
    postMessage({ message, code: error instanceof Refusal ? error.code : undefined });
  }
});
