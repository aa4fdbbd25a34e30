import { readFileSync } from 'node:fs';
import { initSync } from './vorchess.js';

initSync({ module: readFileSync(new URL('vorchess_bg.wasm', import.meta.url)) });

export { Game, default } from './index.js';
