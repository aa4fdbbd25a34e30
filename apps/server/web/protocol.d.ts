// Generated from the Rust types by `UPDATE_PROTOCOL=1 cargo test -p vorchess-server --lib`.

/**
 * What the viewer may do now.
 */
export type Abilities = {
/**
 * Make a move.
 */
move: boolean,
/**
 * Offer a draw.
 */
draw: boolean,
/**
 * Ask for a takeback.
 */
takeback: boolean,
/**
 * Offer a rematch.
 */
rematch: boolean,
/**
 * Resign.
 */
resign: boolean,
/**
 * Abort.
 */
abort: boolean, };

/**
 * The acceptance of a challenge.
 */
export type Acceptance = {
/**
 * A program plays. This marks the account as a bot for good.
 */
bot?: boolean | null, };

/**
 * An account, as its owner sees it.
 */
export type AccountView = { name: string, bot: boolean, admin: boolean, created_at: number,
/**
 * Sessions and bot tokens, the oldest first. A bot token sees only itself.
 */
sessions: Array<SessionView>, muted: Array<string>, blocked: Array<string>, };

/**
 * What a player can do. `seq` is that of the view being answered: with it, an action that comes
 * late or twice is refused as stale.
 */
export type Action = { "type": "move",
/**
 * The move, in any notation.
 */
move: string,
/**
 * The view being answered.
 */
seq?: number | null, } | { "type": "offer",
/**
 * What is proposed.
 */
offer: OfferKind,
/**
 * The view being answered.
 */
seq?: number | null, } | { "type": "accept",
/**
 * The offer.
 */
offer: OfferKind,
/**
 * The view being answered.
 */
seq?: number | null, } | { "type": "decline",
/**
 * The offer.
 */
offer: OfferKind,
/**
 * The view being answered.
 */
seq?: number | null, } | { "type": "resign",
/**
 * The view being answered.
 */
seq?: number | null, } | { "type": "abort" };

/**
 * What an administrator can do.
 */
export type AdminAction = { "type": "ban", name: string, } | { "type": "unban", name: string, } | { "type": "rename", name: string, new_name: string, } | { "type": "reset-password", name: string, } | { "type": "unlist", game: string, } | { "type": "close-report", id: string, } | { "type": "prune", days: number, };

/**
 * What came of an administrator's action.
 */
export type AdminResult = {
/**
 * After `reset-password`.
 */
recovery_code: string | null,
/**
 * After `prune`, how many games have gone.
 */
pruned: number | null, };

/**
 * A change at the cursor.
 */
export type AnalysisCommand = { "type": "play",
/**
 * In any notation.
 */
moves: Array<string>, } | { "type": "remove" } | { "type": "promote" } | { "type": "comment",
/**
 * The new one.
 */
text: string, } | { "type": "draw",
/**
 * As in PGN's `[%cal]` and `[%csl]`: `Ge2e4`, `Rd4`.
 */
shapes: Array<string>, } | { "type": "glyph",
/**
 * As PGN numbers them: 1 is `!` and 2 is `?`. Left out, there is none.
 */
nag?: number | null, };

/**
 * An analysis board to show, or to change and then show.
 */
export type AnalysisRequest = {
/**
 * The board.
 */
state: AnalysisState,
/**
 * The change.
 */
command?: AnalysisCommand | null, };

/**
 * An analysis board: a `pgn`, or else a `fen`, or else the start of a game.
 */
export type AnalysisState = {
/**
 * The game, unless the `pgn` names another.
 */
variant?: VariantId | null,
/**
 * The house rules, unless the `pgn` has a `HouseRules` tag.
 */
house?: Array<HouseRuleId>,
/**
 * A game with its variations.
 */
pgn?: string | null,
/**
 * A position with no moves.
 */
fen?: string | null,
/**
 * The cursor, as an index of a view's `nodes`; the start by default.
 */
node?: number | null, };

/**
 * An analysis board. Its `pgn` and `node` are the state for the next request.
 */
export type AnalysisView = {
/**
 * The game.
 */
variant: VariantId,
/**
 * The house rules in force.
 */
house: Array<HouseRuleId>,
/**
 * The whole tree as canonical PGN.
 */
pgn: string,
/**
 * The cursor.
 */
node: number,
/**
 * The PGN's tags.
 */
tags: { [key in string]: string },
/**
 * The players at the start, in the order of play.
 */
players: Array<Color>,
/**
 * The start, then the main line, then the variations.
 */
nodes: Array<NodeView>,
/**
 * The board at the cursor.
 */
board: BoardView,
/**
 * The first other move that the tree has in place of the one at the cursor.
 */
alternative: MoveView | null,
/**
 * The result as a sentence, if the game ends at the cursor.
 */
outcome_text: string | null,
/**
 * The same result, with its points.
 */
outcome: OutcomeView | null, };

/**
 * A game in the archive.
 */
export type ArchivedGame = { id: string, variant: VariantId, house: Array<HouseRuleId>, clock: ClockSpec | null, rated: boolean, status: Status, opened_at: number,
/**
 * In the order of play.
 */
seats: Array<ArchivedSeat>, outcome: OutcomeView | null, outcome_text: string | null,
/**
 * How long the game was, once it has a result.
 */
plies: number | null,
/**
 * In a player's list, their seat.
 */
color: Color | null,
/**
 * In a player's list, their rating before a game that has been counted.
 */
rating: number | null, rating_change: number | null, };

/**
 * A seat of a game in the archive.
 */
export type ArchivedSeat = { color: Color,
/**
 * Null while the seat is free.
 */
name: string | null,
/**
 * The level, if the computer has it.
 */
level: number | null,
/**
 * The name of the player's account.
 */
account: string | null, bot: boolean, };

/**
 * A try at a puzzle, with what is needed of the puzzle, which a later release may not have.
 */
export type Attempt = { at: number, id: string, variant: VariantId, rating: number, themes: Array<Theme>, solved: boolean, };

/**
 * A position with everything that a frontend shows about it, so that none decides a rule.
 */
export type BoardView = {
/**
 * The position.
 */
fen: string,
/**
 * The player to move.
 */
turn: Color,
/**
 * The players still in, in the order of play.
 */
players: Array<Color>,
/**
 * The pieces.
 */
pieces: Array<PieceView>,
/**
 * The portals.
 */
portals: Array<PortalView>,
/**
 * Every king in check. With three players it need not be that king's turn.
 */
checks: Array<CheckView>,
/**
 * On a round board, how the Vortex stands for each player still in.
 */
vortex: Array<VortexView>,
/**
 * What each army has and has lost.
 */
material: Array<MaterialView>,
/**
 * The last move made.
 */
last_move: MoveView | null,
/**
 * The legal moves.
 */
moves: Array<MoveView>,
/**
 * Where the pieces and portals of the other players could go if it were their turn.
 */
reach: Array<Reach>, };

/**
 * A token that plays for an account, and cannot manage it.
 */
export type BotToken = { id: string, token: string, };

/**
 * One player's right to castle on one side.
 */
export type CastlingRight = {
/**
 * The player.
 */
color: Color,
/**
 * On the king's side, not the queen's.
 */
kingside: boolean, };

/**
 * A challenge that has been sent.
 */
export type ChallengeMade = {
/**
 * Also the id of its game.
 */
id: string,
/**
 * The token of the challenger's seat.
 */
token: string, };

/**
 * How far a challenge has got.
 */
export type ChallengeStatus = "open" | "accepted" | "declined";

/**
 * A challenge.
 */
export type ChallengeView = { id: string, from: PlayerTag, to: PlayerTag, variant: VariantId, house: Array<HouseRuleId>, clock: ClockSpec | null, rated: boolean,
/**
 * The challenger's seat, unless it is drawn by lot.
 */
color: Color | null, status: ChallengeStatus, expires_at: number, };

/**
 * Someone's challenges.
 */
export type Challenges = {
/**
 * Those that wait for an answer.
 */
incoming: Array<ChallengeView>, outgoing: Array<ChallengeView>, };

/**
 * What somebody has said. Show it as plain text.
 */
