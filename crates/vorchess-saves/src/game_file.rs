use std::fs;
use std::path::{Path, PathBuf};

use vorchess_notation::pgn::Record;
use vorchess_notation::unpack::is_gzip;

use crate::{Error, atomic};

/// The file that a game is kept in. By default the game has none yet.
#[derive(Debug, Default)]
pub(crate) struct GameFile {
    pub(crate) path: Option<PathBuf>,
    /// What the file holds unless something else has written to it.
    pub(crate) contents: Vec<u8>,
}

impl GameFile {
    /// The file that the game, and no other, was read from. A gzipped one is never written to.
    pub(crate) fn adopt(path: &Path) -> Result<GameFile, Error> {
        let contents = fs::read(path).map_err(Error::cannot("read", path))?;
        if is_gzip(&contents) {
            return Ok(GameFile::default());
        }
        Ok(GameFile { path: Some(path.to_owned()), contents })
    }

    /// Saves to a file that is missing or empty.
    pub(crate) fn create(path: &Path, record: &Record) -> Result<GameFile, Error> {
        let contents = record.to_string().into_bytes();
        let is_written = if fs::metadata(path).is_ok_and(|found| found.len() == 0) {
            atomic::replace(path, &contents).map(|()| true)
        } else {
            atomic::create(path, &contents)
        };
        if !is_written.map_err(Error::cannot("write", path))? {
            return Err(Error::Exists(path.to_owned()));
        }
        Ok(GameFile { path: Some(path.to_owned()), contents })
    }

    /// Where the game is kept.
    pub(crate) fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// Whether `path` leads to this file.
    pub(crate) fn is_at(&self, path: &Path) -> bool {
        let own = self.path().and_then(|own| own.canonicalize().ok());
        own.is_some() && own == path.canonicalize().ok()
    }

    /// Lets go of a file that something else has written to, and gives its path.
    /// Call it before each [`GameFile::rewrite`].
    pub(crate) fn give_up_if_changed(&mut self) -> Option<PathBuf> {
        let expected = &self.contents;
        self.path.take_if(|path| path.is_file() && fs::read(path).is_ok_and(|now| now != *expected))
    }

    /// Saves the game again. Gives `false` if it has no file.
    pub(crate) fn rewrite(&mut self, record: &Record) -> Result<bool, Error> {
        let Some(path) = &self.path else { return Ok(false) };
        let contents = record.to_string().into_bytes();
        atomic::replace(path, &contents).map_err(Error::cannot("write", path))?;
        self.contents = contents;
        Ok(true)
    }
}
