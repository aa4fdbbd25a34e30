//! What makes a setup a position. Whether play could have reached it is not asked.

use std::fmt;

use crate::{HouseRule, HouseRuleError, Piece, Player, Role, Setup, Square, Variant};

/// One reason why a [`Setup`] is not a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// Something stands on a square that the board lacks.
    #[error("this board has no space {0}")]
    OffBoard(Square),
    /// Red appears in a game for two.
    #[error("{0} does not play in this variant")]
    NoSuchPlayer(Player),
    /// The order of play is empty, repeats a player, or is not White, Black in a game for two.
    #[error("the order of play must list each player who is still in once")]
    Order,
    /// The player to move is not in the order of play.
    #[error("{0} is to move but is not in the game")]
    MoverIsOut(Player),
    /// A player still in has no king.
    #[error("{0} has no king")]
    NoKing(Player),
    /// A player has several kings.
    #[error("{0} has more than one king")]
    SeveralKings(Player),
    /// A player who is out still has a king (T4).
    #[error("{0} is out of the game but has a king")]
    DeadKing(Player),
    /// A player has more than 16 men.
    #[error("{0} has more than 16 men")]
    TooManyMen(Player),
    /// A player has more than 8 pawns.
    #[error("{0} has more than 8 pawns")]
    TooManyPawns(Player),
    /// A pawn stands in the Castle.
    #[error("the pawn on {0} stands in the Castle")]
    PawnInCastle(Square),
    /// A pawn stands on a first or last rank.
    #[error("the pawn on {0} stands on a first or last rank")]
    PawnOnBackRank(Square),
    /// The Vortex holds something other than a king.
    #[error("only a king can stand in the Vortex, not a {0}")]
    InVortex(Role),
    /// A side of a portal variant has no portal.
    #[error("{0} has no portal")]
    NoPortal(Player),
    /// A side has several portals.
    #[error("{0} has more than one portal")]
    SeveralPortals(Player),
    /// A portal stands on the board of a variant that has none.
    #[error("this variant has no portals, but one stands on {0}")]
    UnexpectedPortal(Square),
    /// A piece and a portal share a square (P1).
    #[error("a piece stands on the portal on {0}")]
    PieceOnPortal(Square),
    /// The side not to move is in check, in a game for two.
    #[error("{0} is in check but is not to move")]
    WaitingInCheck(Player),
    /// A house rule of another variant is switched on in this one.
    #[error("{}", HouseRuleError::Foreign(*.0, *.1))]
    ForeignHouseRule(HouseRule, Variant),
}

/// Every reason why a [`Setup`] is not a position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct InvalidSetup(Vec<Fault>);

impl InvalidSetup {
    /// The faults; there is at least one.
    pub fn faults(&self) -> &[Fault] {
        &self.0
    }
}

impl fmt::Display for InvalidSetup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let faults: Vec<String> = self.0.iter().map(Fault::to_string).collect();
        f.write_str(&faults.join("; "))
    }
}

pub(crate) fn validate(setup: &Setup) -> Result<(), InvalidSetup> {
    let mut faults = Vec::new();
    check_order(setup, &mut faults);
    for player in Player::ALL {
        check_army(setup, player, &mut faults);
    }
    check_squares(setup, &mut faults);
    check_waiting_king(setup, &mut faults);
    let foreign = setup.house_rules.iter().filter(|rule| !rule.applies_to(setup.variant));
    faults.extend(foreign.map(|rule| Fault::ForeignHouseRule(rule, setup.variant)));
    if faults.is_empty() { Ok(()) } else { Err(InvalidSetup(faults)) }
}

fn check_order(setup: &Setup, faults: &mut Vec<Fault>) {
    let order = &setup.order;
    let sound = if setup.variant == Variant::VorChess3 {
        !order.is_empty() && (1..order.len()).all(|i| !order[..i].contains(&order[i]))
    } else {
        order == setup.variant.players()
    };
    if !sound {
        faults.push(Fault::Order);
    }
    if !order.contains(&setup.turn) {
        faults.push(Fault::MoverIsOut(setup.turn));
    }
}

fn check_army(setup: &Setup, player: Player, faults: &mut Vec<Fault>) {
    let army = || setup.pieces.values().filter(|piece| piece.owner == player);
    let count = |role: Role| army().filter(|piece| piece.role == role).count();
    let portals = setup.portals.values().filter(|&&owner| owner == player).count();
    let mut require = |holds: bool, fault: fn(Player) -> Fault| {
        if !holds {
            faults.push(fault(player));
        }
    };
    if !setup.variant.players().contains(&player) {
        return require(army().count() + portals == 0, Fault::NoSuchPlayer);
    }
    if setup.order.contains(&player) {
        require(count(Role::King) >= 1, Fault::NoKing);
        require(count(Role::King) <= 1, Fault::SeveralKings);
    } else {
        require(count(Role::King) == 0, Fault::DeadKing);
    }
    require(army().count() <= 16, Fault::TooManyMen);
    require(count(Role::Pawn) <= 8, Fault::TooManyPawns);
    if setup.variant.has_portals() {
        require(portals >= 1, Fault::NoPortal);
        require(portals <= 1, Fault::SeveralPortals);
    }
}

fn check_squares(setup: &Setup, faults: &mut Vec<Fault>) {
    let variant = setup.variant;
    faults.extend(setup.pieces.iter().filter_map(|(&square, piece)| match piece.role {
        _ if !variant.contains(square) => Some(Fault::OffBoard(square)),
        role if square.is_vortex() && role != Role::King => Some(Fault::InVortex(role)),
        Role::Pawn if variant.is_castle(square) => Some(Fault::PawnInCastle(square)),
        Role::Pawn if matches!(square.rank(), Some(0 | 7)) => Some(Fault::PawnOnBackRank(square)),
        _ => None,
    }));
    faults.extend(setup.portals.keys().filter_map(|&square| {
        if !variant.has_portals() {
            Some(Fault::UnexpectedPortal(square))
        } else if !variant.contains(square) {
            Some(Fault::OffBoard(square))
        } else {
            setup.pieces.contains_key(&square).then_some(Fault::PieceOnPortal(square))
        }
    }));
}

/// Asked beside the other faults wherever they leave attacks well defined.
fn check_waiting_king(setup: &Setup, faults: &mut Vec<Fault>) {
    let waiting = setup.turn.opponent();
    let attacks_are_defined = faults.iter().all(|fault| {
        use Fault::{InVortex, NoKing, SeveralKings, TooManyMen, TooManyPawns};
        use Fault::{PawnInCastle, PawnOnBackRank};
        matches!(
            fault,
            NoKing(_)
                | SeveralKings(_)
                | TooManyMen(_)
                | TooManyPawns(_)
                | PawnInCastle(_)
                | PawnOnBackRank(_)
                | InVortex(_)
        )
    });
    if setup.variant != Variant::VorChess3
        && attacks_are_defined
        && crate::position::is_attacked(setup, Piece::new(waiting, Role::King))
    {
        faults.push(Fault::WaitingInCheck(waiting));
    }
}
