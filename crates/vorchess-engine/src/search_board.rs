//! What the search must know about each board beyond its rules.

use std::any::Any;

use vorchess_core::board::{Bits, Board, Grid, RawMove, Round, Stage, for_each_move_within};
use vorchess_core::{Player, Position, Role, Variant};
use vorchess_endgame::Ending;

use crate::eval::nnue::format::Shape;
use crate::eval::nnue::{self, Accumulator};
use crate::eval::{self, Tally};

/// Evaluates `$body` with `$board` bound to the concrete board of a position.
macro_rules! on_board {
    ($position:expr, $board:ident => $body:expr) => {{
        use vorchess_core::board::AnyBoard;
        match $position.board() {
            AnyBoard::VorChess($board) => $body,
            AnyBoard::VorChess3($board) => $body,
            AnyBoard::Vortex($board) => $body,
            AnyBoard::Chess($board) => $body,
        }
    }};
}
pub(crate) use on_board;

/// The boards, each with weights and search settings of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BoardKind {
    VorChess,
    VorChess3,
    Vortex,
    Chess,
}

impl BoardKind {
    pub(crate) fn of(variant: Variant) -> BoardKind {
        fn kind<B: SearchBoard>(_: &B) -> BoardKind {
            B::KIND
        }
        on_board!(Position::new(variant), board => kind(board))
    }

    /// That of its network.
    pub(crate) const fn shape(self) -> Shape {
        match self {
            BoardKind::VorChess => Shape { inputs: nnue::round::inputs(16), seats: 2 },
            BoardKind::VorChess3 => Shape { inputs: nnue::round::inputs(24), seats: 3 },
            BoardKind::Vortex => Shape { inputs: nnue::grid::inputs(true), seats: 2 },
            BoardKind::Chess => Shape { inputs: nnue::grid::inputs(false), seats: 2 },
        }
    }
}

pub(crate) trait SearchBoard: Board {
    type Accumulator: Accumulator<Self>;

    const KIND: BoardKind;
    const ROUND: bool = matches!(Self::KIND, BoardKind::VorChess | BoardKind::VorChess3);
    const FOR_THREE: bool = matches!(Self::KIND, BoardKind::VorChess3);
    const PORTALS: bool = matches!(Self::KIND, BoardKind::Vortex);

    /// Where pieces attack and can be attacked: all but the Castle and the Vortex.
    const OPEN_GROUND: Self::Set;

    /// The Vortex, on a board that has one.
    const VORTEX_SPACE: Self::Set;

    /// Lists the terms of the evaluation that apply to each player still in.
    fn survey(&self, tally: &mut impl Tally);

    /// How much of `value`, White's lead, can be turned into a win.
    fn winnable(&self, value: i32) -> i32;

    /// Whether the position is a known draw, though the rules let it go on.
    #[inline(always)]
    fn is_dead_draw(&self) -> bool {
        false
    }

    /// Equal for equal pawn formations.
    fn pawn_key(&self) -> u64;

    /// Equal wherever the officers of `player` stand alike.
    fn officer_key(&self, player: Player) -> u64;

    /// Whoever has won by the Vortex or by being the last one left.
    fn winner(&self) -> Option<Player>;

    /// This board, if it is the one whose endings are solved and few enough men are left.
    fn as_ending(&self) -> Option<&Round<16>>;

    /// V13: whether the king of `player` could step into the Vortex.
    fn can_enter(&self, player: Player) -> bool;

    /// The spaces from which the mover's king would threaten to enter.
    fn open_threshold(&self) -> Self::Set;

    /// The spaces on which `role` bars the Vortex.
    fn barring_spaces(&self, role: Role) -> Self::Set;

    /// The moves by which a mover who does not bar the Vortex would.
    fn barring_moves(&self) -> Vec<RawMove>;

    /// Where the mover's king would come nearer, to within two steps of the Vortex.
    fn racing_spaces(&self) -> Self::Set;

    /// What the pawns of the mover's opponents attack, portals aside.
    fn enemy_pawn_attacks(&self) -> Self::Set;

    #[inline(always)]
    fn is_racing(&self, mv: RawMove) -> bool {
        Self::ROUND && mv.mover() == Some(Role::King) && self.racing_spaces().has(mv.to())
    }

    #[inline(always)]
    fn is_vortex(space: u8) -> bool {
        Self::ROUND && space == Self::VORTEX_SPACE.first()
    }

    /// V6: whether `mv` gives up its piece.
    #[inline(always)]
    fn throws_away(mv: RawMove) -> bool {
        Self::is_vortex(mv.to()) && mv.promotion().is_none() && mv.mover() != Some(Role::King)
    }

    #[inline(always)]
    fn player_after(&self, player: Player) -> Player {
        match *self.players() {
            [first, second, third] if Self::FOR_THREE => {
                if player == first {
                    second
                } else if player == second {
                    third
                } else {
                    first
                }
            }
            [first, second] if Self::FOR_THREE => {
                if player == first {
                    second
                } else {
                    first
                }
            }
            _ if player == Player::White => Player::Black,
            _ => Player::White,
        }
    }

    #[inline(always)]
    fn next_player(&self) -> Player {
        self.player_after(self.turn())
    }

    /// The pieces of `player` other than king and pawns.
    #[inline(always)]
    fn officers(&self, player: Player) -> Self::Set {
        self.army(player) & !self.role(Role::Pawn) & !self.role(Role::King)
    }
}

