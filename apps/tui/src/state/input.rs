//! Keys, clicks and replies, each sent to the screen that it is meant for.

use ratatui::crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use ratatui::crossterm::event::{MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::Position as Cell;
use vorchess_core::{Position, Square, Variant};
use vorchess_notation::pgn::NodeId;
use vorchess_table::Timestamp;

use super::app::{App, Page};
use super::command::COMMANDS;
use super::cycle::cycle;
use super::menu::Item;
use super::picker::Heading;
use super::play::Play;
use super::prompt::{Prompt, Purpose};
use super::question::{Question, Response, Spelling};
use crate::task::Reply;

const PAGE: isize = 10;

pub(crate) enum Input {
    Terminal(Event),
    Reply(u64, Reply),
    /// Time has passed.
    Tick,
    /// A signal, or the terminal has gone.
    Quit,
}

/// What a click on some text does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Click {
    Key(KeyCode),
    /// Chooses an item of the menu, and presses a key on it.
    Item(Item, KeyCode),
    Entry(usize),
    Ply(usize),
    Node(NodeId),
}

/// What the state needs to know of the last picture drawn.
pub(crate) trait Screen {
    fn square_at(&self, cell: Cell) -> Option<Square>;
    fn click_at(&self, cell: Cell) -> Option<Click>;
    fn is_round(&self) -> bool;
    /// How far the page of text can be scrolled.
    fn overflow(&self) -> usize;
}

fn heading(key: KeyCode) -> Option<Heading> {
    match key {
        KeyCode::Left | KeyCode::Char('h') => Some(Heading::Left),
        KeyCode::Down | KeyCode::Char('j') => Some(Heading::Down),
        KeyCode::Up | KeyCode::Char('k') => Some(Heading::Up),
        KeyCode::Right | KeyCode::Char('l') => Some(Heading::Right),
        _ => None,
    }
}

