use vorchess_core::Variant::{self, Chess, VorChess, VorChess3, Vortex};
use vorchess_core::{Departure, Player, Ply, Position};
use vorchess_notation::pgn::{NodeId, Reader};
use vorchess_notation::{MoveErrorKind, fen, long, parse_move, parse_ply, san};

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

const OPEN_GAME: &str = "rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq";
/// The pawn on c3 and the knight on f3 can both take on d4.
const PAWN_OR_KNIGHT: &str = "4k3/8/8/8/3p4/2P2N2/8/4K3 w";

/// The short form of what `text` is read as, which must be the same alone and in a game.
#[track_caller]
fn reading(variant: Variant, start: &str, text: &str) -> Result<String, MoveErrorKind> {
    let position = position(variant, start);
    let alone = parse_move(&position, text).map(|mv| san::write(&position, mv));
    let game = format!("[FEN \"{}\"] {text}", fen::write(&position));
    let record = Reader::new(game.as_bytes()).with_variant(variant).next().unwrap().ok();
    let in_game = record.and_then(|it| it.san(it.children(NodeId::ROOT).next()?));
    assert_eq!(alone.clone().ok(), in_game, "{text}");
    alone.map_err(|error| error.kind().clone())
}

#[test]
fn one_pieces_move_is_never_taken_for_anothers() {
    let black = "1/16/16/16/PPPPPPPPpppppppp/RNBQKBNRrnbkqbnr b";
    for (variant, start, texts) in [
        (Chess, OPEN_GAME, &["b1c4", "b1-c4", "b1xc4", "B1C4", "B1c3"][..]),
        (VorChess, black, &["n1k3"]),
        (Chess, "4k3/8/8/8/2p5/1P6/8/4K3 w", &["Bxc4"]),
        // The pawn is pinned.
        (Chess, "1r2k3/8/8/8/2p5/1P6/8/1K3B2 w", &["bxc4"]),
        (VorChess, "1/10P5/16/16/16/4K6k4 w", &["K@"]),
    ] {
        for text in texts {
            let read = reading(variant, start, text);
            assert!(read.is_err(), "{text} is read as {read:?}");
        }
    }
    for (text, short) in [("B1c4", "Bc4"), ("bc4", "Bc4"), ("B1C3", "Nc3"), ("n1f3", "Nf3")] {
        assert_eq!(reading(Chess, OPEN_GAME, text).as_deref(), Ok(short));
    }
}

#[test]
fn other_languages_piece_letters_are_never_pawn_moves() {
    for (start, texts) in [
        ("", &["Cc3", "CC3", "Dd4", "Ff4", "Aa3", "Cf3", "Sf3", "Pf3", "Кf3", "Tfe1", "Cbd2"][..]),
        (PAWN_OR_KNIGHT, &["Cxd4", "CXD4", "Pxd4"]),
        ("8/4P3/8/8/8/8/k7/4K3 w", &["e8=D"]),
    ] {
        for text in texts {
            assert_eq!(reading(Chess, start, text), Err(MoveErrorKind::PieceLetter), "{text}");
        }
    }
    let error = parse_move(&position(Chess, ""), "Cc3").unwrap_err();
    assert!(error.to_string().contains("piece letters are K, Q, R, B and N"));
    assert_eq!(error.suggestions(), ["Nc3", "c3"]);
    // These have no other reading.
    for (start, text, short) in [
        ("4k3/8/8/8/3p4/2P5/8/4K3 w", "Cxd4", "cxd4"),
        (PAWN_OR_KNIGHT, "♙cxd4", "cxd4"),
        ("", "C2C3", "c3"),
        ("", "D2d4", "d4"),
    ] {
        assert_eq!(reading(Chess, start, text).as_deref(), Ok(short), "{text}");
    }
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
