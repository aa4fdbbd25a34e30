//! What every screen uses.

use std::sync::mpsc::{self, Receiver};

use vorchess_saves::Endgames;
use vorchess_table::Timestamp;

use crate::error::Error;
use crate::options::Options;
use crate::store::{Preferences, Store};
use crate::task::Tasks;

pub(crate) struct Shared {
    pub(crate) now: Timestamp,
    pub(crate) preferences: Preferences,
    /// The answer to the user's last action.
    pub(crate) notice: Option<String>,
    pub(crate) tasks: Tasks,
    /// The name was given for this run, and is not just the one last used.
    pub(super) is_named: bool,
    pub(super) store: Store,
    pub(super) seed: u64,
    /// What tasks have found wrong with the files of solved endings.
    pub(super) complaints: Receiver<String>,
}

impl Shared {
    pub(super) fn new(options: &Options, now: Timestamp) -> Result<Shared, Error> {
        let (complain, complaints) = mpsc::channel();
        let endgames = Endgames::within(&options.data_folder, move |error| {
            _ = complain.send(error.to_string());
        });
        let mut shared = Shared {
            now,
            preferences: Preferences::default(),
            notice: None,
            tasks: Tasks::new(endgames.tablebase()),
            complaints,
            is_named: options.name.is_some(),
            store: Store::new(options.config_folder.clone(), options.data_folder.clone()),
            seed: options.seed.unwrap_or(now),
        };
        let preferences = shared.store.preferences();
        shared.preferences = shared.report(preferences).unwrap_or_default();
        shared.preferences.unrolled = options.unrolled.unwrap_or(shared.preferences.unrolled);
        if let Some(name) = &options.name {
            vorchess_table::Occupant::human(name).map_err(Error::new)?;
            shared.change_preferences(|preferences| preferences.name.clone_from(name));
        }
        Ok(shared)
    }

    pub(super) fn tell(&mut self, notice: impl ToString) {
        let notice = notice.to_string();
        // Errors are written to follow "error:". A move, such as e4, keeps its case.
        let is_word = notice.split(' ').next().is_some_and(|w| w.chars().all(char::is_alphabetic));
        let first = notice.chars().next().filter(|_| is_word).map_or(0, char::len_utf8);
        self.notice = Some(notice[..first].to_uppercase() + &notice[first..]);
    }

    pub(super) fn report<T>(&mut self, result: Result<T, impl ToString>) -> Option<T> {
        result.map_err(|error| self.tell(error)).ok()
    }

    pub(super) fn change_preferences(&mut self, change: impl FnOnce(&mut Preferences)) {
        change(&mut self.preferences);
        let kept = self.store.keep_preferences(&self.preferences);
        self.report(kept);
    }
}
