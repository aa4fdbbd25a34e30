use std::fmt;

use crate::{HouseRule, Outcome, Player, Role, Square, Variant};

/// Why a move or another action is refused. It prints as a sentence that names the rule.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct IllegalMove {
    violation: Violation,
    rule: Option<&'static str>,
}

impl IllegalMove {
    pub(crate) fn new(violation: Violation, variant: Variant) -> IllegalMove {
        IllegalMove { rule: violation.rule(variant), violation }
    }

    pub(crate) fn by_house_rule(violation: Violation, house_rule: HouseRule) -> IllegalMove {
        IllegalMove { violation, rule: Some(house_rule.rule()) }
    }

    pub(crate) fn game_over(outcome: Outcome) -> IllegalMove {
        IllegalMove { violation: Violation::GameOver(outcome), rule: None }
    }

    pub(crate) fn already_out(player: Player) -> IllegalMove {
        IllegalMove { violation: Violation::AlreadyOut(player), rule: None }
    }

    pub(crate) fn cannot_leave(player: Player) -> IllegalMove {
        IllegalMove { violation: Violation::CannotLeave(player), rule: Some("T6") }
    }

    /// What is wrong. It prints as the same sentence without the rule's id.
    pub fn violation(&self) -> &Violation {
        &self.violation
    }

    /// The id of the rule in the manual, such as `V10`; `None` for a rule of orthodox chess.
    pub fn rule(&self) -> Option<&'static str> {
        self.rule
    }

    /// The house rule that causes the refusal, if the usual rules would not.
    pub fn house_rule(&self) -> Option<HouseRule> {
        HouseRule::ALL.iter().copied().find(|house_rule| self.rule == Some(house_rule.rule()))
    }
}

impl fmt::Display for IllegalMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.violation)?;
        match (self.house_rule(), self.rule) {
            (Some(house_rule), _) => write!(f, " (house rule {house_rule})"),
            (None, Some(rule)) => write!(f, " (rule {rule})"),
            (None, None) => Ok(()),
        }
    }
}

/// What is wrong with a move.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Violation {
    /// Nothing follows a result.
    #[error("the game is over: {0}")]
    GameOver(Outcome),
    /// The player is not in the game.
    #[error("{0} is not in the game")]
    AlreadyOut(Player),
    /// A recorded departure stands where it cannot.
    #[error("{0} can leave in place of a move only on their own turn, while three are playing")]
    CannotLeave(Player),
    /// The board has no such square.
    #[error("this board has no space {0}")]
    OffBoard(Square),
    /// The move starts on an empty square.
    #[error("nothing stands on {0}")]
    NothingThere(Square),
    /// The piece on this square belongs to a player who is out.
    #[error("the {0} on {1} is dead and never moves")]
    Dead(Role, Square),
    /// The piece on this square belongs to this other player.
    #[error("the {0} on {1} is {2}'s, and it is not {2}'s turn")]
    NotYours(Role, Square, Player),
    /// The two squares are the same.
    #[error("no move ends where it began")]
    NoMovement,
    /// No route of such a piece joins the two squares.
    #[error("a {0} cannot move from {1} to {to}", to = place(*.2))]
    Unreachable(Role, Square, Square),
    /// The piece on this square blocks the route.
    #[error("the {0} on {1} is in the way")]
    Blocked(Role, Square),
    /// The mover's own piece stands on the destination.
    #[error("your own {0} stands on {1}")]
    OwnPiece(Role, Square),
    /// A pawn steps diagonally onto this empty square.
    #[error("a pawn moves diagonally only to capture, and nothing stands on {0}")]
    NothingToCapture(Square),
    /// A pawn steps straight onto the piece on this square.
    #[error("a pawn does not capture straight ahead, so the {0} on {1} stops it")]
    PawnBlocked(Role, Square),
    /// The piece to be captured is in the Castle.
    #[error("a piece in the Castle cannot be captured")]
    CaptureInCastle,
    /// The capturing piece is in the Castle.
    #[error("a piece in the Castle cannot capture")]
    CaptureFromCastle,
    /// A king steps back into the Castle.
    #[error("a king that has left the Castle never comes back")]
    KingReturns,
    /// The piece to be captured is a king.
    #[error("a king is never captured")]
    KingCapture,
    /// These pieces keep the king out of the Vortex.
    #[error("{} {} the Vortex", list(.0), if .0.len() == 1 { "bars" } else { "bar" })]
    Barred(Vec<(Role, Square)>),
    /// These pieces would attack the mover's king.
    #[error("the king would be in check from {}", list(.0))]
    KingAttacked(Vec<(Role, Square)>),
    /// A pawn reaches the last rank and names no new piece.
    #[error("a pawn that reaches the last rank must become a queen, rook, bishop or knight")]
    MustPromote,
    /// The move names a new piece but is not one that promotes.
    #[error("this move does not promote")]
    NotAPromotion,
    /// The new piece is a king or a pawn.
    #[error("a pawn cannot become a {0}")]
    PromotionRole(Role),
    /// The piece on this square prevents promotion.
    #[error("a pawn promotes only when just kings and pawns are left, and a {0} stands on {1}")]
    PromotionTooEarly(Role, Square),
    /// This square of the Castle, where the new piece would go, is taken.
    #[error("the new piece would be put on {0}, which is not empty")]
    PromotionSpaceTaken(Square),
    /// The king or the rook has moved.
    #[error("the right to castle on that side is gone")]
    NoCastlingRight,
    /// A piece or a portal stands on this square between king and rook.
    #[error("castling needs {0} to be empty")]
    CastlingBlocked(Square),
    /// This square of the king's three is attacked.
    #[error("the king may not castle out of, across or into an attack, and {0} is attacked")]
    CastlingAttacked(Square),
    /// The destination is the portal on this square.
    #[error("nothing ever stands on a portal, and one is on {0}")]
    OntoPortal(Square),
    /// The portal on this square takes the piece elsewhere.
    #[error("the portal on {0} turns the move aside")]
    Diverted(Square),
    /// The portal on this square is the opponent's.
    #[error("the portal on {0} is your opponent's")]
    NotYourPortal(Square),
    /// The portal moved on its owner's last turn.
    #[error("your portal has just moved and rests this turn")]
    PortalResting,
    /// A portal moves to this square, which is not empty.
    #[error("a portal moves only to an empty square, and {0} is not")]
    PortalTargetTaken(Square),
    /// H5: the move has the wrong number for this player's portal.
    #[error("{0}'s portal moves only on {parity}-numbered moves", parity = if *.0 == Player::White { "odd" } else { "even" })]
    PortalOffSchedule(Player),
}

