//! The computer's moves, hints and answers.

use miette::{Result, miette};
use vorchess_core::{Game, Move};
use vorchess_engine::{Engine, Limits, Untimed};
use vorchess_study::computer_action;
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

    /// A good move, whatever the level. Limited by nodes, so that it is the same on every machine.
    pub(super) fn hint(&mut self, game: &Game) -> Result<Move> {
        let report = self.engine.search(game, &Limits::default().nodes(200_000), &mut Untimed);
        report.map(|report| report.best_move()).ok_or_else(|| miette!("there is no legal move"))
    }
}
