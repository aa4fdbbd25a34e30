//! Tournaments in JSON.

use std::sync::Arc;

use serde::{Deserialize, Serialize, Serializer};
use utoipa::ToSchema;
use vorchess_protocol::{Color, HouseRuleId, ReasonId, Score, VariantId};
use vorchess_table::ClockSpec;
use vorchess_tournament::Format;

/// A request for a tournament.
#[derive(Debug, Deserialize, ToSchema)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
pub(crate) struct NewTournament {
    pub(super) title: Option<String>,
    /// `vorchess` by default.
    pub(super) variant: Option<VariantId>,
    /// The house rules of every game; none by default.
    pub(super) house: Option<Vec<HouseRuleId>>,
    /// `swiss` (the default), `round-robin` or `double-round-robin`.
    #[schema(value_type = Option<String>)]
    #[cfg_attr(test, ts(as = "Option<FormatId>"))]
    pub(super) format: Option<Format>,
    /// By default, as many as the field needs.
    pub(super) rounds: Option<u32>,
    /// By default the variant's own.
    pub(super) scoring: Option<ScoringId>,
    pub(super) clock: Option<ClockSpec>,
    /// Whether people who joined play each other here (the default) or on wooden boards.
    pub(super) online: Option<bool>,
    /// A player who takes longer over their first move forfeits. Five minutes by default.
    pub(super) no_show_ms: Option<u32>,
    /// Decides every draw of lots; random by default.
    pub(super) seed: Option<u32>,
}

/// Who meets whom.
#[cfg(test)]
#[derive(ts_rs::TS)]
#[ts(type = r#""swiss" | "round-robin" | "double-round-robin""#)]
struct FormatId;

/// What a result scores.
#[derive(Clone, Copy, Debug, Serialize, Deserialize, ToSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) enum ScoringId {
    #[serde(rename = "2-1-0")]
    TwoOneZero,
    #[serde(rename = "1-0.5-0")]
    OneHalfZero,
}

/// A tournament that has been created.
#[derive(Debug, Serialize, ToSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct TournamentCreated {
    pub(crate) id: String,
    /// The organiser's secret. It is shown only once.
    pub(crate) token: String,
}

/// A request to play in a tournament.
#[derive(Debug, Deserialize, ToSchema)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
pub(crate) struct JoinTournament {
    /// On real boards it may be one that the organiser has listed, which is then claimed.
    pub(crate) name: String,
    /// Only claim a listed name: never enter a new player.
    pub(crate) listed: Option<bool>,
    /// The token to be, drawn at random by the client: 32 to 128 letters, digits, `-` and `_`.
    /// With it the request is safe to repeat, and gives the entry that the secret already holds.
    pub(crate) secret: Option<String>,
}

/// An entry in a tournament.
#[derive(Debug, Serialize, ToSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Entered {
    /// The name as the event keeps it.
    pub(crate) name: String,
    /// The player's secret, which also holds their seat in each of their games.
    pub(crate) token: String,
}

/// A list of players that has been entered.
#[derive(Debug, Serialize, ToSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct ListEntered {
    /// The names that were found.
    pub(crate) names: Vec<String>,
    /// What was guessed or left out, for the organiser to check.
    pub(crate) notes: Vec<String>,
}

/// Where a game belongs.
#[derive(Debug, Serialize, ToSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct TournamentOfGame {
    /// The tournament's id; null for a casual game.
    pub(crate) tournament: Option<String>,
}

/// What an organiser can do.
#[derive(Clone, Debug, Deserialize, ToSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "kebab-case", deny_unknown_fields)]
pub(crate) enum OrganiserAction {
    /// Enter a person without a device. They meet other people on a wooden board.
    AddPlayer { name: String },
    /// Enter the computer.
    AddComputer {
        level: u8,
        #[cfg_attr(test, ts(optional))]
        name: Option<String>,
    },
    /// Correct a name.
    Rename { name: String, new_name: String },
    /// Leave a player out of later rounds, or remove one who has not been paired.
    Withdraw { name: String },
    /// Bring back a player who withdrew.
    Reinstate { name: String },
    /// Untie a person's name from their token. On real boards it can then be claimed again.
    FreeName { name: String },
    /// Let people join by the public link, or stop them.
    SetEntries { open: bool },
    /// Lengthen a Swiss, or end any event early.
    SetRounds { rounds: u32 },
    /// Pair the next round and create its games.
    StartRound {
        /// The round meant, so that a request sent twice starts only one.
        #[cfg_attr(test, ts(optional))]
        round: Option<u32>,
    },
    /// Take back a round that has no results, and call off its games.
    UndoRound,
    /// Enter or correct a result. A game still being played at that table is called off.
    SetResult {
        round: u32,
        table: u32,
        /// The winner's name; null for a draw or, with `forfeit`, when nobody came.
        #[cfg_attr(test, ts(optional = nullable))]
        winner: Option<String>,
        /// Needed for a win. A draw is by agreement unless this says otherwise.
        #[cfg_attr(test, ts(optional))]
        reason: Option<ReasonId>,
    },
    /// Remove a result.
    ClearResult { round: u32, table: u32 },
}

