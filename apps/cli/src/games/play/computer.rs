//! The computer's moves, hints and answers.

use std::time::{Duration, Instant};

use miette::{Result, miette};
use vorchess_core::{Game, Move, Player};
use vorchess_engine::{Engine, Host, Level, Limits, Untimed};

pub(super) struct Computer {
    engine: Engine,
    level: Level,
    seed: u64,
}

struct Stopwatch(Instant);

impl Host for Stopwatch {
    fn elapsed(&self) -> Duration {
        self.0.elapsed()
    }
}

impl Computer {
    pub(super) fn new(level: Level, seed: u64) -> Computer {
        Computer { engine: Engine::new(), level, seed }
    }

    pub(super) fn choose(&mut self, game: &Game) -> Result<Move> {
        let clock = &mut Stopwatch(Instant::now());
        self.engine
            .choose(game, self.level, self.seed, None, clock)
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
