import type { Child } from '../dom.js';
import type { VariantId, View } from '../protocol.js';

/** What a server's lobby and accounts add to the screens that the static site has too. */
export interface Community {
  /** Quick pairing and the lobby, on the home screen until `signal`. */
  lobby(signal: AbortSignal): { element: Child; choose(variant: VariantId): void };
  /** The chat of a game, as the holder of `token` sees it, until `signal`. */
  chat(id: string, token: string, signal: AbortSignal): { element: Child; show(view: View): void };
}