/// The legal moves of `stage` that end on one of `targets`. Code that runs seldom shares this copy
/// of the generator, since each adds kilobytes to the wasm module.
#[inline(never)]
pub(crate) fn list_moves<B: Board>(board: &B, stage: Stage, targets: B::Set) -> Vec<RawMove> {
    let mut moves = Vec::new();
    for_each_move_within(board, stage, targets, |mv| moves.push(mv));
    moves
}

/// Two words scrambled into one.
#[inline(always)]
pub(crate) fn mix(first: u64, second: u64) -> u64 {
    let product =
        u128::from(first ^ 0x9E37_79B9_7F4A_7C15) * u128::from(second ^ 0xD6E8_FEB8_6659_FD93);
    product as u64 ^ (product >> 64) as u64
}

impl<const PORTALS: bool> SearchBoard for Grid<PORTALS> {
    type Accumulator = nnue::grid::GridSums;

    const KIND: BoardKind = if PORTALS { BoardKind::Vortex } else { BoardKind::Chess };
    const OPEN_GROUND: u64 = u64::FULL;
    const VORTEX_SPACE: u64 = 0;

    #[inline(always)]
    fn survey(&self, tally: &mut impl Tally) {
        eval::grid::survey(self, tally);
    }

    #[inline(always)]
    fn winnable(&self, value: i32) -> i32 {
        eval::grid::winnable(self, value)
    }

    #[inline(always)]
    fn is_dead_draw(&self) -> bool {
        !PORTALS
            && self.occupied().count() <= 6
            && self.players().iter().any(|&strong| eval::grid::is_fortress(self, strong))
    }

    #[inline(always)]
    fn pawn_key(&self) -> u64 {
        let pawns = self.role(Role::Pawn);
        mix(pawns & self.army(Player::White), pawns & self.army(Player::Black))
    }

    #[inline(always)]
    fn officer_key(&self, player: Player) -> u64 {
        let men = self.army(player) & !self.role(Role::Pawn);
        mix(men, men & (self.role(Role::Bishop) | self.role(Role::Queen)))
    }

    #[inline(always)]
    fn winner(&self) -> Option<Player> {
        None
    }

    #[inline(always)]
    fn as_ending(&self) -> Option<&Round<16>> {
        None
    }

    #[inline(always)]
    fn can_enter(&self, _: Player) -> bool {
        false
    }

    #[inline(always)]
    fn open_threshold(&self) -> u64 {
        0
    }

    #[inline(always)]
    fn barring_spaces(&self, _: Role) -> u64 {
        0
    }

    fn barring_moves(&self) -> Vec<RawMove> {
        Vec::new()
    }

    #[inline(always)]
    fn racing_spaces(&self) -> u64 {
        0
    }

    #[inline(always)]
    fn enemy_pawn_attacks(&self) -> u64 {
        eval::grid::pawn_attacks(self, self.next_player())
    }
}

impl<const FILES: u8> SearchBoard for Round<FILES> {
    type Accumulator = nnue::round::RoundSums;

    const KIND: BoardKind = if FILES == 16 { BoardKind::VorChess } else { BoardKind::VorChess3 };
    const OPEN_GROUND: u128 = Self::FIELD;
    const VORTEX_SPACE: u128 = 1 << Self::VORTEX;

    #[inline(always)]
    fn survey(&self, tally: &mut impl Tally) {
        eval::round::survey(self, tally);
    }

    /// V14: a lone king can win.
    #[inline(always)]
    fn winnable(&self, value: i32) -> i32 {
        value
    }

    /// The kings are part of it, since the race is as slow to change as the pawns.
    #[inline(always)]
    fn pawn_key(&self) -> u64 {
        let slow = self.role(Role::Pawn) | (self.role(Role::King) & Self::FIELD);
        mix(slow as u64, (slow >> 64) as u64)
    }

    #[inline(always)]
    fn officer_key(&self, player: Player) -> u64 {
        let officers = self.officers(player);
        mix(officers as u64, (officers >> 64) as u64)
    }

    #[inline(always)]
    fn winner(&self) -> Option<Player> {
        if self.is_won() {
            self.piece_at(Self::VORTEX).map(|king| king.owner)
        } else {
            (Self::FOR_THREE && self.players().len() == 1).then(|| self.turn())
        }
    }

    #[inline(always)]
    fn as_ending(&self) -> Option<&Round<16>> {
        (self as &dyn Any).downcast_ref().filter(|_| self.occupied().count() <= Ending::MOST_MEN)
    }

    #[inline(always)]
    fn can_enter(&self, player: Player) -> bool {
        Round::can_enter(self, player)
    }

    #[inline(always)]
    fn open_threshold(&self) -> u128 {
        let is_near = (self.role(Role::King) & self.army(self.turn()) & Self::RINGS[3]).any();
        if is_near && !self.barring(self.turn()).any() { Self::RINGS[4] } else { 0 }
    }

    #[inline(always)]
    fn barring_spaces(&self, role: Role) -> u128 {
        Round::barring_spaces(self, role)
    }

    #[inline(always)]
    fn barring_moves(&self) -> Vec<RawMove> {
        let mut moves = list_moves(self, Stage::All, self.barring_targets());
        moves.retain(|&mv| self.bars(mv));
        moves
    }

    #[inline(always)]
    fn racing_spaces(&self) -> u128 {
        let king = self.role(Role::King) & self.army(self.turn());
        let ahead_of =
            |ring: usize| if (king & Self::RINGS[ring]).any() { Self::RINGS[ring + 1] } else { 0 };
        ahead_of(2) | ahead_of(3) | Self::VORTEX_SPACE
    }

    #[inline(always)]
    fn enemy_pawn_attacks(&self) -> u128 {
        eval::round::pawn_attacks::<FILES>(self.enemies(self.turn()) & self.role(Role::Pawn))
    }
}
