//! `cargo xtask tune`: generations of self-play. Each trains a network, which is kept only if it
//! beats the one before.

use std::fs;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use clap::value_parser;
use vorchess_core::Variant;
use vorchess_engine::lab::{Network, Weights, shape};

use crate::datagen::{self, Batch};
use crate::duel::Duel;
use crate::selfplay::BOARDS;
use crate::train::{Corpus, Recipe, parent};
use crate::workspace_root;

/// How a weights file tells of each.
const GENERATION: &str = "# Generation";

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Tune only this variant's board [default: all four]
    #[arg(long)]
    variant: Option<Variant>,
    /// Fixes every game, and so the weights
    #[arg(long, default_value_t = 1)]
    seed: u16,
    /// How many to add to those that the weights file tells of. One that was cut short goes on
    #[arg(long, default_value_t = 1)]
    generations: u64,
    /// Games to learn from in each
    #[arg(long, default_value_t = 20_000, value_parser = value_parser!(u64).range(100..))]
    games: u64,
    /// Nodes a move in those games
    #[arg(long, default_value_t = 700)]
    nodes: u64,
    /// Games of the match that decides whether the new network is kept, at twice the nodes
    #[arg(long, default_value_t = 600, value_parser = value_parser!(u64).range(6..))]
    trial: u64,
}

fn recipe(variant: Variant) -> Recipe {
    let gentle =
        Recipe { persistence: 0.92, epochs: 5, first_step: 0.003, smoothing: 3.5e6, decay: 5e6 };
    match variant {
        // It starts from nothing.
        Variant::VorChess => Recipe { first_step: 0.007, decay: 1.5e6, ..gentle },
        Variant::VorChess3 => gentle,
        // Short games full of blunders say little about a position many moves before.
        _ => Recipe { persistence: 0.8, ..gentle },
    }
}

impl Args {
    pub(crate) fn run(self) -> Result<()> {
        ensure!(
            self.variant != Some(Variant::VortexFree),
            "vortex-free is tuned with vortex, whose weights it shares"
        );
        for variant in BOARDS.into_iter().filter(|&it| self.variant.is_none_or(|only| only == it)) {
            (0..self.generations).try_for_each(|_| self.add_generation(variant))?;
        }
        Ok(())
    }

    fn add_generation(&self, variant: Variant) -> Result<()> {
        let Args { seed, games, nodes, trial, .. } = *self;
        let (history, champion) = load(variant)?;
        let number = history.matches(GENERATION).count() as u64 + 1;
        let variants = match variant {
            Variant::Vortex => &[Variant::Vortex, Variant::VortexFree][..],
            _ => &[variant],
        };
        let journal = |number: u64| {
            workspace_root().join(format!("target/tune/{variant}-{seed}-{number}.games"))
        };
        let first_seed = u64::from(seed) << 48 | number << 32;
        Batch { variants, weights: &champion, games, nodes, first_seed }
            .play(&format!("{variant}, generation {number}"), &journal(number))?;

        let at_hand: Vec<_> = (1..=number).rev().map(journal).filter(|it| it.exists()).collect();
        let mut lessons = Vec::new();
        for path in &at_hand {
            lessons.extend(datagen::recall(path)?);
        }
        let recipe = recipe(variant);
        // What the champion has learned from games that are gone must not be lost.
        let prior = match at_hand.len() as u64 == number && variant != Variant::Chess {
            true => parent(variant).map(load).transpose()?.and_then(|(_, parent)| parent.network),
            false => champion.network.clone(),
        };
        let mut corpus = Corpus::of(variant, &lessons, recipe.persistence);
        let challenger = corpus.fit(&recipe, &champion, prior.as_deref());
        let (before, after) = (corpus.error(&champion), corpus.error(&challenger));
        println!("{variant}: the error on unseen games goes from {before:.5} to {after:.5}");

        let duel = Duel { variants, games: trial, nodes: 2 * nodes, first_seed };
        let score = duel.play(|engine, is_hero| {
            engine.set_weights(if is_hero { &challenger } else { &champion }.clone());
        });
        let (verdict, kept) = match score.mean > 1.0 / variant.players().len() as f64 {
            true => ("kept", &challenger),
            false => ("dropped", &champion),
        };
        let line = format!(
            "{GENERATION} {number}: --seed {seed} --games {games} --nodes {nodes}; learned {} positions; scored {score} in {trial} games; {verdict}.\n",
            corpus.positions()
        );
        print!("{line}");
        save(variant, &(history + &line), kept)
    }
}

fn weights_file(variant: Variant, extension: &str) -> PathBuf {
    workspace_root().join(format!("crates/vorchess-engine/weights/{variant}.{extension}"))
}

/// The comments that say how the weights were made, and the weights. They may be newer than the build.
fn load(variant: Variant) -> Result<(String, Weights)> {
    let read = |extension| {
        let path = weights_file(variant, extension);
        fs::read(&path).with_context(|| format!("cannot read {}", path.display()))
    };
    let text = String::from_utf8(read("txt")?)?;
    let network = Network::from_bytes(shape(variant), &read("network")?)
        .with_context(|| format!("the network of {variant} has the wrong size"))?;
    let mut weights = Weights::from_text(variant, &text);
    weights.network = Some(Arc::new(network));
    Ok((text.split_inclusive('\n').take_while(|line| line.starts_with('#')).collect(), weights))
}

fn save(variant: Variant, history: &str, weights: &Weights) -> Result<()> {
    let write = |extension, contents: &[u8]| {
        let path = weights_file(variant, extension);
        fs::write(&path, contents).with_context(|| format!("cannot write {}", path.display()))
    };
    write("network", &weights.network.as_ref().context("there is no network")?.to_bytes())?;
    write("txt", format!("{history}{}", weights.to_text()).as_bytes())
}
