use serde_json::{Value, json};
use vorchess_engine::{Engine, Untimed};
use vorchess_study::{LinesRequest, ReviewRequest};

use crate::request;

/// White is on ring 4, and Black on ring 3.
const RACE: &str = "1/16/K15/8k7/16/16 w - - 0 1";

fn lines(fen: &str) -> Value {
    let asked: LinesRequest = request(json!({"state": {"fen": fen}, "ms": 10, "lines": 1}));
    json!(asked.answer(&mut Engine::new(), &mut Untimed).unwrap())
}

#[test]
fn every_move_of_a_solved_ending_has_its_verdict() {
    let view = lines(RACE);
    assert_eq!(view["lines"][0]["verdict"], "White wins in 2");
    let solved = view["solved"].as_array().unwrap();
    assert_eq!(solved.len(), 8);
    assert_eq!(
        (&solved[0]["result"], &solved[0]["verdict"]),
        (&json!("win"), &json!("White wins in 2"))
    );
    assert!(solved.iter().any(|mv| mv["verdict"] == "Draw" && mv["result"] == "draw"), "{view}");
}

#[test]
fn a_review_marks_the_move_that_threw_a_win_away_once() {
    let mut pgn = json!(format!("[Variant \"VorChess\"] [FEN \"{RACE}\"] 1. Kb4 *"));
    for _ in 0..2 {
        let asked: ReviewRequest = request(json!({"state": {"pgn": pgn}}));
        let reviewed = asked.answer(&mut Engine::new(), &mut Untimed).unwrap().pgn;
        let words = reviewed.replace('\n', " ");
        assert!(words.contains("Kb4 $4"), "{words}");
        assert_eq!(words.matches("This throws the win away.").count(), 1, "{words}");
        pgn = json!(reviewed);
    }
}
