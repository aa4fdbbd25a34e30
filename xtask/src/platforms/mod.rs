//! `cargo xtask platforms`: runs the program where its users do, as far as x86-64 Linux can stand in.

mod browsers;
mod cross;
mod processors;
mod windows;

use anyhow::Result;
use clap::builder::PossibleValuesParser;
pub(crate) use processors::old_x86_briefly;

use crate::ci::step::{Step, chosen, run_steps};

/// The quick ones first.
const PARTS: &[Step] = &[
    // Without AVX2, and without POPCNT.
    ("old-x86", processors::old_x86),
    ("firefox", browsers::firefox),
    ("firefox115", browsers::old_firefox),
    ("webkit", browsers::webkit),
    ("screens", browsers::screens),
    ("arm", processors::arm),
    ("windows", windows::check),
];

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Run only these parts
    #[arg(value_name = "PART", value_parser = PossibleValuesParser::new(PARTS.iter().map(|part| part.0)))]
    only: Vec<String>,
}

impl Args {
    pub(crate) fn run(self) -> Result<()> {
        run_steps(&chosen(PARTS, &self.only), true)
    }
}
