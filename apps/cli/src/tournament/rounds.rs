//! Pairing a round, taking it back, and changing how many there are.

use miette::{IntoDiagnostic, Report, Result, miette};
use vorchess_tournament::{Error, Event, Format, Sheet};

use super::print::JsonOrSheet;
use super::result::note_earlier_gaps;
use super::{EventFile, counted};
use crate::output::note;

#[derive(clap::Args)]
pub(crate) struct Pair {
    #[command(flatten)]
    file: EventFile,
    #[command(flatten)]
    output: JsonOrSheet,
}

#[derive(clap::Args)]
pub(crate) struct SetRounds {
    #[command(flatten)]
    file: EventFile,
    /// How many rounds in all
    #[arg(value_name = "N")]
    rounds: u32,
}

impl Pair {
    pub(super) fn run(self) -> Result<()> {
        self.output.check(&self.file)?;
        let (event, round) = self
            .file
            .change(|event| event.pair().cloned().map_err(|error| with_help(&error, event)))?;
        note_earlier_gaps(&event);
        self.output.write(&round, || Sheet::pairings(&event, std::slice::from_ref(&round)))
    }
}

pub(super) fn with_help(error: &Error, event: &Event) -> Report {
    let is_swiss = event.settings().format == Format::Swiss;
    let help = match error {
        Error::ResultsMissing { .. } => "`vorchess tournament pairings FILE ROUND` shows it again",
        Error::TooLateToEnter if event.can_unpair() => {
            "`vorchess tournament unpair` takes the last round back, to pair it again with them"
        }
        Error::NoRoundLeft | Error::TooLateToEnter if is_swiss => {
            "`vorchess tournament rounds` makes the event longer"
        }
        _ => return miette!("{error}"),
    };
    miette!(help = help, "{error}")
}

pub(super) fn unpair(file: &EventFile) -> Result<()> {
    let (event, ()) = file.change(|event| event.unpair().into_diagnostic())?;
    note!("Round {} is taken back.", event.rounds().len() + 1);
    Ok(())
}

impl SetRounds {
    pub(super) fn run(self) -> Result<()> {
        let (event, ()) =
            self.file.change(|event| event.set_rounds(self.rounds).into_diagnostic())?;
        let rounds = event.total_rounds().map_or_else(|| event.upcoming().len(), |n| n as usize);
        note!("The event now has {}.", counted(rounds, "round"));
        Ok(())
    }
}
