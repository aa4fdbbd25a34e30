use std::cell::Cell;
use std::io::{self, Read};

use flate2::Compression;
use flate2::read::GzEncoder;
use serde_json::{Value, json};
use vorchess_core::Variant;
use vorchess_study::{ImportedGame, Reading, import, import_with};

fn read(bytes: &[u8], variant: Variant) -> Vec<String> {
    let line = |game| match game {
        ImportedGame::Game { variant, plies, tags, .. } => {
            format!("{variant} {plies} {}", tags.get("White").map_or("?", String::as_str))
        }
        ImportedGame::Refused { message, .. } => message,
        _ => unreachable!(),
    };
    import(bytes, variant)
        .map_or_else(|why| vec![why.to_string()], |all| all.into_iter().map(line).collect())
}

#[test]
fn a_fen_brings_its_own_board() {
    let portals = b" \"4k3/8/8/7v/V7/8/8/4K3 w\"\n";
    assert_eq!(read(portals, Variant::VorChess), ["vortex 0 ?"]);
    assert_eq!(read(portals, Variant::VortexFree), ["vortex-free 0 ?"]);
    assert_eq!(read(b"1/16/16/16/16/16", Variant::Chess).len(), 1);
    assert!(read(b"1/16/16/16/16/16", Variant::Chess)[0].ends_with("Black has no king"));
    assert_eq!(read(b"1/16/16/17/16/16", Variant::VorChess), ["ring 3 has more than 16 spaces"]);
}

#[test]
fn a_bad_game_loses_no_other_in_any_encoding() {
    let file = "[White \"Zo\u{eb}\"]\n1. e4 l4 *\n\n[White \"Bo\"]\n1. Ke3 *\n\n[Variant \"Vortex Chess\"]\n1. ah6 *";
    let latin: Vec<u8> = file.chars().map(|c| c as u8).collect();
    let wide: Vec<u8> =
        format!("\u{feff}{file}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [file.as_bytes(), &latin, &wide] {
        let games = read(bytes, Variant::VorChess);
        assert_eq!([&games[0], &games[2]], ["vorchess 2 Zo\u{eb}", "vortex 1 ?"]);
        assert!(games[1].starts_with("game 2, line 5, column 4: Ke3 is not legal"), "{games:?}");
    }
}

#[test]
fn untagged_moves_that_fit_only_chess_are_chess() {
    assert_eq!(read(b"1. e4 e5 2. Nf3", Variant::VorChess), ["chess 3 ?"]);
    assert_eq!(read(b"Dear Ann,", Variant::VorChess), ["this is neither a FEN nor a game in PGN"]);
}

fn first(text: &str, reading: impl Into<Reading>) -> Value {
    json!(import(text.as_bytes(), reading).unwrap()[0])
}

#[test]
fn a_record_that_names_no_game_says_what_it_was_taken_for() {
    for (text, assumed) in [
        ("1. e4 *", json!("vorchess")),
        ("1. e4 e5 2. Nf3 *", json!("chess")),
        ("4k3/8/8/7v/V7/8/8/4K3 w", json!("vortex")),
        ("4k3/8/8/8/8/8/8/4K3 w", Value::Null),
        ("[Variant \"Chess\"] 1. e4 *", Value::Null),
    ] {
        assert_eq!(first(text, Variant::VorChess)["assumed_variant"], assumed, "{text}");
    }
    let refused = first("1. e4 e5 2. Nf3 *", Reading { exact: true, ..Reading::default() });
    assert_eq!([&refused["type"], &refused["assumed_variant"]], ["refused", "vorchess"]);
}

#[test]
fn a_fen_takes_the_house_rules_that_its_game_has_and_a_pgn_keeps_its_own() {
    let house_rules = "safe-entry,dead-pieces-bar".parse().unwrap();
    let reading = Reading { variant: Variant::VorChess3, exact: false, house_rules };
    for (text, house) in [
        ("1/16/16/16/16/K7k7 w", json!(["safe-entry"])),
        ("4k3/8/8/8/8/8/8/4K3 w", json!([])),
        ("[Variant \"VorChess\"] 1. e4 *", json!([])),
        ("[Variant \"VorChess\"] [HouseRules \"free-castle\"] 1. e4 *", json!(["free-castle"])),
    ] {
        assert_eq!(first(text, reading)["house"], house, "{text}");
    }
}

#[test]
fn each_line_of_epd_is_a_position() {
    let file = b"4k3/8/8/8/8/8/8/4K3 w - - id \"a\";\n\n4k3/9/8/8/8/8/8/4K3 w - -\n";
    assert_eq!(read(file, Variant::VorChess)[0], "chess 0 ?");
    assert!(read(file, Variant::Chess)[1].starts_with("line 3: rank 7 has more"));
    assert_eq!(read(b"4k3/8/8/8/8/8/8/4K3 w - -\n0 1", Variant::Chess), ["chess 0 ?"]);
}

#[test]
fn a_gzipped_file_is_unpacked_up_to_a_limit() {
    let gzipped = |source: &mut dyn Read| {
        let mut file = Vec::new();
        GzEncoder::new(source, Compression::fast()).read_to_end(&mut file).unwrap();
        read(&file, Variant::Chess)
    };
    assert_eq!(gzipped(&mut &b"1. e4 *"[..]), ["chess 1 ?"]);
    assert_eq!(gzipped(&mut io::repeat(b' ').take(5 << 20)), ["this unpacks to more than 4 MiB"]);
}

#[test]
fn a_file_of_too_many_games_gives_its_first_and_says_so() {
    let tags: String = (0..10).map(|number| format!("[T{number} \"\"]")).collect();
    for (game, kept) in [("[a \"\"]\n", 50_000), (&tags, 25_000), ("1. e5 *\n", 2_000)] {
        let games = read(game.repeat(60_000).as_bytes(), Variant::Chess);
        assert_eq!(games.len(), kept + 1);
        let notice = format!("game {} and all after it are left out", kept + 1);
        assert!(games[kept].starts_with(&notice), "{}", games[kept]);
    }
}

#[test]
fn reading_stops_when_it_is_no_longer_wanted() {
    for text in ["e4 * ", "4k3/8/8/8/8/8/8/4K2R w - - 0 1\n"] {
        let asked = Cell::new(0);
        let should_stop = || asked.replace(asked.get() + 1) >= 3;
        let file = text.repeat(100);
        let read = import_with(file.as_bytes(), Reading::default(), &should_stop, |it| it.count());
        assert_eq!((read.unwrap(), asked.get()), (3, 4), "{text}");
    }
}
