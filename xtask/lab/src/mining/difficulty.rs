//! How hard a puzzle is, estimated from which levels of the computer solve it.

use vorchess_core::{Game, Move, Position};
use vorchess_engine::{Engine, Level, Untimed};
use vorchess_study::wins_at_once;

/// For one move that every level finds.
const EASIEST: u32 = 500;
const FOR_EACH_FAILURE: u32 = 70;
const FOR_EACH_FURTHER_MOVE: u32 = 150;
const TRIES_AT_EACH_LEVEL: u64 = 4;

/// The levels try in turn, from 1 to 7, until one solves it every time.
pub(super) fn estimate(start: &Position, line: &[Move], engine: &mut Engine) -> u32 {
    let mut game = Game::from_position(start.clone());
    let mut turns = Vec::new();
    for &mv in line {
        if game.position().turn() == start.turn() {
            turns.push((game.clone(), mv));
        }
        game.play(mv).expect("a solution is legal");
    }
    let mut solves = |level, seed| {
        turns.iter().all(|(game, right)| {
            let chosen = engine.choose(game, level, seed, None, &mut Untimed);
            chosen.is_some_and(|mv| mv == *right || wins_at_once(game.position()).contains(&mv))
        })
    };
    let failures = (1..Level::STRONGEST.number())
        .filter_map(Level::new)
        .map(|level| (0..TRIES_AT_EACH_LEVEL).filter(|&seed| !solves(level, seed)).count() as u32)
        .take_while(|&failures| failures > 0);
    EASIEST
        + FOR_EACH_FAILURE * failures.sum::<u32>()
        + FOR_EACH_FURTHER_MOVE * (turns.len() as u32 - 1)
}
