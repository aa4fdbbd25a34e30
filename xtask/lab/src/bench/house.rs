//! What each house rule does to the game, by self-play to the very end.

use vorchess_core::{HouseRule, Player, Reason, Ruleset, Variant};

use super::Args;
use crate::selfplay::{in_parallel, play_to_the_end, progress_bar};

const GAMES: u64 = 400;
const NODES: u64 = 1_500;

/// Each switch in the first variant that has it, after that variant without any.
fn rulesets(args: &Args) -> Vec<Ruleset> {
    let home = |rule: HouseRule| Variant::ALL.into_iter().find(|&variant| rule.applies_to(variant));
    let is_wanted = |ruleset: &Ruleset| match ruleset.house_rules().iter().collect::<Vec<_>>()[..] {
        [] => HouseRule::ALL.iter().any(|&rule| home(rule) == Some(ruleset.variant())),
        [rule] => home(rule) == Some(ruleset.variant()),
        _ => false,
    };
    args.among(&Variant::ALL)
        .into_iter()
        .flat_map(Ruleset::combinations)
        .filter(is_wanted)
        .collect()
}

pub(super) fn effects(args: &Args) {
    println!(
        "| variant | house rule | draws | wins by the Vortex | wins of the first player | mean plies |"
    );
    println!("| --- | --- | --: | --: | --: | --: |");
    let (count, nodes) = (args.games(GAMES), args.nodes.unwrap_or(NODES));
    for ruleset in rulesets(args) {
        let (variant, house_rules) = (ruleset.variant(), ruleset.house_rules());
        let bar = progress_bar(&format!("{variant} {house_rules}"), count);
        let games = in_parallel(&bar, count, |seed| {
            let game = play_to_the_end(ruleset, nodes, seed, |_, _| {});
            (game.outcome().expect("the game was played out"), game.plies().len())
        });
        bar.finish_and_clear();
        let share = |holds: &dyn Fn(Option<Player>, Reason) -> bool| {
            let matching = games.iter().filter(|(end, _)| holds(end.winner, end.reason));
            format!("{:.0}%", 100.0 * matching.count() as f64 / count as f64)
        };
        println!(
            "| `{variant}` | {} | {} | {} | {} | {} |",
            if house_rules.is_empty() { "none".to_owned() } else { format!("`{house_rules}`") },
            share(&|winner, _| winner.is_none()),
            if variant.is_round() {
                share(&|_, reason| reason == Reason::Vortex)
            } else {
                String::new()
            },
            share(&|winner, _| winner == Some(Player::White)),
            games.iter().map(|(_, plies)| plies).sum::<usize>() / games.len(),
        );
    }
}