export type ChatLine = {
/**
 * It rises through the game's lines.
 */
number: number, room: Room, name: string,
/**
 * The name is an account's.
 */
account: boolean,
/**
 * A player's seat.
 */
color: Color | null, text: string, at: number, };

/**
 * A king in check.
 */
export type CheckView = {
/**
 * Whose king it is.
 */
color: Color,
/**
 * Where it stands.
 */
king: Space,
/**
 * The pieces that attack it.
 */
by: Array<Space>, };

/**
 * A claim against those who have left.
 */
export type Claim = {
/**
 * Call it a draw, rather than have them forfeit.
 */
draw?: boolean | null, };

/**
 * A message from a client.
 */
export type ClientMessage = Action | Query;

/**
 * A time control: `initial_ms` with or without `increment_ms`, or else `days` for each move.
 */
export type ClockSpec = {
/**
 * What each player starts with, up to a day.
 */
initial_ms?: number | null,
/**
 * What each move adds, up to an hour.
 */
increment_ms?: number | null,
/**
 * Days for each move, from 1 to 14.
 */
days?: number | null, };

export type Color = "white" | "black" | "red";

/**
 * The people at a game, as one viewer sees them.
 */
export type Company = {
/**
 * In the order of play.
 */
seats: Array<SeatCompany>,
/**
 * On a socket, only the lines that it has not sent.
 */
chat: Array<ChatLine>,
/**
 * Where the viewer may write, if anywhere.
 */
room: Room | null, };

/**
 * What a game's socket also sends, if it was opened with `company=true`.
 */
export type CompanyMessage = { "type": "company" } & Company;

/**
 * The password, once more.
 */
export type Confirmation = { password: string, };

/**
 * The lessons of one game.
 */
export type Course = {
/**
 * The game.
 */
variant: VariantId,
/**
 * In the order to take them.
 */
lessons: Array<LessonTitle>, };

/**
 * A name and a password.
 */
export type Credentials = {
/**
 * 2 to 30 letters of one alphabet, digits, `-` and `_`. Its case does not matter.
 */
name: string,
/**
 * 8 to 256 characters.
 */
password: string, };

/**
 * An offer that was turned down, in words or by a move, or withdrawn.
 */
export type DeclinedOffer = {
/**
 * What was proposed.
 */
offer: OfferKind,
/**
 * Who proposed it.
 */
offered_by: Color,
/**
 * Who turned it down; the same player if it was withdrawn.
 */
by: Color, };

/**
 * A third of the puzzles, by their ratings.
 */
export type Difficulty = "easy" | "medium" | "hard";

/**
 * A drill, and what the learner has played in it.
 */
export type DrillRequest = {
/**
 * The drill's id.
 */
drill: string,
/**
 * Chooses the position.
 */
seed: number,
/**
 * The learner's own moves, in any notation.
 */
moves: Array<string>, };

/**
 * A drill in a list.
 */
export type DrillTitle = {
/**
 * What a request calls it.
 */
id: string,
/**
 * What people call it.
 */
title: string,
/**
 * What it teaches.
 */
text: string,
/**
 * How many men it has, kings included.
 */
men: number, };

/**
 * A drill as it stands.
 */
export type DrillView = {
/**
 * How far it has got. A move that throws the result away is missed.
 */
state: LessonState,
/**
 * The learner.
 */
color: Color,
/**
 * The board after the learner's last move and after the reply; at first, the start alone.
 */
boards: Array<BoardView>,
/**
 * What the drill teaches, or what the last move was worth.
 */
text: string,
/**
 * What to do; empty at the end.
 */
task: string,
/**
 * While it is open, the best moves, in long form.
 */
solutions: Array<string>, };

/**
 * A change to a position.
 */
export type Edit = { "type": "put",
/**
 * Where.
 */
space: Space,
/**
 * Whose it is.
 */
color: Color,
/**
 * What it is; left out for the portal.
 */
role?: RoleId | null, } | { "type": "take",
/**
 * Which.
 */
space: Space, } | { "type": "shift",
/**
 * Where it stands.
 */
from: Space,
/**
 * Where it goes.
 */
to: Space, } | { "type": "turn",
/**
 * The player.
 */
color: Color, } | { "type": "order",
/**
 * In the order of play.
 */
players: Array<Color>, } | { "type": "castling",
/**
 * All that hold.
 */
rights: Array<CastlingRight>, } | { "type": "resting",
/**
 * Their owners.
 */
players: Array<Color>, } | { "type": "en-passant",
/**
 * Left out, there is none.
 */
space?: Space | null, } | { "type": "clear" };

/**
 * A position to describe, or to change and then describe.
 */
export type EditorRequest = {
/**
 * The game, unless the FEN shows another board; `vorchess` by default.
 */
variant?: VariantId | null,
/**
 * The house rules. Those that the FEN's other board does not have are dropped.
 */
house?: Array<HouseRuleId>,
/**
 * The position, valid or not; the start by default.
 */
fen?: string | null,
/**
 * The change.
 */
edit?: Edit | null,
/**
 * Also list where each piece can go.
 */
with_reach?: boolean, };

/**
 * A position being set up. Its `variant`, `house` and `fen` are the state for the next request.
 */
export type EditorView = {
/**
 * The game.
 */
variant: VariantId,
/**
 * The house rules in force.
 */
house: Array<HouseRuleId>,
/**
 * The position.
 */
fen: string,
/**
 * The pieces.
 */
pieces: Array<PieceView>,
/**
 * The portals.
 */
portals: Array<PortalView>,
/**
 * The player to move.
 */
turn: Color,
/**
 * The players still in, in the order of play.
 */
players: Array<Color>,
/**
 * The castling rights that hold.
 */
castling: Array<CastlingRight>,
/**
 * Those that the kings and rooks allow.
 */
possible_castling: Array<CastlingRight>,
/**
 * The players whose portals can be set to rest, or not to.
 */
possible_resting: Array<Color>,
/**
 * Where a pawn can be taken en passant.
 */
en_passant: Space | null,
/**
 * Where that could be, going by the board.
 */
possible_en_passant: Array<Space>,
/**
 * Every reason why the position is not valid.
 */
faults: Array<FaultView>,
/**
 * The result as a sentence, if the position is valid and the game is over.
 */
outcome_text: string | null,
/**
 * If it was asked for, where each piece can go or attacks, check set aside.
 */
reach?: Array<Reach>, };

/**
 * A way for a game to end, and what it scores by default.
 */
export type EndingView = {
/**
 * What ends it.
 */
reason: ReasonId,
/**
 * It has a winner.
 */
decisive: boolean,
/**
 * What the winner scores, or else each player.
 */
points: Score, };

/**
 * An entry in a tournament.
 */
export type Entered = {
/**
 * The name as the event keeps it.
 */
name: string,
/**
 * The player's secret, which also holds their seat in each of their games.
 */
token: string, };

/**
 * A player in a tournament.
 */
export type EntrantView = { name: string,
/**
 * The level, if this is the computer.
 */
level: number | null,
/**
 * Whether they can play here: false for a person whom the organiser entered.
 */
online: boolean, withdrawn: boolean, };

/**
 * The body of every 4xx and 5xx response.
 */
export type ErrorBody = { error: Problem, };

/**
 * A move of the book.
 */
export type ExplorerMove = {
/**
 * Such as `e2e4`.
 */
long: string,
/**
 * Such as `e4`.
 */
san: string,
/**
 * How often it was played.
 */
games: number,
/**
 * How many of those games White won.
 */
white: number,
/**
 * How many were drawn.
 */
draws: number,
/**
 * How many Black won.
 */
black: number, };

/**
 * A request for the book's moves at the cursor.
 */
export type ExplorerRequest = {
/**
 * The board.
 */
state: AnalysisState, };

/**
 * What the book has for a position.
 */
export type ExplorerView = {
/**
 * Whose games these are, or why there are none.
 */
label: string,
/**
 * The most played first.
 */
moves: Array<ExplorerMove>, };

/**
 * A reason why a position is not valid.
 */
