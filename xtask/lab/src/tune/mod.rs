//! `cargo xtask tune`: rounds of self-play, each followed by a fit to all the games so far.

mod fit;
mod samples;

use std::fs;

use anyhow::{Context, Result, ensure};
use vorchess_core::Variant;
use vorchess_engine::lab::Weights;

use crate::selfplay::{BOARDS, in_parallel};
use crate::workspace_root;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Tune only this variant's board [default: all four]
    #[arg(long)]
    variant: Option<Variant>,
    /// Fixes every game, and so the weights
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Each round plays with the weights that the last one fitted
    #[arg(long, default_value_t = 4)]
    rounds: u64,
    /// Games a round
    #[arg(long, default_value_t = 800)]
    games: u64,
    /// Nodes a move
    #[arg(long, default_value_t = 800)]
    nodes: u64,
}

impl Args {
    pub(crate) fn run(self) -> Result<()> {
        ensure!(
            self.variant != Some(Variant::VortexFree),
            "vortex-free plays with the weights of vortex"
        );
        ensure!(self.rounds > 0 && self.games > 0, "there is nothing to learn from without games");
        let variants = self.variant.map_or(BOARDS.to_vec(), |variant| vec![variant]);
        variants.into_iter().try_for_each(|variant| self.tune(variant))
    }

    fn tune(&self, variant: Variant) -> Result<()> {
        let Args { seed, rounds, games, nodes, .. } = *self;
        let guessed = Weights::guessed(variant);
        let (mut weights, mut samples) = (guessed.clone(), Vec::new());
        for round in 0..rounds {
            let label = format!("{variant}, round {} of {rounds}", round + 1);
            let first_seed = seed << 32 | (round * games);
            let play = |game| samples::from_game(variant, &weights, nodes, first_seed + game);
            let fresh: Vec<_> = in_parallel(&label, games, play).into_iter().flatten().collect();
            let unseen_loss = fit::loss(&fresh, &weights);
            samples.extend(fresh);
            weights = fit::fit(&mut samples, &weights, &guessed);
            let loss = fit::loss(&samples, &weights);
            println!(
                "{label}: {} positions, loss {unseen_loss:.4} on the new ones before, {loss:.4} on all after",
                samples.len()
            );
        }
        let path = workspace_root().join(format!("crates/vorchess-engine/weights/{variant}.txt"));
        let command = format!(
            "cargo xtask tune --variant {variant} --seed {seed} --rounds {rounds} --games {games} --nodes {nodes}"
        );
        fs::write(&path, format!("# Made by: {command}\n{}", weights.to_text()))
            .with_context(|| format!("cannot write {}", path.display()))
    }
}
