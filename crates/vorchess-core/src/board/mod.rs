//! The bitboards behind [`Position`](crate::Position), for code that searches.
//!
//! Match [`Position::board`](crate::Position::board) once at the root and write the rest generically
//! over [`Board`]. Spaces here are bit indices that mean something only to their own board, and
//! nothing is checked: [`Board::play`] must be given a move that the same position generated.
//!
//! ```
//! use vorchess_core::board::{AnyBoard, Board, Stage, for_each_move};
//! use vorchess_core::{Position, Variant};
//!
//! fn checks<B: Board>(board: &B) -> usize {
//!     let mut count = 0;
//!     for_each_move(board, Stage::All, |mv| {
//!         let mut next = *board;
//!         next.play(mv);
//!         count += usize::from(next.in_check());
//!     });
//!     count
//! }
//!
//! if let AnyBoard::Chess(grid) = Position::new(Variant::Chess).board() {
//!     assert_eq!(checks(grid), 0);
//! }
//! ```

mod bits;
mod cpu;
mod grid;
mod keys;
mod pieces;
mod raw_move;
mod round;
mod sink;
mod threats;

pub use bits::{Bits, Ones};
pub use cpu::{prefer_huge_pages, prefetch, with_cpu_features};
pub use grid::Grid;
pub use raw_move::RawMove;
pub use round::Round;
pub(crate) use sealed::Internals;
pub(crate) use sink::count_moves;
pub use sink::{Stage, for_each_move, for_each_move_within, is_quiet_move, split_moves};

use crate::{HouseRules, Move, Piece, Player, Role, Square};

/// The concrete board of a position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum AnyBoard {
    /// `vorchess`.
    VorChess(Round<16>),
    /// `vorchess3`.
    VorChess3(Round<24>),
    /// `vortex` and `vortex-free`.
    Vortex(Grid<true>),
    /// `chess`.
    Chess(Grid<false>),
}

/// What all boards offer a search. It cannot be implemented outside this crate.
pub trait Board: Copy + Send + Sync + Internals<<Self as Board>::Set> {
    /// A set of this board's spaces.
    type Set: Bits;

    /// The house rules in force.
    fn house_rules(&self) -> HouseRules;

    /// The player to move.
    fn turn(&self) -> Player;

    /// The players still in, in the order of play.
    fn players(&self) -> &[Player];

    /// The same key as [`Position::hash`](crate::Position::hash).
    fn hash(&self) -> u64;

    /// Single moves since the fifty-move count last started.
    fn halfmove_clock(&self) -> u32;

    /// The square of a space.
    fn square_of(&self, index: u8) -> Square;

    /// The space of a square, if this board has it.
    fn index_of(&self, square: Square) -> Option<u8>;

    /// The spaces that hold a piece, living or dead, or a portal.
    fn occupied(&self) -> Self::Set;

    /// The pieces of every opponent of `player` who is still in.
    fn enemies(&self, player: Player) -> Self::Set;

    /// Where a knight, bishop, rook, queen or king on `from` could go, up to and including the
    /// first of `occupied` on each route. Nothing for a pawn.
    fn reach(&self, role: Role, from: u8, occupied: Self::Set) -> Self::Set;

    /// The pieces, of any player and dead ones too, placed to capture on `target` if only
    /// `occupied` blocked them.
    fn attackers(&self, target: u8, occupied: Self::Set) -> Self::Set;

    /// Makes a legal move, and in VorChess 3 puts out whoever then cannot move.
    fn play(&mut self, mv: RawMove);

    /// Gives the turn to the next player without a move. No rule allows this; searches suppose it.
    fn pass(&mut self);

    /// Whether the player to move has a legal move.
    fn has_move(&self) -> bool;

    /// Whether too little is left to play on.
    fn is_insufficient_material(&self) -> bool;

    /// V14, T6, P9: single moves that may still be made before the fifty-move rule draws.
    #[inline(always)]
    fn plies_before_fifty(&self) -> u32 {
        (50 * self.players().len() as u32).saturating_sub(self.halfmove_clock())
    }

