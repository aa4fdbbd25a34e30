use serde_json::json;
use vorchess_study::Error;
use vorchess_study::{LessonRequest, LessonState, LessonView, courses};

use crate::request;

fn attempt(lesson: &str, moves: &[String]) -> Result<LessonView, Error> {
    request::<LessonRequest>(json!({"lesson": lesson, "moves": moves})).answer()
}

/// Tries every legal move at every step, and gives the number of moves that a solution takes.
fn solve(lesson: &str, moves: &[String]) -> usize {
    let view = attempt(lesson, moves).unwrap_or_else(|error| panic!("{lesson} {moves:?}: {error}"));
    if view.state == LessonState::Solved {
        return moves.len();
    }
    let legal = &view.boards.last().unwrap().moves;
    assert!(!view.solutions.is_empty(), "{lesson} cannot be solved after {moves:?}");
    assert!(view.solutions.len() < legal.len(), "any move solves {lesson} after {moves:?}");
    let lengths = legal.iter().filter_map(|mv| {
        let moves = [moves, std::slice::from_ref(&mv.long)].concat();
        if view.solutions.contains(&mv.long) {
            return Some(solve(lesson, &moves));
        }
        assert_eq!(attempt(lesson, &moves).unwrap().state, LessonState::Missed);
        None
    });
    lengths.max().unwrap()
}

#[test]
fn every_lesson_can_be_solved_and_failed_and_a_course_is_short() {
    let courses = courses();
    assert_eq!(courses.len(), 3);
    for course in courses {
        let moves: usize = course.lessons.iter().map(|lesson| solve(&lesson.id, &[])).sum();
        assert!((4..=12).contains(&moves), "{} takes {moves} moves", course.variant);
    }
}

#[test]
fn any_way_to_the_goal_counts() {
    let solutions = attempt("barring", &[]).unwrap().solutions;
    assert_eq!(solutions, ["d2d5", "g2f4", "g2h4"]);
}

#[test]
fn an_illegal_try_is_told_the_rule() {
    let refusal = attempt("sally", &["c1c4".to_owned()]).unwrap_err().to_string();
    assert!(refusal.contains("V10"), "{refusal}");
    assert_eq!(attempt("juggling", &[]).unwrap_err().to_string(), "there is no such lesson");
}
