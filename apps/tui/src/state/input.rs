//! Keys, clicks and replies, each sent to the screen that it is meant for.

use ratatui::crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use ratatui::crossterm::event::{MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::Position as Cell;
use vorchess_core::{Position, Square, Variant};
use vorchess_table::Timestamp;

use super::app::{App, Page};
use super::command::Place;
use super::cycle::cycle;
use super::keys::{Click, Drawn, heading, scroll};
use super::picker::Heading;
use super::play::Play;
use super::prompt::{Prompt, Purpose};
use super::question::{Question, Response, Spelling};
use super::screen::Screen;
use crate::task::Reply;

pub(crate) enum Input {
    Terminal(Event),
    Reply(u64, Reply),
    /// Time has passed.
    Tick,
    /// A signal, or the terminal has gone.
    Quit,
}

impl App {
    pub(crate) fn update(&mut self, input: Input, drawn: &impl Drawn, now: Timestamp) {
        self.shared.now = now;
        let before = self.position().cloned();
        self.tick();
        match input {
            Input::Terminal(Event::Key(key)) => self.key_event(key, drawn),
            Input::Terminal(Event::Mouse(mouse)) => self.mouse(mouse, drawn),
            Input::Terminal(Event::Paste(text)) => self.paste(&text),
            Input::Terminal(_) | Input::Tick => {}
            Input::Reply(task, reply) => self.receive(task, reply),
            Input::Quit => self.has_quit = true,
        }
        if self.position() != before.as_ref() {
            self.forget_what_passed(before.as_ref());
        }
        self.play_premove();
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
        let is_hot_seat = self.play().is_some_and(Play::is_hot_seat);
        self.question.take_if(|it| it.is_about_a_move() || (is_hot_seat && it.is_about_a_seat()));
        self.edit_prompt(|_| {});
    }

    fn key_event(&mut self, key: KeyEvent, drawn: &impl Drawn) {
        // AltGr, which types @ on many keyboards, arrives on Windows as Control with Alt.
        let control = key.modifiers & (KeyModifiers::CONTROL | KeyModifiers::ALT);
        match (control == KeyModifiers::CONTROL, key.code) {
            _ if key.kind == KeyEventKind::Release => {}
            (true, KeyCode::Char('c')) => self.has_quit = true,
            (true, KeyCode::Char('u')) => self.edit_prompt(String::clear),
            (true, KeyCode::Char('h')) => self.key(KeyCode::Backspace, drawn),
            (true, KeyCode::Char('j')) => self.key(KeyCode::Enter, drawn),
            (true, _) => {}
            (false, code) => self.key(code, drawn),
        }
    }

    fn key(&mut self, key: KeyCode, drawn: &impl Drawn) {
        if self.spelling.takes(key, self.shared.now) {
            return;
        }
        self.shared.notice = None;
        let command = self.place().commands().find(|entry| key == KeyCode::Char(entry.key));
        if self.prompt.is_some() && self.question.is_none() {
            self.prompt_key(key);
        } else if let Some((page, line)) = self.page.take() {
            self.page_key(key, page, line, drawn.overflow());
        } else if let Some(question) = self.question.take() {
            self.question_key(key, question);
        } else if let Some(entry) = command {
            self.run(entry.command);
        } else {
            match self.place() {
                Place::Menu => self.menu_key(key),
                Place::List | Place::Tournament => self.list_key(key),
                _ => self.board_key(key, drawn),
            }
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
        let other =
            |variant, way| cycle(&Variant::ALL, variant, if way == Heading::Left { -1 } else { 1 });
        self.page = match (page, scroll(key), heading(key), key) {
            (_, Some(lines), ..) => Some((page, line.saturating_add_signed(lines).min(overflow))),
            (Page::Rules(variant), _, Some(way), _) => Some((Page::Rules(other(variant, way)), 0)),
            (Page::Progress(shown), _, Some(way), _) => {
                Some((Page::Progress(other(shown, way)), 0))
            }
            (Page::Progress(_), .., KeyCode::Char(letter @ ('s' | 'i'))) => {
                let purpose = if letter == 's' { Purpose::Export } else { Purpose::Import };
                self.prompt = Some(Prompt::filled(purpose, ""));
                Some((page, line))
            }
            (Page::Keys, .., KeyCode::Char('r')) => Some((Page::Rules(self.variant()), 0)),
            _ => None,
        };
    }

    fn edit_prompt(&mut self, change: impl FnOnce(&mut String)) {
        let (Some(prompt), top) = (&mut self.prompt, self.screens.last_mut()) else { return };
        prompt.edit(top.as_deref().and_then(Screen::position), change);
        if let (Purpose::Search, Some(Screen::List(list))) = (&prompt.purpose, top) {
            list.search_for(&prompt.text);
        }
    }

    /// Pasted text goes to the prompt, and is never taken for keys.
    fn paste(&mut self, pasted: &str) {
        let opened = match self.place() {
            _ if self.question.is_some() => return,
            Place::Menu if pasted.contains("://") => Prompt::filled(Purpose::Link, ""),
            Place::Menu => Prompt::filled(Purpose::File, ""),
            Place::List | Place::Tournament => Prompt::filled(Purpose::Search, ""),
            place => Prompt::for_move(self.position(), place),
        };
        if self.prompt.is_none() {
            (self.page, self.prompt) = (None, Some(opened));
        }
        self.edit_prompt(|text| text.push_str(pasted));
    }

    fn prompt_key(&mut self, key: KeyCode) {
        let Some(prompt) = &mut self.prompt else { return };
        match key {
            KeyCode::Esc => {
                self.edit_prompt(String::clear);
                self.prompt = None;
            }
            KeyCode::Up | KeyCode::Down if prompt.purpose == Purpose::Search => self.list_key(key),
            KeyCode::Backspace if prompt.text.is_empty() => self.prompt = None,
            KeyCode::Backspace => self.edit_prompt(|text| _ = text.pop()),
            KeyCode::Char(':') if matches!(prompt.purpose, Purpose::Move(_)) => {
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
            (_, KeyCode::Esc) => self.menu.go_up(),
            _ => {}
        }
    }

    fn list_key(&mut self, key: KeyCode) {
        let Some(Screen::List(list)) = self.screens.last_mut() else { return };
        match (scroll(key), key) {
            (Some(steps), _) => list.go(list.current.saturating_add_signed(steps), steps > 0),
            (_, KeyCode::Enter | KeyCode::Char(' ')) => self.choose_row(),
            (_, KeyCode::Esc) if !list.search.is_empty() => list.search_for(""),
            (_, KeyCode::Esc) => self.go_back(),
            _ => {}
        }
    }

    fn mouse(&mut self, mouse: MouseEvent, drawn: &impl Drawn) {
        let cell = Cell::new(mouse.column, mouse.row);
        let square = drawn.square_at(cell).filter(|_| self.top().is_some());
        let pressed_on = std::mem::replace(&mut self.picker.hover, square);
        let is_reading = self.prompt.is_none() && self.question.is_none();
        match mouse.kind {
            MouseEventKind::Down(MouseButton::Left) => match drawn.click_at(cell) {
                Some(click) => self.click(click, drawn),
                None => self.press(square),
            },
            MouseEventKind::Down(_) => {
                self.picker.selected = None;
                if let Some(Screen::Play(play)) = self.screens.last_mut() {
                    play.premove = None;
                }
            }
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
            MouseEventKind::ScrollUp if is_reading => self.key(KeyCode::Char(','), drawn),
            MouseEventKind::ScrollDown if is_reading => self.key(KeyCode::Char('.'), drawn),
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

    fn click(&mut self, click: Click, drawn: &impl Drawn) {
        if !matches!(click, Click::Key(_)) {
            self.press(None);
        }
        // A click is no part of a word.
        self.spelling = Spelling::default();
        self.question.iter_mut().for_each(|question| question.stray_key_at = None);
        match (click, self.screens.last_mut()) {
            (Click::Key(key), _) => self.key(key, drawn),
            (Click::Item(item, key), _) => {
                self.menu.current = item;
                self.key(key, drawn);
            }
            (Click::Row(index), Some(Screen::List(list))) => {
                list.go(index, true);
                self.choose_row();
            }
            (Click::Node(node), Some(Screen::Review(review))) => review.go(node, &mut self.shared),
            (Click::Move(mv), _) => self.make_move(mv),
            (Click::Ply(ply), Some(Screen::Play(play))) => play.go(ply),
            _ => {}
        }
    }
}
