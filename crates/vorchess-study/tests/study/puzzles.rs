//! The puzzles that are shipped, and solving them.

use std::collections::HashSet;

use serde_json::json;
use vorchess_core::{Game, Reason, Variant};
use vorchess_notation::{fen, long};
use vorchess_study::{LessonState, NextPuzzleRequest, Progress, ProgressEvent, Puzzle, PuzzleInfo};
use vorchess_study::{PuzzleRequest, PuzzleView, Theme, ThemesRequest};
use vorchess_study::{forces_win, puzzles, symmetry_key, themes_of, wins_at_once};

use crate::request;

const LEAST: [(Variant, usize); 3] =
    [(Variant::VorChess, 1000), (Variant::Vortex, 600), (Variant::VorChess3, 200)];
const DAY: u32 = 24 * 60 * 60;

fn all() -> impl Iterator<Item = &'static Puzzle> {
    LEAST.iter().flat_map(|it| puzzles(it.0).unwrap())
}

fn played(puzzle: &Puzzle, plies: usize) -> Game {
    let mut game = Game::from_position(puzzle.position().unwrap());
    puzzle.moves[..plies].iter().for_each(|&mv| game.play(mv).unwrap());
    game
}

fn attempt(puzzle: &Puzzle, moves: &[String]) -> PuzzleView {
    PuzzleRequest { id: puzzle.id.clone(), moves: moves.to_vec() }.answer().unwrap()
}

fn next(progress: &Progress, now: u32, theme: Option<Theme>) -> PuzzleInfo {
    let asked = json!({"variant": "vorchess", "now": now, "progress": progress, "theme": theme});
    request::<NextPuzzleRequest>(asked).answer().unwrap()
}

#[test]
fn there_are_enough_and_no_two_are_alike() {
    for (variant, least) in LEAST {
        let all = puzzles(variant).unwrap();
        let ids: HashSet<_> = all.iter().map(|it| &it.id).collect();
        let keys: HashSet<_> = all.iter().map(|it| symmetry_key(&it.position().unwrap())).collect();
        assert!(
            all.len() >= least && ids.len() == all.len() && keys.len() == all.len(),
            "{variant}"
        );
    }
    let themes = |variant: Variant| ThemesRequest { variant: variant.into() }.answer().unwrap();
    let found: HashSet<_> = LEAST.iter().flat_map(|it| themes(it.0)).map(|it| it.title).collect();
    assert_eq!(found.len(), Theme::all().count());
    assert!(themes(Variant::Chess).is_empty());
}

#[test]
fn turning_mirroring_and_changing_colours_make_no_new_position() {
    let key = |variant, text| symmetry_key(&fen::parse(variant, text).unwrap());
    let round = key(Variant::VorChess, "1/16/16/2R13/16/K4k10 w");
    assert_eq!(round, key(Variant::VorChess, "1/16/16/14r1/16/k10K4 b"));
    assert_eq!(round, key(Variant::VorChess, "1/16/16/3R12/16/1K4k9 w"));
    assert_ne!(round, key(Variant::VorChess, "1/16/16/2R13/16/K4k10 b"));
    let square = key(Variant::Vortex, "4k3/8/8/7v/V7/8/1P6/4K3 w - - 0 1 -");
    assert_eq!(square, key(Variant::Vortex, "3k4/6p1/8/7v/V7/8/8/3K4 b - - 0 1 -"));
    assert_ne!(square, key(Variant::Vortex, "4k3/8/8/7V/v7/8/1P6/4K3 w - - 0 1 -"));
}

#[test]
fn each_solution_is_legal_and_has_its_themes() {
    for puzzle in all() {
        let game = played(puzzle, puzzle.moves.len());
        let (solver, last) = (game.start().turn(), &game.positions()[puzzle.moves.len() - 1]);
        assert_eq!(
            (last.turn(), &puzzle.themes),
            (solver, &themes_of(game.start(), &puzzle.moves)),
            "{puzzle}"
        );
        let won_by = game.outcome().map(|it| (it.winner == Some(solver)).then_some(it.reason));
        let claimed = [(Theme::Vortex, Reason::Vortex), (Theme::Mate, Reason::Checkmate)];
        let claimed = claimed.into_iter().find(|it| puzzle.themes.contains(&it.0));
        assert_eq!(won_by, claimed.map(|it| Some(it.1)), "{puzzle}");
    }
}

