//! `play`: a game at a prompt.

mod computer;
mod narrate;
pub(super) mod prompt;
mod save;
mod session;

use std::path::Path;

use miette::{IntoDiagnostic, Result, miette};
use vorchess_core::Variant;
use vorchess_saves::{LocalGame, SavedGame, Seats, drawn_start};

use super::board::Look;
use crate::files;
use crate::occasion::{now, random_seed};
use crate::output::note;
use crate::position::PositionArgs;
use crate::seating::SeatingArgs;
use crate::terms::TermsArgs;
use session::Session;

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    position: PositionArgs,
    #[command(flatten)]
    seating: SeatingArgs,
    #[command(flatten)]
    terms: TermsArgs,
    #[command(flatten)]
    look: Look,
}

impl Args {
    pub(super) fn run(self) -> Result<()> {
        let seed = self.seating.seed.unwrap_or_else(random_seed);
        let mut saved = match &self.seating.resume {
            Some(Some(path)) => self.load(path)?,
            Some(None) => self.load(&save::latest()?)?,
            None if self.position.fen.is_some() => SavedGame::new(self.position.position()?, now()),
            None if self.terms.has_odds() => {
                let (rules, seats) = (self.position.ruleset()?, self.seating.wishes());
                SavedGame::new(self.terms.start(rules, seats, seed)?, now())
            }
            None => SavedGame::new(drawn_start(self.position.ruleset()?, seed), now()),
        };
        self.seating.check(saved.record.variant() == Variant::VorChess3)?;
        let seats = Seats::assign(&saved.record, self.seating.wishes());
        seats.write_tags(&mut saved.record, |_| "Human");
        self.seating.save.iter().try_for_each(|path| save::move_to(&mut saved, path))?;
        let game = saved.record.to_game();
        if game.outcome().is_some() {
            self.look.show(&game);
            saved.path().iter().for_each(|path| note!("The game is in {}", path.display()));
            return Ok(());
        }
        let clock = self.terms.clock.unwrap_or_default().0;
        let game = LocalGame::seat(saved, seats, clock, now()).into_diagnostic()?;
        Session::new(game, seed, self.look)?.run()
    }

    fn load(&self, path: &Path) -> Result<SavedGame> {
        let last = files::games(path, self.position.asked())?.enumerate().last();
        let (others, record) = last.ok_or_else(|| miette!("there is no game to resume"))?;
        let saved = SavedGame::last_of(path, others, record?, self.position.asked());
        let saved = saved.into_diagnostic()?;
        if others > 0 {
            let (file, games) = (files::name(path), others + 1);
            note!("{file} holds {games} games. The last goes on in a file of its own.");
        }
        Ok(saved)
    }
}
