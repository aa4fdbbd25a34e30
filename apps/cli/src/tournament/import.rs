//! Results from PGN. A game finds its table by its players' names.

use std::path::PathBuf;

use miette::{Context, IntoDiagnostic, Result, bail, ensure, miette};
use vorchess_core::{Outcome, Reason};
use vorchess_notation::pgn::{PgnError, Record, Ruling};
use vorchess_tournament::{Event, Table};

use super::{EventFile, result};
use crate::files;
use crate::output::note;
use crate::report::{self, AlreadyReported};

#[derive(clap::Args)]
pub(crate) struct Import {
    #[command(flatten)]
    file: EventFile,
    /// Files of games; `-` reads standard input
    #[arg(value_name = "PGN", required = true)]
    games: Vec<PathBuf>,
    /// The round of all the games, whatever their Round tags say
    #[arg(long, value_name = "N")]
    round: Option<u32>,
    /// Replace results that differ
    #[arg(long)]
    replace: bool,
}

impl Import {
    /// A game that does not fit is reported and makes the exit status 1. The others are saved.
    pub(super) fn run(self) -> Result<()> {
        let mut messages = vec![];
        let (event, ()) = self.file.change(|event| {
            for path in &self.games {
                let asked = event.settings().ruleset().into_diagnostic()?.into();
                let games = files::open(path).and_then(|it| files::games_from(it, path, asked));
                let games = games.map_err(|error| messages.push(Err(error)));
                for (number, game) in (1..).zip(games.into_iter().flatten()) {
                    let place = || format!("{}, game {number}", files::name(path));
                    messages.push(match &game {
                        Ok(record) => self.enter(event, record).wrap_err_with(place),
                        Err(error) => match error.record_without_signal() {
                            Some(record) => (self.enter(event, record).wrap_err_with(place))
                                .map(|entered| signal_warning(&place(), error) + &entered),
                            None => Err(files::pgn_report(path, asked, error)),
                        },
                    });
                }
            }
            Ok(())
        })?;
        for message in &messages {
            message.as_ref().map_or_else(report::print, |text| note!("{text}"));
        }
        result::note_progress(&event);
        if messages.iter().all(Result::is_ok) { Ok(()) } else { Err(AlreadyReported.into()) }
    }

    fn enter(&self, event: &mut Event, game: &Record) -> Result<String> {
        let (played, wanted) =
            (game.start().ruleset(), event.settings().ruleset().into_diagnostic()?);
        ensure!(played == wanted, "it is a game of {played}, not {wanted}");
        let names = players(event, game)?;
        let outcome = match game.ruling() {
            Some(Ruling::DoubleForfeit) => Some(Outcome::draw(Reason::Forfeit)),
            Some(Ruling::HalfPoint(_)) => {
                bail!("an event cannot record the result {}", game.result_text())
            }
            _ => game.outcome(),
        };
        let Some(outcome) = outcome else {
            return Ok(format!("{} is unfinished, and left out.", names.join(" - ")));
        };
        let (round, table) = self.find_table(event, game, &names)?;
        // The players may have sat down the other way round.
        let winner = outcome.winner.and_then(|color| table.color_of(&names[color.index()]));
        let outcome = Outcome { winner, ..outcome };
        ensure!(
            self.replace || table.outcome.is_none_or(|entered| entered == outcome),
            help = "--replace takes the game's result instead",
            "round {round}, table {} already has another result: {}",
            table.number,
            result::describe(event, &table)
        );
        event.record(round, table.number, outcome).into_diagnostic()?;
        let swapped = if table.players == names { "" } else { " The colours were not as paired." };
        Ok(result::describe_change(event, round, &table)? + swapped)
    }

    fn find_table(&self, event: &Event, game: &Record, names: &[String]) -> Result<(u32, Table)> {
        // `3.2` is round 3, table 2.
        let tagged = || game.tags().get("Round")?.split('.').next()?.trim().parse().ok();
        let wanted = self.round.or_else(tagged);
        let rounds =
            event.rounds().iter().filter(|r| wanted.is_none_or(|number| number == r.number));
        let mut found: Vec<(u32, &Table)> = rounds
            .flat_map(|round| round.tables.iter().map(|table| (round.number, table)))
            .filter(|(_, table)| table.players.iter().all(|name| names.contains(name)))
            .collect();
        if found.iter().any(|(_, table)| table.players == names) {
            found.retain(|(_, table)| table.players == names);
        }
        let (names, help) = (names.join(" and "), "--round says which round the games belong to");
        match (&found[..], wanted) {
            ([(round, table)], _) => Ok((*round, (*table).clone())),
            ([], None) => bail!("{names} have not been paired"),
            ([], Some(round)) => bail!(help = help, "{names} are not paired in round {round}"),
            _ => bail!(help = help, "{names} are paired in more than one round"),
        }
    }
}

fn signal_warning(place: &str, error: &PgnError) -> String {
    format!(
        "warning: {place}: {}. The move is ignored, because electronic boards record a stray king \
         move when the result is signalled.\n",
        error.kind()
    )
}

/// The event's names for White, Black and Red. PGN often has `Lee, Ann` for `Ann Lee`.
fn players(event: &Event, game: &Record) -> Result<Vec<String>> {
    let find = |color: String| {
        let name = game.tags().get(&color).filter(|name| !matches!(name.trim(), "" | "?"));
        let name = name.ok_or_else(|| miette!("it has no name in a {color} tag"))?;
        let player = event.player(name).or_else(|error| match name.split_once(',') {
            Some((last, first)) => event.player(&format!("{first} {last}")).map_err(|_| error),
            None => Err(error),
        });
        Ok(player.into_diagnostic()?.name.clone())
    };
    game.variant().players().iter().map(ToString::to_string).map(find).collect()
}
