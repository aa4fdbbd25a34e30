//! The games of a generation, a line each, so that a run that was cut short can go on.

use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::Path;

use anyhow::{Context, Result};

use super::Lesson;

pub(super) struct Journal {
    file: File,
    games: u64,
}

impl Journal {
    pub(super) fn open(path: &Path) -> Result<Journal> {
        let open = || -> std::io::Result<Journal> {
            path.parent().map_or(Ok(()), fs::create_dir_all)?;
            let mut file = File::options().create(true).read(true).append(true).open(path)?;
            let mut text = String::new();
            file.read_to_string(&mut text)?;
            // A run that was killed may have left half a line.
            file.set_len(text.rfind('\n').map_or(0, |end| end + 1) as u64)?;
            Ok(Journal { file, games: text.matches('\n').count() as u64 })
        };
        open().with_context(|| format!("cannot write {}", path.display()))
    }

    pub(super) fn games(&self) -> u64 {
        self.games
    }

    pub(super) fn record(&mut self, lessons: &[Lesson]) -> Result<()> {
        let lines: String = lessons.iter().map(|lesson| lesson.to_line() + "\n").collect();
        self.games += lessons.len() as u64;
        self.file.write_all(lines.as_bytes()).context("cannot keep the games")
    }
}

/// The games of a finished journal.
pub(crate) fn read(path: &Path) -> Result<Vec<Lesson>> {
    let cannot = || format!("cannot read {}", path.display());
    let text = fs::read_to_string(path).with_context(cannot)?;
    text.lines().map(Lesson::from_line).collect::<Option<_>>().with_context(cannot)
}

#[cfg(test)]
mod tests {
    use vorchess_core::Variant;
    use vorchess_engine::lab::Weights;

    use super::*;

    #[test]
    fn games_come_back_without_the_one_that_was_cut_off() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("games");
        let games = [Variant::VortexFree, Variant::VorChess3]
            .map(|variant| Lesson::play(variant, &Weights::of(variant), 50, 1));
        let mut journal = Journal::open(&path).unwrap();
        journal.record(&games[..1]).unwrap();
        journal.file.write_all(b"chess;rnbqk").unwrap();

        let mut journal = Journal::open(&path).unwrap();
        assert_eq!(journal.games(), 1);
        journal.record(&games[1..]).unwrap();
        assert_eq!(read(&path).unwrap(), games);
    }
}
