//! The 8 × 8 board, with or without portals.

mod attacks;
mod generate;
mod pawns;
mod play;
mod portal_moves;
mod tables;

use super::pieces::Pieces;
use super::sink::Sink;
use super::{Bits, Board, Internals, RawMove, Stage, count_moves, keys};
use crate::{HouseRule, HouseRules, Piece, Player, Role, Setup, Square, Variant, Wing, material};

/// The board of `chess`, and with `PORTALS` of Vortex Chess. A space's index is `8 * rank + file`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grid<const PORTALS: bool> {
    pieces: Pieces<u64, 4>,
    halfmove_clock: u32,
    move_number: u32,
    turn: Player,
    /// One bit for each `castling_bit`.
    castling: u8,
    /// Set only while the capture is legal, so that equal positions hash alike.
    en_passant: Option<u8>,
    portals: [u8; 2],
    /// One bit for each player whose portal rests (P7).
    resting: u8,
    pace: Pace,
}

/// How often a portal may move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Pace {
    /// P7: on every turn.
    Free,
    /// P7: not on two turns running.
    Resting,
    /// H5: on every other turn, whether or not it has moved.
    Scheduled,
}

const SIDES: [Player; 2] = [Player::White, Player::Black];

#[inline(always)]
const fn castling_bit(player: Player, wing: Wing) -> u8 {
    1 << (2 * player as u8 + wing as u8)
}

impl<const PORTALS: bool> Grid<PORTALS> {
    /// The spaces of both portals; none in `chess`.
    #[inline(always)]
    fn portals(&self) -> u64 {
        if PORTALS { u64::bit(self.portals[0]) | u64::bit(self.portals[1]) } else { 0 }
    }

    /// P7: whether the portal of `player` sits out that player's next move.
    #[inline(always)]
    pub fn is_resting(&self, player: Player) -> bool {
        self.resting & 1 << player.index() != 0
    }

    /// The space on which a pawn can legally capture en passant.
    #[inline(always)]
    pub fn en_passant(&self) -> Option<u8> {
        self.en_passant
    }

    /// Whether neither the king of `player` nor the rook of `wing` has moved.
    #[inline(always)]
    pub fn has_castling_right(&self, player: Player, wing: Wing) -> bool {
        self.castling & castling_bit(player, wing) != 0
    }

    /// The space of the portal of `player`. It means nothing in `chess`.
    #[inline(always)]
    pub fn portal(&self, player: Player) -> u8 {
        self.portals[player.index() & 1]
    }

    /// Where a queen on `from` could go if portals stopped it like any other `occupied` space.
    #[inline(always)]
    pub fn plain_queen_reach(from: u8, occupied: u64) -> u64 {
        tables::bishop(from, occupied) | tables::rook(from, occupied)
    }

    /// Adds to `setup` what only this board has.
    pub(crate) fn describe(&self, setup: &mut Setup) {
        setup.en_passant = self.en_passant.map(|index| self.square_of(index));
        for player in SIDES {
            let wings = Wing::ALL.into_iter().filter(|&wing| self.has_castling_right(player, wing));
            setup.castling.extend(wings.map(|wing| (player, wing)));
            if PORTALS {
                setup.portals.insert(self.square_of(self.portal(player)), player);
            }
            if self.is_resting(player) {
                setup.resting.insert(player);
            }
        }
    }

    #[inline(always)]
    fn king_of(&self, player: Player) -> u8 {
        (self.army(player) & self.role(Role::King)).first()
    }

    /// H5: whether the next move of `player` has the wrong number for a portal move.
    fn is_off_schedule(&self, player: Player) -> bool {
        let has_moved = player == Player::White && self.turn == Player::Black;
        let next_is_even = self.move_number.is_multiple_of(2) != has_moved;
        next_is_even == (player == Player::White)
    }

    /// Whether an enemy pawn can just have stepped over `index`.
    fn was_double_stepped(&self, index: u8) -> bool {
        let (crossed, them) = (u64::bit(index), self.turn.opponent());
        let vacated = crossed | tables::forward(self.turn, crossed);
        (crossed & tables::own_rank(them, 2)).any()
            && !(vacated & self.occupied()).any()
            && (tables::forward(them, crossed) & self.army(them) & self.role(Role::Pawn)).any()
    }
}

impl<const PORTALS: bool> Board for Grid<PORTALS> {
    type Set = u64;

    #[inline(always)]
    fn house_rules(&self) -> HouseRules {
        match self.pace {
            Pace::Scheduled => HouseRule::ScheduledPortals.into(),
            Pace::Free | Pace::Resting => HouseRules::NONE,
        }
    }

    #[inline(always)]
    fn turn(&self) -> Player {
        self.turn
    }

    #[inline(always)]
    fn players(&self) -> &[Player] {
        &SIDES
    }

    #[inline(always)]
    fn hash(&self) -> u64 {
        let portals = if PORTALS { keys::portals(self.portals) } else { 0 };
        self.pieces.hash()
            ^ portals
            ^ keys::state(self.castling | self.resting << 4 | (self.turn as u8) << 6)
            ^ self.en_passant.map_or(0, keys::en_passant)
    }

    #[inline(always)]
    fn halfmove_clock(&self) -> u32 {
        self.halfmove_clock
    }

    #[inline(always)]
    fn square_of(&self, index: u8) -> Square {
        Square::at(index % 8, index / 8 % 8)
    }