impl Violation {
    /// How far the move got before it failed: the higher, the nearer to legal.
    ///
    /// When text such as `Nc3` fits several pieces and none can move, this picks the one the player
    /// most likely meant. Only the order of the numbers means anything.
    #[doc(hidden)]
    pub fn nearness(&self) -> u8 {
        use Violation as V;
        match self {
            V::OffBoard(_) | V::NothingThere(_) | V::NoMovement | V::Unreachable(..) => 0,
            V::Dead(..) | V::NotYours(..) | V::NotYourPortal(_) => 1,
            V::NothingToCapture(_) | V::OntoPortal(_) | V::Diverted(_) => 2,
            V::Blocked(..) => 3,
            V::KingAttacked(_) | V::MustPromote => 5,
            _ => 4,
        }
    }

    fn rule(&self, variant: Variant) -> Option<&'static str> {
        use Violation as V;
        let (round, portal) = match self {
            V::GameOver(_) | V::AlreadyOut(_) | V::NothingThere(_) | V::NotYours(..) => ("", ""),
            V::CannotLeave(_) => ("T6", ""),
            V::OffBoard(_) if variant == Variant::VorChess3 => ("T1", ""),
            V::OffBoard(_) => ("V2", ""),
            V::Dead(..) => ("T4", ""),
            V::NoMovement => ("V4", "P4"),
            V::Unreachable(_, _, Square::VORTEX) => ("V5", ""),
            V::Unreachable(Role::Pawn, ..) | V::NothingToCapture(_) | V::PawnBlocked(..) => {
                ("V7", "")
            }
            V::Unreachable(..) | V::Blocked(..) | V::OwnPiece(..) => ("V4", ""),
            V::CaptureInCastle => ("V9", ""),
            V::CaptureFromCastle => ("V10", ""),
            V::KingReturns => ("V11", ""),
            V::KingCapture => ("T3", ""),
            V::Barred(_) => ("V13", ""),
            V::KingAttacked(_) => ("V12", "P4"),
            V::MustPromote | V::NotAPromotion | V::PromotionRole(_) => ("V8", "P5"),
            V::PromotionTooEarly(..) | V::PromotionSpaceTaken(_) => ("V8", ""),
            V::NoCastlingRight => ("V7", ""),
            V::CastlingBlocked(_) | V::CastlingAttacked(_) => ("", "P8"),
            V::OntoPortal(_) => ("", "P1"),
            V::Diverted(_) => ("", "P2"),
            V::NotYourPortal(_) | V::PortalTargetTaken(_) => ("", "P6"),
            V::PortalResting => ("", "P7"),
            V::PortalOffSchedule(_) => ("", "H5"),
        };
        let id = if variant.is_round() { round } else { portal };
        (variant != Variant::Chess && !id.is_empty()).then_some(id)
    }
}

fn place(square: Square) -> String {
    if square.is_vortex() { "the Vortex".to_owned() } else { square.to_string() }
}

/// `the pawn on a5, the rook on c5 and the knight on i4`.
fn list(pieces: &[(Role, Square)]) -> String {
    let names: Vec<String> =
        pieces.iter().map(|(role, square)| format!("the {role} on {square}")).collect();
    match names.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => names.concat(),
    }
}
