//! `rules`: each variant on one screen.

use miette::Result;
use vorchess_core::{Ruleset, Variant};
use vorchess_study::RulesView;

use crate::output::out;
use crate::ruleset::{HouseArgs, VariantParser};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The game [default: vorchess]
    #[arg(value_name = "VARIANT", value_parser = VariantParser)]
    name: Option<Variant>,
    /// The same, in the form that the other commands take
    #[arg(long, value_parser = VariantParser, conflicts_with = "name", hide = true)]
    variant: Option<Variant>,
    #[command(flatten)]
    house: HouseArgs,
}

impl Args {
    pub(super) fn run(self) -> Result<()> {
        print(self.house.ruleset(self.name.or(self.variant))?);
        Ok(())
    }
}

pub(super) fn print(ruleset: Ruleset) {
    out!("{}", RulesView::new(ruleset.variant()).plain_text(ruleset.house_rules()));
}
