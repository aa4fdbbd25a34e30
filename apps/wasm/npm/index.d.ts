/// <reference lib="esnext.disposable" />

export { Game } from './vorchess.js';
export type { Color, Move, Outcome, Piece, Portal, Position } from './vorchess.js';
export type { HouseRule, HouseRuleInfo, Role, Space, Variant } from './vorchess.js';

/**
 * Loads the wasm module, from beside this file unless `source` says where it is. Await it before
 * making a game. Under Node the module is loaded already, and this does nothing.
 */
export default function init(source?: string | URL | BufferSource): Promise<void>;
