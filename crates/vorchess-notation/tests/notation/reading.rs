use std::io::{self, Read};

use flate2::Compression;
use flate2::read::GzEncoder;
use vorchess_core::{Outcome, Player, Reason, Variant};
use vorchess_notation::pgn::{PgnErrorKind, Reader, Record, Ruling};

use crate::{Trickle, read_all};

#[track_caller]
fn assert_reads(text: &str, expected: &[&str]) {
    assert_eq!(read_all(text.as_bytes()), expected, "{text}");
    assert_eq!(read_all(Trickle(text.as_bytes())), expected, "byte by byte: {text}");
}

#[test]
fn untidy_moves() {
    for text in [
        "1.e4 e5 2.Nf3 ½–½",
        "1. e4 1... e5 2. Nf3 1/2",
        "1 e4 1…e5\r2\u{a0}Nf3 ½ – ½",
        "e2e4 e7e5 g1f3 0.5-0.5",
        "1. e2-e4, e7-e5, 2. ♘f3 + 1/2-1/2.\x1a",
        "% escaped 1. d4\n1. e4\n% too\n1. ... e5 2.\nNf3 1/2-1/2",
        "[result \"½-½\"]1. e4 e5 2. Nf3",
        "[Result \"1/2-1/2\"]\n\n1. e4 e5 2. Nf3*",
    ] {
        assert_reads(text, &["1. e4 e5 2. Nf3 1/2-1/2"]);
    }
    assert_reads("1. e4 Nf6 2. e5 d5 3. exd6 e.p. 1 - 0", &["1. e4 Nf6 2. e5 d5 3. exd6 1-0"]);
    assert_reads("[FEN \"8/4P3/8/8/8/8/k7/4K3 w\"] e8(Q)(e8(N))", &["1. e8=Q (1. e8=N) *"]);
}

#[test]
fn a_missing_result_is_taken_from_the_board() {
    assert_reads("1. f3 e5 2. g4 Qh4", &["1. f3 e5 2. g4 Qh4# 0-1"]);
    assert_reads("1. f3 e5 2. g4 Qh4 *", &["1. f3 e5 2. g4 Qh4# *"]);
}

#[test]
fn games_are_found_among_prose() {
    let both = ["1. e4 e5 *", "1. d4 d5 *"];
    for text in [
        "Club night, 3 May\n[see below]\n1. Opening round\n\n1. e4 e5 * and then\n-----\n1. d4 d5 *\nThe end {",
        "1. e4 e5\n1. d4 d5",
        "[Event \"A\"]\n1. e4 e5\n\nGame 2 was\nmore fun.\n\n[Event \"B\"]\n1. d4 d5\n\nThat is all",
        "[Event \"A\"] 1. e4 e5 * The end.\u{feff}[Event \"B\"] 1. d4 d5 *",
    ] {
        assert_reads(text, &both);
    }
    assert_reads("[Event \"A\"]\n\n[Event \"B\"]\n\n1. e4", &["*", "1. e4 *"]);
    assert_reads("Nothing to see.", &[]);
}

#[test]
fn comments_stay_where_they_were() {
    assert_reads(
        "{Before\nit all} 1. e4!? $14 {one} {two} ; three {4}\n({first} 1. d4 ± (1. c4) d5) {then} e5 () (; alone\n) 1-0 {after}",
        &[
            "{Before it all} 1. e4 $5 $14 {one two three (4)} ({first} 1. d4 $16 d5) (1. c4) {then} 1... e5 {alone after} 1-0",
        ],
    );
    let quoting = "1. e4 {as in\n[Event \"X\"]\n[Site \"Y\"]\n} *";
    assert_reads(quoting, &["1. e4 {as in [Event \"X\"] [Site \"Y\"]} *"]);
}

#[test]
fn untidy_tags() {
    let text = "[ EVENT  \"The \"Big\" one\" ] [site\u{a0}“Just\u{a0}here”]\n\n[Path \"C:\\\"]\n[Quote \"a \\\"] \\\\ b\"]\n[variant \"VORCHESS-3\"]\n[order \"red, black, white\"]";
    let record: Record = text.parse().unwrap();
    let expected = r#"[Event "The \"Big\" one"]
[Site "Just here"]
[Result "*"]
[Path "C:\\"]
[Quote "a \"] \\ b"]
[Variant "VorChess 3"]
[Order "Red Black White"]

*
"#;
    assert_eq!(record.to_string(), expected);
    assert_eq!(expected.parse::<Record>().unwrap().to_string(), expected);
}

#[test]
fn a_tag_outranks_the_readers_variant() {
    let reader =
        Reader::new(&b"1. e4 *\n[Variant \"Standard\"] 1. e4 *"[..]).with_variant(Variant::Vortex);
    let variants: Vec<Variant> = reader.map(|game| game.unwrap().variant()).collect();
    assert_eq!(variants, [Variant::Vortex, Variant::Chess]);
}

