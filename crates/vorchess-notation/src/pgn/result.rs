use vorchess_core::{Outcome, Player, Variant};

use crate::read::is_dash;

/// What a game's record says of its end. [`Record::outcome`](super::Record::outcome) adds why.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum GameResult {
    /// This player won.
    Win(Player),
    /// Nobody won.
    Draw,
    /// The game goes on, or its result is unknown.
    #[default]
    Unfinished,
}

impl GameResult {
    /// The result as PGN writes it: `1-0`, `0-0-1`, `1/2-1/2` or `*`.
    pub fn text(self, variant: Variant) -> &'static str {
        match (self, variant == Variant::VorChess3) {
            (GameResult::Win(Player::White), false) => "1-0",
            (GameResult::Win(Player::Black), false) => "0-1",
            (GameResult::Win(Player::White), true) => "1-0-0",
            (GameResult::Win(Player::Black), true) => "0-1-0",
            (GameResult::Win(Player::Red), true) => "0-0-1",
            (GameResult::Draw, _) => "1/2-1/2",
            (GameResult::Unfinished, _) | (GameResult::Win(Player::Red), false) => "*",
        }
    }

    /// Reads a result, and gives the number of players that it speaks of if it names a winner.
    pub(super) fn parse(text: &str) -> Option<(GameResult, Option<usize>)> {
        use GameResult::{Draw, Unfinished, Win};
        let is_half = |score: &&str| matches!(*score, "1/2" | "½" | "0.5" | "1⁄2");
        let scores = text.trim_end_matches('.').split(|c| is_dash(c) || c == ':');
        let scores: Vec<&str> = scores.map(str::trim).take(4).collect();
        let result = match scores[..] {
            ["*"] => Unfinished,
            ["1", "0"] | ["1", "0", "0"] => Win(Player::White),
            ["0", "1"] | ["0", "1", "0"] => Win(Player::Black),
            ["0", "0", "1"] => Win(Player::Red),
            _ if scores.len() <= 3 && scores.iter().all(is_half) => Draw,
            _ => return None,
        };
        Some((result, matches!(result, Win(_)).then_some(scores.len())))
    }
}

impl From<Option<Outcome>> for GameResult {
    fn from(outcome: Option<Outcome>) -> GameResult {
        outcome.map_or(GameResult::Unfinished, |end| {
            end.winner.map_or(GameResult::Draw, GameResult::Win)
        })
    }
}
