//! The app's state, and how input changes it.

mod clocks;
mod command;
mod connection;
mod input;
mod local;
mod menu;
mod picker;
mod play;
mod preferences;
mod prompt;
mod review;
mod scene;
mod shelf;
mod task;

use std::path::Path;

use vorchess_core::{Player, Position, Variant};
use vorchess_table::Timestamp;

use crate::host::Store;
use crate::{Error, Look, Options, Start};
pub(crate) use command::{COMMANDS, Command};
pub(crate) use input::{Click, Input, Screen};
use local::Local;
pub(crate) use menu::{Item, Menu};
pub(crate) use picker::Picker;
pub(crate) use play::Play;
pub(crate) use preferences::{Pieces, Preferences, clock_name};
pub(crate) use prompt::{Prompt, Purpose, Question};
pub(crate) use review::{Review, Token};
pub(crate) use scene::Scene;
pub(crate) use shelf::{Entry, Shelf};
pub(crate) use task::{Job, Reply, Signal, Task, Tasks, Ticket};

/// A screen of text over everything else.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Page {
    Keys,
    Rules(Variant),
}

/// What every screen uses.
pub(crate) struct Shared {
    pub(crate) now: Timestamp,
    pub(crate) preferences: Preferences,
    /// The answer to the user's last action.
    pub(crate) notice: Option<String>,
    pub(crate) tasks: Tasks,
    store: Store,
    seed: u64,
}

impl Shared {
    fn tell(&mut self, notice: impl ToString) {
        let notice = notice.to_string();
        // Errors are written to follow "error:". A move, such as e4, keeps its case.
        let is_word = notice.split(' ').next().is_some_and(|w| w.chars().all(char::is_alphabetic));
        let first = notice.chars().next().filter(|_| is_word).map_or(0, char::len_utf8);
        self.notice = Some(notice[..first].to_uppercase() + &notice[first..]);
    }

    fn report<T>(&mut self, result: Result<T, impl ToString>) -> Option<T> {
        result.map_err(|error| self.tell(error)).ok()
    }

    fn change_preferences(&mut self, change: impl FnOnce(&mut Preferences)) {
        change(&mut self.preferences);
        let kept = self.store.keep_preferences(&self.preferences);
        self.report(kept);
    }
}

/// The topmost of `page`, `review`, `shelf`, `play` and `menu` is shown.
pub(crate) struct App {
    pub(crate) shared: Shared,
    pub(crate) look: Look,
    pub(crate) rules: fn(Variant) -> String,
    pub(crate) menu: Menu,
    pub(crate) play: Option<Play>,
    pub(crate) shelf: Option<Shelf>,
    pub(crate) review: Option<Review>,
    /// With the number of lines scrolled.
    pub(crate) page: Option<(Page, usize)>,
    pub(crate) prompt: Option<Prompt>,
    pub(crate) question: Option<Question>,
    pub(crate) picker: Picker,
    /// The army that the user has turned to the bottom.
    viewpoint: Option<Player>,
    pub(crate) has_quit: bool,
}

impl App {
    pub(crate) fn new(options: Options, now: Timestamp) -> Result<App, Error> {
        let mut shared = Shared {
            now,
            preferences: Preferences::default(),
            notice: None,
            tasks: Tasks::default(),
            store: Store::new(options.config_folder, options.data_folder),
            seed: options.seed.unwrap_or(now),
        };
        let preferences = shared.store.preferences();
        shared.preferences = shared.report(preferences).unwrap_or_default();
        shared.preferences.unrolled = options.unrolled.unwrap_or(shared.preferences.unrolled);
        if let Some(name) = options.name {
            vorchess_table::Occupant::human(&name).map_err(Error::new)?;
            shared.change_preferences(|preferences| preferences.name = name);
        }
        let mut app = App {
            menu: Menu::new(&mut shared),
            shared,
            look: options.look,
            rules: options.rules,
            play: None,
            shelf: None,
            review: None,
            page: None,
            prompt: None,
            question: None,
            picker: Picker::default(),
            viewpoint: options.viewpoint,
            has_quit: false,
        };
        app.start(options.start)?;
        Ok(app)
    }

    fn start(&mut self, start: Start) -> Result<(), Error> {
        let shared = &mut self.shared;
        self.play = match start {
            Start::Menu => None,
            Start::Play(game) => Some(Play::local(Local::asked_for(&game, shared)?, shared)),
            Start::Resume(path, game) => {
                Some(Play::local(Local::resume(path.as_deref(), &game, shared)?, shared))
            }
            Start::Review(path, variant) => return self.open_shelf(&path, variant),
            Start::Join(link) => Some(Play::online(link, true, shared)),
            Start::Watch(link) => Some(Play::online(link, false, shared)),
        };
        Ok(())
    }

    fn open_shelf(&mut self, path: &Path, variant: Option<Variant>) -> Result<(), Error> {
        self.shelf = Some(Shelf::open(path, variant, &mut self.shared)?);
        Ok(())
    }

    /// The position on the screen, unless that is the menu's.
    pub(crate) fn position(&self) -> Option<&Position> {
        match (&self.review, &self.play) {
            (Some(review), _) => Some(review.position()),
            (None, play) => play.as_ref()?.position(),
        }
    }

    pub(crate) fn variant(&self) -> Variant {
        self.position().map_or(self.shared.preferences.variant.0, Position::variant)
    }

    /// The army at the bottom.
    pub(crate) fn viewpoint(&self) -> Player {
        let own = self.play.as_ref().and_then(Play::own_army);
        let plays = |player: &Player| self.variant().players().contains(player);
        self.viewpoint.filter(plays).or(own).unwrap_or(Player::White)
    }

    /// When the screen next changes without any input.
    pub(crate) fn next_tick(&self) -> Option<Timestamp> {
        self.play.as_ref()?.next_tick(self.shared.now)
    }

    fn receive(&mut self, task: u64, reply: Reply) {
        let shared = &mut self.shared;
        if let Some(shelf) = self.shelf.as_mut().filter(|shelf| shelf.awaits(task)) {
            if shelf.receive(reply) {
                self.review = shelf.review(shared);
            }
        } else if let Some(review) = self.review.as_mut().filter(|review| review.awaits(task)) {
            review.receive(reply);
        } else if let Some(play) = &mut self.play {
            play.receive(task, reply, shared);
        }
    }

    /// Closes the topmost screen.
    fn go_back(&mut self) {
        self.picker = Picker::default();
        if self.review.take().is_some() {
            self.shelf.take_if(|shelf| shelf.entries.len() == 1);
        } else if self.shelf.take().is_none() {
            if let Some(play) = self.play.take() {
                play.leave(&mut self.shared);
            }
            self.viewpoint = None;
            self.menu = Menu::new(&mut self.shared);
        }
    }

    /// Saves the clocks, and gives a last word for the user.
    pub(crate) fn close(&mut self) -> Option<String> {
        self.play.take()?.leave(&mut self.shared)
    }
}
