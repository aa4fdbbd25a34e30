//! What the learned evaluation makes of each piece.

use fastrand::Rng;
use vorchess_core::{Position, Role, Variant};
use vorchess_engine::Engine;
use vorchess_engine::lab::Weights;

use super::Args;
use crate::selfplay::{BOARDS, in_parallel, opening, play_out, progress_bar, small_engine};

/// For each role, what removing one cost in all, and how many were removed.
type Losses = [(i64, i64); 5];

pub(super) fn values(args: &Args) {
    let games = args.games(60);
    println!(
        "What taking a piece off the board costs its owner, in pawns, over {games} self-play games.\n"
    );
    println!("| variant | knight | bishop | rook | queen |\n| --- | --- | --- | --- | --- |");
    for variant in args.among(&BOARDS) {
        let losses = in_parallel(&progress_bar(variant.id(), games), games, |seed| {
            losses_in_game(variant, seed)
        });
        let mean = |role: usize| {
            let (total, count) = losses
                .iter()
                .fold((0, 0), |sum, game| (sum.0 + game[role].0, sum.1 + game[role].1));
            total as f64 / count as f64
        };
        let values = [1, 2, 3, 4].map(|role| format!("{:.1}", mean(role) / mean(0)));
        println!("| `{variant}` | {} |", values.join(" | "));
    }
}

fn losses_in_game(variant: Variant, seed: u64) -> Losses {
    let (weights, mut losses) = (Weights::of(variant), Losses::default());
    let mut engines: Vec<_> = variant.players().iter().map(|_| small_engine(variant)).collect();
    let game = opening(Position::new(variant), &mut Engine::new(), &mut Rng::with_seed(seed));
    play_out(game, &mut engines, 1_000, |position, _| {
        let (owner, lead) = (position.turn(), |position: &Position| weights.evaluate(position));
        for (square, piece) in
            position.pieces().filter(|(_, piece)| piece.owner == owner && piece.role != Role::King)
        {
            let mut setup = position.to_setup();
            setup.pieces.remove(&square);
            if let Some(without) =
                Position::from_setup(&setup).ok().filter(|it| it.players() == position.players())
            {
                let (total, count) = &mut losses[piece.role.index()];
                (*total, *count) =
                    (*total + i64::from(lead(position) - lead(&without)), *count + 1);
            }
        }
    });
    losses
}
