//! A fixed workload. Its node count changes whenever the search or the evaluation does, and is the
//! same on every machine: search each position with a new or [cleared](Engine::clear) engine.

use vorchess_core::{Game, Position, Ruleset, Variant};

use crate::{Engine, Level, Limits, Untimed};

const SEEDS: [u64; 2] = [1, 2];
const ROUNDS_OF_MOVES: [usize; 4] = [4, 10, 18, 30];

/// The start, then positions from the opening to the ending of two games that the engine plays
/// against itself. Making them takes a moment, so do it before starting a clock.
pub fn positions(rules: impl Into<Ruleset>) -> Vec<Game> {
    let start = Game::from_position(Position::start(rules.into()));
    let variant = start.variant();
    let (mut engine, mut positions) = (Engine::new(), vec![start.clone()]);
    let level = Level::new(4).unwrap_or(Level::WEAKEST);
    for seed in SEEDS {
        let mut game = start.clone();
        for plies in ROUNDS_OF_MOVES.map(|rounds| rounds * variant.players().len()) {
            while game.plies().len() < plies
                && let Some(mv) = engine.choose(&game, level, seed, None, &mut Untimed)
                && game.play(mv).is_ok()
            {}
            if game.outcome().is_none() {
                positions.push(game.clone());
            }
        }
    }
    positions
}

/// How far to search each position.
pub fn limits(variant: Variant) -> Limits {
    Limits::default().depth(match variant {
        Variant::VorChess | Variant::Chess => 13,
        _ => 11,
    })
}
