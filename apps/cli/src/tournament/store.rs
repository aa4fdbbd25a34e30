//! The event's file, and the list of players.

use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

use miette::{Context, IntoDiagnostic, Result};
use vorchess_notation::text::decode;
use vorchess_saves::atomic;
use vorchess_tournament::{EntryList, Event};

use super::EventFile;
use crate::files;
use crate::output::note;
use crate::report::Usage;

const EVENT_MIB: u64 = 64;
const LIST_MIB: u64 = 2;

impl EventFile {
    pub(super) fn read(&self) -> Result<Event> {
        let event = serde_json::from_str(&decode(&read_bytes(&self.path, EVENT_MIB)?));
        event
            .into_diagnostic()
            .wrap_err_with(|| format!("cannot read {} as a tournament", files::name(&self.path)))
    }

    pub(super) fn create(&self, event: &Event) -> Result<()> {
        self.refuse_standard_input()?;
        let is_new = atomic::create(&self.path, &to_json(event)?).into_diagnostic();
        miette::ensure!(
            is_new.wrap_err_with(|| format!("cannot write {}", self.path.display()))?,
            help = "choose another name, or delete the old event first",
            "{} already exists",
            self.path.display()
        );
        Ok(())
    }

    /// Reads the event, changes it and saves it, unless the change fails.
    pub(super) fn change<T>(
        &self,
        change: impl FnOnce(&mut Event) -> Result<T>,
    ) -> Result<(Event, T)> {
        self.refuse_standard_input()?;
        let _turn = self.wait_for_turn();
        let mut event = self.read()?;
        let value = change(&mut event)?;
        files::write_atomically(&self.path, &to_json(&event)?)?;
        Ok((event, value))
    }

    /// Keeps two commands from losing one another's change, where the system can. The lock is on
    /// the folder, because saving replaces the file. Windows locks no folders, so there all of a
    /// user's events share a file.
    fn wait_for_turn(&self) -> Option<File> {
        let opened = if cfg!(windows) {
            File::create(std::env::temp_dir().join("vorchess-tournaments.lock"))
        } else {
            File::open(fs::canonicalize(&self.path).ok()?.parent()?)
        };
        opened.ok().filter(|file| file.lock().is_ok())
    }

    fn refuse_standard_input(&self) -> Result<()> {
        if self.path == Path::new("-") {
            return Err(Usage("this command saves the event, so FILE cannot be -".into()).into());
        }
        Ok(())
    }
}

/// Reads a list of players, and passes on what had to be guessed.
pub(super) fn read_list(path: &Path) -> Result<EntryList> {
    let bytes = read_bytes(path, LIST_MIB)?;
    let list = match EntryList::is_spreadsheet(&bytes) {
        true => EntryList::from_spreadsheet(&bytes),
        false => decode(&bytes).parse(),
    };
    let list = list
        .into_diagnostic()
        .wrap_err_with(|| format!("cannot take players from {}", files::name(path)))?;
    list.notes.iter().for_each(|text| note!("{}: {text}", files::name(path)));
    Ok(list)
}

fn read_bytes(path: &Path, limit_mib: u64) -> Result<Vec<u8>> {
    let (name, limit, mut bytes) = (files::name(path), limit_mib << 20, vec![]);
    let read = files::open(path)?.take(limit + 1).read_to_end(&mut bytes).into_diagnostic();
    let length = read.wrap_err_with(|| format!("cannot read {name}"))?;
    miette::ensure!(length as u64 <= limit, "{name} is longer than {limit_mib} MiB");
    Ok(bytes)
}

fn to_json(event: &Event) -> Result<Vec<u8>> {
    Ok((serde_json::to_string_pretty(event).into_diagnostic()? + "\n").into_bytes())
}
