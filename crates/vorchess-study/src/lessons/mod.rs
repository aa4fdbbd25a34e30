//! Lessons: positions with goals. `lessons.json` holds them, and the rules judge each try.

mod goal;

use std::sync::LazyLock;

use crate::Error;
use goal::Goal;
use serde::{Deserialize, Serialize};
use vorchess_core::{Game, Move, Position};
use vorchess_notation::{fen, long, parse_move};
use vorchess_protocol::{BoardView, Color, Space, VariantId};

static COURSES: LazyLock<Vec<CourseData>> = LazyLock::new(|| {
    serde_json::from_str(include_str!("lessons.json")).expect("a test reads every lesson")
});

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct CourseData {
    variant: VariantId,
    lessons: Vec<Lesson>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Lesson {
    id: String,
    title: String,
    fen: String,
    steps: Vec<Step>,
    /// What to remember, said once it is solved.
    moral: String,
}

/// One move of the learner's.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Step {
    text: String,
    task: String,
    /// All must be met.
    goals: Vec<Goal>,
    /// Said after a legal move that misses them.
    nudge: String,
    /// What the other players then do.
    #[serde(default)]
    replies: Vec<String>,
}

impl Step {
    fn is_solved_by(&self, position: &Position, mv: Move) -> bool {
        let meets_all = |after| self.goals.iter().all(|goal| goal.is_met(position, mv, &after));
        position.after(mv).is_ok_and(meets_all)
    }
}

/// The lessons of one game.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Course {
    /// The game.
    pub variant: VariantId,
    /// In the order to take them.
    pub lessons: Vec<LessonTitle>,
}

/// A lesson in a list.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct LessonTitle {
    /// What a request calls it.
    pub id: String,
    /// What people call it.
    pub title: String,
}

/// Every lesson, by game.
pub fn courses() -> Vec<Course> {
    let title = |it: &Lesson| LessonTitle { id: it.id.clone(), title: it.title.clone() };
    let course = |it: &CourseData| Course {
        variant: it.variant,
        lessons: it.lessons.iter().map(title).collect(),
    };
    COURSES.iter().map(course).collect()
}

/// A lesson, and what the learner has played in it.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct LessonRequest {
    /// The lesson's id.
    pub lesson: String,
    /// The learner's own moves, in any notation.
    pub moves: Vec<String>,
}

/// How far a learner has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum LessonState {
    /// It is their move.
    Open,
    /// The last move was legal but missed the goal. Leave it out of the next request.
    Missed,
    /// They have finished.
    Solved,
}

/// A lesson as it stands.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct LessonView {
    /// How far it has got.
    pub state: LessonState,
    /// The board after the learner's last move and after each reply; at first, the start alone.
    pub boards: Vec<BoardView>,
    /// The explanation, the nudge after a miss, or the moral at the end.
    pub text: String,
    /// What to do; empty at the end.
    pub task: String,
    /// The spaces that the task names.
    pub spaces: Vec<Space>,
    /// The rival to keep out of the Vortex, if that is the task.
    pub vortex_for: Option<Color>,
    /// While it is open, every move that does the task, in long form.
    pub solutions: Vec<String>,
}

impl LessonRequest {
    /// A request for `lesson` after the learner's `moves`.
    pub fn new(lesson: String, moves: Vec<String>) -> LessonRequest {
        LessonRequest { lesson, moves }
    }

    /// Plays the moves, and judges each.
    pub fn answer(&self) -> Result<LessonView, Error> {
        let (mut game, lesson) = self.begin()?;
        let mut steps = lesson.steps.iter();
        let mut last_try = 0;
        for text in &self.moves {
            let step = steps.next().ok_or(Error::LessonOver)?;
            let before = game.position().clone();
            let mv = play(&mut game, text)?;
            last_try = game.plies().len();
            if !step.is_solved_by(&before, mv) {
                return Ok(view(&game, last_try, LessonState::Missed, &step.nudge, Some(step)));
            }
            step.replies.iter().try_for_each(|reply| play(&mut game, reply).map(drop))?;
        }
        Ok(match steps.next() {
            Some(step) => view(&game, last_try, LessonState::Open, &step.text, Some(step)),
            None => view(&game, last_try, LessonState::Solved, &lesson.moral, None),
        })
    }

    fn begin(&self) -> Result<(Game, &'static Lesson), Error> {
        let mut all = COURSES.iter().flat_map(|it| it.lessons.iter().map(|one| (it.variant, one)));
        let (variant, lesson) =
            all.find(|(_, lesson)| lesson.id == self.lesson).ok_or(Error::NoSuchLesson)?;
        let start = fen::parse(variant.0, &lesson.fen)?;
        Ok((Game::from_position(start), lesson))
    }
}

fn play(game: &mut Game, text: &str) -> Result<Move, Error> {
    let mv = parse_move(game.position(), text)?;
    game.play(mv)?;
    Ok(mv)
}

/// The board after `plies` plies of `game`, and after each later one.
pub(crate) fn boards_since(game: &Game, plies: usize) -> Vec<BoardView> {
    (plies..=game.plies().len()).filter_map(|ply| BoardView::of_game(game, ply)).collect()
}

fn view(
    game: &Game,
    from: usize,
    state: LessonState,
    text: &str,
    step: Option<&Step>,
) -> LessonView {
    let position = game.position();
    let mut solutions = position.legal_moves();
    let open = step.filter(|_| state == LessonState::Open);
    solutions.retain(|&mv| open.is_some_and(|step| step.is_solved_by(position, mv)));
    solutions.sort_unstable();
    let goals = step.iter().flat_map(|step| &step.goals);
    LessonView {
        state,
        boards: boards_since(game, from),
        text: text.to_owned(),
        task: step.map(|step| step.task.clone()).unwrap_or_default(),
        vortex_for: goals.clone().find_map(Goal::barred),
        spaces: goals.flat_map(Goal::spaces).copied().collect(),
        solutions: solutions.into_iter().map(long::write).collect(),
    }
}
