//! What keys and clicks mean on every screen.

use ratatui::crossterm::event::KeyCode;
use ratatui::layout::Position as Cell;
use vorchess_core::{Move, Square};
use vorchess_notation::pgn::NodeId;

use super::menu::Item;
use super::picker::Heading;

const PAGE: isize = 10;

/// What a click on some text does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Click {
    Key(KeyCode),
    /// Chooses an item of the menu, and presses a key on it.
    Item(Item, KeyCode),
    Row(usize),
    Ply(usize),
    Node(NodeId),
    Move(Move),
}

/// What the state needs to know of the last picture drawn.
pub(crate) trait Drawn {
    fn square_at(&self, cell: Cell) -> Option<Square>;
    fn click_at(&self, cell: Cell) -> Option<Click>;
    fn is_round(&self) -> bool;
    /// How far the page of text can be scrolled.
    fn overflow(&self) -> usize;
}

pub(super) fn heading(key: KeyCode) -> Option<Heading> {
    match key {
        KeyCode::Left | KeyCode::Char('h') => Some(Heading::Left),
        KeyCode::Down | KeyCode::Char('j') => Some(Heading::Down),
        KeyCode::Up | KeyCode::Char('k') => Some(Heading::Up),
        KeyCode::Right | KeyCode::Char('l') => Some(Heading::Right),
        _ => None,
    }
}

/// How far a key that pages goes through a list.
pub(super) fn leap(key: KeyCode) -> Option<isize> {
    match key {
        KeyCode::Char(',') => Some(-1),
        KeyCode::Char('.') => Some(1),
        KeyCode::PageUp => Some(-PAGE),
        KeyCode::PageDown => Some(PAGE),
        KeyCode::Home | KeyCode::Char('<') => Some(-isize::MAX),
        KeyCode::End | KeyCode::Char('>') => Some(isize::MAX),
        _ => None,
    }
}

/// The same, for a list that runs down the screen.
pub(super) fn scroll(key: KeyCode) -> Option<isize> {
    match heading(key) {
        Some(Heading::Up) => Some(-1),
        Some(Heading::Down) => Some(1),
        _ => leap(key),
    }
}
