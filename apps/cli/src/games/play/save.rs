//! Saving a game, with what the prompt says about it.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use miette::{IntoDiagnostic, Result, miette};
use vorchess_notation::pgn::Record;
use vorchess_saves::{Error, GameFile, Games};

use crate::files;
use crate::output::note;

fn games() -> Result<Games> {
    Ok(Games::in_data_folder(&files::data_folder()?))
}

/// The game in the data folder that was saved last.
pub(super) fn latest() -> Result<PathBuf> {
    games()?.latest().into_diagnostic()
}

/// Saves to a file that is missing or empty.
pub(super) fn create(path: &Path, record: &Record) -> Result<GameFile> {
    GameFile::create(path, record).map_err(|error| match error {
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
pub(super) fn update(file: &mut GameFile, record: &Record) -> Result<()> {
    if let Some(path) = file.give_up_if_changed() {
        note!("Something else has changed {}, so it is left as it is.", path.display());
    }
    if !file.rewrite(record).into_diagnostic()? {
        *file = games()?.add(record, SystemTime::now()).into_diagnostic()?;
        file.path().iter().for_each(|path| note!("Saving after every move to {}", path.display()));
    }
    Ok(())
}

/// A path as it would be typed in a shell.
pub(super) fn quoted(path: &Path) -> String {
    let name = path.display().to_string();
    if name.contains([' ', '\'', '(', '&']) { format!("\"{name}\"") } else { name }
}
