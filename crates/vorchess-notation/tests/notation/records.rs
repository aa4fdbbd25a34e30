use std::time::Duration;

use vorchess_core::Departure::{Forfeit, Resignation, Time};
use vorchess_core::Player::{Black, Red, White};
use vorchess_core::{Game, Outcome, Position, Reason, Variant};
use vorchess_notation::pgn::{Eval, Nag, NodeId, Record};
use vorchess_notation::{fen, parse_move};

use crate::movetext;

fn played(mut game: Game, moves: &str) -> Game {
    for text in moves.split_whitespace() {
        game.play(parse_move(game.position(), text).unwrap()).unwrap();
    }
    game
}

/// The game is the same after being written and read, and its tags say how it ended.
#[track_caller]
fn assert_survives(game: &Game, tags: [&str; 3]) {
    let record: Record = Record::from_game(game).to_string().parse().unwrap();
    assert_eq!(
        ["Result", "Termination", "Points"].map(|name| record.tags().get(name).unwrap_or("")),
        tags
    );
    let again = record.to_game();
    assert_eq!((again.positions(), again.plies()), (game.positions(), game.plies()));
    assert_eq!([again.outcome(), record.outcome()], [game.outcome(); 2]);
}

#[test]
fn every_ending_survives() {
    let round = || Game::new(Variant::VorChess);
    assert_survives(&played(round(), "e4"), ["*", "", ""]);
    assert_survives(&played(round(), "e4 l4 Qg4 Kl2 Qxl4"), ["1-0", "normal", "1-0"]);
    assert_survives(
        &played(round(), "d3 i3 Kd2 j3 Ke3 k3 Ke4 l3 Ke5 m3 K@"),
        ["1-0", "normal", "2-0"],
    );
    assert_survives(&played(round(), &"Nc3 Nk3 Nb1 Nj1 ".repeat(2)), ["1/2-1/2", "normal", "0-0"]);
    for (how, termination) in
        [(Resignation, "normal"), (Time, "time forfeit"), (Forfeit, "abandoned")]
    {
        let mut game = played(round(), "e4");
        game.leave(White, how).unwrap();
        assert_survives(&game, ["0-1", termination, "0-2"]);
    }
    let mut agreed = Game::new(Variant::Vortex);
    agreed.agree_draw().unwrap();
    assert_survives(&agreed, ["1/2-1/2", "normal", ""]);
    let mut flagged =
        Game::from_position(fen::parse(Variant::Chess, "4k3/8/8/8/8/8/8/Q3K3 b").unwrap());
    flagged.leave(White, Time).unwrap();
    assert_survives(&flagged, ["1/2-1/2", "time forfeit", ""]);
}

#[test]
fn departures_of_three_players_survive() {
    let mut game =
        played(Game::from_position(Position::with_order([Red, White, Black]).unwrap()), "y3");
    game.leave(Red, Resignation).unwrap();
    let waiting: Record = Record::from_game(&game).to_string().parse().unwrap();
    assert_eq!(waiting.to_game(), game);

    let mut conceded = game.clone();
    conceded.leave(White, Time).unwrap();
    assert_survives(&conceded, ["0-1-0", "time forfeit", "0-2-0"]);

    let game = played(game, "a4 i3 b3 j3 c3");
    assert_survives(&game, ["*", "", ""]);
    assert_eq!(movetext(&Record::from_game(&game)), "1. y3 a4 i3 2. Red:resigns b3 j3 3. c3 *");
}

#[test]
fn the_reason_for_a_result_off_the_board_comes_from_the_tags() {
    for (tags, reason) in [
        ("", Reason::Resignation),
        ("[Termination \"Time forfeit\"]", Reason::Time),
        ("[Termination \"rules infraction\"]", Reason::Forfeit),
        ("[Points \"0-1\"]", Reason::Checkmate),
    ] {
        let record: Record = format!("[Variant \"VorChess\"]{tags} 1. e4 0-1").parse().unwrap();
        assert_eq!(record.outcome(), Some(Outcome::win(Black, reason)));
    }
}

#[test]
fn any_seat_but_the_first_resumes_with_dots() {
    let text = "[Variant \"VorChess 3\"] e3 {a} k3 {b} w3 {c} Ke2 j3 (i3 v3 d3) v3";
    let expected = "1. e3 {a} 1... k3 {b} 1... w3 {c} 2. Ke2 j3 (2... i3 v3 3. d3) 2... v3 *";
    assert_eq!(movetext(&text.parse().unwrap()), expected);
}