    #[inline(always)]
    fn index_of(&self, square: Square) -> Option<u8> {
        square.coords().filter(|&(file, _)| file < 8).map(|(file, rank)| 8 * rank + file)
    }

    #[inline(always)]
    fn occupied(&self) -> u64 {
        self.army(Player::White) | self.army(Player::Black) | self.portals()
    }

    #[inline(always)]
    fn enemies(&self, player: Player) -> u64 {
        self.army(player.opponent())
    }

    #[inline(always)]
    fn reach(&self, role: Role, from: u8, occupied: u64) -> u64 {
        self.reach_through_portals(role, from, occupied)
    }

    #[inline(always)]
    fn attackers(&self, target: u8, occupied: u64) -> u64 {
        self.direct_attackers(target, occupied) | self.portal_attackers(target, occupied)
    }

    #[inline(always)]
    fn play(&mut self, mv: RawMove) {
        self.make(mv);
    }

    #[inline(always)]
    fn pass(&mut self) {
        self.en_passant = None;
        let mover = 1 << self.turn.index();
        if PORTALS && self.pace == Pace::Scheduled {
            std::hint::cold_path();
            // H5: a portal that was free rests next, and one that rested is free.
            self.resting ^= mover;
        } else {
            self.resting &= !mover;
        }
        self.turn = self.turn.opponent();
    }

    fn has_move(&self) -> bool {
        count_moves(self) > 0
    }

    #[inline(always)]
    fn is_insufficient_material(&self) -> bool {
        !material::could_mate(self, Player::White) && !material::could_mate(self, Player::Black)
    }
}

impl<const PORTALS: bool> Internals<u64> for Grid<PORTALS> {
    fn arrange(setup: &Setup) -> Self {
        let is_scheduled = setup.house_rules.contains(HouseRule::ScheduledPortals);
        let mut grid = Grid {
            pieces: Pieces::NONE,
            halfmove_clock: setup.halfmove_clock,
            move_number: setup.move_number.max(1),
            turn: setup.turn,
            castling: 0,
            en_passant: None,
            portals: [0; 2],
            resting: 0,
            pace: match setup.variant {
                Variant::Vortex if is_scheduled => Pace::Scheduled,
                Variant::Vortex => Pace::Resting,
                _ => Pace::Free,
            },
        };
        for (&square, piece) in &setup.pieces {
            if let Some(index) = grid.index_of(square) {
                grid.pieces.put(piece.owner, piece.role, index);
            }
        }
        for (&square, owner) in &setup.portals {
            if let Some(index) = grid.index_of(square) {
                grid.portals[owner.index() & 1] = index;
            }
        }
        grid
    }

    fn adopt_state(&mut self, setup: &Setup) {
        for &(player, wing) in setup.castling.iter().filter(|(player, _)| SIDES.contains(player)) {
            let stands =
                |role, square| setup.pieces.get(&square) == Some(&Piece::new(player, role));
            if stands(Role::King, wing.king_move(player).from)
                && stands(Role::Rook, wing.rook_move(player).from)
            {
                self.castling |= castling_bit(player, wing);
            }
        }
        for player in SIDES {
            let rests = match self.pace {
                Pace::Free => false,
                Pace::Resting => setup.resting.contains(&player),
                Pace::Scheduled => self.is_off_schedule(player),
            };
            self.resting |= u8::from(rests) << player.index();
        }
        let crossed = setup.en_passant.and_then(|square| self.index_of(square));
        if let Some(index) = crossed.filter(|&index| self.was_double_stepped(index)) {
            self.offer_en_passant(index);
        }
    }

    fn variant(&self) -> Variant {
        match (PORTALS, self.pace) {
            (false, _) => Variant::Chess,
            (true, Pace::Resting | Pace::Scheduled) => Variant::Vortex,
            (true, Pace::Free) => Variant::VortexFree,
        }
    }

    fn move_number(&self) -> u32 {
        self.move_number
    }

    #[inline(always)]
    fn armies(&self) -> &[u64; 3] {
        self.pieces.armies()
    }

    #[inline(always)]
    fn roles(&self) -> &[u64; 6] {
        self.pieces.roles()
    }

    #[inline(always)]
    fn mailbox(&self, index: u8) -> Option<Role> {
        self.pieces.role_at(index)
    }

    #[inline(always)]
    fn generate(&self, stage: Stage, movers: u64, within: u64, sink: &mut impl Sink<u64>) {
        if stage != Stage::Portal {
            self.piece_moves(stage, movers, within, sink);
        }
        if PORTALS
            && stage.includes(Stage::Portal)
            && !self.is_resting(self.turn)
            && movers.has(self.portal(self.turn))
        {
            sink.moves(None, self.portal(self.turn), self.safe_portal_targets() & within);
        }
    }

    #[inline(always)]
    fn possible_movers(&self, target: u8) -> u64 {
        let pushers = if PORTALS { u64::FULL } else { tables::FILE_A << (target % 8) };
        let castlers = if matches!(target & !56, 2 | 6) { self.role(Role::King) } else { 0 };
        self.attackers(target, self.occupied())
            | (pushers & self.role(Role::Pawn))
            | castlers
            | self.portals()
    }

    fn shift(&mut self, mv: RawMove) {
        self.rearrange(mv);
    }
}
