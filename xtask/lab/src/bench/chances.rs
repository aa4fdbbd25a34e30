//! Fits the chances that analysis shows to the results of self-play.

use vorchess_core::{Player, Variant};
use vorchess_engine::Score;
use vorchess_study::Fit;

use super::Args;
use crate::selfplay::{BOARDS, in_parallel, play_to_the_end, progress_bar};

const GAMES: u64 = 300;
const NODES: u64 = 2_000;
/// Strong players draw nearly every game of three, so there only weaker ones' decided games count.
const NODES_AMONG_THREE: u64 = 400;

/// A score, and what came of it for its player.
struct Forecast {
    lead: i32,
    opponents: usize,
    player: Player,
    winner: Option<Player>,
}

pub(super) fn fit(args: &Args) {
    println!("| variant | scale | margin |\n| --- | --: | --: |");
    let games = args.games(GAMES);
    for variant in args.among(&BOARDS) {
        let usual = if variant == Variant::VorChess3 { NODES_AMONG_THREE } else { NODES };
        let nodes = args.nodes.unwrap_or(usual);
        let bar = progress_bar(variant.id(), games);
        let forecasts = in_parallel(&bar, games, |seed| forecasts(variant, nodes, seed));
        let Fit { scale, margin } = likeliest(&Vec::from_iter(forecasts.into_iter().flatten()));
        bar.finish_and_clear();
        println!("| `{variant}` | {scale} | {margin} |");
    }
}

fn forecasts(variant: Variant, nodes: u64, seed: u64) -> Vec<Forecast> {
    let mut leads = Vec::new();
    let game = play_to_the_end(variant.into(), nodes, seed, |position, report| {
        if let (Score::Centipawns(lead), None) = (report.lines[0].score, report.lines[0].verdict) {
            leads.push((lead, position.players().len() - 1, position.turn()));
        }
    });
    let winner = game.outcome().and_then(|outcome| outcome.winner);
    if variant == Variant::VorChess3 && winner.is_none() {
        leads.clear();
    }
    let forecast = |(lead, opponents, player)| Forecast { lead, opponents, player, winner };
    leads.into_iter().map(forecast).collect()
}

/// Walks downhill in steps of five centipawns.
fn likeliest(forecasts: &[Forecast]) -> Fit {
    let mut best = Fit { scale: 170.0, margin: 100.0 };
    loop {
        let near =
            [[0.0, 0.0], [5.0, 0.0], [-5.0, 0.0], [0.0, 5.0], [0.0, -5.0]].map(|[wider, more]| {
                Fit { scale: best.scale + wider, margin: (best.margin + more).max(0.0) }
            });
        let surprises = near.map(|fit| surprise(fit, forecasts));
        match (0..near.len()).min_by(|&a, &b| surprises[a].total_cmp(&surprises[b])) {
            Some(step @ 1..) => best = near[step],
            _ => return best,
        }
    }
}

fn surprise(fit: Fit, forecasts: &[Forecast]) -> f64 {
    let of_one = |forecast: &Forecast| {
        let chances = fit.chances(forecast.lead, forecast.opponents);
        let chance = match forecast.winner {
            None => chances.draw,
            Some(winner) if winner == forecast.player => chances.win,
            Some(_) => 1.0 - chances.win - chances.draw,
        };
        -chance.max(1e-4).ln()
    };
    forecasts.iter().map(of_one).sum()
}

#[test]
fn a_planted_fit_is_found() {
    let planted = Fit { scale: 120.0, margin: 60.0 };
    let forecasts = (-8..=8).flat_map(|step| {
        let (lead, player) = (50 * step, Player::White);
        let chances = planted.chances(lead, 1);
        (0..1_000).map(move |draw| {
            let winner = match (f64::from(draw) + 0.5) / 1_000.0 {
                luck if luck < chances.win => Some(player),
                luck if luck < chances.win + chances.draw => None,
                _ => Some(Player::Black),
            };
            Forecast { lead, opponents: 1, player, winner }
        })
    });
    let found = likeliest(&forecasts.collect::<Vec<_>>());
    assert_eq!((found.scale, found.margin), (120.0, 60.0));
}
