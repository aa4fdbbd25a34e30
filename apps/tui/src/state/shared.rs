//! What every screen uses.

use std::sync::mpsc::{self, Receiver};

use vorchess_client::{Account, Server};
use vorchess_core::Position;
use vorchess_saves::Endgames;
use vorchess_study::{Progress, odds_position};
use vorchess_table::Timestamp;

use crate::error::Error;
use crate::options::Options;
use crate::store::{Accounts, Preferences, Store};
use crate::task::{Job, Request, Tasks, Ticket};

/// What the state asks of the terminal, beside a picture.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Effect {
    Bell,
    Copy(String),
}

pub(crate) struct Shared {
    pub(crate) now: Timestamp,
    pub(crate) preferences: Preferences,
    /// The answer to the user's last action.
    pub(crate) notice: Option<String>,
    pub(crate) tasks: Tasks,
    /// For the host to take.
    pub(crate) effects: Vec<Effect>,
    /// The last thing asked of a server, until it has answered.
    pub(super) request: Option<Ticket>,
    pub(super) progress: Progress,
    accounts: Accounts,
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
            effects: Vec::new(),
            request: None,
            progress: Progress::default(),
            accounts: Accounts::new(),
            complaints,
            is_named: options.name.is_some(),
            store: Store::new(options.config_folder.clone(), options.data_folder.clone()),
            seed: options.seed.unwrap_or(now),
        };
        let preferences = shared.store.preferences();
        shared.preferences = shared.report(preferences).unwrap_or_default();
        let accounts = shared.store.accounts();
        shared.accounts = shared.report(accounts).unwrap_or_default();
        shared.read_progress();
        if let Some(server) = &options.server {
            shared.change_preferences(|chosen| chosen.server = Some(server.to_string()));
        }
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

    pub(super) fn read_progress(&mut self) {
        let progress = self.store.progress();
        self.progress = self.report(progress).unwrap_or_default();
    }

    pub(super) fn ring(&mut self) {
        if !self.preferences.no_bell && !self.effects.contains(&Effect::Bell) {
            self.effects.push(Effect::Bell);
        }
    }

    pub(super) fn next_seed(&mut self) -> u64 {
        self.seed = fastrand::Rng::with_seed(self.seed).u64(..);
        self.seed
    }

    /// The start of a new game, if the menu gives odds.
    pub(super) fn start_at_odds(&self) -> Result<Option<Position>, Error> {
        let (chosen, men) = (&self.preferences, self.preferences.men_given());
        let start = || odds_position(chosen.ruleset(), chosen.odds_giver(), &men, self.seed as u32);
        (!men.is_empty()).then(start).transpose().map_err(Error::new)
    }

    pub(super) fn request(&mut self, request: Request) {
        self.request = Some(self.tasks.start(Job::Ask(request)));
        self.tell("asking the server…");
    }

    pub(super) fn account(&self, server: &Server) -> Option<&Account> {
        self.accounts.get(&server.to_string())
    }

    pub(super) fn account_token(&self, server: &Server) -> Option<String> {
        Some(self.account(server)?.token.clone())
    }

    /// The one on the menu's server.
    pub(crate) fn own_account(&self) -> Option<&Account> {
        self.account(&self.preferences.server()?)
    }

    pub(super) fn keep_account(&mut self, server: &Server, account: Option<Account>) {
        let kept = self.store.keep_account(server, account);
        self.report(kept).into_iter().for_each(|accounts| self.accounts = accounts);
    }
}
