//! Keys and the mouse on a screen with a board.

use ratatui::crossterm::event::KeyCode;
use vorchess_core::{Move, Square};

use super::app::App;
use super::editor::Tool;
use super::keys::{Drawn, heading, leap};
use super::picker::Heading;
use super::prompt::Prompt;
use super::question::Spelling;
use super::screen::Screen;

impl App {
    pub(super) fn board_key(&mut self, key: KeyCode, drawn: &impl Drawn) {
        let (variant, bottom) = (self.variant(), self.viewpoint());
        let (shared, picker) = (&mut self.shared, &mut self.picker);
        let Some(screen) = self.screens.last_mut() else { return };
        match (heading(key), screen, key) {
            // In a review the arrows go through the game, until Tab brings out the cursor.
            (Some(way), Screen::Review(review), _) if picker.cursor.is_none() => match way {
                Heading::Left => review.step(-1, shared),
                Heading::Right => review.step(1, shared),
                Heading::Up => review.switch(-1, shared),
                Heading::Down => review.switch(1, shared),
            },
            (Some(way), screen, _) => {
                let home = screen.position().and_then(|position| position.king(bottom));
                picker.step(way, variant, home, bottom, drawn.is_round());
            }
            (.., KeyCode::Enter | KeyCode::Char(' ')) if let Some(square) = picker.cursor => {
                self.touch(square);
            }
            (.., KeyCode::Esc) if picker.selected.is_some() => picker.selected = None,
            (_, Screen::Play(play), KeyCode::Esc) if play.premove.is_some() => play.premove = None,
            (_, Screen::Editor(editor), KeyCode::Esc) if editor.tool.is_some() => {
                editor.tool = None;
            }
            (.., KeyCode::Esc) => picker.cursor = None,
            (_, screen, KeyCode::Char(':')) => {
                picker.selected = None;
                self.prompt = Some(Prompt::for_move(screen.position(), screen.place()));
            }
            (_, Screen::Editor(_), _) => self.editor_key(key),
            (_, Screen::Exercise(exercise), KeyCode::Enter) if exercise.is_solved() => {
                self.next_exercise();
            }
            (_, screen, KeyCode::Tab | KeyCode::BackTab | KeyCode::Enter | KeyCode::Char(' ')) => {
                let steps = if key == KeyCode::BackTab { -1 } else { 1 };
                screen.position().into_iter().for_each(|position| picker.jump(position, steps));
            }
            // The end of a move such as e4, typed with no prompt open.
            (.., KeyCode::Char('1'..='8')) => shared.tell("to type a move, press : first."),
            (_, Screen::Play(play), KeyCode::Char(answer @ ('y' | 'n'))) => {
                play.answer_offer(answer == 'y', shared);
                self.spelling = Spelling::after(answer, "yes", shared.now);
            }
            (_, Screen::Review(review), _) if let Some(plies) = leap(key) => {
                review.step(plies, shared);
            }
            (_, Screen::Play(play), _) if let Some(plies) = leap(key) => play.step(plies),
            _ => {}
        }
    }

    fn editor_key(&mut self, key: KeyCode) {
        let Some(Screen::Editor(editor)) = self.screens.last_mut() else { return };
        let done = match key {
            KeyCode::Tab => return editor.change_army(1),
            KeyCode::BackTab => return editor.change_army(-1),
            KeyCode::Delete | KeyCode::Backspace => {
                editor.take_tool(Tool::Eraser, &mut self.picker)
            }
            KeyCode::Char(digit @ '1'..='9') => editor.flip_switch(digit as usize - '1' as usize),
            KeyCode::Char(letter) if let Some(tool) = Tool::of_letter(letter) => {
                editor.take_tool(tool, &mut self.picker)
            }
            _ => return,
        };
        self.shared.report(done);
    }

    pub(super) fn touch(&mut self, square: Square) {
        let (picker, shared) = (&mut self.picker, &mut self.shared);
        match self.screens.last_mut() {
            Some(Screen::Editor(editor)) => _ = shared.report(editor.touch(square, picker)),
            Some(Screen::Play(play)) if play.may_premove() => {
                play.premove = None;
                match picker.selected.take() {
                    Some(from) if play.premoves_from(from).any(|to| to == square) => {
                        play.premove = Some(Move::new(from, square));
                    }
                    from if from == Some(square) => {}
                    _ => play.position().into_iter().for_each(|it| picker.pick_up(square, it)),
                }
            }
            Some(screen) => {
                let wanted = screen.position().and_then(|position| picker.touch(square, position));
                wanted.into_iter().for_each(|wanted| self.attempt(wanted));
            }
            None => {}
        }
    }
}
