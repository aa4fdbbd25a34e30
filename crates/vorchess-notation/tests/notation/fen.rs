use vorchess_core::Variant::{self, Chess, VorChess, VorChess3, Vortex, VortexFree};
use vorchess_core::{Position, Setup};
use vorchess_notation::fen;

#[test]
fn start_positions() {
    let portals = "rnbqkbnr/pppppppp/8/7v/V7/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1 -";
    for (variant, text) in [
        (VorChess, "1/16/16/16/PPPPPPPPpppppppp/RNBQKBNRrnbkqbnr w - - 0 1"),
        (
            VorChess3,
            "1/24/24/24/PPPPPPPPpppppppp~P~P~P~P~P~P~P~P/RNBQKBNRrnbqkbnr~R~N~B~Q~K~B~N~R Wbr - - 0 1",
        ),
        (Vortex, portals),
        (VortexFree, portals),
        (Chess, "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"),
    ] {
        assert_eq!(fen::write(&Position::new(variant)), text);
        assert_eq!(fen::parse(variant, text), Ok(Position::new(variant)));
        assert_eq!(
            fen::guess_variant(text),
            Some(if variant == VortexFree { Vortex } else { variant })
        );
    }
}

#[test]
fn untidy_text_is_tidied() {
    for (variant, typed, tidy) in [
        (Chess, " “4k3/8/8/8/8/8/8/4K3   b” ", "4k3/8/8/8/8/8/8/4K3 b - - 0 1"),
        (Chess, "4k3/8/8/8/8/8/8/4K2R w KQkq e6 3 0", "4k3/8/8/8/8/8/8/4K2R w K - 3 1"),
        (
            Chess,
            "4k3/8/8/3Pp3/8/8/8/4K3\u{a0}w\u{a0}–\u{a0}e6",
            "4k3/8/8/3Pp3/8/8/8/4K3 w - e6 0 1",
        ),
        (Chess, "r3k2r/8/8/8/8/8/8/R3K2R w HAa -", "r3k2r/8/8/8/8/8/8/R3K2R w KQq - 0 1"),
        (Chess, "4k3/8/8/8/8/8/8/4K3 w - - hmvc 3; fmvn 9;", "4k3/8/8/8/8/8/8/4K3 w - - 3 9"),
        (Chess, "4k3/8/8/8/8/8/8/4K3 w - - c0 \"a; fmvn 9\";", "4k3/8/8/8/8/8/8/4K3 w - - 0 1"),
        (Chess, "4k3/8/8/8/8/8/8/4K3 b - - bm Ke7", "4k3/8/8/8/8/8/8/4K3 b - - 0 1"),
        (Chess, "4k3/8/8/8/8/8/8/4K3 w - - 1 2 ;D1 5 ;D2 25", "4k3/8/8/8/8/8/8/4K3 w - - 1 2"),
        (
            Vortex,
            "4k3/8/8/7v/V7/8/8/4K3 w - - 0 1 v id \"x\";",
            "4k3/8/8/7v/V7/8/8/4K3 w - - 0 1 v",
        ),
        (VorChess, "1/16/16/16/16/4K6k4 b KQ e3", "1/16/16/16/16/4K6k4 b - - 0 1"),
        (VorChess3, "1/24/24/24/24/4K15~K3", "1/24/24/24/24/4K15~K3 Wr - - 0 1"),
        (VorChess3, "1/24/24/24/24/4K7k7~K3 rBw", "1/24/24/24/24/4K7k7~K3 rBw - - 0 1"),
        (Vortex, "4k3/8/8/7v/V7/8/8/4K3 w - - 0 1 vV", "4k3/8/8/7v/V7/8/8/4K3 w - - 0 1 Vv"),
        (VortexFree, "4k3/8/8/7v/V7/8/8/4K3 w - - 0 1 v", "4k3/8/8/7v/V7/8/8/4K3 w - - 0 1 -"),
    ] {
        assert_eq!(fen::write(&fen::parse(variant, typed).unwrap()), tidy);
    }
}

#[track_caller]
fn assert_refused(variant: Variant, text: &str, blamed: &str, message: &str) {
    let error = fen::parse(variant, text).unwrap_err();
    assert_eq!((&text[error.span()], error.to_string().as_str()), (blamed, message));
}

#[test]
fn errors_point_at_the_offending_text() {
    let after_kings = |fields: &str| format!("4k3/8/8/8/8/8/8/4K3 {fields}");
    assert_refused(Chess, " ", "", "the FEN is empty");
    assert_refused(VorChess, "8/8 w", "8/8", "a VorChess board has 6 rows between slashes, not 2");
    assert_refused(VorChess, "2/16/16/16/16/16", "2", "the Vortex has more than 1 space");
    assert_refused(Chess, "4k3/8/7/8/8/8/8/4K3", "7", "rank 6 has 7 spaces, not 8");
    let huge = "99999999999999999999999K";
    assert_refused(Chess, &format!("{huge}/8/8/8/8/8/8/8"), huge, "rank 8 has more than 8 spaces");
    assert_refused(
        Chess,
        "4k3/8/8/3~é4/8/8/8/4K3",
        "~é",
        "\"~é\" is not a piece, a portal or a number of empty spaces",
    );
    assert_refused(Chess, &after_kings("r"), "r", "the turn is w or b");
    assert_refused(Chess, &after_kings("w Kx"), "Kx", "the castling rights are some of KQkq, or -");
    let two_lines = after_kings("w - - id 1;\nmore");
    assert_refused(Chess, &two_lines, "more", "text follows the last field of the FEN");
    assert_refused(Chess, &after_kings("w - e9"), "e9", "the en passant field is a square, or -");
    assert_refused(
        Chess,
        &after_kings("w - - -1"),
        "-1",
        "the half-move clock and the move number are whole numbers up to 1000000",
    );
    assert_refused(
        Chess,
        &after_kings("w - - 0 1 - moves e4"),
        "moves e4",
        "text follows the last field of the FEN",
    );
    assert_refused(
        VorChess3,
        "1/24/24/24/24/4K7k7~K3 WBr",
        "WBr",
        "the turn lists the players still in, with the one to move as a capital, such as Wbr",
    );
}

#[test]
fn an_impossible_position_gives_every_reason_but_still_is_a_setup() {
    let text = "1/16/16/16/16/P3K11 w - - 0 1";
    let message =
        "the position is not valid: Black has no king; the pawn on a1 stands in the Castle";
    assert_refused(VorChess, text, text, message);
    assert_eq!(fen::write_setup(&fen::parse_setup(VorChess, text).unwrap()), text);
    assert_eq!(fen::write_setup(&Setup::empty(Chess)), "8/8/8/8/8/8/8/8 w - - 0 1");
}

#[test]
fn only_a_variant_with_portals_has_resting_ones() {
    let error = fen::parse_setup(Chess, "4k3/8/8/8/8/8/8/4K3 w - - 0 1 v").unwrap_err();
    assert_eq!(error.to_string(), "text follows the last field of the FEN");
}

#[test]
fn even_a_setup_seats_no_player_twice() {
    let setup = |turn| fen::parse_setup(VorChess3, &format!("1/24/24/24/24/K7k7~K7 {turn}"));
    assert!(setup("wRb").is_ok());
    for turn in ["Wrw", "Ww", "Wbb", "Wbrw"] {
        assert!(setup(turn).unwrap_err().to_string().contains("such as Wbr"), "{turn}");
    }
}