/// A message on a tournament's socket. There are also `pong` and `error`, as on a game's.
#[derive(Debug, Serialize, ToSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "kebab-case")]
pub(crate) enum TournamentMessage {
    /// The tournament, on connecting and after each change.
    Tournament(Box<TournamentView>),
    /// With `brief=true`, each change after the first message.
    Changes {
        /// The fields that differ in the view, taken with its `standings` in the order of
        /// `players`. An object that stands for an object or an array again holds only what
        /// differs: for an array by index, with `length` if that has changed.
        #[schema(value_type = Object)]
        #[cfg_attr(test, ts(type = "Record<string, unknown>"))]
        changes: Changes,
    },
}

/// Members of a JSON object.
pub(super) type Patch = serde_json::Map<String, serde_json::Value>;

/// What has changed for one follower. It is written as one object.
#[derive(Debug)]
pub(crate) struct Changes {
    /// The same for all who come from the same `seq`.
    pub(super) shared: Arc<Patch>,
    /// About how many bytes that is.
    pub(crate) size: usize,
    pub(super) own: Patch,
}

impl Serialize for Changes {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.shared.iter().chain(&self.own))
    }
}

/// A tournament as one viewer sees it.
#[derive(Debug, Serialize, ToSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct TournamentView {
    /// It grows with each change.
    pub(super) seq: u32,
    pub(super) title: String,
    pub(super) variant: VariantId,
    /// The house rules of every game.
    pub(super) house: Vec<HouseRuleId>,
    #[schema(value_type = String)]
    #[cfg_attr(test, ts(as = "FormatId"))]
    pub(super) format: Format,
    pub(super) scoring: ScoringId,
    pub(super) clock: Option<ClockSpec>,
    pub(super) online: bool,
    pub(super) no_show_ms: u32,
    pub(super) stage: Stage,
    /// Whether people can join by the public link.
    pub(super) entries_open: bool,
    /// Null for a round robin that has not begun.
    pub(super) total_rounds: Option<u32>,
    /// Whether `start-round` would be taken from the organiser.
    pub(super) can_start_round: bool,
    /// Whether `undo-round` would be.
    pub(super) can_undo_round: bool,
    /// Whether the viewer holds the organiser's token.
    pub(super) organiser: bool,
    /// The viewer's name, if they hold a player's token.
    pub(super) you: Option<String>,
    /// The id of the game that the viewer should be at now.
    pub(super) your_game: Option<String>,
    /// All for the organiser, and for a player who claimed their name too late, their own.
    pub(super) lent_seats: Vec<LentSeats>,
    /// In order of entry.
    pub(super) players: Vec<EntrantView>,
    /// Those paired so far. The last is the current one.
    pub(super) rounds: Vec<RoundView>,
    /// Best first.
    pub(super) standings: Vec<StandingView>,
}

/// The seats of people who were listed by name, in a game against the computer.
#[derive(Debug, Serialize, ToSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct LentSeats {
    pub(super) game: String,
    /// It holds those seats, and nothing else.
    pub(super) token: String,
}

/// How far a tournament has got.
#[derive(Debug, Serialize, ToSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Stage {
    /// No round has been paired.
    Gathering,
    /// The current round lacks results, or it is the last and an earlier one does.
    Playing,
    /// The next round can be started.
    BetweenRounds,
    /// Every round has been played and has all its results.
    Finished,
}

/// A player in a tournament.
#[derive(Debug, PartialEq, Serialize, ToSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct EntrantView {
    pub(super) name: String,
    /// The level, if this is the computer.
    pub(super) level: Option<u8>,
    /// Whether they can play here: false for a person whom the organiser entered.
    pub(super) online: bool,
    pub(super) withdrawn: bool,
}

/// The pairings of a round.
#[derive(Debug, PartialEq, Serialize, ToSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct RoundView {
    pub(super) round: u32,
    pub(super) tables: Vec<PairingView>,
    /// The players who sit out.
    pub(super) byes: Vec<String>,
}

/// A table of a round.
#[derive(Debug, PartialEq, Serialize, ToSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct PairingView {
    pub(super) table: u32,
    /// In the order of play.
    pub(super) seats: Vec<PairedSeat>,
    /// The id of its game; null if it is not played here, or if its result has been cleared.
    pub(super) game: Option<String>,
    pub(super) result: Option<PairingResult>,
}

/// A player at a table of a round.
#[derive(Debug, PartialEq, Serialize, ToSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct PairedSeat {
    pub(super) color: Color,
    pub(super) name: String,
    /// What they scored, once there is a result.
    pub(super) points: Option<Score>,
}

/// The result at a table of a round.
#[derive(Debug, PartialEq, Serialize, ToSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct PairingResult {
    /// The winner's name; null for a draw or, with `forfeit`, when nobody came.
    pub(super) winner: Option<String>,
    pub(super) reason: ReasonId,
}

/// A line of the standings, with the tie-breaks in the order in which they apply.
#[derive(Debug, PartialEq, Serialize, ToSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct StandingView {
    pub(super) rank: u32,
    pub(super) name: String,
    pub(super) points: Score,
    /// Only in a Swiss.
    pub(super) buchholz: Option<TieBreak>,
    /// Only if others are level so far.
    pub(super) among_tied: Option<TieBreak>,
    pub(super) vortex_wins: u32,
    pub(super) wins: u32,
    pub(super) losses: u32,
    pub(super) draws: u32,
    pub(super) byes: u32,
    pub(super) withdrawn: bool,
}

/// A tie-break that is a sum.
#[derive(Debug, PartialEq, Serialize, ToSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct TieBreak {
    pub(super) total: Score,
    /// Such as `5 = 3 (Bo) + 2 (Cy)`.
    pub(super) working: String,
}
