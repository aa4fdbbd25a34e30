//! Carrying out commands, moves and answers.

use vorchess_core::{Move, Role};
use vorchess_notation::fen;
use vorchess_notation::pgn::Record;
use vorchess_study::comment_words;

use super::app::{App, Page};
use super::command::Command;
use super::cycle::cycle;
use super::editor::Editor;
use super::local::Local;
use super::menu::Item;
use super::play::Play;
use super::prompt::{Prompt, Purpose};
use super::question::{Answer, Question};
use super::review::Review;
use super::screen::Screen;
use super::shared::Effect;

impl App {
    pub(super) fn run(&mut self, command: Command) {
        let shared = &mut self.shared;
        match (command, self.screens.last_mut()) {
            (Command::Flip, _) => {
                self.viewpoint = Some(cycle(self.variant().players(), self.viewpoint(), 1));
            }
            (Command::View, _) => shared.change_preferences(|chosen| chosen.unrolled ^= true),
            (Command::Pieces, _) => self.change_setting(Item::Pieces, 1),
            (Command::Rules, _) => self.page = Some((Page::Rules(self.variant()), 0)),
            (Command::Help, _) => self.page = Some((Page::Keys, 0)),
            (Command::Back, _) => self.leave_by(Answer::Back),
            (Command::Quit, _) => self.leave_by(Answer::Quit),
            (Command::Copy, _) => self.offer_to_copy(),
            (Command::Analyse, _) => self.analyse(),
            (Command::Threats, _) => self.switch_threats(),
            (Command::Search, Some(Screen::List(list))) => {
                self.prompt = Some(Prompt::filled(Purpose::Search, &list.search));
            }
            (Command::Enter, Some(Screen::List(list))) if list.may_enter() => {
                self.prompt =
                    Some(Prompt::filled(Purpose::Entrant, shared.preferences.given_name()));
            }
            (Command::Play, Some(Screen::Editor(editor))) => {
                let game = editor.position().and_then(|start| Local::preferred_from(start, shared));
                self.open_local(game);
            }
            (_, Some(Screen::Editor(editor))) => editor.run(command, &mut self.picker, shared),
            (_, Some(Screen::Play(play))) => self.question = play.run(command, shared),
            (_, Some(Screen::Review(_))) => self.run_in_review(command),
            (Command::Next, Some(Screen::Exercise(_))) => self.next_exercise(),
            (_, Some(Screen::Exercise(exercise))) => exercise.run(command, shared),
            (_, Some(Screen::List(_)) | None) => {}
        }
    }

    fn run_in_review(&mut self, command: Command) {
        let Some(Screen::Review(review)) = self.screens.last_mut() else { return };
        match command {
            Command::Again => self.retry_mistake(),
            Command::Summary => self.show_summary(),
            Command::Edit => {
                let editor = Editor::of(review.position());
                self.open_editor(editor);
            }
            Command::Comment => {
                let comment = comment_words(&review.record.notes(review.node).comment);
                self.prompt = self.shared.report(Prompt::to_edit(Purpose::Comment, &comment));
            }
            Command::Save => {
                let earlier = review.saved_in.as_ref().map(|path| path.display().to_string());
                self.prompt = Some(Prompt::filled(Purpose::SaveAs, &earlier.unwrap_or_default()));
            }
            _ => review.run(command, &mut self.shared),
        }
    }

    pub(super) fn open_editor(&mut self, editor: Result<Editor, vorchess_study::Error>) {
        if let Some(editor) = self.shared.report(editor) {
            self.open(Screen::Editor(editor.into()));
        }
    }

    fn analyse(&mut self) {
        let record = match self.top() {
            Some(Screen::Play(play)) => play.finished_record(),
            Some(Screen::Exercise(exercise)) => exercise.finished_record(),
            Some(Screen::Editor(editor)) => {
                editor.position().map(Record::new).map_err(|why| why.to_string())
            }
            _ => return,
        };
        let own = self.play().and_then(Play::sole_army);
        if let Some(record) = self.shared.report(record) {
            let review = Review::new(record, own, &mut self.shared);
            self.open(Screen::Review(review.into()));
        }
    }

    fn switch_threats(&mut self) {
        if self.shared.report(self.play().map_or(Ok(()), Play::may_be_coached)).is_some() {
            self.shared.change_preferences(|chosen| chosen.threats ^= true);
        }
    }

    fn offer_to_copy(&mut self) {
        let (fen, pgn, link) = match (self.top(), self.position().map(fen::write)) {
            (Some(Screen::Editor(editor)), _) => (editor.view.fen.clone(), None, None),
            (Some(Screen::Play(play)), Some(fen)) => {
                (fen, play.record().ok().map(|record| record.to_string()), play.link())
            }
            (Some(Screen::Review(review)), Some(fen)) => {
                (fen, Some(review.record.to_string()), None)
            }
            (_, Some(fen)) => (fen, None, None),
            (_, None) => return,
        };
        let texts = [('f', "fen", Some(fen)), ('p', "pgn", pgn), ('l', "link", link)];
        let answer =
            |(key, word, text): (char, _, Option<String>)| Some((key, word, Answer::Copy(text?)));
        self.question = Some(Question::new("Copy what?", texts.into_iter().filter_map(answer)));
    }

    fn leave_by(&mut self, answer: Answer) {
        let closing = if matches!(answer, Answer::Quit) { self.screens.len() } else { 1 };
        match self.screens.iter().rev().take(closing).find_map(Screen::warning) {
            Some(text) => self.question = Some(Question::confirm(text, answer)),
            None => self.answer(answer),
        }
    }

    pub(super) fn answer(&mut self, answer: Answer) {
        match (answer, self.screens.last_mut()) {
            (Answer::Play(mv), _) => self.make_move(mv),
            (Answer::Act(action), Some(Screen::Play(play))) => play.act(action, &mut self.shared),
            (Answer::Claim { draw }, Some(Screen::Play(play))) => {
                play.claim(draw, &mut self.shared);
            }
            (Answer::Act(_) | Answer::Claim { .. }, _) => {}
            (Answer::Copy(text), _) => {
                self.shared.effects.push(Effect::Copy(text));
                self.shared.tell("copied, if this terminal lets programs do that.");
            }
            (Answer::Quit, _) => self.has_quit = true,
            (Answer::Back, _) => self.go_back(),
        }
    }

    pub(super) fn make_move(&mut self, mv: Move) {
        self.picker.selected = None;
        match self.screens.last_mut() {
            Some(Screen::Review(review)) => review.add(mv, &mut self.shared),
            Some(Screen::Play(play)) => play.make_move(mv, &mut self.shared),
            Some(Screen::Exercise(exercise)) => exercise.attempt(mv, &mut self.shared),
            _ => {}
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

    /// Plays the move that waited for the user's turn, if that has come.
    pub(super) fn play_premove(&mut self) {
        let Some(Screen::Play(play)) = self.screens.last_mut() else { return };
        let Some((wanted, position)) = play.take_due_premove().zip(play.position()) else { return };
        let promoting = Move { promotion: wanted.promotion.or(Some(Role::Queen)), ..wanted };
        if position.is_legal(promoting) {
            self.make_move(promoting);
        } else if position.is_legal(wanted) {
            self.attempt(wanted);
        } else {
            self.shared.tell("your premove is not legal now.");
        }
    }
}
