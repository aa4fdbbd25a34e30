use std::time::SystemTime;

use vorchess_core::{Player, Position, Ruleset, Variant};
use vorchess_notation::pgn::Record;

/// The usual start. In VorChess 3, `seed` draws the order of play from the bag (T2).
pub fn drawn_start(ruleset: Ruleset, seed: u64) -> Position {
    if ruleset.variant() != Variant::VorChess3 {
        return Position::start(ruleset);
    }
    let order = fastrand::Rng::with_seed(seed).u8(..Player::ORDERS.len() as u8);
    Position::with_order(Player::ORDERS[usize::from(order)])
        .and_then(|start| start.with_house_rules(ruleset.house_rules()))
        .expect("every order is valid")
}

/// The record of a friendly game that begins now.
pub(crate) fn casual_record(start: Position, now: SystemTime) -> Record {
    let mut record = Record::new(start);
    record.tags_mut().set("Event", "Casual game");
    record.tags_mut().set("Date", pgn_date(now));
    record
}

/// Such as `2026.05.03`, in UTC.
pub fn pgn_date(now: SystemTime) -> String {
    let moment = humantime::format_rfc3339(now.max(SystemTime::UNIX_EPOCH)).to_string();
    moment.chars().take_while(|&c| c != 'T').collect::<String>().replace('-', ".")
}
