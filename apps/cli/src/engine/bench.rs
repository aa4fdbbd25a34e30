//! `vorchess bench`: a fixed workload, whose node count is the same on every machine.

use std::time::{Duration, Instant};

use miette::Result;
use vorchess_core::{Ruleset, Variant};
use vorchess_engine::{Untimed, bench};
use vorchess_saves::AskedRules;

use super::search::{Resources, nodes_per_second};
use crate::output::outln;
use crate::ruleset::{HouseArgs, VariantParser};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Search only this game's positions [default: all five, or vorchess with --house]
    #[arg(long, value_parser = VariantParser)]
    variant: Option<Variant>,
    #[command(flatten)]
    house: HouseArgs,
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
        let rulesets = if self.house.asked(self.variant) == AskedRules::default() {
            Variant::ALL.map(Ruleset::from).to_vec()
        } else {
            vec![self.house.ruleset(self.variant)?]
        };
        for &ruleset in &rulesets {
            let variant = ruleset.variant();
            let limits = bench::limits(variant);
            let limits = self.depth.into_iter().fold(limits, vorchess_engine::Limits::depth);
            let (mut nodes, mut time) = (0, Duration::ZERO);
            for game in bench::positions(ruleset) {
                engine.clear();
                let started = Instant::now();
                nodes +=
                    engine.search(&game, &limits, &mut Untimed).map_or(0, |report| report.nodes);
                time += started.elapsed();
            }
            if rulesets.len() > 1 {
                outln!("{variant:<12}{nodes:>10} nodes {:>9} nps", nodes_per_second(nodes, time));
            }
            (all_nodes, all_time) = (all_nodes + nodes, all_time + time);
        }
        outln!("{all_nodes} nodes {} nps", nodes_per_second(all_nodes, all_time));
        Ok(())
    }
}
