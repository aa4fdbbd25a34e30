//! Self-play games to learn from.

mod journal;
mod lesson;
mod starts;

use std::path::Path;

use anyhow::Result;
use vorchess_core::Variant;
use vorchess_engine::lab::Weights;

use self::journal::Journal;
pub(crate) use self::journal::read as recall;
pub(crate) use self::lesson::Lesson;
use crate::selfplay::{in_parallel, progress_bar};

/// So many games are played between two writes of the journal.
const GAMES_AT_ONCE: u64 = 500;

/// The games of one generation.
pub(crate) struct Batch<'a> {
    /// They take turns.
    pub(crate) variants: &'a [Variant],
    pub(crate) weights: &'a Weights,
    pub(crate) games: u64,
    pub(crate) nodes: u64,
    pub(crate) first_seed: u64,
}

impl Batch<'_> {
    /// Plays those that the journal at `path` lacks.
    pub(crate) fn play(&self, label: &str, path: &Path) -> Result<()> {
        let mut journal = Journal::open(path)?;
        let bar = progress_bar(label, self.games).with_position(journal.games());
        while let played = journal.games()
            && played < self.games
        {
            let fresh = in_parallel(&bar, GAMES_AT_ONCE.min(self.games - played), |game| {
                let variant = self.variants[(played + game) as usize % self.variants.len()];
                Lesson::play(variant, self.weights, self.nodes, self.first_seed + played + game)
            });
            journal.record(&fresh)?;
        }
        bar.finish_and_clear();
        Ok(())
    }
}
