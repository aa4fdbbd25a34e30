//! The computer's moves, hints and answers.

use std::time::{Duration, Instant};

use miette::{Result, miette};
use vorchess_core::{Game, Move, Player};
use vorchess_engine::{Engine, Host, Level, Limits, Score, Untimed};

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

    /// A good move, whatever the level of the game.
    pub(super) fn hint(&mut self, game: &Game) -> Result<Move> {
        self.consider(game).map(|(mv, _)| mv).ok_or_else(|| miette!("there is no legal move"))
    }

    /// Whether `player`, who is not to move, is behind, or has got nowhere in a long game.
    pub(super) fn accepts_draw(&mut self, game: &Game, player: Player) -> bool {
        const LONG_GAME: u32 = 30;
        // A score is for the player to move, so play on to that player's turn.
        let mut future = game.clone();
        while future.outcome().is_none() && future.position().is_in(player) {
            let Some((mv, score)) = self.consider(&future) else { break };
            if future.position().turn() == player {
                let enough = match game.position().players().len() {
                    // Among three, a score supposes that the other two combine.
                    3 => -400,
                    _ if game.position().move_number() > LONG_GAME => 30,
                    _ => -150,
                };
                return matches!(score, Score::Loss(_))
                    || matches!(score, Score::Centipawns(lead) if lead <= enough);
            }
            if future.play(mv).is_err() {
                break;
            }
        }
        future.outcome().is_none_or(|outcome| outcome.winner != Some(player))
    }

    /// Limited by nodes, so that the answer is the same on every machine.
    fn consider(&mut self, game: &Game) -> Option<(Move, Score)> {
        let report = self.engine.search(game, &Limits::default().nodes(200_000), &mut Untimed)?;
        Some((report.best_move(), report.lines.first()?.score))
    }
}
