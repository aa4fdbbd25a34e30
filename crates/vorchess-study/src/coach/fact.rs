//! What can truly be said of the first move of a line.

use vorchess_core::{Player, Reason, Role};

use super::{Man, Theme, Threat, Trade, Way};

/// How a line is won.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Finish {
    /// By whom.
    pub winner: Player,
    /// By the Vortex, and not by checkmate.
    pub by_vortex: bool,
    /// How many moves the winner makes in it.
    pub moves: u32,
}

/// One man attacks two, and takes one of them on its next move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fork {
    /// The attacker, where it has arrived.
    pub by: Man,
    /// The one that gets away.
    pub other: Man,
    /// The one that is taken.
    pub victim: Man,
    /// The less obvious way of the two attacks.
    pub way: Way,
}

/// A reason for or against a move. It prints as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fact {
    /// It wins by force.
    Wins(Finish),
    /// It wins by force, as this guard has to leave its post.
    Lures(Man, Finish),
    /// It puts this rival out, and the other plays on.
    PutsOut(Player),
    /// It bars the Vortex to this rival, whose king could have entered.
    Bars(Player),
    /// It stops this threat to end the game, and leaves no other.
    Parries(Threat),
    /// It forks, and so wins material.
    Forks(Fork, Trade),
    /// It takes this man, which has just captured.
    Retakes(Man),
    /// It wins material.
    Gains(Trade),
    /// It promotes to this.
    Promotes(Role),
    /// It answers a check.
    LeavesCheck,
    /// This threat would have taken a man, which is now safe.
    Saves(Threat),
    /// It makes this threat.
    Threatens(Threat),
    /// It gives check.
    Checks(Way),
    /// It takes this man, and the line loses no material.
    Takes(Man),
    /// This man now bars the Vortex to this rival, to whom it was open.
    Guards(Man, Player),
    /// The king goes inward, to this ring.
    Advances(u8),
    /// It castles.
    Castles,
    /// It brings this piece out of the Castle.
    LeavesCastle(Role),
    /// It brings this piece off the back rank.
    Develops(Role),
    /// It gives this other man more moves.
    Frees(Man),

    /// It loses by force.
    Loses(Finish),
    /// It loses by force, as this guard has left its post.
    Unbars(Man, Finish),
    /// The mover is put out in the line, and the others play on.
    GoesOut,
    /// It ends the game in a draw.
    Draws(Reason),
    /// The piece is lost in the Vortex.
    Vanishes(Role),
    /// It allows a fork that wins material.
    AllowsFork(Fork, Trade),
    /// It loses material. The reply is given in short form.
    Drops(Trade, String),
    /// Another move has this merit.
    Misses(Box<Fact>),
    /// This rival's king comes on to this ring, and is then ahead of the mover's.
    FallsBehind(Player, u8),
    /// The king leaves the Castle, and this reply checks it.
    ExposesKing(String),
}

impl Fact {
    /// The kind of puzzle that trains the eye for it.
    pub(crate) fn theme(&self) -> Option<Theme> {
        Some(match self {
            Fact::Misses(merit) => return merit.theme(),
            Fact::Lures(..) => Theme::Luring,
            Fact::Wins(finish) if finish.by_vortex => Theme::Vortex,
            Fact::Loses(finish) if finish.by_vortex && finish.moves > 2 => Theme::Race,
            Fact::Loses(finish) if finish.by_vortex => Theme::Barring,
            Fact::Wins(_) | Fact::Loses(_) | Fact::PutsOut(_) | Fact::GoesOut => Theme::Mate,
            Fact::Bars(_) | Fact::Unbars(..) => Theme::Barring,
            Fact::Retakes(_) | Fact::Takes(_) | Fact::Saves(_) => Theme::Hanging,
            Fact::Parries(_) => Theme::Defence,
            Fact::Guards(..) => Theme::Barring,
            Fact::FallsBehind(..) | Fact::Advances(_) => Theme::Race,
            Fact::ExposesKing(_) => Theme::Castle,
            Fact::Forks(fork, _) | Fact::AllowsFork(fork, _) => match fork.way {
                Way::RoundTheRing => Theme::RingFork,
                _ => Theme::Fork,
            },
            Fact::Gains(trade) | Fact::Drops(trade, _) => match trade.main.way {
                Way::ThroughPortals => Theme::ThroughPortals,
                _ if trade.main.ply <= 2 && trade.moves == 1 => Theme::Hanging,
                _ => Theme::Material,
            },
            _ => return None,
        })
    }
}
