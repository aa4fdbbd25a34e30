//! The games of a PGN file, to choose from while the rest is still being read.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use vorchess_notation::pgn::Record;
use vorchess_saves::AskedRules;

use super::review::Review;
use super::shared::Shared;
use crate::error::Error;
use crate::task::{Entry, Job, Reply, Ticket};

pub(crate) struct Shelf {
    pub(crate) name: String,
    pub(crate) entries: Vec<Entry>,
    pub(crate) current: usize,
    pub(crate) reading: Option<Ticket>,
}

impl Shelf {
    pub(super) fn open(
        path: &Path,
        asked: AskedRules,
        shared: &mut Shared,
    ) -> Result<Shelf, Error> {
        let source: Box<dyn Read + Send> = if path == "-" {
            Box::new(io::stdin())
        } else if path.is_dir() {
            return Err(Error::cannot("read", path, "it is a folder"));
        } else {
            Box::new(File::open(path).map_err(|why| Error::cannot("read", path, why))?)
        };
        let ticket = shared.tasks.start(Job::Read(source, asked));
        let name = path.file_name().unwrap_or_default().display().to_string();
        Ok(Shelf { name, entries: Vec::new(), current: 0, reading: Some(ticket) })
    }

    pub(super) fn awaits(&self, task: u64) -> bool {
        self.reading.as_ref().is_some_and(|ticket| ticket.id == task)
    }

    /// Tells whether the file has turned out to hold one game, so that there is nothing to choose.
    pub(super) fn receive(&mut self, reply: Reply) -> bool {
        match reply {
            Reply::Entry(entry) => self.entries.push(entry),
            _ => self.reading = None,
        }
        self.reading.is_none() && self.entries.len() == 1
    }

    pub(super) fn go(&mut self, index: usize) {
        self.current = index.min(self.entries.len().saturating_sub(1));
    }

    pub(super) fn review(&self, shared: &mut Shared) -> Option<Review> {
        let entry = self.entries.get(self.current)?;
        let pgn = shared.report(entry.pgn.as_ref().ok_or(&entry.title))?;
        let record = shared.report(pgn.parse::<Record>())?;
        Some(Review::new(record, shared))
    }
}
