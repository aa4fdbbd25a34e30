//! The screens that are open, one above the other.

use std::path::Path;

use vorchess_core::{Player, Position, Variant};
use vorchess_saves::AskedRules;
use vorchess_table::Timestamp;

use super::connection::Connection;
use super::local::Local;
use super::menu::Menu;
use super::picker::Picker;
use super::play::Play;
use super::prompt::Prompt;
use super::question::{Question, Spelling};
use super::review::Review;
use super::shared::Shared;
use super::shelf::Shelf;
use crate::error::Error;
use crate::look::Look;
use crate::options::{Options, Start};
use crate::task::Reply;

/// A screen of text over everything else.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Page {
    Keys,
    Rules(Variant),
}

/// The topmost of `page`, `review`, `shelf`, `play` and `menu` is shown.
pub(crate) struct App {
    pub(crate) shared: Shared,
    pub(crate) look: Look,
    pub(crate) menu: Menu,
    pub(crate) play: Option<Play>,
    pub(crate) shelf: Option<Shelf>,
    pub(crate) review: Option<Review>,
    /// With the number of lines scrolled.
    pub(crate) page: Option<(Page, usize)>,
    pub(crate) prompt: Option<Prompt>,
    pub(crate) question: Option<Question>,
    pub(super) spelling: Spelling,
    pub(crate) picker: Picker,
    /// The army that the user has turned to the bottom.
    pub(super) viewpoint: Option<Player>,
    pub(crate) has_quit: bool,
}

impl App {
    pub(crate) fn new(options: Options, now: Timestamp) -> Result<App, Error> {
        let mut shared = Shared::new(&options, now)?;
        let mut app = App {
            menu: Menu::new(&mut shared),
            shared,
            look: options.look,
            play: None,
            shelf: None,
            review: None,
            page: None,
            prompt: None,
            question: None,
            spelling: Spelling::default(),
            picker: Picker::default(),
            viewpoint: options.viewpoint,
            has_quit: false,
        };
        app.start(options.start)?;
        Ok(app)
    }

    pub(super) fn start(&mut self, start: Start) -> Result<(), Error> {
        let shared = &mut self.shared;
        self.play = match start {
            Start::Menu => None,
            Start::Play(game) => Some(Play::local(Local::asked_for(&game, shared)?, shared)),
            Start::Resume(path, game) => {
                Some(Play::local(Local::resume(path.as_deref(), &game, shared)?, shared))
            }
            Start::Review(path, asked) => return self.open_shelf(&path, asked),
            Start::Join(link) => Some(Play::online(Connection::join(link, shared))),
            Start::Watch(link) => Some(Play::online(Connection::watch(link, shared))),
        };
        Ok(())
    }

    pub(super) fn open_shelf(&mut self, path: &Path, asked: AskedRules) -> Result<(), Error> {
        self.shelf = Some(Shelf::open(path, asked, &mut self.shared)?);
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

    /// Whether the user may move in the position shown, or why not.
    pub(super) fn may_move(&self) -> Result<(), String> {
        match (&self.review, &self.play) {
            (None, Some(play)) => play.may_move(),
            _ => Ok(()),
        }
    }

    /// When the screen next changes without any input.
    pub(crate) fn next_tick(&self) -> Option<Timestamp> {
        self.play.as_ref()?.next_tick(self.shared.now)
    }

    pub(super) fn receive(&mut self, task: u64, reply: Reply) {
        let shared = &mut self.shared;
        shared.complaints.try_recv().into_iter().for_each(|complaint| shared.tell(complaint));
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
    pub(super) fn go_back(&mut self) {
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
