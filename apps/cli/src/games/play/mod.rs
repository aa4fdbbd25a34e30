//! `play`: a game at a prompt.

mod computer;
mod narrate;
mod prompt;
mod save;
mod seats;
mod session;

use std::path::{Path, PathBuf};

use miette::{IntoDiagnostic, Result, miette};
use vorchess_core::{Player, Position, Variant};
use vorchess_notation::pgn::Record;

use super::board::Look;
use crate::files;
use crate::occasion::{random_seed, today};
use crate::output::note;
use crate::position::PositionArgs;
use crate::seating::SeatingArgs;
use save::SaveFile;
use seats::Seats;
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
        let seats = Seats::assign(&mut record, self.seating.seats(), self.seating.level);
        let is_home = |path: &Path| home.as_deref().is_some_and(|home| is_same_file(home, path));
        let file = match (&self.seating.save, &home) {
            (Some(path), _) if !is_home(path) => SaveFile::create(path, &record)?,
            (_, Some(home)) => SaveFile::adopt(home)?,
            _ => SaveFile::automatic(),
        };
        Session::new(record, seats, seed, file, self.look)?.run()
    }

    fn new_record(&self, seed: u64) -> Result<Record> {
        let mut start = self.position.position()?;
        if start.variant() == Variant::VorChess3 && self.position.fen.is_none() {
            // T2: the bag draw.
            let order = fastrand::Rng::with_seed(seed).u8(..Player::ORDERS.len() as u8);
            start = Position::with_order(Player::ORDERS[usize::from(order)]).into_diagnostic()?;
        }
        let mut record = Record::new(start);
        record.tags_mut().set("Event", "Casual game");
        record.tags_mut().set("Date", today().replace('-', "."));
        Ok(record)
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

fn is_same_file(a: &Path, b: &Path) -> bool {
    matches!((a.canonicalize(), b.canonicalize()), (Ok(a), Ok(b)) if a == b)
}
