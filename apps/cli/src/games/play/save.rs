//! Saving a game, with what the prompt says about it.

use std::path::{Path, PathBuf};

use miette::{IntoDiagnostic, Result, miette};
use vorchess_saves::{Error, Games, SavedGame};

use crate::files;
use crate::occasion::now;
use crate::output::note;

fn games() -> Result<Games> {
    Ok(Games::in_data_folder(&files::data_folder()?))
}

/// The game in the data folder that was saved last.
pub(super) fn latest() -> Result<PathBuf> {
    games()?.latest().into_diagnostic()
}

/// Goes on in a file that is missing or empty.
pub(super) fn move_to(saved: &mut SavedGame, path: &Path) -> Result<()> {
    saved.move_to(path).map_err(|error| match error {
        Error::Exists(_) => {
            let name = quoted(path);
            let help = format!(
                "choose another name, or go on with its game: vorchess play --resume {name}"
            );
            miette!(help = help, "{error}")
        }
        _ => miette!("{error}"),
    })
}

/// Saves to the game's own file, or else to a new one in the data folder.
pub(super) fn update(saved: &mut SavedGame) -> Result<()> {
    if let Some(path) = saved.give_up_if_changed() {
        note!("Something else has changed {}, so it is left as it is.", path.display());
    }
    let had_file = saved.path().is_some();
    saved.write(&games()?, now()).into_diagnostic()?;
    if let Some(path) = saved.path().filter(|_| !had_file) {
        note!("Saving after every move to {}", path.display());
    }
    Ok(())
}

/// A path as it would be typed in a shell.
pub(super) fn quoted(path: &Path) -> String {
    let name = path.display().to_string();
    if name.contains([' ', '\'', '(', '&']) { format!("\"{name}\"") } else { name }
}
