//! Carrying out commands, moves and answers.

use vorchess_core::Move;
use vorchess_notation::parse_move;
use vorchess_saves::AskedRules;

use super::app::{App, Page};
use super::command::{Binding, COMMANDS, Command};
use super::cycle::cycle;
use super::menu::Item;
use super::picker::Picker;
use super::prompt::{self, Prompt, Purpose};
use super::question::{Answer, Question};
use super::review::Review;
use crate::options::Start;

impl App {
    pub(super) fn run(&mut self, command: Command) {
        match command {
            Command::Flip => {
                self.viewpoint = Some(cycle(self.variant().players(), self.viewpoint(), 1));
            }
            Command::View => self.shared.change_preferences(|chosen| chosen.unrolled ^= true),
            Command::Pieces => self.change_setting(Item::Pieces, 1),
            Command::Rules => self.page = Some((Page::Rules(self.variant()), 0)),
            Command::Help => self.page = Some((Page::Keys, 0)),
            Command::Back => self.leave_by(Answer::Back),
            Command::Quit => self.leave_by(Answer::Quit),
            _ => match (&mut self.review, &mut self.play) {
                (Some(review), _) => review.run(command, &mut self.shared),
                (None, Some(play)) if command == Command::Analyse => {
                    let record = self.shared.report(play.record());
                    self.review = record.map(|record| Review::new(record, &mut self.shared));
                }
                (None, Some(play)) => self.question = play.run(command, &mut self.shared),
                (None, None) => {}
            },
        }
    }

    fn leave_by(&mut self, answer: Answer) {
        if self.review.as_ref().is_some_and(Review::has_tried_moves) {
            let text = "The moves that you have tried will be lost. Leave?";
            self.question = Some(Question::confirm(text, answer));
        } else if self.play.as_ref().is_some_and(|play| play.goes_on_unattended()) {
            let text = "The game goes on without you. Its link brings you back. Leave?";
            self.question = Some(Question::confirm(text, answer));
        } else {
            self.answer(answer);
        }
    }

    pub(super) fn answer(&mut self, answer: Answer) {
        match (answer, &mut self.play) {
            (Answer::Play(mv), _) => self.make_move(mv),
            (Answer::Act(action), Some(play)) => play.act(action, &mut self.shared),
            (Answer::Act(_), None) => {}
            (Answer::Quit, _) => self.has_quit = true,
            (Answer::Back, _) => self.go_back(),
        }
    }

    fn make_move(&mut self, mv: Move) {
        self.picker = Picker { selected: None, ..self.picker };
        if let Some(review) = &mut self.review {
            review.add(mv, &mut self.shared);
        } else if let Some(play) = &mut self.play {
            play.make_move(mv, &mut self.shared);
        }
    }

    /// Plays a move chosen on the board, or asks about it first, or says why it cannot be played.
    pub(super) fn attempt(&mut self, wanted: Move) {
        let Some(position) = self.position() else { return };
        let mut moves = position.moves_to(wanted.to);
        moves.retain(|mv| mv.from == wanted.from);
        let legal = position.check_move(moves.first().copied().unwrap_or(wanted));
        let question = Question::about(&moves, position);
        match (self.may_move().and(legal.map_err(|why| why.to_string())), question) {
            (Err(why), _) => self.shared.tell(why),
            (Ok(()), None) => self.make_move(wanted),
            (Ok(()), question) => self.question = question,
        }
    }

    /// Acts on a typed line. One that is refused stays, to be corrected.
    pub(super) fn submit(&mut self, prompt: Prompt) {
        let text = prompt.text.trim();
        let done = match prompt.purpose {
            _ if text.is_empty() => Ok(()),
            Purpose::Move => self.submit_move(text),
            Purpose::File => self
                .open_shelf(&prompt::path(text), AskedRules::default())
                .map_err(|why| why.to_string()),
            Purpose::Link => (text.parse().and_then(|link| self.start(Start::Join(link))))
                .map_err(|why| why.to_string()),
        };
        if let Err(why) = done {
            self.shared.tell(why);
            self.prompt = Some(prompt);
        }
    }

    fn submit_move(&mut self, text: &str) -> Result<(), String> {
        let named = |entry: &&Binding| entry.word.eq_ignore_ascii_case(text);
        let command = COMMANDS.iter().find(named).map(|entry| entry.command);
        if let Some(command) = command.or((text == "q").then_some(Command::Quit)) {
            self.run(command);
            return Ok(());
        }
        self.may_move()?;
        let position = self.position().ok_or("there is no game yet")?;
        let mv = parse_move(position, text).map_err(|error| match error.hint() {
            Some(hint) => format!("{error}; {hint}"),
            None => error.to_string(),
        })?;
        self.make_move(mv);
        Ok(())
    }
}
