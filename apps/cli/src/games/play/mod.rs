//! `play`: a game at a prompt.

mod computer;
mod narrate;
mod prompt;
mod save;
mod session;

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use miette::{IntoDiagnostic, Result, miette};
use vorchess_core::Variant;
use vorchess_notation::pgn::Record;
use vorchess_saves::{GameFile, Seats, casual_record, drawn_start};

use super::board::Look;
use crate::files;
use crate::occasion::random_seed;
use crate::output::note;
use crate::position::PositionArgs;
use crate::seating::SeatingArgs;
use session::Session;

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    position: PositionArgs,
    #[command(flatten)]
    seating: SeatingArgs,
    #[command(flatten)]
    look: Look,
}

impl Args {
    pub(super) fn run(self) -> Result<()> {
        let seed = self.seating.seed.unwrap_or_else(random_seed);
        let (mut record, home) = match &self.seating.resume {
            Some(Some(path)) => self.load(path)?,
            Some(None) => self.load(&save::latest()?)?,
            None => (self.new_record(seed)?, None),
        };
        self.seating.check(record.variant() == Variant::VorChess3)?;
        let seats = Seats::assign(&record, self.seating.wishes());
        seats.write_tags(&mut record, |_| "Human");
        let home = home.map(|home| GameFile::adopt(&home)).transpose().into_diagnostic()?;
        let file = match (&self.seating.save, home.unwrap_or_default()) {
            (Some(path), home) if !home.is_at(path) => save::create(path, &record)?,
            (_, home) => home,
        };
        Session::new(record, seats, seed, file, self.look)?.run()
    }

    fn new_record(&self, seed: u64) -> Result<Record> {
        let start = match self.position.fen {
            Some(_) => self.position.position()?,
            None => drawn_start(self.position.variant(), seed),
        };
        Ok(casual_record(start, SystemTime::now()))
    }

    /// The last game of a file, and the file too if the game can be saved back to it.
    fn load(&self, path: &Path) -> Result<(Record, Option<PathBuf>)> {
        let last = files::games(path, self.position.variant)?.enumerate().last();
        let (others, record) = last.ok_or_else(|| miette!("there is no game to resume"))?;
        let record = record?;
        if let Some(asked) = self.position.variant.filter(|&asked| asked != record.variant()) {
            let (file, found) = (files::name(path), record.variant().name());
            return Err(miette!("{file} holds a game of {found}, not {}", asked.name()));
        }
        if others > 0 {
            note!(
                "{} holds {} games. The last goes on in a file of its own.",
                files::name(path),
                others + 1
            );
        }
        Ok((record, (others == 0 && path != "-" && path.is_file()).then(|| path.to_owned())))
    }
}
