use std::cell::Cell;
use std::time::Duration;

use serde_json::{Value, json};
use vorchess_core::Player::{Black, Red, White};
use vorchess_engine::{Engine, Host};
use vorchess_study::{AnalysisRequest, AnalysisView};
use vorchess_study::{LinesRequest, LinesView, ReviewRequest};

use crate::request;

/// A clock that gains so many milliseconds whenever it is read, so that no test depends on speed.
struct Ticking(Cell<u64>, u64);

impl Host for Ticking {
    fn elapsed(&self) -> Duration {
        Duration::from_millis(self.0.replace(self.0.get() + self.1))
    }
}

fn lines(variant: &str, fen: &str) -> LinesView {
    let asked = json!({"state": {"variant": variant, "fen": fen}, "ms": 60, "lines": 2});
    request::<LinesRequest>(asked).answer(&mut Engine::new(), &mut Ticking(0.into(), 1)).unwrap()
}

/// Reviews a game one slice after another, and counts the slices.
fn review(pgn: &str) -> (AnalysisView, u32) {
    let (mut engine, mut asked) = (Engine::new(), json!({"state": {"pgn": pgn}}));
    for slices in 1.. {
        let host = &mut Ticking(0.into(), 500);
        let done = request::<ReviewRequest>(asked).answer(&mut engine, host).unwrap();
        let state: Value = json!({"pgn": done.pgn});
        if done.reviewed == done.plies {
            return (request::<AnalysisRequest>(json!({"state": state})).answer().unwrap(), slices);
        }
        asked = json!({"state": state, "reviewed": done.reviewed});
    }
    unreachable!()
}

#[test]
fn scores_between_two_are_whites() {
    let found = lines("vorchess", "1/11k4/16/16/16/4K11 b");
    assert_eq!((&*found.lines[0].score, &*found.lines[0].moves[0].san), ("#-1", "K@#"));
    assert_eq!((found.lines.len(), found.shares.of(White), found.shares.of(Black)), (2, 0, 1000));
    assert!(lines("vorchess", "K/16/16/16/16/11k4 b").lines.is_empty());
}

#[test]
fn three_players_get_three_shares() {
    let fen = "1/24/24/24/PPPPPPPPpppppppp~P~P~P~P~P~P~P~P/RNBQKBNR4k3~R~N~B1~K~B~N~R wbR";
    let shares = lines("vorchess3", fen).shares;
    assert!(shares.of(White) > shares.of(Red) && shares.of(Red) > shares.of(Black), "{shares:?}");
    assert!((999..=1001).contains(&(shares.of(White) + shares.of(Black) + shares.of(Red))));
    // It is White's move, but neither White nor Black can stop Red.
    assert_eq!(lines("vorchess3", "1/20~K3/24/24/24/4K7k11 Wbr").shares.of(Red), 1000);
}

#[test]
fn a_review_marks_the_blunder_and_adds_a_better_move() {
    let (view, slices) = review("[Variant \"VorChess\"] 1. e4 l4 2. Qg4 Kl2 {Bold.} 3. Qxl4#");
    assert_eq!(slices, 5);
    let blunder = &view.nodes[4];
    assert_eq!((&*blunder.san, &*blunder.glyphs[0]), ("Kl2", "??"));
    let better = &view.nodes[view.nodes[3].children[1] as usize].san;
    assert!(blunder.comment.starts_with(&format!("Bold. Blunder: {better} was better")));
    assert!(view.nodes[1..=5].iter().all(|node| node.shares.is_some()));
    assert_eq!(blunder.shares.as_ref().unwrap().of(White), 1000);
}

#[test]
fn a_review_of_three_keeps_its_shares_in_the_record() {
    let (view, _) = review("[Variant \"VorChess 3\"] 1. e3 k3 w3");
    assert_eq!(view.pgn.matches("[%shares").count(), 3);
    assert!(view.nodes[1..=3].iter().all(|node| node.shares.as_ref().unwrap().of(Red) > 0));
    assert!(view.nodes.iter().all(|node| !node.comment.contains("shares")));
}
