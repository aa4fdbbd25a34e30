import type { Child } from '../dom.js';
import type { CompanyMessage, SeatView, VariantId, View } from '../protocol.js';

/** What a server's lobby and accounts add to the screens that the static site has too. */
export interface Community {
  /** Empty for a guest. */
  accountName(): string;
  /** Gives this browser a ticket for each unfinished game of its account. */
  fetchTickets(): Promise<void>;
  /** The home screen's parts, until `signal`. `onTables` is called when the open games change. */
  lobby(signal: AbortSignal, onTables: () => void): LobbyParts;
  /** Who is at a game and what they say, until `signal`. `redraw` draws the game screen again. */
  company(id: string, signal: AbortSignal, redraw: () => void): CompanyParts;
}

export interface LobbyParts {
  pairing: Child;
  waiting: Child;
  /** Sets the game that quick pairing is for. */
  choose(variant: VariantId): void;
}

export interface CompanyParts {
  notices: Child;
  chat: Child;
  tools: Child;
  hear(message: CompanyMessage): void;
  /** `token` holds the viewer's seats. */
  show(view: View, token: string, isOnline: boolean): void;
  /** A seat's name, with its rating and whether its player is there. */
  nameplate(seat: SeatView): Child[];
  /** It changes whenever a nameplate does. */
  readonly state: unknown;
}
