//! Changes to the field.

use std::path::PathBuf;

use miette::{IntoDiagnostic, Result};
use vorchess_tournament::Event;

use super::rounds::with_help;
use super::{EventFile, counted, store};
use crate::output::note;

#[derive(clap::Args)]
pub(crate) struct Add {
    #[command(flatten)]
    file: EventFile,
    /// The players; put quotes round a name with spaces
    #[arg(value_name = "NAME", required_unless_present = "players")]
    names: Vec<String>,
    /// A text, CSV, .xlsx or .ods file of names
    #[arg(long, value_name = "LIST")]
    players: Option<PathBuf>,
}

#[derive(clap::Args)]
pub(crate) struct Withdraw {
    #[command(flatten)]
    file: EventFile,
    /// The players
    #[arg(value_name = "NAME", required = true)]
    names: Vec<String>,
}

#[derive(clap::Args)]
pub(crate) struct Rename {
    #[command(flatten)]
    file: EventFile,
    /// The name as it is
    name: String,
    /// The name as it should be
    new_name: String,
}

impl Add {
    pub(super) fn run(mut self) -> Result<()> {
        if let Some(list) = &self.players {
            self.names.extend(store::read_list(list)?.entries.into_iter().map(|entry| entry.name));
        }
        change_each(&self.file, &self.names, |event, name| {
            let next = event.rounds().len() + 1;
            if let Some(player) = event.player(name).ok().filter(|player| player.withdrawn) {
                let name = player.name.clone();
                event.reinstate(&name)?;
                return Ok(match event.has_round_left() {
                    true => format!("{name} is back from round {next}."),
                    false => format!("{name} is back, but no round is left."),
                });
            }
            Ok(format!("{} is in from round {next}.", event.add_player(name)?.name))
        })
    }
}

impl Withdraw {
    pub(super) fn run(self) -> Result<()> {
        change_each(&self.file, &self.names, |event, name| {
            let name = event.player(name)?.name.clone();
            event.withdraw(&name)?;
            let waiting = event.rounds().last().and_then(|round| {
                let table = round.pending().find(|table| table.color_of(&name).is_some())?;
                Some(format!(
                    " Round {}, table {} still needs its result.",
                    round.number, table.number
                ))
            });
            Ok(format!("{name} has withdrawn.{}", waiting.unwrap_or_default()))
        })
    }
}

impl Rename {
    pub(super) fn run(self) -> Result<()> {
        self.file.change(|event| event.rename(&self.name, &self.new_name).into_diagnostic())?;
        note!("{} is now {}.", self.name, self.new_name);
        Ok(())
    }
}

/// Changes all the players or none, and then says what was done.
fn change_each(
    file: &EventFile,
    names: &[String],
    change: impl Fn(&mut Event, &str) -> Result<String, vorchess_tournament::Error>,
) -> Result<()> {
    let (event, (rounds_before, messages)) = file.change(|event| {
        let rounds_before = event.total_rounds();
        let messages: Result<Vec<_>, _> = names.iter().map(|name| change(event, name)).collect();
        Ok((rounds_before, messages.map_err(|error| with_help(&error, event))?))
    })?;
    messages.iter().for_each(|message| note!("{message}"));
    if let Some(rounds) = event.total_rounds().filter(|&rounds| Some(rounds) != rounds_before) {
        note!("The event now has {}.", counted(rounds as usize, "round"));
    }
    Ok(())
}
