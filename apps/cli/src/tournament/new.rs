use std::path::PathBuf;

use miette::{IntoDiagnostic, Result};
use vorchess_core::{Ruleset, Scoring, Variant};
use vorchess_tournament::{Error, Event, Format, Settings};

use super::{EventFile, counted, store};
use crate::occasion::random_seed;
use crate::output::note;
use crate::ruleset::{HouseArgs, VariantParser};

#[derive(clap::Args)]
pub(crate) struct New {
    #[command(flatten)]
    file: EventFile,
    /// A text, CSV, .xlsx or .ods file of names; `-` reads standard input
    #[arg(long, value_name = "LIST")]
    players: PathBuf,
    /// Who meets whom
    #[arg(long, ignore_case = true)]
    format: FormatArg,
    /// How many rounds [default: in a Swiss, 3 for up to 8 players, 4 for up to 16 and so on; in a
    /// round robin, all]
    #[arg(long, value_name = "N")]
    rounds: Option<u32>,
    /// The game
    #[arg(long, value_parser = VariantParser, default_value_t)]
    variant: Variant,
    #[command(flatten)]
    house: HouseArgs,
    /// What results score [default: 2-1-0 on a round board, else 1-0.5-0]
    #[arg(long)]
    scoring: Option<ScoringArg>,
    /// The heading of printed sheets
    #[arg(long)]
    title: Option<String>,
    /// Makes the pairings repeatable [default: random, and kept in the file]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum FormatArg {
    /// Everyone meets everyone
    RoundRobin,
    /// Everyone meets everyone twice
    DoubleRoundRobin,
    /// A set number of rounds, in which like scores meet
    Swiss,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum ScoringArg {
    /// 1 for a win by checkmate, 2 for any other win, nothing for a draw
    #[value(name = "2-1-0", alias = "2/1/0")]
    TwoOneZero,
    /// 1 for a win, a half for a draw
    #[value(name = "1-0.5-0", aliases = ["1/0.5/0", "1-½-0", "1/½/0"])]
    OneHalfZero,
}

impl New {
    pub(super) fn run(self) -> Result<()> {
        let ruleset = self.house.ruleset(Some(self.variant))?;
        let mut event = Event::new(self.settings(ruleset)).into_diagnostic()?;
        for entry in store::read_list(&self.players)?.entries {
            event.add_player(&entry.name).into_diagnostic()?;
        }
        let (needed, present) = (self.variant.players().len(), event.players().len());
        if present < needed {
            return Err(Error::TooFewPlayers { needed, present }).into_diagnostic();
        }
        self.file.create(&event)?;
        self.describe(&event, ruleset);
        Ok(())
    }

    fn settings(&self, ruleset: Ruleset) -> Settings {
        let format = match self.format {
            FormatArg::RoundRobin => Format::RoundRobin,
            FormatArg::DoubleRoundRobin => Format::DoubleRoundRobin,
            FormatArg::Swiss => Format::Swiss,
        };
        let mut settings = Settings::new(self.variant, format);
        settings.house_rules = ruleset.house_rules();
        settings.title = self.title.clone().unwrap_or_default();
        settings.rounds = self.rounds;
        settings.seed = self.seed.unwrap_or_else(random_seed);
        settings.scoring = match self.scoring {
            Some(ScoringArg::TwoOneZero) => Scoring::TwoOneZero,
            Some(ScoringArg::OneHalfZero) => Scoring::OneHalfZero,
            None => settings.scoring,
        };
        settings
    }

    /// Says what was understood, while it is still easy to start again.
    fn describe(&self, event: &Event, ruleset: Ruleset) {
        let names: Vec<&str> = event.players().iter().map(|player| &*player.name).collect();
        let schedule = event.upcoming();
        let rounds = event.total_rounds().map_or(schedule.len(), |rounds| rounds as usize);
        let (path, format) = (self.file.path.display(), event.settings().format);
        note!("Created {path}: {ruleset}, {format}, {}.", counted(rounds, "round"));
        note!("{}: {}", counted(names.len(), "player"), names.join("; "));

        let seats = self.variant.players().len();
        if format == Format::Swiss {
            if rounds * (seats - 1) > names.len().next_multiple_of(seats) - 1 {
                note!("With so many rounds, some players will meet twice.");
            }
            return;
        }
        let games = |name| schedule.iter().filter(|round| round.seat_of(name).is_some()).count();
        let games = names.iter().map(|name| games(name));
        if let (Some(least), Some(most)) = (games.clone().min(), games.max())
            && least < most
        {
            note!("Some players get {} and some {least}, by lot.", counted(most, "game"));
        }
        let pairs = schedule.iter().map(|round| round.tables.len() * seats * (seats - 1) / 2);
        let meetings = if format == Format::DoubleRoundRobin { 2 } else { 1 };
        if pairs.sum::<usize>() < meetings * names.len() * (names.len() - 1) / 2 {
            note!("--rounds ends the event before the round robin is complete.");
        }
    }
}
