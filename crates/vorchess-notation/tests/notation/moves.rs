use vorchess_core::Variant::{self, Chess, VorChess, VorChess3, Vortex};
use vorchess_core::{Departure, Player, Ply, Position};
use vorchess_notation::{fen, long, parse_move, parse_ply, san};

/// The pawn on b3 and the bishop on f1 can both take on c4.
const PAWN_OR_BISHOP: &str = "4k3/8/8/8/2p5/1P6/8/4KB2 w";

/// An empty `text` is the start.
fn position(variant: Variant, text: &str) -> Position {
    if text.is_empty() { Position::new(variant) } else { fen::parse(variant, text).unwrap() }
}

#[test]
fn every_spelling_gives_the_same_move() {
    for (variant, start, long_form, short, others) in [
        (
            Chess,
            "",
            "e2e4",
            "e4",
            &["e2-e4", "E4", "E2E4", "e2–e4", "Pe4", "♙e4", "e4+", "e2 e4"][..],
        ),
        (
            Chess,
            "",
            "g1f3",
            "Nf3",
            &["nf3", "Ng1-f3", "Nxf3", "N1f3", "Ngf3#", "♞f3", "♘\u{fe0e}f3!?"],
        ),
        (
            Chess,
            "5k2/8/8/8/8/8/8/4K2R w K",
            "e1g1",
            "O-O+",
            &["0-0", "o-o", "OO", "0–0!", "Ke1-g1"],
        ),
        (Chess, "r3k3/8/8/8/8/8/8/4K3 b q", "e8c8", "O-O-O", &["0-0-0", "ooo"]),
        (
            Chess,
            "8/4P3/8/8/8/8/k7/4K3 w",
            "e7e8q",
            "e8=Q",
            &["e8Q", "e8(Q)", "e8=q", "e8/Q", "e8♕"],
        ),
        (Chess, "4k3/8/8/3pP3/8/8/8/4K3 w - d6", "e5d6", "exd6", &["exd6 e.p.", "ed6", "e5:d6ep"]),
        (Chess, PAWN_OR_BISHOP, "b3c4", "bxc4", &["bxc4+", "b3xc4", "♙bc4"]),
        (Chess, PAWN_OR_BISHOP, "f1c4", "Bxc4", &["Bxc4!", "♗c4", "Bf1c4"]),
        (Chess, "4k3/8/8/8/8/8/1P1B4/4K3 w", "b2b4", "b4", &["b2-b4"]),
        (Chess, "7k/8/8/8/Q1Q5/8/Q7/4K3 w", "a4b3", "Qa4b3", &["qa4-b3"]),
        (Chess, "7k/8/8/8/Q1Q5/8/Q7/4K3 w", "a2b3", "Q2b3", &["Qa2b3"]),
        (VorChess, "1/1P1B12/16/16/16/4K6k4 w", "b5@", "b@", &["b5-@"]),
        (VorChess, "1/1P1B12/16/16/16/4K6k4 w", "d5@", "B@", &["Bd5@", "♗@"]),
        (VorChess, "1/4P11/16/16/16/3K7k4 w", "e5@q", "e@=Q", &["e@Q", "E@(q)"]),
        (VorChess, "1/N15/N12R2/16/16/4K6k4 w", "a4@", "N4@", &["Na4@"]),
        (VorChess, "1/N15/N12R2/16/16/4K6k4 w", "n4@", "R@", &["n4-@"]),
        (VorChess, "1/K15/16/16/16/11k4 w", "a5@", "K@#", &["k@"]),
        (VorChess3, "1/24/24/24/21~P2/4K7k7~K3 Rwb", "v2v3", "v3", &["V3"]),
        (Vortex, "", "a4e4", "Ve4", &["V-e4", "ve4", "Va4-e4"]),
        (Vortex, "", "a2h6", "ah6", &["a2-h6", "axh6"]),
    ] {
        let position = position(variant, start);
        let mv = long::parse(long_form).unwrap();
        assert_eq!(
            (long::write(mv).as_str(), san::write(&position, mv).as_str()),
            (long_form, short)
        );
        for text in [long_form, short].iter().chain(others) {
            assert_eq!(parse_move(&position, text), Ok(mv), "{text}");
        }
    }
}

#[test]
fn refusals_name_the_rule_and_the_nearest_moves() {
    let mut transcript = String::new();
    for (variant, start, texts) in [
        (
            VorChess,
            "",
            &["e5", "Nc4", "Bb2", "Rxp1", "k3", "O-O", "K@", "Ve2", "e7", "i2i3", "e3e4"][..],
        ),
        (VorChess, "", &["Nc9", "hello", "", "@", "\x1b[31m", "e4=Q"]),
        (VorChess, "1/K15/8n7/16/16/11k4 w", &["K@", "Q@"]),
        (VorChess, "K/16/16/16/16/11k4 b", &["Kl2", "e4", "O-O"]),
        (Vortex, "", &["h6", "a4", "Ve2", "h5e4"]),
        (Chess, PAWN_OR_BISHOP, &["bc4", "O-O"]),
        (Chess, "4k3/1P6/8/8/8/5N2/r7/1N2K2R w", &["Nd2", "b8", "Ke2", "O-O", "O-O-O", "Ncd2"]),
        // Of two knights, the pinned one is meant.
        (Chess, "4r1k1/8/8/8/8/8/4N3/N3K3 w", &["Nc3"]),
    ] {
        transcript += &format!("{variant} {start}\n").replace(" \n", "\n");
        for text in texts {
            let error = parse_move(&position(variant, start), text).unwrap_err();
            transcript += &format!("  {error}\n");
            transcript.extend(error.hint().map(|hint| format!("    {hint}\n")));
        }
    }
    insta::assert_snapshot!(transcript);
}

#[test]
fn a_departure_stands_only_in_place_of_a_move() {
    let start = Position::with_order([Player::Red, Player::White, Player::Black]).unwrap();
    let ply = Ply::Leave(Player::Red, Departure::Time);
    assert_eq!(parse_ply(&start, "red:TIME"), Ok(ply));
    assert_eq!(san::write_ply(&start, ply), "Red:time");
    assert!(parse_ply(&start, "Black:resigns").unwrap_err().to_string().ends_with("(rule T6)"));
}

#[test]
fn a_line_resumes_with_dots_and_stops_at_an_illegal_move() {
    let start = position(Chess, "4k3/8/8/8/8/8/8/4K3 b - - 0 7");
    let plies = ["e8e7", "e1e2", "a1a2", "e7e6"].map(|text| Ply::Move(long::parse(text).unwrap()));
    assert_eq!(san::line(&start, plies), "7... Ke7 8. Ke2");
    assert_eq!(san::write_ply(&start, plies[2]), "a1a2");
}
