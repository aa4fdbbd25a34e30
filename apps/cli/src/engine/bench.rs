//! `vorchess bench`: a fixed workload, whose node count is the same on every machine.

use std::time::{Duration, Instant};

use miette::Result;
use vorchess_core::Variant;
use vorchess_engine::{Untimed, bench};

use super::search::{Resources, nodes_per_second};
use crate::output::outln;
use crate::position::VariantParser;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Search only this game's positions [default: all five]
    #[arg(long, value_parser = VariantParser)]
    variant: Option<Variant>,
    /// Search to this depth instead of the usual one
    #[arg(long, value_name = "PLIES", value_parser = clap::value_parser!(u32).range(1..))]
    depth: Option<u32>,
    #[command(flatten)]
    resources: Resources,
}

impl Args {
    pub(super) fn run(self) -> Result<()> {
        let mut engine = self.resources.engine()?;
        // The count must not depend on which endings this user has solved.
        engine.set_tablebase(Default::default());
        let (mut all_nodes, mut all_time) = (0, Duration::ZERO);
        for variant in self.variant.as_ref().map_or(&Variant::ALL[..], std::slice::from_ref) {
            let limits = bench::limits(*variant);
            let limits = self.depth.into_iter().fold(limits, vorchess_engine::Limits::depth);
            let (mut nodes, mut time) = (0, Duration::ZERO);
            for game in bench::positions(*variant) {
                engine.clear();
                let started = Instant::now();
                nodes +=
                    engine.search(&game, &limits, &mut Untimed).map_or(0, |report| report.nodes);
                time += started.elapsed();
            }
            if self.variant.is_none() {
                outln!("{variant:<12}{nodes:>10} nodes {:>9} nps", nodes_per_second(nodes, time));
            }
            (all_nodes, all_time) = (all_nodes + nodes, all_time + time);
        }
        outln!("{all_nodes} nodes {} nps", nodes_per_second(all_nodes, all_time));
        Ok(())
    }
}
