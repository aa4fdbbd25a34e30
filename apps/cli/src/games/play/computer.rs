//! The computer's moves, hints and answers.

use miette::{Result, miette};
use vorchess_core::Game;
use vorchess_engine::{Engine, Untimed};
use vorchess_study::{HintView, computer_action, hint};
use vorchess_table::{Action, ComputerTask};

use crate::engine::stopwatch;

pub(super) struct Computer {
    engine: Engine,
    seed: u64,
}

impl Computer {
    pub(super) fn new(seed: u64) -> Computer {
        Computer { engine: crate::tablebase::engine(), seed }
    }

    pub(super) fn decide(&mut self, game: &Game, task: &ComputerTask) -> Result<Action> {
        computer_action(&mut self.engine, game, task, self.seed, &mut stopwatch())
            .ok_or_else(|| miette!("there is no legal move"))
    }

    /// A good move and its reason, whatever the level.
    pub(super) fn hint(&mut self, game: &Game) -> Result<HintView> {
        hint(game, &mut self.engine, &mut Untimed).ok_or_else(|| miette!("there is no legal move"))
    }
}
