use vorchess_core::{Points, Position, Scoring};

use crate::TimeControl;

/// What is settled before a game begins.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Terms {
    /// The first position. In VorChess 3 it holds the order drawn from the bag (T2).
    pub start: Position,
    /// The clocks.
    pub clock: TimeControl,
    /// How the result is scored.
    pub scoring: Scoring,
    /// A tournament game: no abort, takeback or rematch.
    pub strict: bool,
    /// A computer may resign a hopeless game against a person.
    pub computer_resigns: bool,
    /// A player who takes longer than this over their first move forfeits.
    pub first_move_ms: Option<u32>,
    /// The game is called off if a person takes longer than this over their first move.
    pub call_off_ms: Option<u32>,
    /// The result counts for ratings: only accounts play, and there are no takebacks.
    pub rated: bool,
    /// Everyone keeps their seat in a rematch, as in a game at odds.
    pub keep_seats: bool,
    /// How many games of this series of rematches have been played before.
    pub games_before: u32,
    /// What each seat's occupant scored in them, by [`Player::index`](vorchess_core::Player::index).
    pub score_before: [Points; 3],
}

impl Terms {
    /// A friendly game from `start`.
    pub fn new(start: Position, clock: TimeControl) -> Terms {
        Terms {
            scoring: start.variant().scoring(),
            start,
            clock,
            strict: false,
            computer_resigns: false,
            first_move_ms: None,
            call_off_ms: None,
            rated: false,
            keep_seats: false,
            games_before: 0,
            score_before: [Points::ZERO; 3],
        }
    }
}
