//! A screen that is open above the menu.

use vorchess_core::{Player, Position};
use vorchess_protocol::MoveView;
use vorchess_table::Timestamp;

use super::command::Place;
use super::editor::Editor;
use super::exercise::Exercise;
use super::list::{Feed, List};
use super::play::Play;
use super::review::Review;

pub(crate) enum Screen {
    List(List),
    Play(Box<Play>),
    Review(Box<Review>),
    Exercise(Box<Exercise>),
    Editor(Box<Editor>),
}

impl Screen {
    pub(super) fn place(&self) -> Place {
        match self {
            Screen::List(List { feed: Feed::Tournament(_), .. }) => Place::Tournament,
            Screen::List(_) => Place::List,
            Screen::Play(_) => Place::Play,
            Screen::Review(_) => Place::Review,
            Screen::Exercise(_) => Place::Exercise,
            Screen::Editor(_) => Place::Editor,
        }
    }

    /// The position in which moves are made. The editor has only a setup.
    pub(super) fn position(&self) -> Option<&Position> {
        match self {
            Screen::Play(play) => play.position(),
            Screen::Review(review) => Some(review.position()),
            Screen::Exercise(exercise) => exercise.position(),
            Screen::List(_) | Screen::Editor(_) => None,
        }
    }

    /// The move that led to that position.
    pub(super) fn arrival(&self) -> Option<MoveView> {
        match self {
            Screen::Play(play) => play.arrival().cloned(),
            Screen::Review(review) => review.arrival(),
            Screen::Exercise(exercise) => exercise.arrival().cloned(),
            Screen::List(_) | Screen::Editor(_) => None,
        }
    }

    pub(super) fn own_army(&self) -> Option<Player> {
        match self {
            Screen::Play(play) => play.own_army(),
            Screen::Exercise(exercise) => exercise.solver,
            _ => None,
        }
    }

    pub(super) fn awaits(&self, task: u64) -> bool {
        match self {
            Screen::List(list) => list.awaits(task),
            Screen::Play(play) => play.awaits(task),
            Screen::Review(review) => review.awaits(task),
            Screen::Exercise(exercise) => exercise.awaits(task),
            Screen::Editor(_) => false,
        }
    }

    /// When it next changes without any input.
    pub(super) fn next_tick(&self, now: Timestamp) -> Option<Timestamp> {
        match self {
            Screen::Play(play) => play.next_tick(now),
            Screen::Exercise(exercise) => exercise.next_tick(),
            _ => None,
        }
    }

    /// What would be lost or left running if it were closed, as a question.
    pub(super) fn warning(&self) -> Option<&'static str> {
        match self {
            Screen::Review(review) if review.has_unsaved_work() => {
                Some("Your moves and comments will be lost. Leave?")
            }
            Screen::Play(play) if play.goes_on_unattended() => {
                Some("The game goes on without you. My games brings you back. Leave?")
            }
            _ => None,
        }
    }
}
