//! The flags that `play` and `tui` share: who plays, and where the game is kept.

use std::path::PathBuf;

use miette::Result;
use vorchess_engine::Level;
use vorchess_saves::{Seat, Wishes};

use crate::report::Usage;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
enum Who {
    Human,
    Computer,
}

#[derive(clap::Args)]
pub(crate) struct SeatingArgs {
    /// Who has White [default: human]
    #[arg(long, value_name = "WHO", ignore_case = true)]
    white: Option<Who>,
    /// Who has Black [default: computer]
    #[arg(long, value_name = "WHO", ignore_case = true)]
    black: Option<Who>,
    /// Who has Red, in vorchess3 [default: computer]
    #[arg(long, value_name = "WHO", ignore_case = true)]
    red: Option<Who>,
    /// How well the computer plays, from 1 to 8 [default: 3]
    #[arg(long, value_parser = clap::value_parser!(u8).range(1..=8))]
    level: Option<u8>,
    /// Let the computer resign a hopeless game against a person
    #[arg(long)]
    computer_resigns: bool,
    /// Makes the bag draw, and the computer's play below level 8, repeatable
    #[arg(long, value_name = "N")]
    pub(crate) seed: Option<u64>,
    /// The new file to keep the game in [default: one in your data folder]
    #[arg(long, value_name = "FILE")]
    pub(crate) save: Option<PathBuf>,
    /// Go on with a saved game; without FILE, with the latest in your data folder
    #[arg(long, value_name = "FILE", conflicts_with = "fen")]
    pub(crate) resume: Option<Option<PathBuf>>,
}

impl SeatingArgs {
    pub(crate) fn wishes(&self) -> Wishes {
        let seat = |who| if who == Who::Human { Seat::Human } else { Seat::Computer };
        let seats = [self.white, self.black, self.red].map(|who| who.map(seat));
        let level = self.level.and_then(Level::new);
        Wishes { seats, level, computer_resigns: self.computer_resigns }
    }

    /// Refuses what clap cannot know to be wrong.
    pub(crate) fn check(&self, has_red: bool) -> Result<()> {
        let fault = if self.save.as_deref().is_some_and(|path| path == "-") {
            "--save needs a file, because the game is rewritten after each move"
        } else if self.red == Some(Who::Human) && !has_red {
            "only --variant vorchess3 has a Red player"
        } else {
            return Ok(());
        };
        Err(Usage(fault.into()).into())
    }
}
