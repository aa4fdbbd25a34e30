//! What each search technique is worth in games at a fixed number of nodes.

use vorchess_engine::lab::Techniques;

use super::Args;
use crate::duel::Duel;
use crate::selfplay::DUELLED;

pub(super) fn techniques(args: &Args) {
    let (games, nodes) = (args.games(120), args.nodes.unwrap_or(3_000));
    println!(
        "Score with a technique against the same search without it: {games} games, {nodes} nodes a move.\n"
    );
    println!("| variant | null move | reductions | futility pruning |\n| --- | --- | --- | --- |");
    for variant in args.among(&DUELLED) {
        let without = [
            Techniques { null_move: false, ..Techniques::ALL },
            Techniques { reductions: false, ..Techniques::ALL },
            Techniques { futility: false, ..Techniques::ALL },
        ];
        let scores = without.map(|rival| {
            Duel { variants: &[variant], games, nodes, first_seed: 0 }
                .play(|engine, is_hero| {
                    engine.set_techniques(if is_hero { Techniques::ALL } else { rival });
                })
                .to_string()
        });
        println!("| `{variant}` | {} |", scores.join(" | "));
    }
}
