//! The commands that only show the event, and the forms they show it in.

use std::path::{Path, PathBuf};

use miette::{IntoDiagnostic, Result, ensure};
use serde::Serialize;
use vorchess_tournament::Sheet;

use super::EventFile;
use crate::files;
use crate::output::{self, out};

#[derive(clap::Args)]
pub(crate) struct Standings {
    #[command(flatten)]
    file: EventFile,
    #[command(flatten)]
    output: JsonOrSheet,
}

#[derive(clap::Args)]
pub(crate) struct Crosstable {
    #[command(flatten)]
    file: EventFile,
    #[command(flatten)]
    output: SheetOutput,
}

#[derive(clap::Args)]
pub(crate) struct Pairings {
    #[command(flatten)]
    file: EventFile,
    /// The round to show [default: the current one]
    round: Option<u32>,
    /// Show every round, with those of a round robin that are still to come
    #[arg(long, conflicts_with = "round")]
    all: bool,
    #[command(flatten)]
    output: JsonOrSheet,
}

impl Standings {
    pub(super) fn run(self) -> Result<()> {
        self.output.check(&self.file)?;
        let event = self.file.read()?;
        self.output.write(&event.standings(), || Sheet::standings(&event))
    }
}

impl Crosstable {
    pub(super) fn run(self) -> Result<()> {
        self.output.check(&self.file)?;
        self.output.write(&Sheet::crosstable(&self.file.read()?))
    }
}

impl Pairings {
    pub(super) fn run(self) -> Result<()> {
        self.output.check(&self.file)?;
        let event = self.file.read()?;
        if self.all {
            let rounds = [event.rounds(), &event.upcoming()].concat();
            ensure!(!rounds.is_empty(), "round 1 has not been paired");
            return self.output.write(&rounds, || Sheet::pairings(&event, &rounds));
        }
        let current = event.rounds().last().map_or(1, |round| round.number);
        let round = event.round(self.round.unwrap_or(current)).into_diagnostic()?;
        self.output.write(round, || Sheet::pairings(&event, std::slice::from_ref(round)))
    }
}

#[derive(clap::Args)]
pub(super) struct JsonOrSheet {
    /// Print JSON
    #[arg(long, conflicts_with_all = ["csv", "html", "output"])]
    json: bool,
    #[command(flatten)]
    sheet: SheetOutput,
}

#[derive(clap::Args)]
struct SheetOutput {
    /// Print CSV
    #[arg(long, conflicts_with = "html")]
    csv: bool,
    /// Print a web page, made for printing
    #[arg(long)]
    html: bool,
    /// Write to a file; an ending of .csv or .html chooses the form
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
}

impl JsonOrSheet {
    pub(super) fn check(&self, event: &EventFile) -> Result<()> {
        self.sheet.check(event)
    }

    pub(super) fn write(&self, json: &impl Serialize, sheet: impl FnOnce() -> Sheet) -> Result<()> {
        if self.json { output::json(json) } else { self.sheet.write(&sheet()) }
    }
}

impl SheetOutput {
    fn path(&self) -> Option<&Path> {
        self.output.as_deref().filter(|&path| path != "-")
    }

    fn check(&self, event: &EventFile) -> Result<()> {
        files::protect(&event.path, self.path().unwrap_or(Path::new("-")))
    }

    fn write(&self, sheet: &Sheet) -> Result<()> {
        let ending = self.path().and_then(Path::extension).unwrap_or_default().to_ascii_lowercase();
        let is_csv = self.csv || (!self.html && ending == "csv");
        let text = match is_csv {
            true => sheet.to_csv(),
            false if self.html || ending == "html" || ending == "htm" => sheet.to_html(),
            false => sheet.to_string(),
        };
        let Some(path) = self.path() else {
            out!("{text}");
            return Ok(());
        };
        // Excel reads a CSV file as UTF-8 only if it starts with a byte order mark.
        let mark = if is_csv { "\u{feff}" } else { "" };
        files::write_atomically(path, format!("{mark}{text}").as_bytes())
    }
}
