//! A match between two settings of the engine, at a fixed number of nodes.

use std::fmt;

use fastrand::Rng;
use vorchess_core::{Position, Variant};
use vorchess_engine::Engine;

use crate::selfplay::{End, in_parallel, opening, play_out, progress_bar, small_engine};

pub(crate) struct Duel<'a> {
    /// They take turns, and have the same seats.
    pub(crate) variants: &'a [Variant],
    pub(crate) games: u64,
    pub(crate) nodes: u64,
    pub(crate) first_seed: u64,
}

/// A share of the points, with its 95% interval. A draw is shared.
pub(crate) struct Share {
    pub(crate) mean: f64,
    margin: f64,
}

impl fmt::Display for Share {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.0}% ± {:.0}", 100.0 * self.mean, 100.0 * self.margin)
    }
}

impl Duel<'_> {
    /// The score of a hero who takes every seat of each opening in turn.
    pub(crate) fn play(&self, equip: impl Fn(&mut Engine, bool) + Sync) -> Share {
        let seats = self.variants[0].players();
        let openings = self.games.div_ceil(seats.len() as u64);
        let bar = progress_bar(self.variants[0].id(), openings);
        let scores = in_parallel(&bar, openings, |number| {
            let variant = self.variants[number as usize % self.variants.len()];
            let mut random = Rng::with_seed(!(self.first_seed + number));
            let game = opening(Position::new(variant), &mut Engine::new(), &mut random);
            let score_as = |&hero| {
                let mut engines: Vec<_> = seats.iter().map(|_| small_engine(variant)).collect();
                seats.iter().zip(&mut engines).for_each(|(&seat, it)| equip(it, seat == hero));
                match play_out(game.clone(), &mut engines, self.nodes, |_, _| {}) {
                    End::Won(winner) => f64::from(winner == hero),
                    End::Drawn | End::Unfinished => 1.0 / seats.len() as f64,
                }
            };
            seats.iter().map(score_as).sum::<f64>() / seats.len() as f64
        });
        bar.finish_and_clear();
        let count = scores.len() as f64;
        let mean = scores.iter().sum::<f64>() / count;
        let squares: f64 = scores.iter().map(|score| (score - mean).powi(2)).sum();
        Share { mean, margin: 1.96 * (squares / (count - 1.0) / count).sqrt() }
    }
}
