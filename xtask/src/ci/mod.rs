//! `cargo xtask ci`: every check that a change must pass.

mod packaged;
mod postgres;
mod rust;
mod snapshots;
pub(crate) mod step;
pub(crate) mod tools;
pub(crate) mod web;
mod workflows;

use std::env;

use anyhow::Result;
use clap::builder::PossibleValuesParser;

use step::{Done, Step, chosen, run_steps};

/// The quick ones first.
const STEPS: &[Step] = &[
    ("fmt", rust::fmt),
    ("licences", || crate::licences::check().map(|()| Done::Passed)),
    ("workflows", workflows::check),
    ("clippy", rust::clippy),
    ("wasm", rust::clippy_for_wasm),
    ("alone", rust::parts_alone),
    ("fuzz", rust::fuzz_targets),
    ("doc", rust::doc),
    ("tmux", tools::tmux),
    ("python", tools::python),
    ("test", rust::test),
    ("old-x86", crate::platforms::old_x86_briefly),
    ("postgres", postgres::check),
    ("web", web::check),
    ("package", packaged::check),
];

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Run only these steps
    #[arg(value_name = "STEP", value_parser = PossibleValuesParser::new(STEPS.iter().map(|step| step.0)))]
    only: Vec<String>,
}

impl Args {
    pub(crate) fn run(self) -> Result<()> {
        run_steps(
            &chosen(STEPS, &self.only),
            env::var_os("CI").is_some_and(|value| !value.is_empty()),
        )
    }
}
