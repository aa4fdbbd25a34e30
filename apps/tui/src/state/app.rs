//! The screens that are open, one above the other.

use vorchess_core::{Player, Position, Variant};
use vorchess_study::Puzzle;
use vorchess_table::Timestamp;

use super::command::Place;
use super::connection::Connection;
use super::exercise::Exercise;
use super::list::{Feed, List};
use super::local::Local;
use super::menu::Menu;
use super::picker::Picker;
use super::play::Play;
use super::prompt::Prompt;
use super::question::{Question, Spelling};
use super::review::Review;
use super::screen::Screen;
use super::seek::Seek;
use super::shared::Shared;
use crate::error::Error;
use crate::look::Look;
use crate::options::{Options, Start};
use crate::task::Problem;

/// A screen of text over everything else.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Page {
    Keys,
    Rules(Variant),
    Progress(Variant),
}

/// A `page` is shown if there is one, or else the last of the `screens`, or else the `menu`.
pub(crate) struct App {
    pub(crate) shared: Shared,
    pub(crate) look: Look,
    pub(crate) menu: Menu,
    pub(super) screens: Vec<Screen>,
    /// With the number of lines scrolled.
    pub(crate) page: Option<(Page, usize)>,
    pub(crate) prompt: Option<Prompt>,
    pub(crate) question: Option<Question>,
    /// It goes on under whatever else the user does.
    pub(crate) seek: Option<Seek>,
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
            screens: Vec::new(),
            page: None,
            prompt: None,
            question: None,
            seek: None,
            spelling: Spelling::default(),
            picker: Picker::default(),
            viewpoint: options.viewpoint,
            has_quit: false,
        };
        let shared = &mut app.shared;
        let local = |game, shared: &mut Shared| Screen::Play(Play::local(game, shared).into());
        let online = |connection| Screen::Play(Play::online(connection).into());
        app.screens.extend(match options.start {
            Start::Menu => None,
            Start::Play(game) => Some(local(Local::asked_for(&game, shared)?, shared)),
            Start::Resume(path, game) => {
                Some(local(Local::resume(path.as_deref(), &game, shared)?, shared))
            }
            Start::Review(path, asked) => Some(Screen::List(List::of_file(&path, asked, shared)?)),
            Start::Join(link) => Some(online(Connection::join(link, shared))),
            Start::Watch(link) => Some(online(Connection::watch(link, shared))),
            Start::Puzzle(id) => {
                let puzzle = Problem::Puzzle(Puzzle::find(&id).map_err(Error::new)?.info());
                Some(Screen::Exercise(Exercise::new(puzzle, "Puzzle".to_owned(), shared).into()))
            }
            Start::Tournament(link) => Some(Screen::List(List::of_tournament(link, shared))),
        });
        Ok(app)
    }

    pub(crate) fn top(&self) -> Option<&Screen> {
        self.screens.last()
    }

    pub(crate) fn place(&self) -> Place {
        self.top().map_or(Place::Menu, Screen::place)
    }

    /// The game, if that is what is shown.
    pub(crate) fn play(&self) -> Option<&Play> {
        if let Screen::Play(play) = self.top()? { Some(play) } else { None }
    }

    /// The review, if that is what is shown.
    pub(crate) fn review(&self) -> Option<&Review> {
        if let Screen::Review(review) = self.top()? { Some(review) } else { None }
    }

    /// The position on the screen, if moves are made in it.
    pub(crate) fn position(&self) -> Option<&Position> {
        self.top()?.position()
    }

    pub(crate) fn variant(&self) -> Variant {
        match self.top() {
            Some(Screen::Editor(editor)) => editor.setup.variant,
            _ => self.position().map_or(self.shared.preferences.variant.0, Position::variant),
        }
    }

    /// The army at the bottom.
    pub(crate) fn viewpoint(&self) -> Player {
        let own = self.screens.iter().rev().find_map(Screen::own_army);
        let plays = |player: &Player| self.variant().players().contains(player);
        self.viewpoint.filter(plays).or(own.filter(plays)).unwrap_or(Player::White)
    }

    /// Whether the user may move in the position shown, or why not.
    pub(super) fn may_move(&self) -> Result<(), String> {
        match self.top() {
            Some(Screen::Play(play)) => play.may_move(),
            Some(Screen::Exercise(exercise)) => exercise.may_move().map_err(str::to_owned),
            _ => Ok(()),
        }
    }

    /// When the screen next changes without any input.
    pub(crate) fn next_tick(&self) -> Option<Timestamp> {
        let ticks = self.screens.iter().filter_map(|screen| screen.next_tick(self.shared.now));
        ticks.chain(self.list_stale_at()).min()
    }

    pub(super) fn list_stale_at(&self) -> Option<Timestamp> {
        if let Screen::List(list) = self.top()? { list.stale_at() } else { None }
    }

    /// For the terminal's window or tab, where it can be seen from other work.
    pub(crate) fn title(&self) -> String {
        let calling = self.screens.iter().rev().find_map(|screen| match screen {
            Screen::Play(play) => play.call(),
            _ => None,
        });
        let seeking = self.seek.as_ref().map(|_| "Looking for a game");
        calling.or(seeking).map_or("vorchess".to_owned(), |news| format!("{news} - vorchess"))
    }

    pub(super) fn open(&mut self, screen: Screen) {
        if matches!(screen, Screen::Play(_) | Screen::Exercise(_)) {
            self.viewpoint = None;
        }
        (self.picker, self.page, self.prompt, self.question) = Default::default();
        self.screens.push(screen);
    }

    pub(super) fn open_local(&mut self, game: Result<Local, Error>) {
        if let Some(game) = self.shared.report(game) {
            let play = Play::local(game, &mut self.shared);
            self.open(Screen::Play(play.into()));
        }
    }

    /// Closes the topmost screen, or else goes up in the menu.
    pub(super) fn go_back(&mut self) {
        self.picker = Picker::default();
        match self.screens.pop() {
            Some(Screen::Play(play)) => _ = play.leave(&mut self.shared),
            Some(Screen::Review(_)) => {
                // A file of one game has nothing to choose from.
                let is_lone = |list: &List| matches!(list.feed, Feed::File(_)) && list.len() == 1;
                self.screens.pop_if(|below| matches!(below, Screen::List(list) if is_lone(list)));
            }
            Some(_) => {}
            None => return self.menu.go_up(),
        }
        self.refresh_what_is_shown();
    }

    /// Brings a list or the menu up to date.
    pub(super) fn refresh_what_is_shown(&mut self) {
        match self.screens.last_mut() {
            Some(Screen::List(list)) => list.refresh(&mut self.shared),
            Some(_) => return,
            None => self.menu.find_saved_game(&mut self.shared),
        }
        self.viewpoint = None;
    }

    /// Saves the clocks, and gives a last word for the user.
    pub(crate) fn close(&mut self) -> Option<String> {
        let farewell = |screen| match screen {
            Screen::Play(play) => play.leave(&mut self.shared),
            _ => None,
        };
        let words = Vec::from_iter(self.screens.drain(..).filter_map(farewell));
        (!words.is_empty()).then(|| words.join("\n"))
    }
}
