//! Telling new games and rounds from those that a match has seen already.
//!
//! Players without chance in them play the same game from the same opening, which proves no more
//! the second time.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};

use super::referee::Played;

#[derive(Default)]
pub(super) struct Repeats {
    games: HashSet<u64>,
    rounds: HashSet<u64>,
    /// Of the round that is not complete yet.
    round: DefaultHasher,
}

impl Repeats {
    pub(super) fn add_game(&mut self, played: &Played) {
        let mut moves = DefaultHasher::new();
        played.game.positions().iter().for_each(|position| moves.write_u64(position.hash()));
        self.games.insert(moves.finish());
        (moves.finish(), &played.colours, played.outcome.winner).hash(&mut self.round);
    }

    /// Tells whether the games since the last call, with the same seats and results, were seen before.
    pub(super) fn end_round(&mut self) -> bool {
        !self.rounds.insert(std::mem::take(&mut self.round).finish())
    }

    pub(super) fn distinct_games(&self) -> usize {
        self.games.len()
    }

    pub(super) fn distinct_rounds(&self) -> usize {
        self.rounds.len()
    }
}
