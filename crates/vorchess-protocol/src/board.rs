use serde::{Deserialize, Serialize};
use vorchess_core::{Game, Piece, Player, Ply, Position, Role, Square};
use vorchess_notation::fen;

use crate::ids::{colors, spaces};
use crate::moves::{moves, reach};
use crate::{Color, MoveView, Reach, RoleId, Space};

/// A position with everything that a frontend shows about it, so that none decides a rule.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct BoardView {
    /// The position.
    pub fen: String,
    /// The player to move.
    pub turn: Color,
    /// The players still in, in the order of play.
    pub players: Vec<Color>,
    /// The pieces.
    pub pieces: Vec<PieceView>,
    /// The portals.
    pub portals: Vec<PortalView>,
    /// Every king in check. With three players it need not be that king's turn.
    pub checks: Vec<CheckView>,
    /// On a round board, how the Vortex stands for each player still in.
    pub vortex: Vec<VortexView>,
    /// What each army has and has lost.
    pub material: Vec<MaterialView>,
    /// The last move made.
    pub last_move: Option<MoveView>,
    /// The legal moves.
    pub moves: Vec<MoveView>,
    /// Where the pieces and portals of the other players could go if it were their turn.
    pub reach: Vec<Reach>,
}

/// A piece on a space.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, Copy)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct PieceView {
    /// Where it stands.
    pub space: Space,
    /// Whose it is.
    pub color: Color,
    /// What it is.
    pub role: RoleId,
    /// Its owner is out of the game.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub dead: bool,
}

impl PieceView {
    /// Every piece of `position`.
    pub fn all(position: &Position) -> Vec<PieceView> {
        position.pieces().map(|(square, piece)| PieceView::new(position, square, piece)).collect()
    }

    pub(crate) fn new(position: &Position, square: Square, piece: Piece) -> PieceView {
        PieceView {
            space: Space(square),
            color: Color(piece.owner),
            role: RoleId(piece.role),
            dead: !position.is_in(piece.owner),
        }
    }
}

/// A portal.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, Copy)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct PortalView {
    /// Where it stands.
    pub space: Space,
    /// Whose it is.
    pub color: Color,
    /// It sits out its owner's next move.
    pub resting: bool,
}

impl PortalView {
    /// Every portal of `position`.
    pub fn all(position: &Position) -> Vec<PortalView> {
        let portal = |player| {
            let (space, resting) = (Space(position.portal(player)?), position.is_resting(player));
            Some(PortalView { space, color: Color(player), resting })
        };
        Player::ALL.into_iter().filter_map(portal).collect()
    }
}

/// A king in check.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct CheckView {
    /// Whose king it is.
    pub color: Color,
    /// Where it stands.
    pub king: Space,
    /// The pieces that attack it.
    pub by: Vec<Space>,
}

/// Whether the Vortex is open to one player's king.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct VortexView {
    /// The player.
    pub color: Color,
    /// Nothing bars it.
    pub open: bool,
    /// The pieces that bar it.
    pub barred_by: Vec<Space>,
}

/// One army's material.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct MaterialView {
    /// The army.
    pub color: Color,
    /// Its pieces on the board, counted 1, 3, 3, 5 and 9.
    pub value: u32,
    /// What it lacks of a full army, pawns first.
    pub lost: Vec<RoleId>,
}

impl MaterialView {
    fn new(pieces: &[PieceView], player: Player) -> MaterialView {
        const ARMY: [(Role, usize, u32); 5] = [
            (Role::Pawn, 8, 1),
            (Role::Knight, 2, 3),
            (Role::Bishop, 2, 3),
            (Role::Rook, 2, 5),
            (Role::Queen, 1, 9),
        ];
        let mut material = MaterialView { color: Color(player), value: 0, lost: Vec::new() };
        for (role, full, value) in ARMY {
            let count = pieces.iter().filter(|p| (p.color.0, p.role.0) == (player, role)).count();
            material.value += value * count as u32;
            material.lost.extend(std::iter::repeat_n(RoleId(role), full.saturating_sub(count)));
        }
        material
    }
}

impl BoardView {
    /// Describes a position that has no history.
    pub fn new(position: &Position) -> BoardView {
        let variant = position.variant();
        let pieces = PieceView::all(position);
        let players = || position.players().iter().copied();
        let check = |player| {
            let (king, by) = (Space(position.king(player)?), spaces(position.checkers(player)));
            (!by.is_empty()).then_some(CheckView { color: Color(player), king, by })
        };
        let vortex = |player| {
            let barred_by = spaces(position.barring(player));
            VortexView { color: Color(player), open: barred_by.is_empty(), barred_by }
        };
        BoardView {
            fen: fen::write(position),
            turn: Color(position.turn()),
            players: colors(position.players()),
            portals: PortalView::all(position),
            checks: players().filter_map(check).collect(),
            vortex: players().filter(|_| variant.is_round()).map(vortex).collect(),
            material: variant.players().iter().map(|&p| MaterialView::new(&pieces, p)).collect(),
            pieces,
            last_move: None,
            moves: moves(position, &position.legal_moves()).collect(),
            reach: reach(position).collect(),
        }
    }

    /// Describes the position of `game` after `ply` plies, with the move that led to it.
    pub fn of_game(game: &Game, ply: usize) -> Option<BoardView> {
        let board = BoardView::new(game.positions().get(ply)?);
        Some(BoardView { last_move: last_move(game, ply), ..board })
    }
}

/// The last move among the first `ply` plies.
fn last_move(game: &Game, ply: usize) -> Option<MoveView> {
    let mut played = game.plies()[..ply].iter().zip(game.positions()).rev();
    played.find_map(|(ply, before)| match *ply {
        Ply::Move(mv) => MoveView::new(before, mv).ok(),
        Ply::Leave(..) => None,
    })
}
