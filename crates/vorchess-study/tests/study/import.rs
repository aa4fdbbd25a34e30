use vorchess_core::Variant;
use vorchess_study::{ImportedGame, import};

fn read(bytes: &[u8], variant: Variant) -> Vec<String> {
    let line = |game| match game {
        ImportedGame::Game { variant, plies, tags, .. } => {
            format!("{variant} {plies} {}", tags.get("White").map_or("?", String::as_str))
        }
        ImportedGame::Refused { message } => message,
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