export type FaultView = {
/**
 * For people.
 */
message: string,
/**
 * The spaces to look at.
 */
spaces: Array<Space>, };

/**
 * Who meets whom.
 */
export type FormatId = "swiss" | "round-robin" | "double-round-robin";

/**
 * A game that has been created.
 */
export type GameCreated = { id: string,
/**
 * The secret for `colors`; null if the request took no seat.
 */
token: string | null,
/**
 * The seats that the request took for people.
 */
colors: Array<Color>, };

/**
 * Some of a player's games, the newest first.
 */
export type GamePage = { games: Array<ArchivedGame>,
/**
 * The `before` of the next page, if there is one.
 */
next: string | null, };

/**
 * How a game ended for the person.
 */
export type GameResult = "win" | "draw" | "loss";

/**
 * A game in a list.
 */
export type GameSummary = { id: string,
/**
 * The game being played.
 */
variant: VariantId,
/**
 * The house rules in force.
 */
house: Array<HouseRuleId>,
/**
 * Whether the result counts for ratings.
 */
rated?: boolean,
/**
 * How far it has got.
 */
status: Status,
/**
 * Every seat, in the order of play.
 */
seats: Array<SeatView>,
/**
 * The player to move.
 */
turn: Color,
/**
 * How many plies have been played.
 */
ply: number,
/**
 * The time control.
 */
clock: ClockSpec | null,
/**
 * The result.
 */
outcome: OutcomeView | null,
/**
 * The result as a sentence.
 */
outcome_text: string | null,
/**
 * Whether an offer of a rematch stands.
 */
rematch_offered: boolean,
/**
 * The id of the rematch, once it has begun.
 */
next_game: string | null,
/**
 * The pieces.
 */
pieces: Array<PieceView>,
/**
 * The portals.
 */
portals: Array<PortalView>,
/**
 * Both ends of the last ply, if that was a move.
 */
last_move: Array<Space>, };

/**
 * The games that are now the account's, with their rematches.
 */
export type GamesKept = { kept: Array<string>, };

/**
 * A game, and the token of a seat in it.
 */
export type GuestGame = { id: string, token: string, };

/**
 * Up to 40 games that a guest has played.
 */
export type GuestGames = { games: Array<GuestGame>, };

/**
 * A request for a hint at the cursor.
 */
export type HintRequest = {
/**
 * The board.
 */
state: AnalysisState, };

/**
 * A hint, to be shown a field at a time.
 */
export type HintView = {
/**
 * What to look for.
 */
idea: string,
/**
 * What to move, as a sentence.
 */
piece: string,
/**
 * The move.
 */
move: MoveView,
/**
 * Its reason.
 */
why: string, };

export type HouseRuleId = "free-castle" | "pawns-never-bar" | "safe-entry" | "dead-pieces-bar" | "scheduled-portals";

/**
 * A switch. Its picture is the art `house-ID.svg`.
 */
export type HouseRuleView = {
/**
 * Its id.
 */
id: HouseRuleId,
/**
 * Its name.
 */
name: string,
/**
 * What it changes, in one sentence.
 */
summary: string,
/**
 * What its picture shows.
 */
example: string, };

/**
 * A game of a file, or why it cannot be read.
 */
export type ImportedGame = { "type": "game",
/**
 * Which game it is.
 */
variant: VariantId,
/**
 * The house rules in force.
 */
house: Array<HouseRuleId>,
/**
 * As canonical PGN.
 */
pgn: string,
/**
 * Its tags.
 */
tags: { [key in string]: string },
/**
 * The length of its main line.
 */
plies: number,
/**
 * The game that it was taken for, if it names none.
 */
assumed_variant?: VariantId | null, } | { "type": "refused",
/**
 * Why, and where.
 */
message: string,
/**
 * The game that it was taken for, if it names none.
 */
assumed_variant?: VariantId | null, };

/**
 * A request for a seat.
 */
export type JoinGame = {
/**
 * A guest must give one. An account has its own.
 */
name?: string | null,
/**
 * A program plays. This marks an account as a bot for good.
 */
bot?: boolean | null,
/**
 * By default the first free seat in the order of play.
 */
color?: Color | null,
/**
 * The token to be, drawn at random by the client: 32 to 128 letters, digits, `-` and `_`.
 * With it the request is safe to repeat, and gives the seat that the secret already holds.
 */
secret?: string | null, };

/**
 * A request to play in a tournament.
 */
export type JoinTournament = {
/**
 * On real boards it may be one that the organiser has listed, which is then claimed.
 */
name: string,
/**
 * Only claim a listed name: never enter a new player.
 */
listed?: boolean | null,
/**
 * The token to be, drawn at random by the client: 32 to 128 letters, digits, `-` and `_`.
 * With it the request is safe to repeat, and gives the entry that the secret already holds.
 */
secret?: string | null, };

/**
 * A line of a leaderboard.
 */
export type Leader = { name: string, rating: number, provisional: boolean, games: number, };

/**
 * The best hundred, with provisional ratings after all others.
 */
export type Leaderboard = { players: Array<Leader>, };

/**
 * The seats of people who were listed by name, in a game against the computer.
 */
export type LentSeats = { game: string,
/**
 * It holds those seats, and nothing else.
 */
token: string, };

/**
 * A lesson, and what the learner has played in it.
 */
export type LessonRequest = {
/**
 * The lesson's id.
 */
lesson: string,
/**
 * The learner's own moves, in any notation.
 */
moves: Array<string>, };

/**
 * How far a learner has got.
 */
export type LessonState = "open" | "missed" | "solved";

/**
 * A lesson in a list.
 */
export type LessonTitle = {
/**
 * What a request calls it.
 */
id: string,
/**
 * What people call it.
 */
title: string, };

/**
 * A lesson as it stands.
 */
export type LessonView = {
/**
 * How far it has got.
 */
state: LessonState,
/**
 * The board after the learner's last move and after each reply; at first, the start alone.
 */
boards: Array<BoardView>,
/**
 * The explanation, the nudge after a miss, or the moral at the end.
 */
text: string,
/**
 * What to do; empty at the end.
 */
task: string,
/**
 * The spaces that the task names.
 */
spaces: Array<Space>,
/**
 * The rival to keep out of the Vortex, if that is the task.
 */
vortex_for: Color | null,
/**
 * While it is open, every move that does the task, in long form.
 */
solutions: Array<string>, };

/**
 * How the games against one level have ended.
 */
export type LevelResults = {
/**
 * From 1 to 8.
 */
level: number,
/**
 * The person's.
 */
wins: number,
/**
 * Nobody's.
 */
draws: number,
/**
 * The computer's wins.
 */
losses: number, };

/**
 * A move of a line.
 */
export type LineMove = {
/**
 * Such as `e2e4`.
 */
long: string,
/**
 * Such as `e4`.
 */
san: string,
/**
 * Whose it is.
 */
color: Color,
/**
 * The move number.
 */
number: number, };

/**
 * A way for the game to go on.
 */
export type LineView = {
/**
 * Such as `+0.35`, or `#-2` for a loss in two moves.
 */
score: string,
/**
 * In a solved ending, what stands in place of the score: `White wins in 14` or `Draw`.
 */
verdict?: string | null,
/**
 * At least one.
 */
moves: Array<LineMove>, };

/**
 * A request for the best lines. Asked again, an engine that has kept its memory looks deeper.
 */
export type LinesRequest = {
/**
 * The board.
 */
state: AnalysisState,
/**
 * How long to think. A host may stop sooner.
 */
ms: number,
/**
 * How many lines, from 1 to 5.
 */
lines: number, };

/**
 * What the engine makes of a position.
 */
export type LinesView = {
/**
 * The plies searched in full.
 */
depth: number,
/**
 * How the game stands.
 */
shares: Shares,
/**
 * The player whom a positive score favours: White, or among three the one to move.
 */
viewpoint: Color,
/**
 * Best first; none if the game is over.
 */
lines: Array<LineView>,
/**
 * In a solved ending, every legal move with its verdict, best first; otherwise none.
 */
solved: Array<SolvedMove>, };

