use serde_json::json;
use vorchess_notation::pgn::{Eval, Nag, Reader, Record};

use crate::{run, run_with};

#[test]
fn shows_each_depth_in_short_notation() {
    let analysis = run("analyse e4 l4 Qg4 Kl2 --depth 3");
    let lines: Vec<&str> = analysis.text().lines().collect();
    assert_eq!(lines[0], "White to move; scores are for White.");
    for (depth, line) in ["1", "2", "3"].into_iter().zip(&lines[2..]) {
        let words: Vec<&str> = line.split_whitespace().collect();
        assert_eq!([words[0], words[1], words[4], words[5]], [depth, "#1", "3.", "Qxl4#"]);
    }
    assert_eq!(lines[5..], ["Best move: Qxl4# (#1)"]);
}

#[test]
fn json_scores_are_whites_or_among_three_the_movers() {
    let last = run("analyse --variant chess f3 e5 g4 --depth 2 --lines 3 --json").json();
    let expected =
        json!({"score": {"for": "white", "win_in": -1}, "san": ["Qh4#"], "long": ["d8h4"]});
    assert_eq!((&last["lines"][0], &last["final"]), (&expected, &json!(true)));
    assert_eq!(last["lines"].as_array().unwrap().len(), 3);

    let fen = "1/19~K4/24/24/24/4K7k11 wbR - - 0 9";
    let last = run_with("analyse --variant vorchess3 --depth 2 --json --fen", &[fen], "").json();
    assert_eq!(last["lines"][0]["score"], json!({"for": "red", "win_in": 1}));
}

const GAME: &str = "[Variant \"VorChess\"] 1. e4 {Mine.} (1. d4) l4 2. Qg4 Kl2 3. Qxl4# 1-0";

fn review(games: &str) -> String {
    run_with("analyse --depth 4 --pgn -", &[], games).text().to_owned()
}

#[test]
fn marks_a_blunder_and_gives_a_better_line() {
    let text = review(GAME);
    let record: Record = text.parse().unwrap();
    let nodes: Vec<_> = record.main_line().collect();
    let blunder = record.notes(nodes[3]);
    assert_eq!(
        (&blunder.nags[..], blunder.eval),
        (&[Nag::BLUNDER][..], Some(Eval::WinIn(1))),
        "{text}"
    );
    let better = record.children(nodes[2]).nth(1).and_then(|node| record.san(node)).unwrap();
    assert!(blunder.comment.starts_with(&format!("Blunder: {better} was better")), "{text}");

    assert!(
        record.notes(nodes[0]).comment.starts_with("Mine.") && text.contains("(1. d4)"),
        "{text}"
    );
    assert!(nodes[..4].iter().all(|&node| record.notes(node).eval.is_some()), "{text}");
    assert_eq!(record.notes(nodes[4]), &Default::default());
    assert_eq!(review(&text), text, "a second review adds nothing");
}

#[test]
fn a_review_replaces_the_remarks_of_an_earlier_one() {
    let review = |pgn: &str| run_with("analyse --depth 4 --pgn -", &[], pgn).text().to_owned();
    let old = "[Variant \"VorChess\"] 1. e4 $2 {Mine. Mistake: d4 was better (+9.99).} l4 \
               2. Qg4 Kl2 $6 {Inaccuracy: a3 was better (#-3). Mine too.} 3. Qxl4#";
    let new = "[Variant \"VorChess\"] 1. e4 {Mine.} l4 2. Qg4 Kl2 {Mine too.} 3. Qxl4#";
    assert_eq!(review(old), review(new));
    let three = |comment| format!("[Variant \"VorChess 3\"] 1. e4 {{{comment}}} m4");
    assert_eq!(review(&three("White -0.07. Mine. White #2.")), review(&three("Mine.")));
}

#[test]
fn reviews_as_json() {
    let game = run_with("analyse --depth 4 --json --pgn -", &[], GAME).json();
    let blunder = &game["moves"][3];
    assert_eq!(
        [&blunder["san"], &blunder["player"], &blunder["judgement"]],
        ["Kl2", "black", "blunder"]
    );
    assert_eq!(blunder["played"]["san"], json!(["Kl2", "Qxl4#"]));
    assert!(game["moves"][4]["judgement"].is_null());
}

#[test]
fn a_bad_game_does_not_lose_the_others() {
    let three = "[Variant \"VorChess 3\"]\n\n1. e4 m4 Red:resigns 2. d4 *";
    let games = format!("[Event \"Bad\"]\n\n1. e5 *\n\n{three}\n");
    let reviewed = run_with("analyse --depth 2 --pgn -", &[], games);
    reviewed.assert_fails(1, "game 1");
    let records: Vec<Record> =
        Reader::new(reviewed.stdout.as_bytes()).map(Result::unwrap).collect();
    let second = records[0].main_line().nth(1).unwrap();
    assert!(records[0].notes(second).comment.starts_with("Black "), "{}", reviewed.stdout);
    assert_eq!(records[0].main_line().count(), 4);
}

#[test]
fn refuses_what_cannot_be_analysed() {
    run("analyse e4 l4 Qg4 Kl2 Qxl4").assert_fails(1, "White wins by checkmate");
    run("analyse missing.pgn").assert_fails(1, "cannot read missing.pgn");
    run("analyse e4 games.pgn").assert_fails(2, "not a PGN file");
}
