//! `rules`: each variant on one screen.

use vorchess_core::Variant;

use crate::output::out;
use crate::position::VariantParser;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The game [default: vorchess]
    #[arg(value_name = "VARIANT", value_parser = VariantParser)]
    name: Option<Variant>,
    /// The same, in the form that the other commands take
    #[arg(long, value_parser = VariantParser, conflicts_with = "name", hide = true)]
    variant: Option<Variant>,
}

impl Args {
    pub(super) fn run(self) {
        out!("{}", summary(self.name.or(self.variant).unwrap_or_default()));
    }
}

pub(crate) fn summary(variant: Variant) -> String {
    let portals =
        |pace| include_str!("vortex.txt").replace("{name}", variant.name()).replace("{pace}", pace);
    match variant {
        Variant::VorChess => include_str!("vorchess.txt").to_owned(),
        Variant::VorChess3 => include_str!("vorchess3.txt").to_owned(),
        Variant::Vortex => portals("A portal that has moved rests during its owner's next turn.*"),
        Variant::VortexFree => portals("In this variant you may do so on every turn."),
        _ => include_str!("chess.txt").to_owned(),
    }
}
