//! The file that a game is kept in. Nothing here ever overwrites another game.

use std::fs;
use std::path::{Path, PathBuf};

use miette::{Context, IntoDiagnostic, Result, miette};
use vorchess_notation::pgn::Record;

use crate::files;
use crate::occasion::today;
use crate::output::note;

pub(super) struct SaveFile {
    /// `None` until a game without a file of its own is first saved.
    path: Option<PathBuf>,
    /// What the file should hold now. If it does not, something else has written to it.
    contents: Vec<u8>,
}

impl SaveFile {
    /// A file in the data folder, made when there is first something to save.
    pub(super) fn automatic() -> SaveFile {
        SaveFile { path: None, contents: Vec::new() }
    }

    /// The file that the game was read from.
    pub(super) fn adopt(path: &Path) -> Result<SaveFile> {
        let contents = fs::read(path).into_diagnostic();
        let contents = contents.wrap_err_with(|| format!("cannot read {}", path.display()))?;
        Ok(SaveFile { path: Some(path.to_owned()), contents })
    }

    /// Saves to a file that is missing or empty.
    pub(super) fn create(path: &Path, record: &Record) -> Result<SaveFile> {
        let contents = record.to_string().into_bytes();
        if fs::metadata(path).is_ok_and(|found| found.len() == 0) {
            files::write_atomically(path, &contents)?;
        } else if !files::create_atomically(path, &contents)? {
            let name = quoted(path);
            let help = format!(
                "choose another name, or go on with its game: vorchess play --resume {name}"
            );
            return Err(miette!(help = help, "{} exists already", path.display()));
        }
        Ok(SaveFile { path: Some(path.to_owned()), contents })
    }

    pub(super) fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    pub(super) fn is_at(&self, path: &Path) -> bool {
        self.path().is_some_and(|own| super::is_same_file(own, path))
    }

    pub(super) fn save(&mut self, record: &Record) -> Result<()> {
        let contents = record.to_string().into_bytes();
        if let Some(path) = self.path.take_if(|path| has_changed(path, &self.contents)) {
            note!("Something else has changed {}, so it is left as it is.", path.display());
        }
        match &self.path {
            Some(path) => files::write_atomically(path, &contents)?,
            None => {
                let path = create_in_data_folder(record, &contents)?;
                note!("Saving after every move to {}", path.display());
                self.path = Some(path);
            }
        }
        self.contents = contents;
        Ok(())
    }
}

fn has_changed(path: &Path, expected: &[u8]) -> bool {
    path.is_file() && fs::read(path).is_ok_and(|found| found != expected)
}

fn games_folder() -> Result<PathBuf> {
    Ok(files::data_folder()?.join("games"))
}

fn create_in_data_folder(record: &Record, contents: &[u8]) -> Result<PathBuf> {
    let folder = games_folder()?;
    let made = fs::create_dir_all(&folder).into_diagnostic();
    made.wrap_err_with(|| format!("cannot make the folder {}", folder.display()))?;
    let stem = format!("{}-{}", today(), record.variant());
    let mut number = 1_u64;
    loop {
        let path = folder.join(format!("{stem}-{number}.pgn"));
        if !path.exists() && files::create_atomically(&path, contents)? {
            return Ok(path);
        }
        number += 1;
    }
}

/// The game in the data folder that was saved last.
pub(super) fn latest() -> Result<PathBuf> {
    let folder = games_folder()?;
    let entries = fs::read_dir(&folder).into_iter().flatten().flatten();
    let games =
        entries.filter(|entry| entry.path().extension().is_some_and(|ending| ending == "pgn"));
    let dated =
        games.filter_map(|entry| Some((entry.metadata().ok()?.modified().ok()?, entry.path())));
    let (_, path) =
        dated.max().ok_or_else(|| miette!("no game has been saved in {}", folder.display()))?;
    Ok(path)
}

/// A path as it would be typed in a shell.
pub(super) fn quoted(path: &Path) -> String {
    let name = path.display().to_string();
    if name.contains([' ', '\'', '(', '&']) { format!("\"{name}\"") } else { name }
}
