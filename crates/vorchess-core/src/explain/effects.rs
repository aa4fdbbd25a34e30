use crate::board::{AnyBoard, Board};
use crate::{IllegalMove, Move, Piece, Player, Position, Role, Square, Wing};

/// A piece going from one square to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Shift {
    /// The piece as it was before the move.
    pub piece: Piece,
    /// Where it stood.
    pub from: Square,
    /// Where it went.
    pub to: Square,
}

/// What a move changes on the board.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Effects {
    /// The piece that moves; `None` when a portal does.
    pub piece: Option<Piece>,
    /// The piece captured and its square, which en passant is not the destination.
    pub captured: Option<(Square, Piece)>,
    /// The wing castled on, and the rook's move.
    pub castling: Option<(Wing, Shift)>,
    /// The piece a pawn becomes and its square, which on a round board is in the Castle (V8).
    pub promoted: Option<(Square, Piece)>,
    /// V6: the piece enters the Vortex and is lost.
    pub lost_in_vortex: bool,
    /// V11: the king leaves the Castle, for good.
    pub king_leaves_castle: bool,
    /// T4, T6: the players who go out after the move, in that order. Their kings leave the board.
    pub eliminated: Vec<Player>,
}

impl Position {
    /// What a legal move changes.
    ///
    /// ```
    /// use vorchess_core::{Move, Position, Variant};
    ///
    /// let position = Position::new(Variant::VorChess).after(Move::new("e2".parse()?, "e4".parse()?))?;
    /// let position = position.after(Move::new("l2".parse()?, "l4".parse()?))?;
    /// assert!(position.effects(Move::new("e1".parse()?, "e2".parse()?))?.king_leaves_castle);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn effects(&self, mv: Move) -> Result<Effects, IllegalMove> {
        Ok(self.effects_between(mv, &self.after(mv)?))
    }

    /// T6: the player whom a legal move puts out by stalemate. Anyone else whom it
    /// [puts out](Effects::eliminated) is checkmated.
    #[doc(hidden)]
    pub fn put_out_by_stalemate(&self, mv: Move) -> Option<Player> {
        let AnyBoard::VorChess3(round) = *self.board() else { return None };
        let first = *self.effects(mv).ok()?.eliminated.first()?;
        round.stalemates(round.to_raw(mv)?).then_some(first)
    }

    /// The effects of a legal move that leads to `next`.
    #[doc(hidden)]
    pub fn effects_between(&self, mv: Move, next: &Position) -> Effects {
        let (variant, mover) = (self.variant(), self.turn());
        let piece = self.piece_at(mv.from);
        let is_king = piece.is_some_and(|piece| piece.role == Role::King);
        let promotion_square = if mv.to.is_vortex() { promotion_space(mv.from) } else { mv.to };
        let in_turn_order = self.players().iter().cycle().skip_while(|&&player| player != mover);
        Effects {
            piece,
            captured: self.captured(mv),
            castling: self.castling_wing(mv).map(|wing| {
                let Move { from, to, .. } = wing.rook_move(mover);
                (wing, Shift { piece: Piece::new(mover, Role::Rook), from, to })
            }),
            promoted: mv.promotion.map(|role| (promotion_square, Piece::new(mover, role))),
            lost_in_vortex: mv.to.is_vortex() && !is_king && mv.promotion.is_none(),
            king_leaves_castle: is_king && variant.is_castle(mv.from) && !variant.is_castle(mv.to),
            eliminated: in_turn_order
                .take(self.players().len())
                .copied()
                .filter(|&player| !next.is_in(player))
                .collect(),
        }
    }

    /// The piece that a legal move captures, and its square.
    pub fn captured(&self, mv: Move) -> Option<(Square, Piece)> {
        let is_pawn = self.piece_at(mv.from).is_some_and(|piece| piece.role == Role::Pawn);
        let square = if is_pawn && self.en_passant() == Some(mv.to) {
            Square::at(mv.to.file()?, mv.from.rank()?)
        } else {
            mv.to
        };
        Some((square, self.piece_at(square)?))
    }

    /// The wing on which a legal move castles. P8: not every king's move of two files does.
    pub fn castling_wing(&self, mv: Move) -> Option<Wing> {
        match self.board() {
            AnyBoard::Vortex(grid) => grid.castling_wing(grid.to_raw(mv)?),
            AnyBoard::Chess(grid) => grid.castling_wing(grid.to_raw(mv)?),
            AnyBoard::VorChess(_) | AnyBoard::VorChess3(_) => None,
        }
    }

    /// The square on which a pawn can legally capture en passant.
    pub fn en_passant(&self) -> Option<Square> {
        match self.board() {
            AnyBoard::Vortex(grid) => grid.en_passant().map(|index| grid.square_of(index)),
            AnyBoard::Chess(grid) => grid.en_passant().map(|index| grid.square_of(index)),
            AnyBoard::VorChess(_) | AnyBoard::VorChess3(_) => None,
        }
    }
}

/// V8: the space of the Castle on the pawn's file.
pub(super) fn promotion_space(pawn: Square) -> Square {
    pawn.file().map_or(pawn, |file| Square::at(file, 0))
}