/**
 * A list of players that has been entered.
 */
export type ListEntered = {
/**
 * The names that were found.
 */
names: Array<string>,
/**
 * What was guessed or left out, for the organiser to check.
 */
notes: Array<string>, };

/**
 * The public games, the latest first, and who waits for one.
 */
export type Lobby = {
/**
 * With a free seat, from the last hour, or with days for a move, the last 14 days.
 */
open: Array<GameSummary>,
/**
 * Being played, with a move in the last ten minutes.
 */
live: Array<GameSummary>,
/**
 * How many people have the lobby's socket open, or are seeking.
 */
online: number, seeks: Array<SeekView>, };

/**
 * A message from the lobby's socket.
 */
export type LobbyMessage = { "type": "seeking",
/**
 * The `seeker` of one's own seeks.
 */
you: string, wishes: Array<Wish>, } | { "type": "lobby", online: number, seeks: Array<SeekView>, open: Array<ArchivedGame>, } | { "type": "challenges" } & Challenges | { "type": "seated" } & Seated | { "type": "pong" } | { "type": "error", error: Problem, };

/**
 * A message to the lobby's socket.
 */
export type LobbyRequest = { "type": "seek", wishes: Array<Wish>,
/**
 * A guest's name.
 */
name?: string | null,
/**
 * A program plays. This marks an account as a bot for good.
 */
bot?: boolean | null,
/**
 * Whether to be paired with bots; true by default.
 */
bots?: boolean | null, } | { "type": "ping" };

/**
 * One army's material.
 */
export type MaterialView = {
/**
 * The army.
 */
color: Color,
/**
 * Its pieces on the board, counted 1, 3, 3, 5 and 9.
 */
value: number,
/**
 * What it lacks of a full army, pawns first.
 */
lost: Array<RoleId>, };

/**
 * A move.
 */
export type MoveRequest = {
/**
 * In any notation.
 */
move: string,
/**
 * The view being answered. If the board has changed since, the move is refused with 409.
 */
seq?: number | null, };

/**
 * What a review makes of one move.
 */
export type MoveReview = {
/**
 * Its place in the main line, from 1, which is also its node.
 */
ply: number,
/**
 * Whose it is.
 */
color: Color,
/**
 * Such as `e4`.
 */
san: string,
/**
 * The mover's share of the game with the best move, in thousandths.
 */
before: number,
/**
 * And with this one.
 */
after: number,
/**
 * How bad it is, if it is bad. Only then are there the fields below.
 */
slip?: Slip | null,
/**
 * What is wrong with it.
 */
reason?: string | null,
/**
 * The best move, such as `d4`.
 */
better?: string | null,
/**
 * The same in long form.
 */
better_long?: string | null,
/**
 * What is good about that.
 */
better_reason?: string | null,
/**
 * The kind of puzzle that would have helped.
 */
theme?: Theme | null, };

/**
 * A move with all that is needed to offer, animate and announce it.
 * Fields that do not apply are left out.
 */
export type MoveView = {
/**
 * Such as `e2e4`.
 */
long: string,
/**
 * Such as `e4`.
 */
san: string,
/**
 * Where it starts.
 */
from: Space,
/**
 * Where it ends.
 */
to: Space,
/**
 * What moves; left out for a portal.
 */
role?: RoleId | null,
/**
 * Every space on the way, both ends and both portals included.
 */
route: Array<Space>,
/**
 * The index in `route` of the portal entered. The next is the one it comes out of.
 */
transit?: number | null,
/**
 * The piece captured, where it stood.
 */
captured?: PieceView | null,
/**
 * The piece that a pawn becomes, where it is put.
 */
promoted?: PieceView | null,
/**
 * The rook's move in castling.
 */
rook?: RookMove | null,
/**
 * The piece enters the Vortex and is lost: ask before playing it.
 */
lost_in_vortex?: boolean,
/**
 * The king leaves the Castle for good: ask before playing it.
 */
king_leaves_castle?: boolean,
/**
 * The players who go out after it.
 */
eliminated?: Array<Color>, };

/**
 * A request for a bot token.
 */
export type NewBotToken = {
/**
 * Up to 40 characters, to tell it from others.
 */
label?: string | null, };

/**
 * A challenge to a game of two.
 */
export type NewChallenge = {
/**
 * The name of an account.
 */
to: string, variant?: VariantId | null, house?: Array<HouseRuleId> | null, clock?: ClockSpec | null, rated?: boolean | null,
/**
 * The challenger's seat; drawn by lot if left out.
 */
color?: Color | null,
/**
 * A guest's name.
 */
name?: string | null,
/**
 * A program plays. This marks an account as a bot for good.
 */
bot?: boolean | null, };

/**
 * A request for a game.
 */
export type NewGame = {
/**
 * The game to play; `vorchess` by default.
 */
variant?: VariantId | null,
/**
 * The house rules; none by default.
 */
house?: Array<HouseRuleId>,
/**
 * The first position. Without it, the order of play of `vorchess3` is drawn from the bag.
 */
fen?: string | null,
/**
 * The time control; none by default.
 */
clock?: ClockSpec | null,
/**
 * The seats to fill now. The others stay free for whoever joins.
 */
seats?: Array<SeatRequest>,
/**
 * List the game for anyone to join or watch. Otherwise only its link leads to it.
 */
public?: boolean,
/**
 * Let the computer resign a hopeless game against a person. Otherwise it plays to the end.
 */
computer_resigns?: boolean,
/**
 * The result counts for ratings. It needs accounts, a clock and the usual start, and rules
 * out house rules and the computer.
 */
rated?: boolean,
/**
 * Everyone keeps their seat in a rematch, as a game at odds needs.
 */
keep_seats?: boolean, };

/**
 * Something to say.
 */
export type NewLine = {
/**
 * 1 to 300 characters.
 */
text: string, };

/**
 * A new password, on the strength of the old.
 */
export type NewPassword = { password: string, new_password: string, };

/**
 * A change of [`Relation`].
 */
export type NewRelation = { relation: Relation, };

/**
 * A complaint to the administrator, about a player, a game or both.
 */
export type NewReport = {
/**
 * 1 to 1,000 characters.
 */
text: string,
/**
 * The name of an account.
 */
player?: string | null,
/**
 * The id of a game.
 */
game?: string | null, };

/**
 * A request for a tournament.
 */
export type NewTournament = { title?: string | null,
/**
 * `vorchess` by default.
 */
variant?: VariantId | null,
/**
 * The house rules of every game; none by default.
 */
house?: Array<HouseRuleId> | null,
/**
 * `swiss` (the default), `round-robin` or `double-round-robin`.
 */
format?: FormatId | null,
/**
 * By default, as many as the field needs.
 */
rounds?: number | null,
/**
 * By default the variant's own.
 */
scoring?: ScoringId | null, clock?: ClockSpec | null,
/**
 * Whether people who joined play each other here (the default) or on wooden boards.
 */
online?: boolean | null,
/**
 * A player who takes longer over their first move forfeits. Five minutes by default.
 */
no_show_ms?: number | null,
/**
 * Decides every draw of lots; random by default.
 */
seed?: number | null, };

/**
 * A request for a puzzle that suits someone.
 */
export type NextPuzzleRequest = {
/**
 * The game.
 */
variant: VariantId,
/**
 * Seconds since 1970 by the local clock, so that days turn at the solver's midnight.
 */
now: number,
/**
 * What they have done so far.
 */
progress?: Progress | null,
/**
 * Only a puzzle with this theme.
 */
theme?: Theme | null,
/**
 * The puzzle of the day, which is the same for everybody.
 */
daily?: boolean,
/**
 * Chooses among those that suit; `now` by default.
 */
seed?: number | null,
/**
 * The id of a puzzle to pass over.
 */
skip?: string | null, };

/**
 * The start of a tree, or a ply in it.
 */
