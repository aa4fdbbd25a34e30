use vorchess_core::{Player, Variant};

use super::GameResult;
use crate::read::is_dash;

/// A result that an arbiter gives in place of one of PGN's own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ruling {
    /// `+/-` or `-/+`: this player, one of two, wins by forfeit.
    Forfeit(Player),
    /// `0-0`: everyone loses.
    DoubleForfeit,
    /// `1/2-0` or `0-1/2`: this player, one of two, scores a draw, and the other loses.
    HalfPoint(Player),
}

impl Ruling {
    pub(super) fn text(self, variant: Variant) -> &'static str {
        match self {
            Ruling::Forfeit(Player::White) => "+/-",
            Ruling::Forfeit(_) => "-/+",
            Ruling::DoubleForfeit if variant == Variant::VorChess3 => "0-0-0",
            Ruling::DoubleForfeit => "0-0",
            Ruling::HalfPoint(Player::White) => "1/2-0",
            Ruling::HalfPoint(_) => "0-1/2",
        }
    }

    pub(super) fn parse(text: &str) -> Option<Ruling> {
        let tidy = |c: char| if is_dash(c) || c == ':' { '-' } else { c.to_ascii_uppercase() };
        let text: String = text.chars().filter(|c| !c.is_whitespace()).map(tidy).collect();
        Some(match text.as_str() {
            "+/-" | "+-" | "+--" | "1F-0F" | "1-0F" | "1-0FF" => Ruling::Forfeit(Player::White),
            "-/+" | "-+" | "--+" | "0F-1F" | "0-1F" | "0-1FF" => Ruling::Forfeit(Player::Black),
            "0-0" | "0-0-0" | "-/-" | "---" | "0F-0F" | "0-0F" | "0-0FF" => Ruling::DoubleForfeit,
            "1/2-0" | "½-0" => Ruling::HalfPoint(Player::White),
            "0-1/2" | "0-½" => Ruling::HalfPoint(Player::Black),
            _ => return None,
        })
    }

    /// The ruling as far as PGN's own results can say it, and the number of players it is for.
    pub(super) fn as_result(self) -> (GameResult, Option<usize>) {
        match self {
            Ruling::Forfeit(winner) => (GameResult::Win(winner), Some(2)),
            Ruling::DoubleForfeit => (GameResult::Unfinished, None),
            Ruling::HalfPoint(_) => (GameResult::Unfinished, Some(2)),
        }
    }
}