#[test]
fn a_win_in_two_is_forced_and_no_other_move_is_as_quick() {
    let is_won =
        |it: &&Puzzle| it.themes.contains(&Theme::Vortex) || it.themes.contains(&Theme::Mate);
    let short: Vec<_> = all().filter(is_won).filter(|it| it.moves.len() == 3).step_by(4).collect();
    assert!(short.len() > 10);
    for puzzle in short {
        let start = puzzle.position().unwrap();
        let mut wins = start.legal_moves();
        wins.retain(|&mv| {
            forces_win(&start.after(mv).unwrap(), start.turn(), 1, &mut { u32::MAX })
        });
        assert_eq!(wins, puzzle.moves[..1], "{puzzle}");
    }
}

#[test]
fn a_puzzle_is_solved_by_its_hints_and_missed_by_another_move() {
    for puzzle in all().step_by(25) {
        let start = attempt(puzzle, &[]);
        let mut moves = Vec::new();
        while let Some(hint) = attempt(puzzle, &moves).hint {
            moves.push(hint.mv.san);
        }
        assert_eq!(
            (attempt(puzzle, &moves).state, moves.len()),
            (LessonState::Solved, start.solution.len())
        );
        let wrong = start.boards[0].moves.iter().find(|it| it.long != start.solution[0]).unwrap();
        assert_eq!(
            attempt(puzzle, std::slice::from_ref(&wrong.long)).state,
            LessonState::Missed,
            "{puzzle}"
        );
    }
}

#[test]
fn any_other_move_that_wins_at_once_is_accepted() {
    let (puzzle, other) = (all().filter(|it| it.moves.len() > 1))
        .find_map(|puzzle| {
            let wins = wins_at_once(played(puzzle, puzzle.moves.len() - 1).position());
            Some((puzzle, wins.into_iter().find(|mv| Some(mv) != puzzle.moves.last())?))
        })
        .unwrap();
    let mut moves = attempt(puzzle, &[]).solution;
    *moves.last_mut().unwrap() = long::write(other);
    assert_eq!(attempt(puzzle, &moves).state, LessonState::Solved);
}

#[test]
fn puzzles_follow_the_rating_and_keep_to_a_theme() {
    let mut progress = Progress::default();
    let mut seen = Vec::new();
    for now in 0..15 {
        let puzzle = next(&progress, now, None);
        assert!(!seen.contains(&puzzle));
        seen.push(puzzle.clone());
        progress.record(&ProgressEvent::Puzzle { puzzle, solved: true }, now).unwrap();
    }
    assert!(seen[14].rating > seen[0].rating + 200);
    assert!(next(&progress, 0, Some(Theme::Barring)).themes.contains(&Theme::Barring));
}

#[test]
fn a_failed_puzzle_comes_back_ever_later_until_it_is_known() {
    let (mut progress, failed) = (Progress::default(), next(&Progress::default(), 0, None));
    let event = |solved| ProgressEvent::Puzzle { puzzle: failed.clone(), solved };
    progress.record(&event(false), 0).unwrap();
    for due in [600, 600 + DAY, 600 + 8 * DAY] {
        assert_ne!(next(&progress, due - 1, None).id, failed.id);
        let again = next(&progress, due, None);
        assert!(again.again && again.id == failed.id);
        progress.record(&event(true), due).unwrap();
    }
    assert_ne!(next(&progress, 1000 * DAY, None).id, failed.id);
    assert_eq!(progress.view(0).variants[0].ratings.len(), 1);
}

#[test]
fn the_daily_puzzle_changes_at_midnight_only() {
    let daily = |now: u32| {
        let asked = json!({"variant": "vortex", "now": now, "daily": true, "seed": now});
        request::<NextPuzzleRequest>(asked).answer().unwrap().id
    };
    assert_eq!(daily(100 * DAY), daily(101 * DAY - 1));
    assert_eq!((100..130).map(|day| daily(day * DAY)).collect::<HashSet<_>>().len(), 30);
}
