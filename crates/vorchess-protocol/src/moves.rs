use serde::{Deserialize, Serialize};
use vorchess_core::{IllegalMove, Move, Piece, Position, Route, Square};
use vorchess_notation::{long, san};

use crate::ids::{colors, spaces};
use crate::{Color, PieceView, RoleId, Space};

/// A move with all that is needed to offer, animate and announce it.
/// Fields that do not apply are left out.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct MoveView {
    /// Such as `e2e4`.
    pub long: String,
    /// Such as `e4`.
    pub san: String,
    /// Where it starts.
    pub from: Space,
    /// Where it ends.
    pub to: Space,
    /// What moves; left out for a portal.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub role: Option<RoleId>,
    /// Every space on the way, both ends and both portals included.
    pub route: Vec<Space>,
    /// The index in `route` of the portal entered. The next is the one it comes out of.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub transit: Option<u32>,
    /// The piece captured, where it stood.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub captured: Option<PieceView>,
    /// The piece that a pawn becomes, where it is put.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub promoted: Option<PieceView>,
    /// The rook's move in castling.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rook: Option<RookMove>,
    /// The piece enters the Vortex and is lost: ask before playing it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub lost_in_vortex: bool,
    /// The king leaves the Castle for good: ask before playing it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub king_leaves_castle: bool,
    /// The players who go out after it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub eliminated: Vec<Color>,
}

/// The rook's part of castling.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, Copy)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct RookMove {
    /// Where it stood.
    pub from: Space,
    /// Where it goes.
    pub to: Space,
}

impl MoveView {
    /// Describes a legal move of `position`.
    pub fn new(position: &Position, mv: Move) -> Result<MoveView, IllegalMove> {
        Ok(MoveView::among(position, mv, &position.after(mv)?, &position.moves_to(mv.to)))
    }

    fn among(position: &Position, mv: Move, next: &Position, legal: &[Move]) -> MoveView {
        let (effects, route) = (position.effects_between(mv, next), position.route_in_reach(mv));
        let placed = |(square, piece): (Square, Piece)| PieceView::new(position, square, piece);
        MoveView {
            long: long::write(mv),
            san: san::among(position, mv, next, legal),
            from: Space(mv.from),
            to: Space(mv.to),
            role: effects.piece.map(|piece| RoleId(piece.role)),
            route: spaces(route.squares),
            transit: route.transit.map(|index| index as u32),
            captured: effects.captured.map(placed),
            promoted: effects.promoted.map(placed),
            rook: (effects.castling)
                .map(|(_, rook)| RookMove { from: Space(rook.from), to: Space(rook.to) }),
            lost_in_vortex: effects.lost_in_vortex,
            king_leaves_castle: effects.king_leaves_castle,
            eliminated: colors(&effects.eliminated),
        }
    }

    /// The move itself.
    pub fn to_move(&self) -> Move {
        Move { from: self.from.0, to: self.to.0, promotion: self.promoted.map(|new| new.role.0) }
    }
}

/// Where one piece or portal can go.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Targets {
    /// Where it stands.
    pub from: Space,
    /// Its destinations.
    pub to: Vec<Space>,
}

/// A move that a player could make if it were their turn.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Reach {
    /// Where it starts.
    pub from: Space,
    /// Where it ends.
    pub to: Space,
    /// Every space on the way, as in a move.
    pub route: Vec<Space>,
    /// The index in `route` of the portal entered.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub transit: Option<u32>,
}

impl Reach {
    /// Describes the route between two spaces.
    pub fn new(from: Square, to: Square, route: Route) -> Reach {
        let transit = route.transit.map(|index| index as u32);
        Reach { from: Space(from), to: Space(to), route: spaces(route.squares), transit }
    }
}

/// Describes the legal moves, which are `legal`.
pub(crate) fn moves<'a>(
    position: &'a Position,
    legal: &'a [Move],
) -> impl Iterator<Item = MoveView> {
    position.successors(legal).map(|(mv, next)| MoveView::among(position, mv, &next, legal))
}

/// Where the pieces and portals of those not to move could go if it were their turn.
pub(crate) fn reach(position: &Position) -> impl Iterator<Item = Reach> {
    let waiting = position.players().iter().filter(|&&player| player != position.turn());
    let mut moves: Vec<_> = waiting.flat_map(|&player| position.reach_of(player)).collect();
    moves.sort_unstable_by_key(|mv| (mv.from, mv.to));
    moves.dedup_by_key(|mv| (mv.from, mv.to));
    moves.into_iter().map(|mv| Reach::new(mv.from, mv.to, position.route_in_reach(mv)))
}