export type NodeView = {
/**
 * The node before; null at the start.
 */
parent: number | null,
/**
 * The node that continues the line, then its alternatives.
 */
children: Array<number>,
/**
 * Whose ply it is.
 */
color: Color,
/**
 * The move number.
 */
number: number,
/**
 * As in PGN; empty at the start.
 */
san: string,
/**
 * Such as `??` and `±`.
 */
glyphs: Array<string>,
/**
 * The comment before the move.
 */
before: string,
/**
 * The comment after it.
 */
comment: string,
/**
 * The arrows and circles on the board after it, such as `Ge2e4` and `Rd4`.
 */
shapes?: Array<string>,
/**
 * How the game then stands, if it is over or has been reviewed.
 */
shares: Shares | null, };

/**
 * A request for the first position of a game at odds.
 */
export type OddsRequest = {
/**
 * The game.
 */
variant: VariantId,
/**
 * The house rules.
 */
house?: Array<HouseRuleId>,
/**
 * Who gives the odds.
 */
color: Color,
/**
 * The men to take away, such as a rook and a pawn.
 */
men: Array<RoleId>,
/**
 * Draws the order of play among three.
 */
seed?: number | null, };

/**
 * The first position of a game at odds.
 */
export type OddsView = {
/**
 * To start a game from.
 */
fen: string, };

/**
 * What players can propose to each other.
 */
export type OfferKind = "draw" | "takeback" | "rematch";

/**
 * An offer that waits for answers.
 */
export type OfferView = {
/**
 * What is proposed.
 */
offer: OfferKind,
/**
 * Who proposed it.
 */
by: Color,
/**
 * Who has yet to accept.
 */
waiting_for: Array<Color>,
/**
 * Whether the viewer is among them.
 */
yours_to_answer: boolean,
/**
 * How many plies a takeback would undo.
 */
plies?: number | null, };

/**
 * What an organiser can do.
 */
export type OrganiserAction = { "type": "add-player", name: string, } | { "type": "add-computer", level: number, name?: string, } | { "type": "rename", name: string, new_name: string, } | { "type": "withdraw", name: string, } | { "type": "reinstate", name: string, } | { "type": "free-name", name: string, } | { "type": "set-entries", open: boolean, } | { "type": "set-rounds", rounds: number, } | { "type": "start-round",
/**
 * The round meant, so that a request sent twice starts only one.
 */
round?: number, } | { "type": "undo-round" } | { "type": "set-result", round: number, table: number,
/**
 * The winner's name; null for a draw or, with `forfeit`, when nobody came.
 */
winner?: string | null,
/**
 * Needed for a win. A draw is by agreement unless this says otherwise.
 */
reason?: ReasonId, } | { "type": "clear-result", round: number, table: number, };

/**
 * How a game ended.
 */
export type OutcomeView = {
/**
 * The winner; null in a draw.
 */
winner: Color | null,
/**
 * What ended it.
 */
reason: ReasonId,
/**
 * What each player scores.
 */
points: { [key in Color]?: Score }, };

/**
 * A player at a table of a round.
 */
export type PairedSeat = { color: Color, name: string,
/**
 * What they scored, once there is a result.
 */
points: Score | null, };

/**
 * The result at a table of a round.
 */
export type PairingResult = {
/**
 * The winner's name; null for a draw or, with `forfeit`, when nobody came.
 */
winner: string | null, reason: ReasonId, };

/**
 * A table of a round.
 */
export type PairingView = { table: number,
/**
 * In the order of play.
 */
seats: Array<PairedSeat>,
/**
 * The id of its game; null if it is not played here, or if its result has been cleared.
 */
game: string | null, result: PairingResult | null, };

/**
 * A request for a picture of the position at the cursor.
 */
export type PictureRequest = {
/**
 * The board.
 */
state: AnalysisState,
/**
 * Whose army is at the bottom.
 */
viewpoint: Color,
/**
 * The state's `fen` may be any arrangement of men, as the editor's is.
 */
free_form?: boolean,
/**
 * Arrows and circles, such as `Ge2e4` and `Rd4`, beside those that the `pgn` has.
 */
shapes?: Array<string>,
/**
 * A text under the board, of up to 300 characters.
 */
caption?: string, };

/**
 * A piece on a space.
 */
export type PieceView = {
/**
 * Where it stands.
 */
space: Space,
/**
 * Whose it is.
 */
color: Color,
/**
 * What it is.
 */
role: RoleId,
/**
 * Its owner is out of the game.
 */
dead?: boolean, };

/**
 * A finished game against the computer.
 */
export type PlayedGame = { at: number, id: string, variant: VariantId, level: number, result: GameResult, };

/**
 * How well one player played.
 */
export type PlayerSummary = {
/**
 * The player.
 */
color: Color,
/**
 * From 0 to 100, which is for the engine's own moves throughout.
 */
accuracy: number,
/**
 * Their moves marked `??`.
 */
blunders: number,
/**
 * Those marked `?`.
 */
mistakes: number,
/**
 * Those marked `?!`.
 */
inaccuracies: number, };

/**
 * Someone in the lobby.
 */
export type PlayerTag = { name: string,
/**
 * The name is an account's.
 */
account: boolean, bot: boolean,
/**
 * An account's rating in the variant at hand.
 */
rating: number | null, provisional: boolean, };

/**
 * An entry of the move list.
 */
export type PlyView = {
/**
 * Whose turn it was.
 */
color: Color,
/**
 * The move number.
 */
number: number,
/**
 * As in PGN: `Nc3`, or `Red:resigns` for a player who left in place of a move.
 */
san: string,
/**
 * The move; null for a player who left.
 */
move: MoveView | null,
/**
 * The position after it.
 */
fen: string,
/**
 * The player's clock after it.
 */
time_ms: number | null, };

/**
 * A portal.
 */
export type PortalView = {
/**
 * Where it stands.
 */
space: Space,
/**
 * Whose it is.
 */
color: Color,
/**
 * It sits out its owner's next move.
 */
resting: boolean, };

/**
 * Puzzles that would help one player.
 */
export type Practice = {
/**
 * The player.
 */
color: Color,
/**
 * The theme.
 */
theme: Theme,
/**
 * What people call it.
 */
title: string, };

/**
 * Why something was refused.
 */
export type Problem = {
/**
 * An id for programs, such as `illegal-move` or `stale`.
 */
code: string,
/**
 * A sentence for people.
 */
message: string, };

/**
 * An account, as anyone sees it.
 */
export type Profile = { name: string, bot: boolean, banned: boolean, online: boolean, created_at: number,
/**
 * For every variant, by its id.
 */
ratings: { [key in string]: RatingView }, };

/**
 * The stored form of someone's progress, which is also the file that they export.
 */
export type Progress = {
/**
 * 1.
 */
version: number,
/**
 * Games against the computer, the oldest first.
 */
games: Array<PlayedGame>,
/**
 * Tries at puzzles, the oldest first.
 */
puzzles: Array<Attempt>,
/**
 * The ids of the drills that are done.
 */
drills: Array<string>, };

/**
 * Something to add to a person's progress.
 */
export type ProgressEvent = { "type": "game",
/**
 * The game's own id. Each counts once.
 */
id: string,
/**
 * What was played.
 */
variant: VariantId,
/**
 * The computer's level.
 */
level: number,
/**
 * How it ended.
 */
result: GameResult, } | { "type": "puzzle",
/**
 * Which.
 */
puzzle: PuzzleInfo,
/**
 * Without a miss or help.
 */
solved: boolean, } | { "type": "drill",
/**
 * Which.
 */
id: string, } | { "type": "import",
/**
 * Its text.
 */
text: string, };

/**
 * Someone's progress, to be shown, or to be added to and then shown.
 */
export type ProgressRequest = {
/**
 * What is stored; nothing at first.
 */
progress?: Progress | null,
/**
 * Seconds since 1970 by the local clock, so that days turn at the person's midnight.
 */
now: number,
/**
 * What to add.
 */
event?: ProgressEvent | null, };

/**
 * Someone's progress.
 */
export type ProgressView = {
/**
 * What to store.
 */
progress: Progress,
/**
 * The days in a row, up to today or yesterday, on which a puzzle was solved.
 */
days: number,
/**
 * The ids of the drills that are done.
 */
drills: Array<string>,
/**
 * One for each game.
 */
variants: Array<VariantProgress>, };

