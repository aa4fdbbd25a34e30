//! Opening exercises, from the menu, a list or a review.

use vorchess_core::Variant;
use vorchess_protocol::VariantId;
use vorchess_study::{NextPuzzleRequest, Theme, courses};

use super::app::App;
use super::exercise::Exercise;
use super::list::{Feed, List};
use super::screen::Screen;
use super::summary;
use crate::task::Problem;

/// Which puzzle is wanted.
#[derive(Default)]
pub(super) struct PuzzleWish {
    pub(super) theme: Option<Theme>,
    pub(super) daily: bool,
    /// The one just seen.
    pub(super) skip: Option<String>,
}

impl App {
    pub(super) fn open_exercise(&mut self, problem: Problem, title: String) {
        let exercise = Exercise::new(problem, title, &mut self.shared);
        self.open(Screen::Exercise(exercise.into()));
    }

    pub(super) fn open_drill(&mut self, id: String, title: String) {
        let seed = self.shared.next_seed() as u32;
        self.open_exercise(Problem::Drill(id, seed), title);
    }

    pub(super) fn open_puzzle(&mut self, variant: Variant, wish: PuzzleWish) {
        let shared = &mut self.shared;
        let request = NextPuzzleRequest {
            variant: VariantId(variant),
            now: shared.seconds(),
            progress: Some(shared.progress.clone()),
            theme: wish.theme,
            daily: wish.daily,
            seed: Some(shared.next_seed() as u32),
            skip: wish.skip,
        };
        let Some(puzzle) = shared.report(request.answer()) else { return };
        let title = match (wish.daily, puzzle.again) {
            (true, _) => "Today's puzzle",
            (_, true) => "Puzzle, once more",
            _ => "Puzzle",
        };
        let mut exercise = Exercise::new(Problem::Puzzle(puzzle), title.to_owned(), shared);
        exercise.theme = wish.theme;
        self.open(Screen::Exercise(exercise.into()));
    }

    /// Puts the next of its kind in the place of the exercise that is shown.
    pub(super) fn next_exercise(&mut self) {
        let Some(Screen::Exercise(last)) = self.screens.pop() else { return };
        match last.problem {
            Problem::Puzzle(puzzle) => {
                let wish = PuzzleWish { theme: last.theme, daily: false, skip: Some(puzzle.id) };
                self.open_puzzle(puzzle.variant.0, wish);
            }
            Problem::Drill(id, _) => self.open_drill(id, last.title),
            Problem::Lesson(variant, id) => {
                let course = courses().into_iter().filter(|course| course.variant.0 == variant);
                match course.flat_map(|it| it.lessons).skip_while(|it| it.id != id).nth(1) {
                    Some(next) => self.open_exercise(Problem::Lesson(variant, next.id), next.title),
                    None => {
                        self.refresh_what_is_shown();
                        self.shared.tell("that was the last lesson of this game. Try its puzzles!");
                    }
                }
            }
            Problem::Retry { .. } => {
                if let Some(Screen::Review(review)) = self.screens.last_mut()
                    && review.go_to_mistake(1, &mut self.shared)
                {
                    self.retry_mistake();
                }
            }
        }
    }

    pub(super) fn retry_mistake(&mut self) {
        let retry = self.review().and_then(|review| review.retry());
        let retry = retry.ok_or("go to a mistake first: n finds the next one.");
        if let Some((problem, title)) = self.shared.report(retry) {
            self.open_exercise(problem, title);
        }
    }

    pub(super) fn show_summary(&mut self) {
        let Some(rows) = self.review().map(summary::rows) else { return };
        if let Some(rows) = self.shared.report(rows) {
            self.open(Screen::List(List::new("Summary", rows, Feed::Fixed)));
        }
    }
}
