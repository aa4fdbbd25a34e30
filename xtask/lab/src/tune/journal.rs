//! The games of a run, a line each under `target/`, so that one that was cut short can go on.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result};
use vorchess_core::Variant;

use super::games::Lesson;

pub(super) struct Journal {
    file: File,
    /// Those of the earlier run that have not been asked for yet.
    earlier: std::vec::IntoIter<Lesson>,
}

impl Journal {
    /// Keeps what `path` holds only to `resume`.
    pub(super) fn open(path: &Path, variant: Variant, resume: bool) -> Result<Journal> {
        let cannot = |what: &str| format!("cannot {what} {}", path.display());
        let text = match resume {
            true => fs::read_to_string(path).with_context(|| cannot("resume from"))?,
            false => String::new(),
        };
        // A run that was killed may have left half a line.
        let whole = &text[..text.rfind('\n').map_or(0, |end| end + 1)];
        let earlier: Option<Vec<_>> =
            whole.lines().map(|line| Lesson::from_line(variant, line)).collect();
        let earlier = earlier.with_context(|| cannot("make sense of"))?.into_iter();

        path.parent().map_or(Ok(()), fs::create_dir_all).with_context(|| cannot("write"))?;
        let file = File::options().create(true).append(true).open(path);
        let file = file.with_context(|| cannot("write"))?;
        file.set_len(whole.len() as u64).with_context(|| cannot("write"))?;
        Ok(Journal { file, earlier })
    }

    /// The next `count` games of the earlier run, or as many as it has left.
    pub(super) fn recall(&mut self, count: u64) -> Vec<Lesson> {
        self.earlier.by_ref().take(count as usize).collect()
    }

    pub(super) fn record(&mut self, lessons: &[Lesson]) -> Result<()> {
        let lines: String = lessons.iter().map(|lesson| lesson.to_line() + "\n").collect();
        self.file.write_all(lines.as_bytes()).context("cannot keep the games")
    }
}

#[cfg(test)]
mod tests {
    use vorchess_engine::lab::Weights;

    use super::super::{CHESS, Plan};
    use super::*;

    #[test]
    fn games_come_back_without_the_one_that_was_cut_off() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("games");
        let (plan, weights) = (Plan { nodes: 50, ..CHESS }, Weights::of(Variant::Chess));
        let games = [1, 2].map(|seed| Lesson::play(&plan, &weights, seed));
        let open = |resume| Journal::open(&path, Variant::Chess, resume).unwrap();
        let mut journal = open(false);
        journal.record(&games[..1]).unwrap();
        journal.file.write_all(b"rnbqk").unwrap();
        open(true).record(&games[1..]).unwrap();

        assert_eq!(open(true).recall(5), games);
        assert_eq!(open(false).recall(5), []);
    }
}
