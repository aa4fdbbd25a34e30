import files from './network-files.js';
import { ask } from './vorchess.js';

/** Hands the engine its networks, once the module is loaded. */
export function loadNetworks() {
  for (const [name, base64] of Object.entries(files)) {
    ask(
      `network:${name}`,
      Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0)),
    );
  }
}
