use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use vorchess_notation::pgn::Record;

use crate::game_file::GameFile;
use crate::{Error, atomic, pgn_date};

/// The folder of the games that were given no file by name.
#[derive(Debug)]
pub struct Games(PathBuf);

impl Games {
    /// The one in the program's data folder. It is made when first needed.
    pub fn in_data_folder(data_folder: &Path) -> Games {
        Games(data_folder.join("games"))
    }

    /// Saves a game in a new file, such as `2026-05-03-vorchess-1.pgn`.
    pub(crate) fn add(&self, record: &Record, now: SystemTime) -> Result<GameFile, Error> {
        fs::create_dir_all(&self.0).map_err(Error::cannot("make the folder", &self.0))?;
        let contents = record.to_string().into_bytes();
        let stem = format!("{}-{}", pgn_date(now).replace('.', "-"), record.variant());
        let mut number = 1_u64;
        loop {
            let path = self.0.join(format!("{stem}-{number}.pgn"));
            if !path.exists()
                && atomic::create(&path, &contents).map_err(Error::cannot("write", &path))?
            {
                return Ok(GameFile { path: Some(path), contents });
            }
            number += 1;
        }
    }

    /// The file that was saved last.
    pub fn latest(&self) -> Result<PathBuf, Error> {
        let paths = fs::read_dir(&self.0).into_iter().flatten().flatten().map(|file| file.path());
        let games = paths.filter(|path| path.extension().is_some_and(|ending| ending == "pgn"));
        let dated = games.filter_map(|path| Some((path.metadata().ok()?.modified().ok()?, path)));
        dated.max().map(|(_, path)| path).ok_or_else(|| Error::NoGame(self.0.clone()))
    }
}
