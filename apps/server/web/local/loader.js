import { instantiate } from './module.js';

/** @type {Promise<WebAssembly.Module> | undefined} */
let loading;

/** The compiled module, once this thread can ask it. A failed load is tried again. */
export function loadModule() {
  loading ??= load().catch((cause) => {
    loading = undefined;
    const why =
      'WebAssembly' in self
        ? 'the game could not be loaded: check your connection and try again'
        : 'this site needs WebAssembly, which is turned off in this browser, as it is in Lockdown Mode';
    throw new Error(why, { cause });
  });
  return loading;
}

async function load() {
  const response = await fetch(new URL('vorchess_bg.wasm', import.meta.url));
  // Not `compileStreaming`, which fails on hosts that do not know wasm's media type.
  const module = await WebAssembly.compile(await response.arrayBuffer());
  await instantiate(module);
  return module;
}
