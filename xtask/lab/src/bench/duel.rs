//! What each search technique, and the tuning, is worth in games at a fixed number of nodes.

use fastrand::Rng;
use vorchess_core::{Position, Variant};
use vorchess_engine::Engine;
use vorchess_engine::lab::{Techniques, Weights};

use super::Args;
use crate::selfplay::{TUNED, in_parallel, opening, play_out, progress_bar, small_engine};

pub(super) fn techniques(args: &Args) {
    let (games, nodes) = (args.games(120), args.nodes.unwrap_or(3_000));
    println!(
        "Score with a technique against the same search without it: {games} games, {nodes} nodes a move.\n"
    );
    println!("| variant | null move | reductions | futility pruning |\n| --- | --- | --- | --- |");
    for variant in args.among(&TUNED) {
        let without = [
            Techniques { null_move: false, ..Techniques::ALL },
            Techniques { reductions: false, ..Techniques::ALL },
            Techniques { futility: false, ..Techniques::ALL },
        ];
        let scores = without.map(|rival| {
            duel(variant, games, nodes, |engine, is_hero| {
                engine.set_techniques(if is_hero { Techniques::ALL } else { rival });
            })
        });
        println!("| `{variant}` | {} |", scores.join(" | "));
    }
}

pub(super) fn tuning(args: &Args) {
    let (games, nodes) = (args.games(120), args.nodes.unwrap_or(2_000));
    println!(
        "Score of the learned weights against the guesses: {games} games, {nodes} nodes a move.\n"
    );
    println!("| variant | score |\n| --- | --- |");
    for variant in args.among(&TUNED) {
        let weights =
            |is_hero| if is_hero { Weights::of(variant) } else { Weights::guessed(variant) };
        let score =
            duel(variant, games, nodes, |engine, is_hero| engine.set_weights(weights(is_hero)));
        println!("| `{variant}` | {score} |");
    }
}

/// The score of a hero who takes every seat of each opening in turn, with its 95% interval.
fn duel(
    variant: Variant,
    games: u64,
    nodes: u64,
    equip: impl Fn(&mut Engine, bool) + Sync,
) -> String {
    let seats = variant.players();
    let openings = games.div_ceil(seats.len() as u64);
    let scores = in_parallel(&progress_bar(variant.id(), openings), openings, |seed| {
        let game = opening(Position::new(variant), &mut Engine::new(), &mut Rng::with_seed(seed));
        let score_as = |&hero| {
            let mut engines: Vec<_> = seats.iter().map(|_| small_engine()).collect();
            seats.iter().zip(&mut engines).for_each(|(&seat, engine)| equip(engine, seat == hero));
            let winner = play_out(game.clone(), &mut engines, nodes, |_, _| {});
            winner.map_or(1.0 / seats.len() as f64, |winner| f64::from(winner == hero))
        };
        seats.iter().map(score_as).sum::<f64>() / seats.len() as f64
    });
    let count = scores.len() as f64;
    let mean = scores.iter().sum::<f64>() / count;
    let variance = scores.iter().map(|score| (score - mean).powi(2)).sum::<f64>() / (count - 1.0);
    format!("{:.0}% ± {:.0}", 100.0 * mean, 196.0 * (variance / count).sqrt())
}
