//! What the endgame tables say, for an analysis board.

use serde::Serialize;
use vorchess_core::{Game, Position};
use vorchess_endgame::{Ending, Tablebase, Value};
use vorchess_notation::pgn::{NodeId, Record};
use vorchess_notation::{long, san};

/// A legal move of a solved ending.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct SolvedMove {
    /// Such as `e2e4`.
    pub long: String,
    /// Such as `e4`.
    pub san: String,
    /// What it yields for the mover, under the fifty-move rule.
    pub result: SolvedResult,
    /// Such as `White wins in 14` or `Draw`.
    pub verdict: String,
}

/// What perfect play yields.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum SolvedResult {
    /// The mover wins.
    Win,
    /// Nobody can force a win in time.
    Draw,
    /// The mover loses.
    Loss,
}

/// Every legal move with its verdict, best first; none unless the position's tables are at hand.
pub fn solved_moves(game: &Game, tablebase: &Tablebase) -> Vec<SolvedMove> {
    let position = game.position();
    let moves = tablebase.moves(game).into_iter().flatten().map(|(mv, verdict)| SolvedMove {
        long: long::write(mv),
        san: san::write(position, mv),
        result: match verdict.in_play() {
            Value::Win(_) => SolvedResult::Win,
            Value::Draw => SolvedResult::Draw,
            Value::Loss(_) => SolvedResult::Loss,
        },
        verdict: verdict.in_words(position.turn()),
    });
    moves.collect()
}

/// Whether [`Tablebase::prepare`] has work to do for `position`, which a person would notice.
pub fn needs_solving(position: &Position, tablebase: &Tablebase) -> bool {
    Ending::of(position).is_some_and(|it| it.is_small() && tablebase.table(it).is_none())
}

/// [Prepares](Tablebase::prepare) every ending that the main line passes through.
pub fn solve_endings_of(record: &Record, tablebase: &Tablebase) {
    for node in [NodeId::ROOT].into_iter().chain(record.main_line()) {
        tablebase.prepare(record.position(node));
    }
}