    /// The pieces of `player`.
    #[inline(always)]
    fn army(&self, player: Player) -> Self::Set {
        self.armies()[player.index()]
    }

    /// Everybody's pieces of `role`.
    #[inline(always)]
    fn role(&self, role: Role) -> Self::Set {
        self.roles()[role.index()]
    }

    /// What stands on a space. A portal is not a piece.
    #[inline(always)]
    fn role_at(&self, index: u8) -> Option<Role> {
        self.mailbox(index)
    }

    /// What stands on a space, and whose it is.
    #[inline(always)]
    fn piece_at(&self, index: u8) -> Option<Piece> {
        let role = self.role_at(index)?;
        let holds = |player: Player| usize::from(self.army(player).has(index));
        let owner = Player::ALL[(holds(Player::Black) + 2 * holds(Player::Red)).min(2)];
        Some(Piece { owner, role })
    }

    /// The pieces that attack the king of `player`.
    #[inline(always)]
    fn checkers(&self, player: Player) -> Self::Set {
        let king = self.army(player) & self.role(Role::King);
        if !king.any() {
            return king;
        }
        self.attackers(king.first(), self.occupied()) & self.enemies(player)
    }

    /// Whether the player to move is in check.
    #[inline(always)]
    fn in_check(&self) -> bool {
        self.checkers(self.turn()).any()
    }

    /// A move of this board in the form that all boards share.
    #[inline]
    fn to_move(&self, raw: RawMove) -> Move {
        let (from, to) = (self.square_of(raw.from()), self.square_of(raw.to()));
        Move { from, to, promotion: raw.promotion() }
    }

    /// A move in this board's own form, legal or not, if the board has its squares.
    #[inline]
    fn to_raw(&self, mv: Move) -> Option<RawMove> {
        let from = self.index_of(mv.from)?;
        Some(RawMove::new(self.role_at(from), from, self.index_of(mv.to)?, mv.promotion))
    }
}

pub(crate) fn squares_of<B: Board>(board: &B, set: B::Set) -> Vec<Square> {
    let mut squares: Vec<Square> = set.ones().map(|index| board.square_of(index)).collect();
    squares.sort();
    squares
}

/// Calls `visit` with each legal move that ends on `to`, and starts on `from` if that is given.
#[inline(always)]
pub(crate) fn for_each_move_between<B: Board>(
    board: &B,
    from: Option<Square>,
    to: Square,
    mut visit: impl FnMut(RawMove),
) {
    let Some(target) = board.index_of(to) else { return };
    with_cpu_features(
        #[inline(always)]
        || {
            let movers = match from {
                Some(from) => board.index_of(from).map_or(B::Set::EMPTY, B::Set::bit),
                None => board.possible_movers(target),
            };
            board.generate(Stage::All, movers, B::Set::bit(target), &mut sink::Visitor(&mut visit));
        },
    );
}

/// A public trait in a private module seals `Board`.
mod sealed {
    use super::sink::Sink;
    use super::{RawMove, Stage};
    use crate::{Role, Setup, Variant};

    pub trait Internals<Set> {
        /// A board with the pieces, portals and players of `setup`, which need not be valid.
        fn arrange(setup: &Setup) -> Self;

        /// Takes the rest of a valid `setup`, dropping what cannot apply.
        fn adopt_state(&mut self, setup: &Setup);

        fn variant(&self) -> Variant;

        fn move_number(&self) -> u32;

        fn armies(&self) -> &[Set; 3];

        fn roles(&self) -> &[Set; 6];

        fn mailbox(&self, index: u8) -> Option<Role>;

        /// Hands `sink` the legal moves of `stage` from `movers` that end in `within`, each once.
        fn generate(&self, stage: Stage, movers: Set, within: Set, sink: &mut impl Sink<Set>);

        /// Every space with a move to `target`, and maybe more.
        fn possible_movers(&self, target: u8) -> Set;

        /// Changes what stands where and nothing else. The move may leave the king attacked.
        fn shift(&mut self, mv: RawMove);
    }
}
