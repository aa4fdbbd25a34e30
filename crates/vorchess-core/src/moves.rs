use crate::{Departure, Player, Role, Square};

/// A move of a piece or a portal. Castling is the king's move of two files.
///
/// Several routes between the same two squares are one move (V5, P4).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move {
    /// Where the piece or portal stands.
    pub from: Square,
    /// Where it ends: beyond the second portal if it goes through, or the Vortex.
    pub to: Square,
    /// What a pawn becomes.
    pub promotion: Option<Role>,
}

impl Move {
    /// A move without promotion.
    #[inline]
    pub const fn new(from: Square, to: Square) -> Move {
        Move { from, to, promotion: None }
    }

    /// The same move, promoting to `role`.
    #[must_use]
    pub const fn promoting(self, role: Role) -> Move {
        Move { promotion: Some(role), ..self }
    }
}

/// One turn in the record of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Ply {
    /// The player moved.
    Move(Move),
    /// T6: the player left in place of a move, and the other two went on.
    Leave(Player, Departure),
}

/// A side to castle on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Wing {
    /// Towards the `h` file.
    King,
    /// Towards the `a` file.
    Queen,
}

impl Wing {
    /// Both wings, the king's first.
    pub const ALL: [Wing; 2] = [Wing::King, Wing::Queen];

    /// The king's move that castles on this wing.
    pub const fn king_move(self, player: Player) -> Move {
        home_move(player, 4, [6, 2][self as usize])
    }

    pub(crate) const fn rook_move(self, player: Player) -> Move {
        home_move(player, [7, 0][self as usize], [5, 3][self as usize])
    }
}

const fn home_move(player: Player, from_file: u8, to_file: u8) -> Move {
    let rank = if matches!(player, Player::White) { 0 } else { 7 };
    Move::new(Square::at(from_file, rank), Square::at(to_file, rank))
}
