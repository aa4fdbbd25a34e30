//! Hints, threats, reviews and second tries, in positions with one right answer.

use serde_json::{Value, json};
use vorchess_engine::{Engine, Untimed};
use vorchess_study::{HintRequest, MoveReview, RetryRequest, ReviewRequest, ReviewSummary};
use vorchess_study::{ReviewView, Slip, Theme, ThreatsRequest};

use crate::request;

/// Black's king is on ring 5, and only the knight can bar it.
const AT_THE_GATE: &str = "1/11k4/16/16/2N13/4K11 w";
/// Black's bishop enters the portal on a4, and comes out at the rook on g4.
const ROOK_BEHIND_A_PORTAL: &str = "4k3/3b4/4p3/7v/V5R1/8/8/4K3 w - - 0 1 -";

fn threats(variant: &str, fen: &str) -> Value {
    let asked = json!({"state": {"variant": variant, "fen": fen}});
    json!(request::<ThreatsRequest>(asked).answer().unwrap())
}

fn threatened_moves(variant: &str, fen: &str) -> Vec<String> {
    let all = threats(variant, fen)["threats"].as_array().unwrap().clone();
    all.iter().map(|it| it["long"].as_str().unwrap().to_owned()).collect()
}

fn review(pgn: &str, earlier: &[MoveReview]) -> ReviewView {
    let asked = json!({"state": {"pgn": pgn}, "reviewed": earlier.len(), "moves": earlier});
    request::<ReviewRequest>(asked).answer(&mut Engine::new(), &mut Untimed).unwrap()
}

#[test]
fn a_hint_gives_the_idea_then_the_piece_then_the_move() {
    let asked = json!({"state": {"fen": AT_THE_GATE}});
    let hint = request::<HintRequest>(asked).answer(&mut Engine::new(), &mut Untimed).unwrap();
    assert_eq!(hint.idea, "Black's king is about to enter the Vortex. Stop it.");
    assert_eq!(hint.piece, "Move the knight on c2.");
    assert_eq!(hint.why, "Bars the Vortex: Black's king would enter next move.");
    assert!(["c2b4", "c2d4"].contains(&&*hint.mv.long));
}

#[test]
fn a_threat_has_its_route_and_its_victim() {
    let view = threats("vortex", ROOK_BEHIND_A_PORTAL);
    let threat = &view["threats"][0];
    assert_eq!(
        threat["text"],
        "Black's bishop on d7 threatens to take the rook on g4, through the portals."
    );
    assert_eq!(threat["route"], json!(["d7", "c6", "b5", "a4", "h5", "g4"]));
    assert_eq!(view["hanging"], json!([{"space": "g4", "color": "white", "role": "rook"}]));

    let view = threats("vorchess", "1/16/16/1N12r1/16/4K6k4 w");
    assert_eq!(
        view["threats"][0]["text"],
        "Black's rook on o3 threatens to take the knight on b3, round the ring."
    );
    assert_eq!(threats("vorchess", AT_THE_GATE)["threats"][0]["wins_game"], true);
}

#[test]
fn only_what_would_win_something_is_a_threat() {
    // A pawn guards the knight from the rook, but nothing in the Castle does.
    assert!(threatened_moves("vorchess", "1/16/16/1N12r1/P15/4K6k4 w").is_empty());
    assert_eq!(threatened_moves("vorchess", "1/16/16/1N12r1/16/1R2K6k4 w"), ["o3b3"]);
    // A pinned man takes nothing, and a capture that allows mate wins nothing.
    assert!(threatened_moves("chess", "4k3/4n3/8/3B4/8/8/8/4R1K1 w - - 0 1").is_empty());
    assert!(threatened_moves("chess", "r5k1/5ppp/8/8/N7/8/5PPP/4R1K1 w - - 0 1").is_empty());
    // A king on ring 4 with nothing to stop it wins a move later.
    assert_eq!(threatened_moves("vorchess", "1/16/11k4/16/16/4K11 w"), ["l4k5", "l4l5", "l4m5"]);
}

#[test]
fn in_check_a_fork_is_a_threat_and_a_guarded_man_is_not() {
    assert_eq!(threatened_moves("chess", "4k3/8/8/8/8/8/2n5/R3K3 w - - 0 1"), ["c2a1"]);
    assert!(threatened_moves("chess", "4k3/8/8/8/1P2r3/P7/8/4K3 w - - 0 1").is_empty());
}

#[test]
fn a_review_gives_reasons_accuracy_and_turning_points() {
    let game = "[Variant \"VorChess\"] 1. e4 l4 2. Qg4 Kl2 3. Qxl4#";
    let view = review(game, &[]);
    let blunder = &view.moves[3];
    assert_eq!((blunder.slip, blunder.theme), (Some(Slip::Blunder), Some(Theme::Mate)));
    assert_eq!(blunder.reason.as_deref(), Some("Lets White checkmate at once."));
    let summary = &view.summary;
    assert!(summary.players[1].accuracy < 80 && summary.players[1].blunders > 0, "{summary:?}");
    assert!(summary.turning_points.iter().any(|it| it.ply % 2 == 0), "{summary:?}");

    // A second review, here of the last two moves, replaces the reason and keeps the earlier moves.
    let again = review(&view.pgn, &view.moves[..3]);
    assert_eq!(again.pgn.replace('\n', " ").matches("[Lets White checkmate at once.]").count(), 1);
    assert_eq!((again.moves.len(), &again.moves[..3]), (5, &view.moves[..3]));
}

#[test]
fn accuracy_is_not_lifted_by_the_moves_of_a_game_that_is_decided() {
    let accuracy = |shares: &[(u32, u32)]| {
        let made = |&(before, after)| json!({"ply": 1, "color": "white", "san": "e4", "before": before, "after": after});
        ReviewSummary::of(&request::<Vec<MoveReview>>(shares.iter().map(made).collect())).players[0]
            .accuracy
    };
    assert_eq!(accuracy(&[(500, 500); 9]), 100);
    let lost = accuracy(&[&[(500, 500), (500, 0)][..], &[(0, 0); 10]].concat());
    assert!(lost < 60 && lost < accuracy(&[&[(500, 0)][..], &[(500, 500); 11]].concat()));
}

#[test]
fn a_second_try_accepts_any_move_that_is_as_good() {
    let retry = |state: Value, mv: &str| {
        let asked = request::<RetryRequest>(json!({"state": state, "move": mv}));
        asked.answer(&mut Engine::new(), &mut Untimed).unwrap()
    };
    let mates = json!({"variant": "chess", "fen": "6k1/5ppp/8/8/8/8/q4PPP/2RR2K1 w - - 0 1"});
    assert!(retry(mates.clone(), "Rc8").good && retry(mates, "Rd8").good);

    let bad = retry(json!({"fen": "1/2N8k4/16/16/16/4K11 w"}), "Nb3");
    assert!(!bad.good && bad.reply.unwrap().long == "l5@");
    assert!(
        bad.text
            .ends_with("The knight on c5 was the last guard: now Black's king enters the Vortex."),
        "{}",
        bad.text
    );
    assert!(!retry(json!({"pgn": "[Variant \"Standard\"] 1. e4?"}), "e4").good);
}