/**
 * A puzzle without its position.
 */
export type PuzzleInfo = {
/**
 * What a request or a link calls it.
 */
id: string,
/**
 * The game.
 */
variant: VariantId,
/**
 * An estimate of its difficulty, from which levels of the computer solve it.
 */
rating: number,
/**
 * What it is about, which may give the answer away.
 */
themes: Array<Theme>,
/**
 * It was chosen because it was failed earlier.
 */
again: boolean, };

/**
 * A puzzle, and what the solver has played in it.
 */
export type PuzzleRequest = {
/**
 * The puzzle's id.
 */
id: string,
/**
 * The solver's own moves, in any notation.
 */
moves: Array<string>, };

/**
 * A puzzle as it stands.
 */
export type PuzzleView = {
/**
 * Which it is.
 */
puzzle: PuzzleInfo,
/**
 * The solver.
 */
color: Color,
/**
 * How far it has got.
 */
state: LessonState,
/**
 * The board after the solver's last move and after each reply; at first, the start alone.
 */
boards: Array<BoardView>,
/**
 * Whose move it is, what the last try was worth, or at the end why the solution works.
 */
text: string,
/**
 * What to do; empty at the end.
 */
task: string,
/**
 * While it is open, help with the next move.
 */
hint?: HintView | null,
/**
 * The solver's moves that are still to be found, in long form.
 */
solution: Array<string>, };

/**
 * What a QR code is to say.
 */
export type QrRequest = {
/**
 * Up to 400 bytes.
 */
text: string, };

/**
 * A question that anyone may ask. It changes nothing.
 */
export type Query = { "type": "position",
/**
 * How many plies had been played.
 */
ply: number, } | { "type": "read",
/**
 * The move, in any notation.
 */
move: string, } | { "type": "ping" };

/**
 * A rating after each of the last 500 games, the oldest first.
 */
export type RatingHistory = { points: Array<RatingPoint>, };

/**
 * A rating at a time.
 */
export type RatingPoint = { at: number, rating: number, };

/**
 * A player's Glicko-2 rating in one variant, and the rated games behind it.
 */
export type RatingView = { rating: number, deviation: number,
/**
 * Its deviation is over 110.
 */
provisional: boolean, games: number, wins: number, draws: number, losses: number, };

/**
 * A move that a player could make if it were their turn.
 */
export type Reach = {
/**
 * Where it starts.
 */
from: Space,
/**
 * Where it ends.
 */
to: Space,
/**
 * Every space on the way, as in a move.
 */
route: Array<Space>,
/**
 * The index in `route` of the portal entered.
 */
transit?: number | null, };

export type ReasonId = "vortex" | "checkmate" | "stalemate" | "repetition" | "fifty-moves" | "material" | "agreement" | "resignation" | "time" | "forfeit";

/**
 * A new password, on the strength of the recovery code.
 */
export type Recovery = { name: string, recovery_code: string,
/**
 * The new one.
 */
password: string, };

/**
 * The code that replaces the last.
 */
export type RecoveryCode = { recovery_code: string, };

/**
 * What an account wants of another.
 */
export type Relation = "none" | "muted" | "blocked";

/**
 * A report.
 */
export type ReportView = { id: string, at: number,
/**
 * The name of whoever made it.
 */
by: string, player: string | null, game: string | null, text: string,
/**
 * The last 50 lines of the game's chats, as they were then.
 */
chat: Array<ChatLine>, };

/**
 * The first hundred reports that have not been closed, the oldest first.
 */
export type Reports = { reports: Array<ReportView>, };

/**
 * A move to be judged, in place of the one that was played.
 */
export type RetryRequest = {
/**
 * The board, with the cursor before the mistake.
 */
state: AnalysisState,
/**
 * In any notation.
 */
move: string, };

/**
 * What the engine makes of a second try.
 */
export type RetryView = {
/**
 * It is the best move, or so near it that a review would find no fault.
 */
good: boolean,
/**
 * The verdict and its reason.
 */
text: string,
/**
 * The board after it.
 */
board: BoardView,
/**
 * The answer that shows what is wrong with it.
 */
reply?: MoveView | null,
/**
 * The engine's own choice.
 */
best: MoveView, };

/**
 * A request to review the next few moves.
 */
export type ReviewRequest = {
/**
 * The board.
 */
state: AnalysisState,
/**
 * How many plies of the main line to pass over; none by default.
 */
reviewed: number,
/**
 * The `moves` of the last answer, for the summary to take in.
 */
moves?: Array<MoveReview>, };

/**
 * What the moves reviewed add up to.
 */
export type ReviewSummary = {
/**
 * Each player who has moved, in the order of play.
 */
players: Array<PlayerSummary>,
/**
 * The few moves that most changed who was winning, in the order of play.
 */
turning_points: Array<TurningPoint>,
/**
 * For each player, the theme whose slips cost them most.
 */
practise: Array<Practice>, };

/**
 * The board with more of its moves reviewed.
 */
export type ReviewView = {
/**
 * The game with values, and with glyphs, remarks and better lines for its mistakes.
 */
pgn: string,
/**
 * The cursor, which new variations may have renumbered.
 */
node: number,
/**
 * How many plies are done. Ask again until that is all of them.
 */
reviewed: number,
/**
 * How many the main line has.
 */
plies: number,
/**
 * The moves of the request, and those that are newly reviewed.
 */
moves: Array<MoveReview>,
/**
 * What they add up to.
 */
summary: ReviewSummary, };

export type RoleId = "pawn" | "knight" | "bishop" | "rook" | "queen" | "king";

/**
 * The rook's part of castling.
 */
export type RookMove = {
/**
 * Where it stood.
 */
from: Space,
/**
 * Where it goes.
 */
to: Space, };

/**
 * One of a game's two chats.
 */
export type Room = "players" | "spectators";

/**
 * The pairings of a round.
 */
export type RoundView = { round: number, tables: Array<PairingView>,
/**
 * The players who sit out.
 */
byes: Array<string>, };

/**
 * The rules of a variant in brief.
 */
export type RulesView = {
/**
 * The game.
 */
variant: VariantId,
/**
 * What it is, in a few words.
 */
motto: string,
/**
 * Its armies.
 */
players: Array<Color>,
/**
 * It is played on a round board, with the Vortex in the middle.
 */
has_vortex: boolean,
/**
 * It is played with portals.
 */
has_portals: boolean,
/**
 * The rules.
 */
topics: Array<Topic>,
/**
 * How its moves are typed.
 */
typing: string,
/**
 * The house rules that it offers.
 */
house: Array<HouseRuleView>,
/**
 * The ways in which a game at a real board ends.
 */
endings: Array<EndingView>, };

/**
 * [`Points`] as a number: `2`, `0.5`.
 */
export type Score = number;

/**
 * What a result scores.
 */
export type ScoringId = "2-1-0" | "1-0.5-0";

/**
 * Who has a seat.
 */
export type SeatCompany = { color: Color,
/**
 * The player is connected, or is the computer.
 */
present: boolean,
/**
 * After so long, the others can claim the game against this absent player.
 */
claim_in_ms: number | null,
/**
 * An account's rating: before this game if that has been counted, or else now.
 */
rating: number | null, provisional: boolean, rating_change: number | null, };

/**
 * A seat to fill: by the computer if it has a `level` or says `computer`, or else by a person on
 * the device that asks.
 */
export type SeatRequest = {
/**
 * The seat; drawn by lot if left out.
 */
color?: Color | null,
/**
 * The person's name.
 */
name?: string | null,
/**
 * The computer plays, at level 3 unless `level` says otherwise.
 */
computer?: boolean,
/**
 * The computer's level, from 1 to 8.
 */
level?: number | null, };

/**
 * A seat that has been taken.
 */
export type SeatTaken = { color: Color,
/**
 * The secret that acts for the seat, here and in rematches. The server keeps only its hash.
 */
token: string, };

/**
 * A seat.
 */