#[test]
fn a_bad_game_is_placed_and_loses_no_other() {
    let mut transcript = String::new();
    for bad in [
        "1. e4 {é} e5 2. Ke3 {[Event \"X\"]} Nc6 (2... d5) 1-0",
        "1. e4 e5 2. Nf3 what",
        "1. e4 e5\n\nWhite thought hard.\n\n2. Nf3 *",
        "1. e4 {never closed 1-0",
        "1. e4 (1. d4 (1. c4) 1-0",
        "1. e4 ) *",
        "(1. e4) *",
        "1. e4 -- *",
        "1. e4 $999 *",
        "1. e4 1-0-0",
        "[Result \"0-1\"]\n1. e4 1-0",
        "[Result \"1-0\"] [Variant \"VorChess 3\"]\n1. e4",
        "[Variant \"Crazyhouse\"]\n1. e4 d5 2. exd5 Qxd5 3. P@e4 *",
        "[Variant \"VorChess 3\"]\n[Order \"Red Red Black\"]\n*",
        "[FEN \"4k3/8/9/8/8/8/8/4K3 w\"]\n1. Ke2 *",
        "White \"Ann\"]\n[Black \"Bo\"]\n1. e4 *",
        "[White Ann]\n[Black \"Bo\"]\n1. e4 *",
        "[White \"Ann\nLee\"]\n[Black \"Bo\"]\n1. e4 *",
    ] {
        let file =
            format!("1. c4 *\n\n[Event \"Bad\"]\n{bad}\n\n[Event \"Good\"]\n1. d4 {{fine}} *\n");
        let games = read_all(file.as_bytes());
        assert_eq!(games, read_all(Trickle(file.as_bytes())));
        assert_eq!([&games[..1], &games[2..]], [["1. c4 *"], ["1. d4 {fine} *"]], "{bad}");
        let error = Reader::new(file.as_bytes()).find_map(Result::err).unwrap();
        let place = error.place();
        transcript += &format!(
            "{error}\n  at `{}` in `{}`\n",
            &place.excerpt[place.span.clone()],
            place.excerpt
        );
    }
    insta::assert_snapshot!(transcript);
}

#[test]
fn moves_from_the_middle_of_a_game_are_not_played_from_the_start() {
    let message = "game 1, line 1, column 1: these moves start in the middle of a game, and no FEN tag gives the position";
    assert_reads("12. e4 e5\n\n1. d4", &[message, "1. d4 *"]);
}

#[test]
fn columns_are_counted_along_a_line_longer_than_any_buffer() {
    let text = format!("1. e4 {{{}}} e6x", "é".repeat(100_000));
    let error = text.parse::<Record>().unwrap_err();
    let place = error.place();
    assert_eq!((place.line, place.column, &place.excerpt[place.span.clone()]), (1, 100_010, "e6x"));
    assert!(place.excerpt.len() < 300);
}

#[test]
fn a_game_cut_short_by_its_source_is_an_error() {
    struct Broken;
    impl Read for Broken {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::Error::other("unplugged"))
        }
    }
    let mut games = Reader::new(b"1. d4 *\n1. e4 e5\n".chain(Broken));
    assert!(games.next().unwrap().is_ok());
    assert!(matches!(games.next().unwrap().unwrap_err().kind(), PgnErrorKind::Io(_)));
    assert!(games.next().is_none());
}

#[test]
fn a_variation_is_kept_as_text_from_a_null_move_on() {
    for null in ["--", "Z0", "0000", "@@@@", "<>", "null", "pass", "—", "--!?"] {
        let text = format!("1. d4 d5 2. c4 e6 (2...{null} 3. cxd5) 3. Nc3 *");
        assert_reads(&text, &[&format!("1. d4 d5 2. c4 e6 {{(2... {null} 3. cxd5)}} 3. Nc3 *")]);
        let error = format!("1. e4 {null} 2. d4 *").parse::<Record>().unwrap_err();
        assert!(matches!(error.kind(), PgnErrorKind::NullMove), "{null}");
    }
    let tidy =
        "1. e4 (1. d4 d5 {2. -- \"A threat (%eval 1)\" e5 (2... c5 $1) 3. --}) (1. c4) 1... e5 *";
    assert_reads("1.e4 (1.d4 d5 2.-- {A threat [%eval 1]} e5 (2...c5 $1) 3.--) (1.c4) e5", &[tidy]);
    assert_reads(tidy, &[tidy]);
    let unclosed = "game 1, line 1, column 7: this variation is never closed";
    assert_reads("1. e4 (1. -- e5\n[Event \"B\"] 1. d4", &[unclosed, "1. d4 *"]);
}