/// How far a key that pages goes through a list.
fn leap(key: KeyCode) -> Option<isize> {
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
fn scroll(key: KeyCode) -> Option<isize> {
    match heading(key) {
        Some(Heading::Up) => Some(-1),
        Some(Heading::Down) => Some(1),
        _ => leap(key),
    }
}

impl App {
    pub(crate) fn update(&mut self, input: Input, screen: &impl Screen, now: Timestamp) {
        self.shared.now = now;
        let before = self.position().cloned();
        if let Some(play) = &mut self.play {
            play.tick(&mut self.shared);
        }
        match input {
            Input::Terminal(Event::Key(key)) => self.key_event(key, screen),
            Input::Terminal(Event::Mouse(mouse)) => self.mouse(mouse, screen),
            Input::Terminal(Event::Paste(text)) => self.paste(&text),
            Input::Terminal(_) | Input::Tick => {}
            Input::Reply(task, reply) => self.receive(task, reply),
            Input::Quit => self.has_quit = true,
        }
        if self.position() != before.as_ref() {
            self.forget_what_passed(before.as_ref());
        }
    }

    /// Drops whatever was about a position that is no longer shown.
    fn forget_what_passed(&mut self, before: Option<&Position>) {
        let after = self.position().cloned();
        let piece = |position: Option<&Position>, square| position?.piece_at(square);
        // A piece picked up while the opponent thought stays in the hand.
        self.picker.selected.take_if(|&mut at| {
            piece(before, at).is_none() || piece(before, at) != piece(after.as_ref(), at)
        });
        // Among several at one keyboard, "Resign?" would now be asked of somebody else.
        let is_hot_seat = self.play.as_ref().is_some_and(Play::is_hot_seat);
        self.question.take_if(|it| it.is_about_a_move() || (is_hot_seat && it.is_about_a_seat()));
        if let Some(prompt) = &mut self.prompt {
            prompt.edit(after.as_ref(), |_| {});
        }
    }

    fn key_event(&mut self, key: KeyEvent, screen: &impl Screen) {
        // AltGr, which types @ on many keyboards, arrives on Windows as Control with Alt.
        let control = key.modifiers & (KeyModifiers::CONTROL | KeyModifiers::ALT);
        match (control == KeyModifiers::CONTROL, key.code) {
            _ if key.kind == KeyEventKind::Release => {}
            (true, KeyCode::Char('c')) => self.has_quit = true,
            (true, KeyCode::Char('u')) => self.edit_prompt(String::clear),
            (true, KeyCode::Char('h')) => self.key(KeyCode::Backspace, screen),
            (true, KeyCode::Char('j')) => self.key(KeyCode::Enter, screen),
            (true, _) => {}
            (false, code) => self.key(code, screen),
        }
    }

    fn key(&mut self, key: KeyCode, screen: &impl Screen) {
        if self.spelling.takes(key, self.shared.now) {
            return;
        }
        self.shared.notice = None;
        if let Some((page, line)) = self.page.take() {
            self.page_key(key, page, line, screen.overflow());
        } else if let Some(question) = self.question.take() {
            self.question_key(key, question);
        } else if self.prompt.is_some() {
            self.prompt_key(key);
        } else if let Some(entry) = COMMANDS.iter().find(|entry| key == KeyCode::Char(entry.key)) {
            self.run(entry.command);
        } else if self.review.is_some() || self.play.is_some() {
            self.board_key(key, screen);
        } else if self.shelf.is_some() {
            self.shelf_key(key);
        } else {
            self.menu_key(key);
        }
    }

    fn question_key(&mut self, key: KeyCode, question: Question) {
        match question.respond(key, self.shared.now) {
            Response::Open(question) => self.question = Some(question),
            Response::Cancelled => {}
            Response::Answered(answer, spelling) => {
                self.spelling = spelling;
                self.answer(answer);
            }
        }
    }

    fn page_key(&mut self, key: KeyCode, page: Page, line: usize, overflow: usize) {
        let other = |variant, steps| Some((Page::Rules(cycle(&Variant::ALL, variant, steps)), 0));
        self.page = match (page, scroll(key), heading(key)) {
            (_, Some(lines), _) => Some((page, line.saturating_add_signed(lines).min(overflow))),
            (Page::Rules(variant), _, Some(Heading::Left)) => other(variant, -1),
            (Page::Rules(variant), _, Some(_)) => other(variant, 1),
            (Page::Keys, ..) if key == KeyCode::Char('r') => other(self.variant(), 0),
            _ => None,
        };
    }

    fn edit_prompt(&mut self, change: impl FnOnce(&mut String)) {
        let position = self.position().cloned();
        if let Some(prompt) = &mut self.prompt {
            prompt.edit(position.as_ref(), change);
        }
    }

    /// Pasted text goes to the prompt, and is never taken for keys.
    fn paste(&mut self, pasted: &str) {
        let purpose = match self.position() {
            _ if self.question.is_some() => return,
            Some(_) => Purpose::Move,
            None if self.play.is_some() || self.shelf.is_some() => return,
            None if pasted.contains("://") => Purpose::Link,
            None => Purpose::File,
        };
        self.prompt.get_or_insert(Prompt::new(purpose, None));
        self.edit_prompt(|text| text.push_str(pasted));
    }

    fn prompt_key(&mut self, key: KeyCode) {
        let Some(prompt) = &mut self.prompt else { return };
        match key {
            KeyCode::Esc => self.prompt = None,
            KeyCode::Backspace if prompt.text.is_empty() => self.prompt = None,
            KeyCode::Backspace => self.edit_prompt(|text| _ = text.pop()),
            KeyCode::Char(':') if prompt.purpose == Purpose::Move => {
                self.edit_prompt(String::clear);
            }
            KeyCode::Char(typed) => self.edit_prompt(|text| text.push(typed)),
            KeyCode::Tab | KeyCode::Down => prompt.complete(1),
            KeyCode::BackTab | KeyCode::Up => prompt.complete(-1),
            KeyCode::Enter => self.prompt.take().into_iter().for_each(|line| self.submit(line)),
            _ => {}
        }
    }

    fn menu_key(&mut self, key: KeyCode) {
        match (heading(key), key) {
            (Some(Heading::Up), _) | (_, KeyCode::BackTab) => self.move_in_menu(-1),
            (Some(Heading::Down), _) | (_, KeyCode::Tab) => self.move_in_menu(1),
            (Some(Heading::Left), _) => self.change_setting(self.menu.current, -1),
            (Some(Heading::Right), _) => self.change_setting(self.menu.current, 1),
            (_, KeyCode::Enter | KeyCode::Char(' ')) => self.choose_item(),
            _ => {}
        }
    }

    fn shelf_key(&mut self, key: KeyCode) {
        let Some(shelf) = &mut self.shelf else { return };
        match (scroll(key), key) {
            (Some(steps), _) => shelf.go(shelf.current.saturating_add_signed(steps)),
            (_, KeyCode::Enter | KeyCode::Char(' ')) => {
                self.review = shelf.review(&mut self.shared);
            }
            (_, KeyCode::Esc) => self.go_back(),
            _ => {}
        }
    }

    fn board_key(&mut self, key: KeyCode, screen: &impl Screen) {
        let Some(position) = self.position().cloned() else { return };
        // In a review the arrows go through the game, until Tab brings out the cursor.
        let review = self.review.as_mut().filter(|_| self.picker.cursor.is_none());
        match (heading(key), review, key) {
            (Some(Heading::Left), Some(review), _) => review.step(-1, &mut self.shared),
            (Some(Heading::Right), Some(review), _) => review.step(1, &mut self.shared),
            (Some(Heading::Up), Some(review), _) => review.switch(-1, &mut self.shared),
            (Some(Heading::Down), Some(review), _) => review.switch(1, &mut self.shared),
            (Some(way), ..) => {
                self.picker.step(way, &position, self.viewpoint(), screen.is_round());
            }
            (.., KeyCode::Tab) => self.picker.jump(&position, 1),
            (.., KeyCode::BackTab) => self.picker.jump(&position, -1),
            (.., KeyCode::Enter | KeyCode::Char(' ')) => match self.picker.cursor {
                Some(square) => self.touch(square),
                None => self.picker.jump(&position, 1),
            },
            (.., KeyCode::Esc) if self.picker.selected.is_some() => self.picker.selected = None,
            (.., KeyCode::Esc) => self.picker.cursor = None,
            (.., KeyCode::Char(':')) => {
                self.picker.selected = None;
                self.prompt = Some(Prompt::new(Purpose::Move, Some(&position)));
            }
            // The end of a move such as e4, typed with no prompt open.
            (.., KeyCode::Char('1'..='8')) => self.shared.tell("to type a move, press : first."),
            (.., KeyCode::Char(answer @ ('y' | 'n'))) => {
                if let Some(play) = &mut self.play {
                    play.answer_offer(answer == 'y', &mut self.shared);
                    self.spelling = Spelling::after(answer, "yes", self.shared.now);
                }
            }
            _ => match (leap(key), &mut self.review, &mut self.play) {
                (Some(plies), Some(review), _) => review.step(plies, &mut self.shared),
                (Some(plies), None, Some(play)) => play.step(plies),
                _ => {}
            },
        }
    }

    fn touch(&mut self, square: Square) {
        let Some(position) = self.position().cloned() else { return };
        if let Some(wanted) = self.picker.touch(square, &position) {
            self.attempt(wanted);
        }
    }

    fn mouse(&mut self, mouse: MouseEvent, screen: &impl Screen) {
        let cell = Cell::new(mouse.column, mouse.row);
        let square = screen.square_at(cell).filter(|_| self.position().is_some());
        let pressed_on = std::mem::replace(&mut self.picker.hover, square);
        let is_reading = self.prompt.is_none() && self.question.is_none();
        match mouse.kind {
            MouseEventKind::Down(MouseButton::Left) => match screen.click_at(cell) {
                Some(click) => self.click(click, screen),
                None => self.press(square),
            },
            MouseEventKind::Down(_) => self.picker.selected = None,
            MouseEventKind::Drag(MouseButton::Left) => {
                // Pressing on the piece in one's hand put it down, but dragging it away means to move it.
                let regrasped = self.picker.put_down.take_if(|&mut at| Some(at) != square);
                self.picker.selected = self.picker.selected.or(regrasped);
                self.picker.cursor = square.filter(|_| self.picker.selected.is_some());
            }
            MouseEventKind::Up(MouseButton::Left) => {
                let was_dragged = self.picker.cursor.take().is_some() || pressed_on != square;
                let target = square.filter(|&to| self.picker.selected.is_some_and(|at| at != to));
                target.filter(|_| was_dragged).into_iter().for_each(|target| self.touch(target));
            }
            MouseEventKind::ScrollUp if is_reading => self.key(KeyCode::Char(','), screen),
            MouseEventKind::ScrollDown if is_reading => self.key(KeyCode::Char('.'), screen),
            _ => {}
        }
    }

    fn press(&mut self, square: Option<Square>) {
        (self.shared.notice, self.picker.cursor) = (None, None);
        (self.page, self.prompt, self.question) = (None, None, None);
        self.picker.put_down = self.picker.selected.filter(|&at| Some(at) == square);
        match square {
            Some(square) => self.touch(square),
            None => self.picker.selected = None,
        }
    }

    fn click(&mut self, click: Click, screen: &impl Screen) {
        if !matches!(click, Click::Key(_)) {
            self.press(None);
        }
        // A click is no part of a word.
        self.spelling = Spelling::default();
        self.question.iter_mut().for_each(|question| question.stray_key_at = None);
        match (click, &mut self.review, &mut self.shelf, &mut self.play) {
            (Click::Key(key), ..) => self.key(key, screen),
            (Click::Item(item, key), ..) => {
                self.menu.current = item;
                self.key(key, screen);
            }
            (Click::Entry(index), _, Some(shelf), _) => {
                shelf.go(index);
                self.key(KeyCode::Enter, screen);
            }
            (Click::Node(node), Some(review), ..) => review.go(node, &mut self.shared),
            (Click::Ply(ply), .., Some(play)) => play.go(ply),
            _ => {}
        }
    }
}
