//! An entrant at the board: whatever it is, it is asked for moves in the same way.

use std::time::Duration;

use miette::Result;
use vorchess_core::{Game, Move, Player, Ruleset};
use vorchess_engine::{Engine, Level, TimeBudget, material_search};

use super::entrant::{Entrant, Kind};
use super::outside::Outside;
use crate::engine::search::{Effort, stopwatch};

/// What is left on one player's clock.
#[derive(Clone, Copy)]
pub(crate) struct Clock {
    pub(crate) remaining: Duration,
    pub(crate) increment: Duration,
}

/// All that a player is told when asked for a move.
pub(crate) struct Turn<'a> {
    pub(crate) game: &'a Game,
    pub(crate) effort: Effort,
    /// In the order of [`Player::ALL`].
    pub(crate) clocks: [Option<Clock>; 3],
    /// How long an answer is waited for.
    pub(crate) patience: Duration,
    pub(crate) seed: u64,
}

impl Turn<'_> {
    pub(crate) fn clock(&self, player: Player) -> Option<Clock> {
        self.clocks[player.index()]
    }
}

/// Why a player gave no move.
pub(crate) enum Failure {
    /// The player forfeits this game. The text follows the player's name.
    Forfeit(String),
    /// The player cannot be used as described, so no game would be worth playing.
    Unusable(String),
}

pub(crate) enum Contestant<'a> {
    Engine(Engine),
    Level(Engine, Level),
    Material { depth: u32 },
    Outside(Outside<'a>),
}

impl<'a> Contestant<'a> {
    pub(crate) fn new(entrant: &'a Entrant, timeout: Duration) -> Result<Contestant<'a>> {
        Ok(match &entrant.kind {
            Kind::Engine(resources) => Contestant::Engine(resources.engine()?),
            Kind::Level(level) => Contestant::Level(crate::tablebase::engine(), *level),
            Kind::Material { depth } => Contestant::Material { depth: *depth },
            Kind::Outside(program) => Contestant::Outside(Outside::new(program, timeout)),
        })
    }

    pub(crate) fn begin_game(&mut self, ruleset: Ruleset) -> Result<(), Failure> {
        match self {
            Contestant::Engine(engine) => engine.clear(),
            Contestant::Outside(outside) => outside.begin_game(ruleset)?,
            Contestant::Level(..) | Contestant::Material { .. } => {}
        }
        Ok(())
    }

    pub(crate) fn choose(&mut self, turn: &Turn) -> Result<Move, Failure> {
        let Turn { game, effort, seed, .. } = *turn;
        let clock = turn.clock(game.position().turn()).map(|Clock { remaining, increment }| {
            TimeBudget::Clock { remaining, increment, moves_to_go: None }
        });
        let chosen = match self {
            Contestant::Engine(engine) => {
                let limits = effort.limits(clock).playing_for(game.variant().scoring());
                let report = engine.search(game, &limits, &mut stopwatch());
                report.map(|report| report.best_move())
            }
            Contestant::Level(engine, level) => {
                engine.choose(game, *level, seed, clock, &mut stopwatch())
            }
            Contestant::Material { depth } => material_search(game, *depth, seed),
            Contestant::Outside(outside) => return outside.choose(turn),
        };
        chosen.ok_or_else(|| Failure::Forfeit("found no move".into()))
    }

    /// Drops whatever state made the player fail, and tells the failure with all that is known of it.
    pub(crate) fn dismiss(&mut self, failure: Failure) -> Failure {
        match self {
            Contestant::Outside(outside) => outside.dismiss(failure),
            _ => failure,
        }
    }
}
