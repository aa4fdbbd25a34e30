import { loadNetworks } from './networks.js';
import load from './vorchess.js';

export { Game } from './vorchess.js';

export default async function init(source) {
  await load(source === undefined ? undefined : { module_or_path: source });
  loadNetworks();
}
