//! What a move does.

use vorchess_core::{HouseRule, Move, Piece, Player, Role, Square, Variant, Wing};

use super::moves::castle_behind;
use super::{KING_FILE, Model, castling_files, home};

impl Model {
    /// The position after a legal move.
    #[must_use]
    pub fn after(&self, mv: Move) -> Model {
        let mut next = self.clone();
        next.rearrange(mv);

        let role = self.at(mv.from).map(|piece| piece.role);
        // V14, P9.
        let progress = role == Some(Role::Pawn) || self.at(mv.to).is_some() || mv.to.is_vortex();
        next.halfmove_clock = if progress { 0 } else { self.halfmove_clock + 1 };
        next.en_passant = self.stepped_over(mv);
        // P7.
        next.resting.retain(|&player| player != self.turn);
        if role.is_none() {
            next.resting.push(self.turn);
            next.resting.sort();
        }
        next.pass_turn();
        next.settle();
        next
    }

    /// T6: the position after the player to move has left.
    #[must_use]
    pub fn after_leaving(&self) -> Model {
        let mut next = self.clone();
        next.put_out();
        next.settle();
        next
    }

    /// Moves the men and nothing else.
    pub(super) fn rearrange(&mut self, mv: Move) {
        let Some(piece) = self.at(mv.from) else {
            self.portals =
                self.portals.map(|all| all.map(|at| if at == mv.from { mv.to } else { at }));
            return;
        };
        if self.en_passant_captures().contains(&mv) {
            let victim = self.shift(mv.to, (0, -self.forward(self.turn)));
            self.put(victim.expect("a pawn stands beyond the square"), None);
        }
        for wing in Wing::ALL {
            let (files, on) = (castling_files(wing), |file| home(piece.owner, file));
            // P8: a king that a portal carries the same way has not castled.
            if mv.to == on(files.king_to) && self.castling_move(wing) == Some(mv) {
                self.put(on(files.rook), None);
                self.put(on(files.crossed), Some(Piece::new(piece.owner, Role::Rook)));
            }
        }
        self.put(mv.from, None);
        match mv.promotion.map(|role| Piece::new(piece.owner, role)) {
            Some(new) if mv.to.is_vortex() => self.put(castle_behind(mv.from), Some(new)), // V8
            Some(new) => self.put(mv.to, Some(new)),
            None if mv.to.is_vortex() && piece.role != Role::King => {} // V6
            None => self.put(mv.to, Some(piece)),
        }
    }

    /// The square that a pawn's double step passes, if it uses no portal (P5).
    fn stepped_over(&self, mv: Move) -> Option<Square> {
        let ahead = |steps: i8| self.shift(mv.from, (0, steps * self.forward(self.turn)));
        let is_double = self.at(mv.from)?.role == Role::Pawn && ahead(2) == Some(mv.to);
        ahead(1).filter(|&passed| is_double && self.is_empty(passed) && self.is_empty(mv.to))
    }

    fn pass_turn(&mut self) {
        let seat =
            self.order.iter().position(|&player| player == self.turn).expect("the mover is in");
        if seat + 1 == self.order.len() {
            self.move_number += 1;
        }
        self.turn = self.order[(seat + 1) % self.order.len()];
    }

    /// T4, T6.
    fn put_out(&mut self) {
        let loser = self.turn;
        for (square, piece) in self.pieces() {
            if piece == Piece::new(loser, Role::King) {
                self.put(square, None);
            }
        }
        self.pass_turn();
        self.order.retain(|&player| player != loser);
        self.halfmove_clock = 0;
    }

    /// Drops the rights that cannot apply, and puts out each player in turn who cannot move.
    pub(super) fn settle(&mut self) {
        if self.variant != Variant::Vortex {
            self.resting.clear();
        }
        if self.plays(HouseRule::ScheduledPortals) {
            self.resting = match (self.turn, self.move_number % 2) {
                (Player::White, 1) => vec![Player::Black],
                (Player::White, _) => vec![Player::White],
                (_, 1) => vec![Player::White, Player::Black],
                (_, _) => vec![],
            };
        }
        let rights = std::mem::take(&mut self.castling).into_iter();
        self.castling = rights.filter(|&(player, wing)| self.stands_ready(player, wing)).collect();
        if !self.can_take_en_passant() {
            self.en_passant = None;
        }
        while self.variant == Variant::VorChess3 && !self.is_won() && !self.has_move() {
            if self.order.len() == 2 && self.checkers(self.turn).is_empty() {
                break;
            }
            self.put_out();
        }
    }

    fn stands_ready(&self, player: Player, wing: Wing) -> bool {
        let stands = |file, role| self.at(home(player, file)) == Some(Piece::new(player, role));
        !self.variant.is_round()
            && stands(KING_FILE, Role::King)
            && stands(castling_files(wing).rook, Role::Rook)
    }

    fn can_take_en_passant(&self) -> bool {
        let Some(passed) = self.en_passant else { return false };
        let forward = self.forward(self.turn);
        let victim = self.shift(passed, (0, -forward)).and_then(|square| self.at(square));
        !self.variant.is_round() // V7
            && passed.rank() == Some(if forward == 1 { 5 } else { 2 })
            && self.is_empty(passed)
            && victim.is_some_and(|pawn| pawn.role == Role::Pawn && pawn.owner != self.turn)
            && self.en_passant_captures().into_iter().any(|mv| self.is_safe(mv))
    }
}