#[test]
fn clocks_and_evaluations() {
    let text =
        "1. e4 { [%clk 1:02:03.40] Best [%eval -0.05,20] [%csl Ga4] } e5 {[%eval #-3][%clk soon]}";
    let record: Record = text.parse().unwrap();
    let notes: Vec<_> = record.main_line().map(|node| record.notes(node)).collect();
    assert_eq!((notes[0].clock, notes[1].clock), (Some(Duration::from_millis(3_723_400)), None));
    assert_eq!((notes[0].eval, notes[1].eval), (Some(Eval::Centipawns(-5)), Some(Eval::WinIn(-3))));
    assert_eq!(
        movetext(&record),
        "1. e4 {[%eval -0.05,20] [%clk 1:02:03.4] Best [%csl Ga4]} 1... e5 {[%eval #-3] [%clk soon]} *"
    );
}

#[test]
fn editing_the_tree() {
    let mut record: Record = "1. e4 (1. d4 d5 (1... f5 2. g3)) (1. c4) e5".parse().unwrap();
    let [e4, d4, c4] = record.children(NodeId::ROOT).collect::<Vec<_>>()[..] else { panic!() };
    let f5 = record.children(d4).last().unwrap();
    assert_eq!(record.add(NodeId::ROOT, record.ply(c4).unwrap()), Ok(c4));
    assert!(record.add(e4, record.ply(c4).unwrap()).is_err());

    record.make_main_line(f5);
    record.notes_mut(f5).nags.push(Nag::DUBIOUS);
    assert_eq!(movetext(&record), "1. d4 (1. e4 e5) (1. c4) 1... f5 $6 (1... d5) 2. g3 *");
    record.remove(d4);
    assert_eq!(movetext(&record), "1. e4 (1. c4) 1... e5 *");
    assert_eq!((record.node(f5.index()), record.node(c4.index())), (None, Some(c4)));
}

#[test]
fn following_a_takeback_keeps_the_earlier_notes() {
    let mut record: Record = "1. e4 {kept} (1. d4) e5 2. Nf3 {gone} Nc6".parse().unwrap();
    record.follow(&played(Game::new(Variant::Chess), "e4 e5 f4"));
    assert_eq!(movetext(&record), "1. e4 {kept} (1. d4) 1... e5 2. f4 *");
}

#[test]
fn nothing_that_a_program_sets_can_break_the_file() {
    let mut record = Record::from_game(&played(Game::new(Variant::Vortex), "e4"));
    record.tags_mut().set("White", "A\"]\n[Event \"\x1b");
    record.tags_mut().set("My tag", "x");
    record.tags_mut().set("Variant", "Atomic");
    record.tags_mut().set("FEN", "nonsense");
    record.notes_mut(record.end()).comment = format!("}} 1-0 {}", "% [Event \"x\"]\n".repeat(20));
    let text = record.to_string();
    assert!(text.lines().all(|line| line.len() < 80 && !line.starts_with('%')), "{text}");
    let again: Record = text.parse().unwrap();
    assert_eq!(again.tags().get("White"), Some("A\"] [Event \"\u{fffd}"));
    assert_eq!(again.to_string(), text);
    assert_eq!(again.variant(), Variant::Vortex);
}

#[test]
fn any_tag_value_reads_back() {
    const SIGNS: [char; 9] = ['"', '\\', '“', '”', '„', '[', ']', ' ', 'é'];
    let mut record = Record::from_game(&Game::new(Variant::Chess));
    for number in 0..SIGNS.len().pow(4) {
        let sign = |place| SIGNS[number / SIGNS.len().pow(place) % SIGNS.len()];
        let value: String = (0..4).map(sign).collect();
        record.tags_mut().set("White", &value);
        let again: Record = record.to_string().parse().unwrap();
        assert_eq!(again.tags(), record.tags());
    }
    record.tags_mut().set("White", "\"é".repeat(2000));
    let again: Record = record.to_string().parse().unwrap();
    assert_eq!(again.tags().get("White"), Some(("\"é".repeat(1021) + "\"").as_str()));
}
