//! The tables in `vectors/`, which come from models of the rules written apart from this code.

use vorchess_core::{Leaves, Position, Ruleset, perft};
use vorchess_notation::pgn::Reader;
use vorchess_notation::{fen, long, parse_move, san};
use vorchess_tests::reference::Model;

use crate::support::sorted;

fn rows<const N: usize>(table: &str) -> Vec<[&str; N]> {
    let lines = table.lines().filter(|line| !line.starts_with('#'));
    let fields = lines.map(|line| line.split('\t').collect::<Vec<_>>());
    let rows: Vec<_> = fields.map(|row| row.try_into().expect("a full row")).collect();
    assert!(!rows.is_empty());
    rows
}

fn position(variant: &str, text: &str) -> Position {
    fen::parse(variant.parse().unwrap(), text).unwrap_or_else(|why| panic!("{text}: {why}"))
}

#[test]
fn legal_moves() {
    for [rule, what, variant, text, listing] in rows(include_str!("../vectors/rules.tsv")) {
        let position = position(variant, text);
        let moves = sorted(position.legal_moves());
        let both_forms = |&mv| format!("{}:{}", long::write(mv), san::write(&position, mv));
        let listed = sorted(moves.iter().map(both_forms));
        assert_eq!(listed, sorted(listing.split_whitespace()), "{rule}: {what}");
        assert_eq!(
            Model::new(&position.to_setup()).legal_moves(),
            moves,
            "reference, {rule}: {what}"
        );
    }
}

#[test]
fn positions_after_a_move() {
    for [variant, text, long, short, after] in rows(include_str!("../vectors/after.tsv")) {
        let position = position(variant, text);
        let mv = parse_move(&position, long).unwrap();
        assert_eq!(parse_move(&position, short), Ok(mv), "{text}");
        assert_eq!(san::write(&position, mv), short, "{text}");
        assert_eq!(fen::write(&position.after(mv).unwrap()), after, "{text} then {short}");
        let reference = Model::new(&position.to_setup()).after(mv).to_setup();
        assert_eq!(fen::write_setup(&reference), after, "reference, {text} then {short}");
    }
}

#[test]
fn perft_counts() {
    for [variant, text, counts] in rows(include_str!("../vectors/perft.tsv")) {
        let position = position(variant, text);
        for (depth, count) in (1..).zip(counts.split(' ')) {
            let count: u64 = count.parse().unwrap();
            assert_eq!(perft(&position, depth, Leaves::Counted), count, "depth {depth} of {text}");
            if count < 500_000 {
                assert_eq!(
                    perft(&position, depth, Leaves::Played),
                    count,
                    "depth {depth} of {text}"
                );
            }
        }
    }
}

#[test]
fn moves_under_house_rules() {
    for [variant, house, text, listing, leaves] in rows(include_str!("../vectors/house.tsv")) {
        let ruleset = Ruleset::new(variant.parse().unwrap(), house.parse().unwrap()).unwrap();
        let position = fen::parse_under(ruleset, text).unwrap();
        let moves = sorted(position.legal_moves());
        let both_forms = |&mv| format!("{}:{}", long::write(mv), san::write(&position, mv));
        let listed = sorted(moves.iter().map(both_forms));
        assert_eq!(listed, sorted(listing.split_whitespace()), "{house}: {text}");
        assert_eq!(Model::new(&position.to_setup()).legal_moves(), moves, "reference, {text}");
        assert_eq!(perft(&position, 4, Leaves::Counted).to_string(), leaves, "{house}: {text}");
    }
}

#[test]
fn recorded_games() {
    let games = Reader::new(&include_bytes!("../vectors/games.pgn")[..]).map(|record| {
        let record = record.unwrap();
        let (variant, end) = (record.variant(), record.position(record.end()));
        [variant.id().to_owned(), record.result().text(variant).to_owned(), fen::write(end)]
    });
    assert_eq!(games.collect::<Vec<_>>(), rows::<3>(include_str!("../vectors/games.tsv")));
}
