//! The words after `go`.

use std::time::Duration;

use vorchess_core::{Move, Player, Position};
use vorchess_engine::TimeBudget;
use vorchess_notation::parse_move;

use super::info::complain;
use crate::engine::search::Effort;

/// How many later moves must be able to pay their overhead from what is on the clock.
const MOVES_IN_RESERVE: u32 = 20;

#[derive(Debug, Default, PartialEq, Eq)]
pub(super) struct Go {
    pub(super) effort: Effort,
    /// The mover's.
    pub(super) clock: Option<TimeBudget>,
    /// Stop on finding a win in so many moves.
    pub(super) mate: Option<u32>,
    pub(super) root_moves: Vec<Move>,
    pub(super) infinite: bool,
    pub(super) ponder: bool,
}

/// Each player's words for time and increment. Red's are this engine's extension.
pub(in crate::engine) fn clock_words(player: Player) -> [&'static str; 2] {
    [["wtime", "winc"], ["btime", "binc"], ["rtime", "rinc"]][player.index()]
}

impl Go {
    /// Never fails, since every `go` needs its `bestmove`: a bad limit is reported and read as zero.
    pub(super) fn parse(words: &[&str], position: Option<&Position>) -> Go {
        let number = |name: &str| {
            let index = words.iter().position(|&word| word == name)?;
            let text = words.get(index + 1).copied().unwrap_or_default();
            let value = text.parse::<f64>().inspect_err(|_| {
                complain(format_args!("{name} needs a number, not \"{text:.40}\""));
            });
            // The cast turns what is negative into zero, and what is huge into the greatest number.
            Some(value.unwrap_or(0.0) as u64)
        };
        let small = |name: &str| number(name).map(|value| u32::try_from(value).unwrap_or(u32::MAX));
        let millis = |name: &str| small(name).map(|millis| Duration::from_millis(millis.into()));

        let [time, increment] = clock_words(position.map_or(Player::White, Position::turn));
        let has_clocks = Player::ALL.iter().any(|&player| words.contains(&clock_words(player)[0]));
        let effort =
            Effort { movetime: small("movetime"), nodes: number("nodes"), depth: small("depth") };
        let remaining = millis(time).or_else(|| {
            (has_clocks && effort.is_unlimited()).then(|| {
                complain(format_args!("{time} is missing, so there is no time to think"));
                Duration::ZERO
            })
        });
        Go {
            effort,
            clock: remaining.map(|remaining| TimeBudget::Clock {
                remaining,
                increment: millis(increment).unwrap_or_default(),
                moves_to_go: small("movestogo").filter(|&moves| moves > 0),
            }),
            mate: small("mate"),
            root_moves: position.map(|position| root_moves(words, position)).unwrap_or_default(),
            infinite: words.contains(&"infinite"),
            ponder: words.contains(&"ponder"),
        }
    }

    /// Takes off the clock what this move and later ones will lose on their way to it.
    pub(super) fn allow_for(&mut self, overhead: Duration) {
        if let Some(TimeBudget::Clock { remaining, increment, moves_to_go }) = &mut self.clock {
            let later = moves_to_go.map_or(u32::MAX, |moves| moves - 1).min(MOVES_IN_RESERVE);
            let reserve = overhead + overhead.saturating_sub(*increment) * later;
            *remaining = remaining.saturating_sub(reserve);
            *increment = increment.saturating_sub(overhead);
        }
    }

    /// Whether anything but a win or a `stop` ends the search.
    pub(super) fn is_limited(&self) -> bool {
        !self.infinite && (self.clock.is_some() || !self.effort.is_unlimited())
    }
}

fn root_moves(words: &[&str], position: &Position) -> Vec<Move> {
    let listed = words.iter().skip_while(|&&word| word != "searchmoves").skip(1);
    // Every move names a square, and no keyword does.
    let listed = listed.take_while(|word| word.contains(|c: char| c.is_ascii_digit()));
    let read = |text: &&str| {
        parse_move(position, text)
            .inspect_err(|error| complain(format_args!("searchmoves: {error}")))
    };
    listed.flat_map(read).collect()
}

#[cfg(test)]
mod tests {
    use vorchess_core::Position;

    use super::*;

    fn clock(first: Player, line: &str) -> Option<TimeBudget> {
        let order = Player::ORDERS.into_iter().find(|order| order[0] == first).unwrap();
        let words: Vec<&str> = line.split(' ').collect();
        Go::parse(&words, Some(&Position::with_order(order).unwrap())).clock
    }

    #[test]
    fn the_move_overhead_is_paid_from_the_increment_and_then_from_the_clock() {
        let go = |line: &str| Go::parse(&Vec::from_iter(line.split(' ')), None);
        for (given, left) in [
            ("wtime 9000 winc 300", "wtime 8900 winc 200"),
            ("wtime 9000 winc 40", "wtime 7700"),
            ("wtime 9000 movestogo 3", "wtime 8700 movestogo 3"),
            ("wtime 50", "wtime 0"),
            ("movetime 500", "movetime 500"),
        ] {
            let mut given = go(given);
            given.allow_for(Duration::from_millis(100));
            assert_eq!(given, go(left));
        }
    }

    #[test]
    fn each_of_three_players_reads_their_own_clock() {
        let line = "wtime 1000 btime -20 rtime 3000 winc 10 rinc 30 movestogo 7";
        for (player, remaining, increment) in
            [(Player::White, 1000, 10), (Player::Black, 0, 0), (Player::Red, 3000, 30)]
        {
            let [remaining, increment] = [remaining, increment].map(Duration::from_millis);
            let expected = TimeBudget::Clock { remaining, increment, moves_to_go: Some(7) };
            assert_eq!(clock(player, line), Some(expected));
        }
    }
}
