//! What the ends of a game are worth to the player at the root. Analysis has no stakes.

use vorchess_core::{Player, Position, Reason, Scoring};

use crate::{Line, Score};

/// How much worse than level the engine would stand, sooner than take a draw that scores nothing:
/// against one, and against two, who may yet ruin each other.
const CONTEMPT: [i32; 2] = [40, 190];
/// With a lead beyond this the Vortex is all but sure, so its two points beat a mate's one.
pub(crate) const WORTH_OF_A_MATE: i32 = 900;

#[derive(Clone, Copy, Default)]
pub(crate) struct Stakes {
    /// The value of a draw.
    pub(crate) draw: i32,
    pub(crate) mate: Mate,
}

/// What giving checkmate is to the player at the root (V15).
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Mate {
    /// As good as any win.
    #[default]
    Wins,
    /// A win, but once one is found the rest of the time goes to looking for the Vortex.
    IsSecondBest,
    /// Only [`WORTH_OF_A_MATE`], in that second search.
    IsInHand,
}

impl Stakes {
    pub(crate) fn new(position: &Position, scoring: Option<Scoring>) -> Stakes {
        match scoring {
            Some(Scoring::TwoOneZero) if position.variant().is_round() => Stakes {
                draw: -CONTEMPT[usize::from(position.players().len() == 3)],
                mate: Mate::IsSecondBest,
            },
            _ => Stakes::default(),
        }
    }

    /// Whether `line` from `position` is a win that another might score more than.
    pub(crate) fn is_second_best(self, position: &Position, line: &Line) -> bool {
        let end = || line.moves.iter().try_fold(position.clone(), |at, &mv| at.after(mv).ok());
        self.mate == Mate::IsSecondBest
            && matches!(line.score, Score::Win(_))
            && end().and_then(|end| end.outcome()).is_some_and(|it| it.reason == Reason::Checkmate)
    }

    /// Differs between stakes that value a position differently.
    pub(crate) fn salt(self, root: Player) -> u64 {
        match self.mate {
            Mate::Wins => 0,
            mate => u64::from(self.draw.unsigned_abs()) << 4 | (mate as u64) << 2 | root as u64,
        }
    }
}
