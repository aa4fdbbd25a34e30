use serde_json::{Value, json};
use vorchess_study::{AnalysisRequest, AnalysisView, Error};

fn ask(request: Value) -> Result<AnalysisView, Error> {
    serde_json::from_value::<AnalysisRequest>(request).unwrap().answer()
}

fn change(view: &AnalysisView, node: u32, command: Value) -> AnalysisView {
    ask(json!({"state": {"pgn": view.pgn, "node": node}, "command": command})).unwrap()
}

fn open(moves: &str) -> AnalysisView {
    ask(json!({"state": {"variant": "vorchess", "pgn": moves}})).unwrap()
}

fn moves(view: &AnalysisView) -> &str {
    view.pgn.split("\n\n").nth(1).unwrap().trim()
}

#[test]
fn a_variation_is_added_followed_promoted_and_removed() {
    let view = change(&open("1. e4 l4 2. d3"), 1, json!({"type": "play", "moves": ["k3", "Nf3"]}));
    assert_eq!((moves(&view), view.node), ("1. e4 l4 (1... k3 2. Nf3) 2. d3 *", 5));
    assert_eq!(view.board.last_move.as_ref().unwrap().san, "Nf3");
    let again = change(&view, 1, json!({"type": "play", "moves": ["k2k3"]}));
    assert_eq!(again.alternative.as_ref().unwrap().san, "l4");
    assert_eq!((&again.pgn, again.node), (&view.pgn, 4));
    let view = change(&view, 5, json!({"type": "promote"}));
    assert_eq!((moves(&view), view.node), ("1. e4 k3 (1... l4 2. d3) 2. Nf3 *", 3));
    let view = change(&view, 2, json!({"type": "remove"}));
    assert_eq!((moves(&view), view.node), ("1. e4 l4 2. d3 *", 1));
}

#[test]
fn editing_notes_keeps_what_is_not_shown() {
    let view = open("1. e4?! $14 {[%clk 0:01:00] Old. [%cal Ge2e4]}");
    assert_eq!(view.nodes[1].comment, "Old.");
    let view = change(&view, 1, json!({"type": "comment", "text": "New."}));
    let view = change(&view, 1, json!({"type": "glyph", "nag": 1}));
    assert_eq!(moves(&view), "1. e4 $14 $1 {[%clk 0:01:00] [%cal Ge2e4] New.} *");
}

#[test]
fn the_result_follows_the_main_line() {
    let mated = change(&open("1. e4 l4 2. Qg4 Kl2"), 4, json!({"type": "play", "moves": ["Qxl4"]}));
    assert_eq!(mated.outcome_text.as_deref(), Some("White wins by checkmate"));
    assert!(moves(&mated).ends_with("# 1-0"));
    assert!(moves(&change(&mated, 5, json!({"type": "remove"}))).ends_with("Kl2 *"));
    let resigned = change(&open("1. e4 0-1"), 1, json!({"type": "play", "moves": ["l4"]}));
    assert_eq!(moves(&resigned), "1. e4 l4 0-1");
}

#[test]
fn bad_requests_say_why() {
    let why = |request| ask(request).unwrap_err().to_string();
    assert_eq!(why(json!({"state": {"node": 1}})), "the game has no node 1");
    let play = json!({"type": "play", "moves": ["e4", "e5"]});
    assert!(why(json!({"state": {}, "command": play})).starts_with("e5 is not legal"));
    let essay = json!({"type": "comment", "text": "word ".repeat(60_000)});
    assert!(why(json!({"state": {}, "command": essay})).contains("comment"));
}
