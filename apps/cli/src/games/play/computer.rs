//! The computer's moves, hints and answers.

use miette::{Result, miette};
use vorchess_core::{Game, Move, Player};
use vorchess_engine::{Engine, Level, Limits, Untimed};

use crate::engine::stopwatch;

pub(super) struct Computer {
    engine: Engine,
    seed: u64,
}

impl Computer {
    pub(super) fn new(seed: u64) -> Computer {
        Computer { engine: crate::tablebase::engine(), seed }
    }

    pub(super) fn choose(&mut self, game: &Game, level: Level) -> Result<Move> {
        self.engine
            .choose(game, level, self.seed, None, &mut stopwatch())
            .ok_or_else(|| miette!("there is no legal move"))
    }

    /// A good move, whatever the level. Limited by nodes, so that it is the same on every machine.
    pub(super) fn hint(&mut self, game: &Game) -> Result<Move> {
        let report = self.engine.search(game, &Limits::default().nodes(200_000), &mut Untimed);
        report.map(|report| report.best_move()).ok_or_else(|| miette!("there is no legal move"))
    }

    pub(super) fn accepts_draw(&mut self, game: &Game, player: Player) -> bool {
        self.engine.accepts_draw(game, player, &mut Untimed)
    }
}
