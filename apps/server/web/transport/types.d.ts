import type {
  AnalysisRequest,
  AnalysisState,
  AnalysisView,
  ClientMessage,
  Color,
  Course,
  DrillRequest,
  DrillTitle,
  DrillView,
  EditorRequest,
  EditorView,
  ExplorerRequest,
  ExplorerView,
  GameSummary,
  HintRequest,
  HintView,
  HouseRuleId,
  ImportedGame,
  LessonRequest,
  LessonView,
  LinesRequest,
  LinesView,
  Lobby,
  NewGame,
  NextPuzzleRequest,
  OddsRequest,
  OddsView,
  PictureRequest,
  ProgressRequest,
  ProgressView,
  PuzzleInfo,
  PuzzleRequest,
  PuzzleView,
  RetryRequest,
  RetryView,
  ReviewRequest,
  ReviewView,
  ServerMessage,
  ThemeView,
  ThemesRequest,
  ThreatsRequest,
  ThreatsView,
  VariantId,
  View,
  WorksheetPuzzle,
  WorksheetRequest,
} from '../protocol.js';

/**
 * Everything that the page asks of whatever hosts its games. A failure is an `Error` fit to show,
 * and a `Refusal` if the host has refused.
 */
export interface Transport {
  /** Whether other devices can join a game, and tournaments can be run. */
  hasServer: boolean;
  /** The most that one request for the engine's lines is given. */
  longestThoughtMs: number;
  create(game: NewGame): Promise<{ id: string; token: string }>;
  /** Takes a free seat for a token that the page has drawn, unless that has one already. */
  join(id: string, name: string, color: Color, token: string): Promise<unknown>;
  /** The seats that a token holds. */
  seats(id: string, token: string): Promise<Color[]>;
  /** Follows a game, as a spectator if the token is empty. */
  connect(id: string, token: string, listener: ConnectionListener): Connection;
  /** Where there are tournaments: tells, until `signal`, how a game that is over counts in its own. */
  followRulings?(
    id: string,
    signal: AbortSignal,
    heard: (asCounted: (view: View) => View) => void,
  ): Promise<void>;
  /** Where there is a server: what its lobby and accounts add to the screens that both hosts have. */
  community?: import('./community.js').Community;
  pgn(id: string): Promise<string>;
  /** Games that do not exist are left out. */
  summaries(ids: string[]): Promise<GameSummary[]>;
  lobby(): Promise<Pick<Lobby, 'open' | 'live'>>;
  /** A route as a link for other people, with its QR code as an image URL. It never fails. */
  share(route: string): Promise<{ url: string; qr?: string; isLocal: boolean }>;
  ask<T extends keyof Questions>(
    topic: T,
    request: Questions[T][0],
    signal?: AbortSignal,
  ): Promise<Questions[T][1]>;
  /**
   * Where solving an ending keeps the engine waiting: solves the one at the cursor, or those of the
   * main line. `onSolving` is called first if there is work to do.
   */
  solveEndings?(
    request: { state: AnalysisState; main_line: boolean },
    signal: AbortSignal,
    onSolving: () => void,
  ): Promise<void>;
  /** The position of a FEN or the games of a PGN file; at least one. */
  read(bytes: Uint8Array<ArrayBuffer>, reading: Reading): Promise<ImportedGame[]>;
  courses(): Promise<Course[]>;
  drills(): Promise<DrillTitle[]>;
  /** Where the host is this device: fetches all that would otherwise load on first use. */
  keepOffline?(): Promise<void>;
  /** The text of a drawing, or of a board's geometry. */
  art(name: string): Promise<string>;
}

/** What to assume where a file does not say. */
export interface Reading {
  /** The game of records that name none. */
  variant: VariantId;
  /** The user has chosen that game, so the host may not prefer chess. */
  exact: boolean;
  /** The house rules of a FEN. */
  house: HouseRuleId[];
}

/** Requests that hold all of their state, with their answers. */
export interface Questions {
  analysis: [AnalysisRequest, AnalysisView];
  'analysis/lines': [LinesRequest, LinesView];
  'analysis/review': [ReviewRequest, ReviewView];
  'analysis/picture': [PictureRequest, string];
  'analysis/retry': [RetryRequest, RetryView];
  'analysis/explorer': [ExplorerRequest, ExplorerView];
  'coach/hint': [HintRequest, HintView];
  'coach/threats': [ThreatsRequest, ThreatsView];
  puzzles: [PuzzleRequest, PuzzleView];
  'puzzles/next': [NextPuzzleRequest, PuzzleInfo];
  'puzzles/themes': [ThemesRequest, ThemeView[]];
  'puzzles/worksheet': [WorksheetRequest, WorksheetPuzzle[]];
  drills: [DrillRequest, DrillView];
  odds: [OddsRequest, OddsView];
  progress: [ProgressRequest, ProgressView];
  editor: [EditorRequest, EditorView];
  lessons: [LessonRequest, LessonView];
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
