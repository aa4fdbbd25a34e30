use vorchess_core::Move;

use crate::Score;

/// What a search has found so far.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// The plies searched in full.
    pub depth: u32,
    /// The plies of the longest line looked at.
    pub selective_depth: u32,
    /// The positions visited, by all threads.
    pub nodes: u64,
    /// How much of the hash table this search has filled, in thousandths.
    pub hash_permille: u32,
    /// The best lines, best first. There is at least one.
    pub lines: Vec<Line>,
}

impl Report {
    /// The first move of the best line.
    pub fn best_move(&self) -> Move {
        self.lines[0].moves[0]
    }
}

/// A sequence of moves and what it is worth.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line {
    /// The value for the player to move.
    pub score: Score,
    /// The moves expected of each player in turn. There is at least one, and those of a forced win
    /// or loss run to its end.
    pub moves: Vec<Move>,
    /// What the endgame tables say of the first move, if the position is in them.
    #[doc(hidden)]
    pub verdict: Option<vorchess_endgame::Verdict>,
}
