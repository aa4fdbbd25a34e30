//! A question being asked.

use ratatui::crossterm::event::KeyCode;
use vorchess_core::{Move, Position};
use vorchess_table::{Action, Timestamp};

/// A key that follows a stray one this soon is part of the same word, and no answer.
const BETWEEN_LETTERS_MS: u64 = 400;
/// How long each further letter of an answer's word is waited for.
const SPELLING_MS: u64 = 2000;

pub(crate) enum Answer {
    Play(Move),
    Act(Action),
    Claim { draw: bool },
    Copy(String),
    Quit,
    Back,
}

/// A question stays until it is answered or cancelled, so that no key meant for it is taken for a command.
pub(crate) struct Question {
    pub(crate) text: String,
    pub(crate) answers: Vec<(char, &'static str, Answer)>,
    /// When a key last came that was no answer.
    pub(crate) stray_key_at: Option<Timestamp>,
}

/// What a key does to a question.
pub(super) enum Response {
    Open(Question),
    Cancelled,
    Answered(Answer, Spelling),
}

/// The rest of a word such as "yes" or "queen", whose first letter has already answered.
#[derive(Default)]
pub(super) struct Spelling {
    rest: &'static str,
    typed_at: Timestamp,
}

impl Spelling {
    pub(super) fn after(letter: char, word: &'static str, now: Timestamp) -> Spelling {
        Spelling { rest: word.strip_prefix(letter).unwrap_or_default(), typed_at: now }
    }

    /// Whether `key` goes on with the word. Any other key ends it.
    pub(super) fn takes(&mut self, key: KeyCode, now: Timestamp) -> bool {
        let Spelling { rest, typed_at } = std::mem::take(self);
        let next = key.as_char().map(|letter| letter.to_ascii_lowercase());
        let next = next.filter(|&next| rest.starts_with(next) && now < typed_at + SPELLING_MS);
        next.map(|letter| *self = Spelling::after(letter, rest, now)).is_some()
    }
}

impl Question {
    pub(super) fn new(
        text: impl Into<String>,
        answers: impl IntoIterator<Item = (char, &'static str, Answer)>,
    ) -> Question {
        Question { text: text.into(), answers: Vec::from_iter(answers), stray_key_at: None }
    }

    pub(super) fn confirm(text: impl Into<String>, answer: Answer) -> Question {
        Question::new(text, [('y', "yes", answer)])
    }

    pub(super) fn respond(mut self, key: KeyCode, now: Timestamp) -> Response {
        let is_in_a_word = self.stray_key_at.is_some_and(|at| now < at + BETWEEN_LETTERS_MS);
        let letter = key.as_char().filter(|_| !is_in_a_word).map(|it| it.to_ascii_lowercase());
        // After other keys, Enter only ends a line that was meant for something else.
        let confirms = key == KeyCode::Enter && self.stray_key_at.is_none();
        let chosen = self.answers.iter().position(|answer| confirms || letter == Some(answer.0));
        if let Some(index) = chosen {
            let (_, word, answer) = self.answers.swap_remove(index);
            let spelling = letter.map(|letter| Spelling::after(letter, word, now));
            Response::Answered(answer, spelling.unwrap_or_default())
        } else if key == KeyCode::Esc || (key == KeyCode::Char('n') && !is_in_a_word) {
            Response::Cancelled
        } else {
            Response::Open(Question { stray_key_at: Some(now), ..self })
        }
    }

    pub(super) fn is_about_a_seat(&self) -> bool {
        self.answers.iter().any(|(.., answer)| matches!(answer, Answer::Act(_)))
    }

    pub(super) fn is_about_a_move(&self) -> bool {
        self.answers.iter().any(|(.., answer)| matches!(answer, Answer::Play(_)))
    }

    /// What to ask before one of `moves`, which share their two spaces, is played.
    pub(super) fn about(moves: &[Move], position: &Position) -> Option<Question> {
        let &first = moves.first()?;
        if moves.iter().any(|mv| mv.promotion.is_some()) {
            let mut moves = moves.to_vec();
            moves.sort_by_key(|mv| std::cmp::Reverse(mv.promotion));
            let answer = |mv: Move| match mv.promotion {
                Some(role) => (role.letter().to_ascii_lowercase(), role.name(), Answer::Play(mv)),
                None => ('x', "lose it", Answer::Play(mv)),
            };
            return Some(Question::new("Promote the pawn to what?", moves.into_iter().map(answer)));
        }
        let effects = position.effects(first).ok()?;
        let text = if effects.lost_in_vortex {
            format!("The {} will be lost in the Vortex. Go on?", effects.piece?.role)
        } else if effects.king_leaves_castle {
            "The king can never return to the Castle. Go on?".to_owned()
        } else {
            return None;
        };
        Some(Question::confirm(text, Answer::Play(first)))
    }
}
