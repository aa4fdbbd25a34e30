use serde::{Deserialize, Serialize};
use vorchess_core::{Fault, Piece, Player, Position, Role, Setup, Variant, Wing};

use crate::Error;
use vorchess_protocol::{Color, RoleId, Space};

/// A change to a position.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Edit {
    /// Put a piece on a space, or move a player's portal there.
    Put {
        /// Where.
        space: Space,
        /// Whose it is.
        color: Color,
        /// What it is; left out for the portal.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        role: Option<RoleId>,
    },
    /// Empty a space.
    Take {
        /// Which.
        space: Space,
    },
    /// Move whatever stands on a space.
    Shift {
        /// Where it stands.
        from: Space,
        /// Where it goes.
        to: Space,
    },
    /// Give a player the move.
    Turn {
        /// The player.
        color: Color,
    },
    /// Set who is still in, and their order. Whoever is left out loses their king.
    Order {
        /// In the order of play.
        players: Vec<Color>,
    },
    /// Set the castling rights.
    Castling {
        /// All that hold.
        rights: Vec<CastlingRight>,
    },
    /// Set whose portals rest.
    Resting {
        /// Their owners.
        players: Vec<Color>,
    },
    /// Set the square that a pawn has just stepped over.
    EnPassant {
        /// Left out, there is none.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        space: Option<Space>,
    },
    /// Empty the board.
    Clear,
}

/// One player's right to castle on one side.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct CastlingRight {
    /// The player.
    pub color: Color,
    /// On the king's side, not the queen's.
    pub kingside: bool,
}

impl Edit {
    /// Refuses what a FEN of the variant could not hold.
    pub(super) fn check(&self, variant: Variant) -> Result<(), Error> {
        let (space, color) = match *self {
            Edit::Put { space, color, .. } => (Some(space), Some(color)),
            Edit::Shift { to, .. } => (Some(to), None),
            Edit::Turn { color } => (None, Some(color)),
            Edit::EnPassant { space } => (space, None),
            _ => (None, None),
        };
        let fault = match (self, space, color) {
            (_, Some(Space(square)), _) if !variant.contains(square) => Fault::OffBoard(square),
            (_, _, Some(Color(player))) if !variant.players().contains(&player) => {
                Fault::NoSuchPlayer(player)
            }
            (Edit::Put { space, role: None, .. }, ..) if !variant.has_portals() => {
                Fault::UnexpectedPortal(space.0)
            }
            (Edit::Order { players }, ..) if !is_order(variant, players) => Fault::Order,
            _ => return Ok(()),
        };
        Err(Error::Edit(fault))
    }

    pub(super) fn apply(&self, setup: &mut Setup) {
        match *self {
            Edit::Put { space, color, role: Some(role) } => {
                take(setup, space);
                setup.pieces.insert(space.0, Piece::new(color.0, role.0));
            }
            Edit::Put { space, color, role: None } => {
                take(setup, space);
                setup.portals.retain(|_, owner| *owner != color.0);
                setup.portals.insert(space.0, color.0);
            }
            Edit::Take { space } => drop(take(setup, space)),
            Edit::Shift { from, to } => match take(setup, from) {
                (None, None) => {}
                (piece, portal) => {
                    take(setup, to);
                    setup.pieces.extend(piece.map(|piece| (to.0, piece)));
                    setup.portals.extend(portal.map(|owner| (to.0, owner)));
                }
            },
            Edit::Turn { color } => {
                setup.turn = color.0;
                if !setup.order.contains(&color.0) {
                    setup.order.push(color.0);
                }
            }
            Edit::Order { ref players } => {
                setup.order = players.iter().map(|color| color.0).collect();
                let order = &setup.order;
                setup.pieces.retain(|_, it| it.role != Role::King || order.contains(&it.owner));
                if !order.contains(&setup.turn) {
                    setup.turn = order[0];
                }
            }
            Edit::Castling { ref rights } => {
                let wing = |it: &CastlingRight| if it.kingside { Wing::King } else { Wing::Queen };
                setup.castling.clear();
                setup.castling.extend(rights.iter().map(|it| (it.color.0, wing(it))));
            }
            Edit::Resting { ref players } => {
                setup.resting.clear();
                setup.resting.extend(players.iter().map(|color| color.0));
            }
            Edit::EnPassant { space } => setup.en_passant = space.map(|space| space.0),
            Edit::Clear => {
                let house_rules = setup.house_rules;
                *setup = Setup::empty(setup.variant);
                setup.house_rules = house_rules;
            }
        }
    }
}

fn is_order(variant: Variant, players: &[Color]) -> bool {
    let mut setup = Setup::empty(variant);
    setup.order = players.iter().map(|color| color.0).collect();
    !Position::from_setup(&setup).is_err_and(|error| error.faults().contains(&Fault::Order))
}

fn take(setup: &mut Setup, space: Space) -> (Option<Piece>, Option<Player>) {
    (setup.pieces.remove(&space.0), setup.portals.remove(&space.0))
}
