use std::fmt;

use crate::Player;

/// How a game ended. [`Scoring::points`](crate::Scoring::points) gives its score.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Outcome {
    /// The winner, or `None` for a draw.
    pub winner: Option<Player>,
    /// What ended the game.
    pub reason: Reason,
}

impl Outcome {
    /// A win for `winner`.
    pub const fn win(winner: Player, reason: Reason) -> Outcome {
        Outcome { winner: Some(winner), reason }
    }

    /// A draw.
    pub const fn draw(reason: Reason) -> Outcome {
        Outcome { winner: None, reason }
    }
}

/// Such as `White wins by checkmate`.
impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let how = match self.reason {
            Reason::Vortex => "by entering the Vortex",
            Reason::Checkmate => "by checkmate",
            Reason::Stalemate => "by stalemate",
            Reason::Repetition => "by repetition",
            Reason::FiftyMoves => "by the fifty-move rule",
            Reason::Material => "by insufficient material",
            Reason::Agreement => "by agreement",
            Reason::Resignation => "by resignation",
            Reason::Time if self.winner.is_none() => "on time against insufficient material",
            Reason::Time => "on time",
            Reason::Forfeit => "by forfeit",
        };
        match self.winner {
            Some(winner) => write!(f, "{winner} wins {how}"),
            None => write!(f, "Draw {how}"),
        }
    }
}

/// What ends a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Reason {
    /// A king entered the Vortex (V13).
    Vortex,
    /// The last opponent was checkmated (V12, T5).
    Checkmate,
    /// One of two players has no move and is not in check (V14).
    Stalemate,
    /// A position occurred for the third time (V14).
    Repetition,
    /// Fifty moves by each player without progress (V14, T6, P9).
    FiftyMoves,
    /// Too little is left to play on (P9, P10).
    Material,
    /// Everyone still in agreed to a draw.
    Agreement,
    /// The last opponent resigned.
    Resignation,
    /// The last opponent ran out of time.
    Time,
    /// The last opponent did not appear or was disqualified.
    Forfeit,
}

impl Reason {
    /// Every reason. The list may grow.
    pub const ALL: [Reason; 10] = [
        Reason::Vortex,
        Reason::Checkmate,
        Reason::Stalemate,
        Reason::Repetition,
        Reason::FiftyMoves,
        Reason::Material,
        Reason::Agreement,
        Reason::Resignation,
        Reason::Time,
        Reason::Forfeit,
    ];

    /// The id used in JSON and flags, such as `fifty-moves`.
    pub const fn id(self) -> &'static str {
        match self {
            Reason::Vortex => "vortex",
            Reason::Checkmate => "checkmate",
            Reason::Stalemate => "stalemate",
            Reason::Repetition => "repetition",
            Reason::FiftyMoves => "fifty-moves",
            Reason::Material => "material",
            Reason::Agreement => "agreement",
            Reason::Resignation => "resignation",
            Reason::Time => "time",
            Reason::Forfeit => "forfeit",
        }
    }

    /// The reason with this id, in any letter case.
    pub fn from_id(id: &str) -> Option<Reason> {
        Reason::ALL.into_iter().find(|reason| reason.id().eq_ignore_ascii_case(id))
    }
}

/// Why a player leaves a game that the board has not decided.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Departure {
    /// The player resigned.
    Resignation,
    /// The player ran out of time.
    Time,
    /// The player did not appear or was disqualified.
    Forfeit,
}

impl From<Departure> for Reason {
    fn from(departure: Departure) -> Reason {
        match departure {
            Departure::Resignation => Reason::Resignation,
            Departure::Time => Reason::Time,
            Departure::Forfeit => Reason::Forfeit,
        }
    }
}