#[test]
fn an_arbiters_result_is_kept_and_is_no_move() {
    let opening = "1. e4 e5 2. Nf3 Nf6 3. Bc4 Bc5";
    for (tag, ending, tidy) in [
        ("0-0", "0-0", "0-0"),
        ("0–0", "0–0\n\nBoth were late.", "0-0"),
        ("0-0", "*", "0-0"),
        ("0-0", "", "0-0"),
        ("0-0", "4. 0-0", "4. O-O 0-0"),
        ("0-0", "4. 0-0 0-0", "4. O-O 0-0"),
        ("0-0", "4. 0-0 0-0 {both}\n0-0 {late}", "4. O-O O-O {both late} 0-0"),
        ("0-0", "4. d3 0-0\nNc3± 0-0", "4. d3 O-O 5. Nc3 $16 0-0"),
        ("-/-", "-/-", "0-0"),
        ("*", "0-0", "4. O-O *"),
        ("+/-", "+/-", "+/-"),
        ("+:-", "+/- 1-0", "$16 +/-"),
        ("-/+", "-/+", "-/+"),
        ("0F-1F", "0F-1F", "-/+"),
        ("½-0", "½-0", "1/2-0"),
    ] {
        let text = format!("[Result \"{tag}\"]\n\n{opening} {ending}\n\n[Event \"B\"] 1. d4 *");
        let expected = format!("{opening} {tidy}");
        assert_reads(&text, &[&expected, "1. d4 *"]);
        assert_reads(&text.parse::<Record>().unwrap().to_string(), &[&expected]);
    }
    let read = |result: &str| format!("[Result \"{result}\"]\n\n{result}").parse::<Record>();
    assert_eq!(read("0-0").unwrap().ruling(), Some(Ruling::DoubleForfeit));
    assert_eq!(read("-/+").unwrap().outcome(), Some(Outcome::win(Player::Black, Reason::Forfeit)));
    let conflict = "[Result \"0-0\"] 1. e4 1-0".parse::<Record>().unwrap_err();
    assert!(matches!(conflict.kind(), PgnErrorKind::ResultConflict("0-0")));
}

#[test]
fn glyphs_may_be_joined_to_a_move_and_to_each_other() {
    for (typed, tidy) in [
        ("Qxd5?±", "$2 $16"),
        ("Qxd5 ?±", "$2 $16"),
        ("Qxd5!?+-", "$5 $18"),
        ("Qxd5+/-", "$16"),
        ("Qxd5++=", "$14"),
        ("Qxd5=", "$10"),
        ("Qxd5⁈∞", "$6 $13"),
        ("Qxd5!$14$36", "$1 $14 $36"),
    ] {
        let expected = format!("1. e4 d5 2. exd5 Qxd5 {tidy} *");
        assert_reads(&format!("1. e4 d5 2. exd5 {typed} *"), &[&expected]);
    }
    assert_reads(
        "[FEN \"8/4P3/8/8/8/8/k7/4K3 w\"] e8♕+- (e8(N)=)",
        &["1. e8=Q $18 (1. e8=N $10) *"],
    );
    assert_reads("1. e4\n\n=====\n\n1. d4", &["1. e4 *", "1. d4 *"]);
}

#[test]
fn only_a_last_king_move_to_the_centre_can_be_a_boards_signal() {
    for (ending, is_signal) in [
        ("3. Ke4 1-0", true),
        ("3. Ke4 {[%clk 0:01:00]} Kd5 1-0", true),
        ("3. Ke4 *", false),
        ("3. Ke3 1-0", false),
        ("3. Ke4 Nf3 1-0", false),
        ("3. Ke4 Nc6 1-0", false),
    ] {
        let file = format!("1. e4 e5 2. d4 exd4 {ending}\n\n1. d4 *");
        let mut games = Reader::new(file.as_bytes());
        let error = games.next().unwrap().unwrap_err();
        assert_eq!(error.place().column, 24, "{ending}");
        let rest =
            error.record_without_signal().map(|it| (it.main_line().count(), it.result_text()));
        assert_eq!(rest, is_signal.then_some((4, "1-0")), "{ending}");
        assert_eq!(
            games.map(|game| crate::movetext(&game.unwrap())).collect::<Vec<_>>(),
            ["1. d4 *"]
        );
    }
}

#[test]
fn gzipped_files_are_unpacked() {
    let mut file = Vec::new();
    for text in [&b"1. e4 \xbd-\xbd\n"[..], b"1. d4 *\n"] {
        GzEncoder::new(text, Compression::fast()).read_to_end(&mut file).unwrap();
    }
    assert_eq!(read_all(&file[..]), ["1. e4 1/2-1/2", "1. d4 *"]);
    assert_eq!(read_all(Trickle(&file)), ["1. e4 1/2-1/2", "1. d4 *"]);
    let last_of = |bytes: &[u8]| read_all(bytes).pop().unwrap();
    assert!(last_of(&file[..file.len() - 12]).ends_with("is damaged or cut short"));
    assert!(last_of(b"\x28\xb5\x2f\xfd...").ends_with("with zstd: unpack it, or use gzip"));
}

#[test]
fn a_whole_file_may_stand_on_one_line() {
    for game in ["e4 * ", "1. e4 {a} * ", "[Event \"A\"] [Site \"B\"] 1. e4 * "] {
        let games = Reader::new(io::Cursor::new(game.repeat(20_000)));
        assert_eq!(
            games.filter(|game| game.as_ref().unwrap().main_line().count() == 1).count(),
            20_000
        );
    }
}
