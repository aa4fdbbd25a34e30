use clap::builder::{PossibleValuesParser, TypedValueParser};
use miette::{IntoDiagnostic, Result, miette};
use vorchess_core::{Outcome, Reason};
use vorchess_tournament::{Event, Table};

use super::{EventFile, counted};
use crate::output::note;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("what").required(true))]
pub(crate) struct Enter {
    #[command(flatten)]
    file: EventFile,
    /// The round's number
    round: u32,
    /// The table's number
    table: u32,
    /// The player who won
    #[arg(long, value_name = "NAME", group = "what", requires = "by", allow_hyphen_values = true)]
    winner: Option<String>,
    /// How the game ended [default for a draw: agreement]
    #[arg(long, value_name = "REASON", value_parser = reason_parser(), ignore_case = true)]
    by: Option<Reason>,
    /// The game was drawn
    #[arg(long, group = "what")]
    draw: bool,
    /// Nobody came: all lose
    #[arg(long, group = "what", conflicts_with = "by")]
    no_show: bool,
    /// Remove the result
    #[arg(long, group = "what", conflicts_with = "by")]
    clear: bool,
}

fn reason_parser() -> impl TypedValueParser<Value = Reason> {
    PossibleValuesParser::new(Reason::ALL.map(Reason::id))
        .try_map(|id| Reason::from_id(&id).ok_or("unknown reason"))
}

impl Enter {
    pub(super) fn run(self) -> Result<()> {
        let Enter { round, table, .. } = self;
        let (event, message) = self.file.change(|event| {
            let before = event.table(round, table).into_diagnostic()?.clone();
            match self.outcome(&before)? {
                Some(outcome) => event.record(round, table, outcome),
                None => event.clear_result(round, table),
            }
            .into_diagnostic()?;
            describe_change(event, round, &before)
        })?;
        note!("{message}");
        note_progress(&event);
        Ok(())
    }

    fn outcome(&self, table: &Table) -> Result<Option<Outcome>> {
        let reason =
            self.by.unwrap_or(if self.no_show { Reason::Forfeit } else { Reason::Agreement });
        let Some(name) = &self.winner else {
            return Ok((!self.clear).then_some(Outcome::draw(reason)));
        };
        let color = table.color_of(name).ok_or_else(|| {
            miette!(
                help = format!("its players are {}", table.players.join(" and ")),
                "{name} does not play at table {} in round {}",
                table.number,
                self.round
            )
        })?;
        Ok(Some(Outcome::win(color, reason)))
    }
}

/// What a table's result now is, and what it replaced.
pub(super) fn describe_change(event: &Event, round: u32, before: &Table) -> Result<String> {
    let now = event.table(round, before.number).into_diagnostic()?;
    let mut message = format!("Round {round}, table {}: {}.", now.number, describe(event, now));
    if before.outcome.is_some() && before != now {
        message += &format!(" It was: {}.", describe(event, before));
    }
    Ok(message)
}

/// Such as `Ann wins by checkmate and scores 1`.
pub(super) fn describe(event: &Event, table: &Table) -> String {
    let Some(outcome) = table.outcome else { return "no result".to_owned() };
    match (outcome.winner.zip(table.winner()), outcome.reason) {
        (Some((color, name)), _) => {
            let points = event.settings().scoring.points(outcome, color);
            format!(
                "{} and scores {points}",
                outcome.to_string().replacen(&color.to_string(), name, 1)
            )
        }
        (None, Reason::Forfeit) => "nobody came".to_owned(),
        (None, _) => outcome.to_string().replacen("Draw", "drawn", 1),
    }
}

pub(super) fn note_progress(event: &Event) {
    let Some(round) = event.rounds().last() else { return };
    match round.pending().count() {
        0 if event.is_finished() => note!("The event is over."),
        0 => note!("Round {} is complete.", round.number),
        waiting => note!("Round {} waits for {}.", round.number, counted(waiting, "result")),
    }
    note_earlier_gaps(event);
}

/// Results missing from earlier rounds hold up no pairing, and so are easily forgotten.
pub(super) fn note_earlier_gaps(event: &Event) {
    for round in event.rounds().iter().rev().skip(1).rev() {
        for table in round.pending() {
            note!("Round {}, table {} still needs its result.", round.number, table.number);
        }
    }
}
