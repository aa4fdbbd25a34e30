use std::io::{self, Read};

use vorchess_notation::pgn::{NodeId, Reader, Record};

use crate::read_all;

const MAX_COMMENT_BYTES: usize = 256 * 1024;

/// `game(limit)` is read and written; `game(limit + 1)` is refused, and the next game is not.
#[track_caller]
fn assert_limit(limit: usize, game: impl Fn(usize) -> String, message: &str) {
    let file = format!("{}\n\n[Event \"Next\"]\n1. d4 *", game(limit + 1));
    let [refusal, next] = &read_all(file.as_bytes())[..] else { panic!("there are two games") };
    assert!(refusal.ends_with(message), "{refusal:.200}");
    assert_eq!(next, "1. d4 *");
    assert!(game(limit).parse::<Record>().unwrap().to_string().len() > limit);
}

fn shuffle(plies: usize) -> String {
    ["Nf3 ", "Nf6 ", "Ng1 ", "Ng8 "].into_iter().cycle().take(plies).collect()
}

#[test]
fn plies() {
    assert_limit(100_000, shuffle, "more than 100000 moves, variations included");
}

#[test]
fn nesting() {
    let nested = |depth: usize| {
        let steps = ["Nf6 (Nf6 ", "Ng1 (Ng1 ", "Ng8 (Ng8 ", "Nf3 (Nf3 "].into_iter().cycle();
        format!("Nf3 {}{}", steps.take(depth).collect::<String>(), ")".repeat(depth))
    };
    assert_limit(1_000, nested, "nested more than 1000 deep");
}

#[test]
fn comments() {
    let message = "a move may have 256 KiB of comment and a game 16 MiB, and this is more";
    assert_limit(
        MAX_COMMENT_BYTES,
        |length| format!("1. e4 {{{}}} *", "x".repeat(length)),
        message,
    );
    let comment = format!(" {{{}}} ", "x".repeat(MAX_COMMENT_BYTES));
    assert!(read_all(shuffle(65).replace(' ', &comment).as_bytes())[0].ends_with(message));
}

#[test]
fn tags() {
    let many = |count| (0..count).map(|n| format!("[T{n} \"\"]\n")).collect::<String>() + "*";
    assert_limit(256, many, "more than 256 tags");
    let long = |length: usize| format!("[T \"{}\"]\n*", "x".repeat(length - 6));
    assert_limit(4096, long, "longer than 4096 bytes");
}

#[test]
fn endless_input_is_refused_without_waiting_for_its_end() {
    for start in ["1. e4 {", "1. e4 ;", "[Event \"", "1. e4 e5 "] {
        let mut games = Reader::new(start.as_bytes().chain(io::repeat(b'x')));
        assert!(games.next().unwrap().is_err(), "{start}");
    }
}

#[test]
fn a_tree_of_any_depth_is_written_and_edited() {
    let mut record: Record = shuffle(20_000).parse().unwrap();
    // Each ply of the line becomes a variation inside the variation before it.
    for node in record.main_line().collect::<Vec<_>>() {
        let parent = record.parent(node).unwrap();
        let push = ["a3", "a6"][record.position(parent).turn().index()];
        let ply = vorchess_notation::parse_ply(record.position(parent), push).unwrap();
        let other = record.add(parent, ply).unwrap();
        record.promote(other);
    }
    assert!(record.to_string().contains(&")".repeat(20_000)));
    record.remove(NodeId::ROOT);
    assert_eq!((record.end(), record.node(20_000)), (NodeId::ROOT, None));
}
