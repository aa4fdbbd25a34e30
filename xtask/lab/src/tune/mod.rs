//! `cargo xtask tune`: rounds of self-play, each followed by a fit to all the games so far.

mod fit;
mod samples;

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use vorchess_core::Variant;
use vorchess_engine::lab::Weights;

use crate::selfplay::in_parallel;
use crate::workspace_root;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Tune only this variant's board [default: all three]
    #[arg(long)]
    variant: Option<Variant>,
    /// Fixes every game, and so the weights
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Each round plays with the weights that the last one fitted
    #[arg(long, default_value_t = 4)]
    rounds: u64,
    /// Games a round [default: as for the committed weights]
    #[arg(long)]
    games: Option<u64>,
    /// Nodes a move [default: as for the committed weights]
    #[arg(long)]
    nodes: Option<u64>,
}

/// How a board is tuned unless told otherwise.
struct Plan {
    variant: Variant,
    games: u64,
    nodes: u64,
    /// The simpler game whose weights are the first guess.
    after: Option<Variant>,
}

const PLANS: [Plan; 3] = [
    Plan { variant: Variant::Chess, games: 5_000, nodes: 500, after: None },
    Plan { variant: Variant::VorChess, games: 3_000, nodes: 500, after: None },
    Plan { variant: Variant::Vortex, games: 1_200, nodes: 700, after: Some(Variant::Chess) },
];

fn weights_file(variant: Variant) -> PathBuf {
    workspace_root().join(format!("crates/vorchess-engine/weights/{variant}.txt"))
}

impl Plan {
    fn guess(&self) -> Result<Weights> {
        let Some(simpler) = self.after else { return Ok(Weights::guessed(self.variant)) };
        let path = weights_file(simpler);
        let text =
            fs::read_to_string(&path).with_context(|| format!("cannot read {}", path.display()))?;
        Ok(Weights::from_text(self.variant, &text))
    }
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
            self.rounds > 0 && self.games != Some(0),
            "there is nothing to learn from without games"
        );
        let is_wanted = |plan: &&Plan| self.variant.is_none_or(|only| only == plan.variant);
        PLANS.iter().filter(is_wanted).try_for_each(|plan| self.tune(plan))
    }

    fn tune(&self, plan: &Plan) -> Result<()> {
        let (variant, seed, rounds) = (plan.variant, self.seed, self.rounds);
        let (games, nodes) = (self.games.unwrap_or(plan.games), self.nodes.unwrap_or(plan.nodes));
        let guessed = plan.guess()?;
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
        let path = weights_file(variant);
        let command = format!(
            "cargo xtask tune --variant {variant} --seed {seed} --rounds {rounds} --games {games} --nodes {nodes}"
        );
        fs::write(&path, format!("# Made by: {command}\n{}", weights.to_text()))
            .with_context(|| format!("cannot write {}", path.display()))
    }
}