export type SeatView = {
/**
 * Its colour.
 */
color: Color,
/**
 * Who has it; null while it is free.
 */
name: string | null,
/**
 * The level, if the computer has it.
 */
level: number | null,
/**
 * The name of the player's account; a guest has none.
 */
account?: string | null,
/**
 * A program other than the host's computer plays.
 */
bot?: boolean,
/**
 * What its clock showed when the view was made.
 */
time_ms: number | null,
/**
 * The player is out and their pieces are dead.
 */
out: boolean,
/**
 * What put the player out: checkmate, stalemate, or the reason why they `left`.
 */
out_by?: ReasonId | null,
/**
 * Why the player left, if by resignation, time or forfeit. At a table of three they are not
 * `out` until their turn comes.
 */
left: ReasonId | null,
/**
 * The player's points over the series of rematches, this game included.
 */
score: Score, };

/**
 * A seat in a game that has begun.
 */
export type Seated = { id: string, color: Color,
/**
 * The seat's token.
 */
token: string, };

/**
 * A seek that lasts as long as its request.
 */
export type SeekRequest = {
/**
 * Up to 11 other kinds of game that will do.
 */
also?: Array<Wish> | null,
/**
 * `vorchess` by default. The server always fills it in.
 */
variant?: VariantId | null, house?: Array<HouseRuleId>, clock?: ClockSpec | null, rated?: boolean,
/**
 * In a casual game of three, two who both say so play with the computer if nobody else waits.
 */
computer?: boolean,
/**
 * Any other clock with minutes will do too.
 */
any_clock?: boolean,
/**
 * A guest's name.
 */
name?: string | null,
/**
 * A program plays. This marks an account as a bot for good.
 */
bot?: boolean | null,
/**
 * Whether to be paired with bots; true by default.
 */
bots?: boolean | null, };

/**
 * One wish of someone who waits. To take it, seek the same.
 */
export type SeekView = {
/**
 * The same for all of one person's wishes.
 */
seeker: string, player: PlayerTag, wish: Wish,
/**
 * Whether they would play a bot.
 */
bots: boolean, };

/**
 * One or more sentences from the same source.
 */
export type Sentence = {
/**
 * The text.
 */
text: string,
/**
 * It is this project's decision, where the publication is silent or can be read in two ways.
 */
ruling: boolean,
/**
 * The switch that chooses the other reading.
 */
house: HouseRuleId | null, };

/**
 * About the server.
 */
export type ServerInfo = { version: string,
/**
 * The page's address for other devices, ending in `/`; null if they cannot reach it.
 */
share_url: string | null,
/**
 * Whether people can sign up.
 */
sign_up: boolean,
/**
 * Whether games have a chat.
 */
chat: boolean, };

/**
 * A message to a client. Clients skip types that they do not know.
 */
export type ServerMessage = { "type": "view" } & View | { "type": "position",
/**
 * How many plies had been played.
 */
ply: number,
/**
 * The board then.
 */
board: BoardView, } | { "type": "read",
/**
 * The move.
 */
move: MoveView, } | { "type": "pong" } | { "type": "error",
/**
 * Why.
 */
error: Problem, };

/**
 * A session or a bot token.
 */
export type SessionView = { id: string, bot: boolean, label: string, created_at: number,
/**
 * It is the one that asks.
 */
current: boolean, };

/**
 * What each player can expect of the game, in thousandths: White, Black and then Red.
 */
export type Shares = Array<number>;

/**
 * A session that has begun.
 */
export type SignedIn = {
/**
 * It acts for the account and all its seats until the session is ended.
 */
token: string,
/**
 * As the account spells it.
 */
name: string,
/**
 * A new code that replaces a forgotten password. It is shown only this once.
 */
recovery_code: string | null, };

/**
 * A degree of error. It prints as its name.
 */
export type Slip = "blunder" | "mistake" | "inaccuracy";

/**
 * A legal move of a solved ending.
 */
export type SolvedMove = {
/**
 * Such as `e2e4`.
 */
long: string,
/**
 * Such as `e4`.
 */
san: string,
/**
 * What it yields for the mover, under the fifty-move rule.
 */
result: SolvedResult,
/**
 * Such as `White wins in 14` or `Draw`.
 */
verdict: string, };

/**
 * What perfect play yields.
 */
export type SolvedResult = "win" | "draw" | "loss";

export type Space = string;

/**
 * How far a tournament has got.
 */
export type Stage = "gathering" | "playing" | "between-rounds" | "finished";

/**
 * A line of the standings, with the tie-breaks in the order in which they apply.
 */
export type StandingView = { rank: number, name: string, points: Score,
/**
 * Only in a Swiss.
 */
buchholz: TieBreak | null,
/**
 * Only if others are level so far.
 */
among_tied: TieBreak | null, vortex_wins: number, wins: number, losses: number, draws: number, byes: number, withdrawn: boolean, };

/**
 * How far a game has got.
 */
export type Status = "waiting" | "playing" | "finished" | "aborted";

/**
 * Enough of a table for a line or a small picture in a list.
 */
export type Summary = {
/**
 * The game being played.
 */
variant: VariantId,
/**
 * The house rules in force.
 */
house: Array<HouseRuleId>,
/**
 * Whether the result counts for ratings.
 */
rated?: boolean,
/**
 * How far it has got.
 */
status: Status,
/**
 * Every seat, in the order of play.
 */
seats: Array<SeatView>,
/**
 * The player to move.
 */
turn: Color,
/**
 * How many plies have been played.
 */
ply: number,
/**
 * The time control.
 */
clock: ClockSpec | null,
/**
 * The result.
 */
outcome: OutcomeView | null,
/**
 * The result as a sentence.
 */
outcome_text: string | null,
/**
 * Whether an offer of a rematch stands.
 */
rematch_offered: boolean,
/**
 * The id of the rematch, once it has begun.
 */
next_game: string | null,
/**
 * The pieces.
 */
pieces: Array<PieceView>,
/**
 * The portals.
 */
portals: Array<PortalView>,
/**
 * Both ends of the last ply, if that was a move.
 */
last_move: Array<Space>, };

/**
 * Where one piece or portal can go.
 */
export type Targets = {
/**
 * Where it stands.
 */
from: Space,
/**
 * Its destinations.
 */
to: Array<Space>, };

/**
 * A kind of puzzle. It prints as its id.
 */
export type Theme = "vortex" | "mate" | "race" | "barring" | "luring" | "castle" | "fork" | "ring-fork" | "portal-check" | "portal-move" | "through-portals" | "hanging" | "sacrifice" | "promotion" | "material" | "defence";

/**
 * How the first tries at one theme have ended.
 */
export type ThemeResults = {
/**
 * Its id.
 */
theme: Theme,
/**
 * What people call it.
 */
title: string,
/**
 * The puzzles solved.
 */
solved: number,
/**
 * The puzzles tried.
 */
tried: number, };

/**
 * A theme that can be practised.
 */
export type ThemeView = {
/**
 * Its id.
 */
theme: Theme,
/**
 * What people call it.
 */
title: string,
/**
 * What it means.
 */
text: string,
/**
 * How many puzzles have it.
 */
puzzles: number, };

/**
 * A request for the themes of a game's puzzles.
 */
export type ThemesRequest = {
/**
 * The game.
 */
variant: VariantId, };

/**
 * A move that would win material or the game if it were its player's turn.
 */
export type ThreatView = {
/**
 * Whose it is.
 */
color: Color,
/**
 * Such as `j5g2`.
 */
long: string,
/**
 * Where it starts.
 */
from: Space,
/**
 * Where it ends.
 */
to: Space,
/**
 * Every space on the way, as in a move.
 */
route: Array<Space>,
/**
 * The index in `route` of the portal entered.
 */
transit?: number | null,
/**
 * It would end the game for the player threatened, at once or a move later.
 */
wins_game: boolean,
/**
 * The threat as a sentence.
 */
text: string, };

/**
 * A request for the threats at the cursor.
 */
export type ThreatsRequest = {
/**
 * The board.
 */
state: AnalysisState,
/**
 * Who is threatened; the player to move by default.
 */
color?: Color | null, };

