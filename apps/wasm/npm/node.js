import { readFileSync } from 'node:fs';
import { loadNetworks } from './networks.js';
import { initSync } from './vorchess.js';

initSync({ module: readFileSync(new URL('vorchess_bg.wasm', import.meta.url)) });
loadNetworks();

export { Game, default } from './index.js';
