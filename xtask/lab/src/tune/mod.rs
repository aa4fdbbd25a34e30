//! `cargo xtask tune`: rounds of self-play, each followed by a fit to all the games so far.

mod adam;
mod counts;
mod games;
mod journal;
mod network;
mod terms;

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use vorchess_core::Variant;
use vorchess_engine::lab::{Network, Weights};

use self::games::{Lesson, chance};
use self::journal::Journal;

use crate::selfplay::{in_parallel, progress_bar};
use crate::workspace_root;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Tune only this variant's board [default: all three]
    #[arg(long)]
    variant: Option<Variant>,
    /// Fixes every game, and so the weights
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Each round plays with the weights that the last one fitted [default: as for the committed weights]
    #[arg(long)]
    rounds: Option<u64>,
    /// Games a round [default: as for the committed weights]
    #[arg(long)]
    games: Option<u64>,
    /// Nodes a move [default: as for the committed weights]
    #[arg(long)]
    nodes: Option<u64>,
    /// Play the first round with the committed weights, not the guesses
    #[arg(long)]
    refine: bool,
    /// Take the games that the last run with this seed played, as far as they go
    #[arg(long)]
    resume: bool,
}

/// How a board is tuned unless told otherwise.
#[derive(Clone, Copy)]
struct Plan {
    variant: Variant,
    rounds: u64,
    games: u64,
    nodes: u64,
    /// The share of games that start with a few men missing, so that unequal trades can be judged.
    uneven_share: f32,
    /// See [`Lesson::for_each_label`].
    persistence: f32,
    /// The simpler game whose weights are the first guess.
    after: Option<Variant>,
}

const VORCHESS: Plan = Plan {
    variant: Variant::VorChess,
    rounds: 4,
    games: 3_000,
    nodes: 500,
    uneven_share: 0.5,
    persistence: 0.96,
    after: None,
};
const VORTEX: Plan = Plan {
    variant: Variant::Vortex,
    games: 1_200,
    nodes: 700,
    after: Some(Variant::Chess),
    ..VORCHESS
};
const CHESS: Plan = Plan {
    variant: Variant::Chess,
    rounds: 10,
    games: 6_000,
    nodes: 700,
    uneven_share: 0.2,
    persistence: 0.9,
    after: None,
};

/// So many games are played between two writes of the journal.
const GAMES_AT_ONCE: u64 = 500;

fn weights_file(variant: Variant, extension: &str) -> PathBuf {
    workspace_root().join(format!("crates/vorchess-engine/weights/{variant}.{extension}"))
}

fn read_weights(variant: Variant) -> Result<String> {
    let path = weights_file(variant, "txt");
    fs::read_to_string(&path).with_context(|| format!("cannot read {}", path.display()))
}

impl Args {
    pub(crate) fn run(self) -> Result<()> {
        ensure!(
            self.variant != Some(Variant::VortexFree),
            "vortex-free plays with the weights of vortex"
        );
        ensure!(
            self.variant != Some(Variant::VorChess3),
            "vorchess3 plays with the weights of vorchess"
        );
        ensure!(
            self.rounds != Some(0) && self.games != Some(0),
            "there is nothing to learn from without games"
        );
        for usual in [CHESS, VORCHESS, VORTEX] {
            if self.variant.is_none_or(|only| only == usual.variant) {
                let plan = Plan {
                    rounds: self.rounds.unwrap_or(usual.rounds),
                    games: self.games.unwrap_or(usual.games),
                    nodes: self.nodes.unwrap_or(usual.nodes),
                    ..usual
                };
                plan.tune(&self)?;
            }
        }
        Ok(())
    }
}

impl Plan {
    fn guess(&self) -> Result<Weights> {
        let Some(simpler) = self.after else { return Ok(Weights::guessed(self.variant)) };
        let mut weights = Weights::from_text(self.variant, &read_weights(simpler)?);
        let path = weights_file(simpler, "network");
        let bytes = fs::read(&path).with_context(|| format!("cannot read {}", path.display()))?;
        weights.network = Some(Network::from_bytes(&bytes));
        Ok(weights)
    }

    /// Saves after every round, so that a long run can be cut short.
    fn tune(&self, args: &Args) -> Result<()> {
        let (Plan { variant, rounds, games, nodes, persistence, .. }, seed) = (*self, args.seed);
        let guessed = self.guess()?;
        let (mut weights, mut history, mut flag) = (guessed.clone(), String::new(), "");
        if args.refine {
            let text = read_weights(variant)?;
            history.extend(text.split_inclusive('\n').take_while(|line| line.starts_with('#')));
            (weights, flag) = (Weights::of(variant), " --refine");
        }
        let path = workspace_root().join(format!("target/tune/{variant}-{seed}.games"));
        let (mut journal, mut lessons) = (Journal::open(&path, variant, args.resume)?, Vec::new());
        for round in 1..=rounds {
            let label = format!("{variant}, round {round} of {rounds}");
            let first_seed = seed << 32 | lessons.len() as u64;
            let fresh = self.play_round(&label, &weights, first_seed, &mut journal)?;
            println!(
                "{label}: the last fit's error on the new games is {:.5}",
                self.error(&fresh[..fresh.len().min(500)], &weights)
            );
            lessons.extend(fresh);

            if variant != Variant::Chess || weights.network.is_none() {
                weights = terms::fit(&lessons, persistence, &weights, &guessed);
            }
            if variant == Variant::Chess {
                let bytes;
                (weights, bytes) = network::fit(&lessons, persistence, &weights);
                self.save("network", &bytes)?;
            }
            let command = format!(
                "cargo xtask tune --variant {variant} --seed {seed} --rounds {round} --games {games} --nodes {nodes}{flag}"
            );
            let text = format!("{history}# Made by: {command}\n{}", weights.to_text());
            self.save("txt", text.as_bytes())?;
        }
        Ok(())
    }

    fn play_round(
        &self,
        label: &str,
        weights: &Weights,
        first_seed: u64,
        journal: &mut Journal,
    ) -> Result<Vec<Lesson>> {
        let mut lessons = journal.recall(self.games);
        let bar = progress_bar(label, self.games).with_position(lessons.len() as u64);
        while let played = lessons.len() as u64
            && played < self.games
        {
            let fresh = in_parallel(&bar, GAMES_AT_ONCE.min(self.games - played), |game| {
                Lesson::play(self, weights, first_seed + played + game)
            });
            journal.record(&fresh)?;
            lessons.extend(fresh);
        }
        Ok(lessons)
    }

    /// The mean squared difference between the labels and the chances that `weights` give.
    fn error(&self, lessons: &[Lesson], weights: &Weights) -> f64 {
        let mut total = 0.0;
        for lesson in lessons {
            lesson.for_each_label(self.persistence, |position, label| {
                let predicted = chance(weights.evaluate(position) as f32);
                total += f64::from(predicted - label).powi(2);
            });
        }
        total / lessons.iter().map(Lesson::labels).sum::<usize>() as f64
    }

    fn save(&self, extension: &str, contents: &[u8]) -> Result<()> {
        let path = weights_file(self.variant, extension);
        fs::write(&path, contents).with_context(|| format!("cannot write {}", path.display()))
    }
}
