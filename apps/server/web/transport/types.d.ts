import type {
  ClientMessage,
  Color,
  GameSummary,
  Lobby,
  NewGame,
  ServerMessage,
} from '../protocol.js';

/** Everything that the page asks of whatever hosts its games. A failure is an `Error` fit to show. */
export interface Transport {
  create(game: NewGame): Promise<{ id: string; token: string }>;
  /** Takes a free seat and gives its token. */
  join(id: string, name: string, color: Color): Promise<string>;
  /** Follows a game, as a spectator if the token is empty. */
  connect(id: string, token: string, listener: ConnectionListener): Connection;
  pgn(id: string): Promise<string>;
  /** Games that do not exist are left out. */
  summaries(ids: string[]): Promise<GameSummary[]>;
  lobby(): Promise<Lobby>;
  /** A route as a link for other people, with its QR code as an image URL. It never fails. */
  share(route: string): Promise<{ url: string; qr?: string; isLocal: boolean }>;
}

export interface Connection {
  send(message: ClientMessage): void;
  close(): void;
}

export interface ConnectionListener {
  /** The first message, also after a drop, is a view with every ply. */
  message(message: ServerMessage): void;
  /** The connection is down and will be tried again. */
  dropped(): void;
  /** It will not be tried again. */
  failed(why: string): void;
}
