use vorchess_endgame::Tablebase;
use vorchess_study::{DrillRequest, DrillView, LessonState, drills};

fn attempt(drill: &str, seed: u32, moves: &[String], tablebase: &Tablebase) -> DrillView {
    DrillRequest { drill: drill.to_owned(), seed, moves: moves.to_vec() }.answer(tablebase).unwrap()
}

#[test]
fn every_drill_has_many_positions_and_is_done_by_the_best_moves() {
    let tablebase = Tablebase::default();
    for drill in drills() {
        let mut starts: Vec<_> = (0..12)
            .map(|seed| attempt(&drill.id, seed, &[], &tablebase).boards.remove(0))
            .collect();
        assert!(starts.iter().all(|it| it.pieces.len() == drill.men as usize));
        starts.dedup();
        assert!(starts.len() > 9, "{}", drill.id);

        let mut moves = Vec::new();
        while let Some(best) = attempt(&drill.id, 0, &moves, &tablebase).solutions.first() {
            moves.push(best.clone());
        }
        assert_eq!(
            attempt(&drill.id, 0, &moves, &tablebase).state,
            LessonState::Solved,
            "{}",
            drill.id
        );
    }
}

#[test]
fn a_move_that_throws_the_result_away_is_missed() {
    let tablebase = Tablebase::default();
    for drill in ["kings-race", "kings-hold"] {
        let start = attempt(drill, 3, &[], &tablebase);
        let tries = start.boards[0]
            .moves
            .iter()
            .map(|it| attempt(drill, 3, std::slice::from_ref(&it.long), &tablebase));
        let (missed, kept): (Vec<_>, Vec<_>) =
            tries.partition(|it| it.state == LessonState::Missed);
        assert!(!missed.is_empty() && missed.iter().all(|it| it.boards.len() == 1));
        assert!(!kept.is_empty() && kept.iter().all(|it| it.boards.len() == 2));
    }
}