/**
 * What one player has to fear.
 */
export type ThreatsView = {
/**
 * The opponents' moves that would win material or the game, the gravest first.
 */
threats: Array<ThreatView>,
/**
 * The player's men that those would take.
 */
hanging: Array<PieceView>, };

/**
 * A tie-break that is a sum.
 */
export type TieBreak = { total: Score,
/**
 * Such as `5 = 3 (Bo) + 2 (Cy)`.
 */
working: string, };

/**
 * A paragraph of the rules.
 */
export type Topic = {
/**
 * One word.
 */
title: string,
/**
 * The ids of the manual's rules that it sums up, such as `V9-V11`. It may be empty.
 */
rules: string,
/**
 * The text.
 */
sentences: Array<Sentence>, };

/**
 * A tournament that has been created.
 */
export type TournamentCreated = { id: string,
/**
 * The organiser's secret. It is shown only once.
 */
token: string, };

/**
 * A message on a tournament's socket. There are also `pong` and `error`, as on a game's.
 */
export type TournamentMessage = { "type": "tournament" } & TournamentView | { "type": "changes",
/**
 * The fields that differ in the view, taken with its `standings` in the order of
 * `players`. An object that stands for an object or an array again holds only what
 * differs: for an array by index, with `length` if that has changed.
 */
changes: Record<string, unknown>, };

/**
 * Where a game belongs.
 */
export type TournamentOfGame = {
/**
 * The tournament's id; null for a casual game.
 */
tournament: string | null, };

/**
 * A tournament as one viewer sees it.
 */
export type TournamentView = {
/**
 * It grows with each change.
 */
seq: number, title: string, variant: VariantId,
/**
 * The house rules of every game.
 */
house: Array<HouseRuleId>, format: FormatId, scoring: ScoringId, clock: ClockSpec | null, online: boolean, no_show_ms: number, stage: Stage,
/**
 * Whether people can join by the public link.
 */
entries_open: boolean,
/**
 * Null for a round robin that has not begun.
 */
total_rounds: number | null,
/**
 * Whether `start-round` would be taken from the organiser.
 */
can_start_round: boolean,
/**
 * Whether `undo-round` would be.
 */
can_undo_round: boolean,
/**
 * Whether the viewer holds the organiser's token.
 */
organiser: boolean,
/**
 * The viewer's name, if they hold a player's token.
 */
you: string | null,
/**
 * The id of the game that the viewer should be at now.
 */
your_game: string | null,
/**
 * All for the organiser, and for a player who claimed their name too late, their own.
 */
lent_seats: Array<LentSeats>,
/**
 * In order of entry.
 */
players: Array<EntrantView>,
/**
 * Those paired so far. The last is the current one.
 */
rounds: Array<RoundView>,
/**
 * Best first.
 */
standings: Array<StandingView>, };

/**
 * A move that changed who was winning.
 */
export type TurningPoint = {
/**
 * Its place in the main line, from 1.
 */
ply: number,
/**
 * What it changed.
 */
text: string, };

export type VariantId = "vorchess" | "vorchess3" | "vortex" | "vortex-free" | "chess";

/**
 * Someone's progress in one game.
 */
export type VariantProgress = {
/**
 * The game.
 */
variant: VariantId,
/**
 * The levels that they have played, the lowest first.
 */
levels: Array<LevelResults>,
/**
 * The level to play next.
 */
suggested_level: number,
/**
 * Their puzzle rating.
 */
rating: number,
/**
 * What it was after each new puzzle.
 */
ratings: Array<number>,
/**
 * The puzzles solved at the first try.
 */
solved: number,
/**
 * The different puzzles tried.
 */
tried: number,
/**
 * The new puzzles solved since the last that was failed.
 */
streak: number,
/**
 * The longest such run.
 */
best_streak: number,
/**
 * The failed puzzles that are due to be tried again.
 */
due: number,
/**
 * The themes tried, the weakest first.
 */
themes: Array<ThemeResults>, };

/**
 * A table as one viewer sees it at one moment.
 */
export type View = {
/**
 * How many events the game has had. Actions name it.
 */
seq: number,
/**
 * The game being played.
 */
variant: VariantId,
/**
 * The house rules in force.
 */
house: Array<HouseRuleId>,
/**
 * Whether the result counts for ratings. Such a game is played without hints.
 */
rated?: boolean,
/**
 * How far it has got.
 */
status: Status,
/**
 * The current position.
 */
fen: string,
/**
 * The first position.
 */
start_fen: string,
/**
 * The player to move.
 */
turn: Color,
/**
 * Whether that player is in check.
 */
check: boolean,
/**
 * The result.
 */
outcome: OutcomeView | null,
/**
 * The result as a sentence, such as `White wins by checkmate`.
 */
outcome_text: string | null,
/**
 * The viewer's seats.
 */
you: Array<Color>,
/**
 * Every seat, in the order of play: with three players, as drawn from the bag.
 */
seats: Array<SeatView>,
/**
 * The time control.
 */
clock: ClockSpec | null,
/**
 * Whose clock is running.
 */
running: Color | null,
/**
 * The player to move forfeits unless their first move comes within this time.
 */
first_move_ms: number | null,
/**
 * The game is called off unless the player to move makes their first move within this time.
 */
call_off_ms?: number | null,
/**
 * The offers that stand.
 */
offers: Array<OfferView>,
/**
 * The last offer that came to nothing, until its maker moves or another is made.
 */
declined?: DeclinedOffer | null,
/**
 * What the viewer may do.
 */
can: Abilities,
/**
 * The legal moves in long form; none unless the game is on.
 */
legal_moves: Array<string>,
/**
 * How many plies have been played.
 */
ply: number,
/**
 * Keep this many plies of the move list, then add `plies`.
 */
plies_from: number,
/**
 * The plies that the viewer has not had.
 */
plies: Array<PlyView>,
/**
 * Which game of a series of rematches this is, from 1.
 */
game_number: number,
/**
 * The id of the rematch, once it has begun.
 */
next_game: string | null,
/**
 * The board; null in a brief view.
 */
board: BoardView | null,
/**
 * While the viewer waits, each move that may be legal when their turn comes.
 */
premoves: Array<Targets>, };

/**
 * Whether the Vortex is open to one player's king.
 */
export type VortexView = {
/**
 * The player.
 */
color: Color,
/**
 * Nothing bars it.
 */
open: boolean,
/**
 * The pieces that bar it.
 */
barred_by: Array<Space>, };

/**
 * A kind of game that someone would play. Two are paired who want the same.
 */
export type Wish = {
/**
 * `vorchess` by default. The server always fills it in.
 */
variant?: VariantId | null, house?: Array<HouseRuleId>, clock?: ClockSpec | null, rated?: boolean,
/**
 * In a casual game of three, two who both say so play with the computer if nobody else waits.
 */
computer?: boolean,
/**
 * Any other clock with minutes will do too.
 */
any_clock?: boolean, };

/**
 * A puzzle with its answer.
 */
export type WorksheetPuzzle = {
/**
 * What a link calls it.
 */
id: string,
/**
 * The pieces.
 */
pieces: Array<PieceView>,
/**
 * The portals.
 */
portals: Array<PortalView>,
/**
 * The solver.
 */
color: Color,
/**
 * The players still in, in the order of play.
 */
players: Array<Color>,
/**
 * Where a pawn can be taken en passant.
 */
en_passant: Space | null,
/**
 * What to do.
 */
task: string,
/**
 * The solution with the replies, as in PGN, from move 1.
 */
solution: string,
/**
 * Why it works.
 */
why: string, };

/**
 * A request for different puzzles to print.
 */
export type WorksheetRequest = {
/**
 * The game.
 */
variant: VariantId,
/**
 * How many, from 1 to 48. A rare theme may have fewer.
 */
count: number,
/**
 * The same seed gives the same puzzles.
 */
seed: number,
/**
 * Only puzzles with this theme.
 */
theme?: Theme | null,
/**
 * Any, by default.
 */
difficulty?: Difficulty | null, };
