//! A position editor. Its whole state is a FEN, which need not be valid.

use serde::{Deserialize, Serialize};
use vorchess_core::{Fault, Game, Piece, Player, Position, Role, Setup, Square, Variant, Wing};
use vorchess_notation::fen;

use crate::ids::colors;
use crate::{Color, PieceView, PortalView, Refusal, RoleId, Space, VariantId};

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

/// A position to describe, or to change and then describe.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct EditorRequest {
    /// The game, unless the FEN shows another board; `vorchess` by default.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub variant: Option<VariantId>,
    /// The position, valid or not; the start by default.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fen: Option<String>,
    /// The change.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub edit: Option<Edit>,
}

/// A position being set up. Its `variant` and `fen` are the state for the next request.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct EditorView {
    /// The game.
    pub variant: VariantId,
    /// The position.
    pub fen: String,
    /// The pieces.
    pub pieces: Vec<PieceView>,
    /// The portals.
    pub portals: Vec<PortalView>,
    /// The player to move.
    pub turn: Color,
    /// The players still in, in the order of play.
    pub players: Vec<Color>,
    /// The castling rights that hold.
    pub castling: Vec<CastlingRight>,
    /// Those that the kings and rooks allow.
    pub possible_castling: Vec<CastlingRight>,
    /// Where a pawn can be taken en passant.
    pub en_passant: Option<Space>,
    /// Where that could be, going by the board.
    pub possible_en_passant: Vec<Space>,
    /// Every reason why the position is not valid.
    pub faults: Vec<FaultView>,
    /// The result as a sentence, if the position is valid and the game is over.
    pub outcome_text: Option<String>,
}

/// A reason why a position is not valid.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct FaultView {
    /// For people.
    pub message: String,
    /// The spaces to look at.
    pub spaces: Vec<Space>,
}

impl EditorRequest {
    /// The position after the edit.
    pub fn answer(&self) -> Result<EditorView, Refusal> {
        let variant = self.variant.map(|id| id.0).unwrap_or_default();
        let mut setup = match &self.fen {
            None => Setup::start(variant),
            Some(text) => fen::parse_setup(variant, text)
                .or_else(|error| fen::parse_setup(fen::guess_variant(text).ok_or(error)?, text))
                .map_err(|error| Refusal::Invalid(error.to_string()))?,
        };
        if let Some(edit) = &self.edit {
            edit.check(setup.variant)?;
            edit.apply(&mut setup);
        }
        Ok(view(&setup))
    }
}

impl Edit {
    /// Refuses what a FEN of the variant could not hold.
    fn check(&self, variant: Variant) -> Result<(), Refusal> {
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
        Err(Refusal::Invalid(fault.to_string()))
    }

    fn apply(&self, setup: &mut Setup) {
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
            Edit::Clear => *setup = Setup::empty(setup.variant),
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

/// What the core keeps of the setup after a change, if it is valid.
fn kept(setup: &Setup, change: impl FnOnce(&mut Setup)) -> Option<Setup> {
    let mut supposed = setup.clone();
    change(&mut supposed);
    Position::from_setup(&supposed).ok().map(|position| position.to_setup())
}

fn rights(setup: &Setup) -> Vec<CastlingRight> {
    let right = |&(player, wing): &(Player, Wing)| CastlingRight {
        color: Color(player),
        kingside: wing == Wing::King,
    };
    setup.castling.iter().map(right).collect()
}

fn view(setup: &Setup) -> EditorView {
    let (variant, position) = (setup.variant, Position::from_setup(setup));
    let every_right = Setup::start(variant).castling;
    let allows_en_passant = |&square: &Square| {
        kept(setup, |it| it.en_passant = Some(square)).is_some_and(|it| it.en_passant.is_some())
    };
    let squares = variant.squares().filter(|_| !variant.is_round());
    let possible_en_passant: Vec<Space> = squares.filter(allows_en_passant).map(Space).collect();
    let piece = |(&square, piece): (&Square, &Piece)| PieceView {
        space: Space(square),
        color: Color(piece.owner),
        role: RoleId(piece.role),
        dead: variant.players().contains(&piece.owner) && !setup.order.contains(&piece.owner),
    };
    let portal = |(&square, &owner): (&Square, &Player)| PortalView {
        space: Space(square),
        color: Color(owner),
        resting: variant == Variant::Vortex && setup.resting.contains(&owner),
    };
    let faults = position.as_ref().err().map_or(&[][..], |error| error.faults());
    EditorView {
        variant: VariantId(variant),
        fen: fen::write_setup(setup),
        pieces: setup.pieces.iter().map(piece).collect(),
        portals: setup.portals.iter().map(portal).collect(),
        turn: Color(setup.turn),
        players: colors(&setup.order),
        castling: rights(setup),
        possible_castling: kept(setup, |it| it.castling = every_right)
            .map_or(Vec::new(), |it| rights(&it)),
        en_passant: setup.en_passant.map(Space).filter(|it| possible_en_passant.contains(it)),
        possible_en_passant,
        faults: faults.iter().map(|&fault| fault_view(setup, fault)).collect(),
        outcome_text: (position.ok().and_then(|position| Game::from_position(position).outcome()))
            .map(|outcome| outcome.to_string()),
    }
}

fn fault_view(setup: &Setup, fault: Fault) -> FaultView {
    let all = |owner, role| {
        let found = setup.pieces.iter().filter(|&(_, &piece)| piece == Piece::new(owner, role));
        found.map(|(&square, _)| Space(square)).collect()
    };
    let spaces = match fault {
        Fault::SeveralKings(it) | Fault::DeadKing(it) | Fault::WaitingInCheck(it) => {
            all(it, Role::King)
        }
        Fault::TooManyPawns(player) => all(player, Role::Pawn),
        Fault::PawnInCastle(it) | Fault::PawnOnBackRank(it) | Fault::UnexpectedPortal(it) => {
            vec![Space(it)]
        }
        Fault::InVortex(_) => vec![Space(Square::VORTEX)],
        _ => Vec::new(),
    };
    FaultView { message: fault.to_string(), spaces }
}
