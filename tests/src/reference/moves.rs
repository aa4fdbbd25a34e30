//! Which moves are legal.

use std::collections::BTreeSet;

use vorchess_core::{Move, Outcome, Piece, Player, Reason, Role, Square, Wing};

use super::{Gait, KING_FILE, Model, castling_files, home, square};

impl Model {
    /// Every legal move, sorted.
    pub fn legal_moves(&self) -> Vec<Move> {
        self.candidates().into_iter().filter(|&mv| self.is_safe(mv)).collect()
    }

    /// The Vortex, checkmate or stalemate.
    pub fn outcome(&self) -> Option<Outcome> {
        if let Some(king) = self.vortex {
            return Some(Outcome::win(king.owner, Reason::Vortex));
        }
        if self.has_move() {
            return None;
        }
        let other = self.order.iter().find(|&&player| player != self.turn);
        Some(match other {
            None => Outcome::win(self.turn, Reason::Checkmate),
            Some(_) if self.checkers(self.turn).is_empty() => Outcome::draw(Reason::Stalemate),
            Some(&winner) => Outcome::win(winner, Reason::Checkmate),
        })
    }

    /// The moves that break no rule, except perhaps by leaving the king attacked.
    ///
    /// They are a set because several paths to one square are one move (V5, P4).
    pub fn candidates(&self) -> BTreeSet<Move> {
        let mut moves = BTreeSet::new();
        if self.is_won() {
            return moves;
        }
        for (from, piece) in self.pieces() {
            if piece.owner == self.turn {
                self.walk(from, piece, &mut |to, gait| {
                    if self.may_land(from, piece, to, gait) {
                        let choices = self.promotions(from, piece, to).into_iter();
                        moves.extend(choices.map(|promotion| Move { from, to, promotion }));
                    }
                });
            }
        }
        moves.extend(self.en_passant_captures());
        moves.extend(Wing::ALL.into_iter().filter_map(|wing| self.castling_move(wing)));
        moves.extend(self.portal_moves());
        moves
    }

    /// The pieces that would attack the mover's king after a candidate, before anyone goes out (T3).
    pub fn refuters(&self, mv: Move) -> Vec<Square> {
        self.rearranged(mv).checkers(self.turn)
    }

    /// The men as a candidate leaves them, with nothing else changed.
    #[must_use]
    pub fn rearranged(&self, mv: Move) -> Model {
        let mut next = self.clone();
        next.rearrange(mv);
        next
    }

    /// V12.
    pub(super) fn is_safe(&self, mv: Move) -> bool {
        self.refuters(mv).is_empty()
    }

    pub(super) fn has_move(&self) -> bool {
        self.candidates().into_iter().any(|mv| self.is_safe(mv))
    }

    /// T5.
    pub(super) fn is_won(&self) -> bool {
        self.vortex.is_some() || self.order.len() == 1
    }

    fn may_land(&self, from: Square, piece: Piece, to: Square, gait: Gait) -> bool {
        if piece.role == Role::King {
            let returns = self.in_castle(to) && !self.in_castle(from); // V11
            let barred = to.is_vortex() && !self.barring(piece.owner).is_empty(); // V13
            if returns || barred {
                return false;
            }
        }
        let Some(victim) = self.at(to) else { return gait != Gait::Capture };
        gait != Gait::Step
            && victim.owner != piece.owner
            && victim.role != Role::King // T3
            && !self.in_castle(to) // V9
            && !self.in_castle(from) // V10
    }

    fn promotions(&self, from: Square, piece: Piece, to: Square) -> Vec<Option<Role>> {
        let roles = [Role::Queen, Role::Rook, Role::Bishop, Role::Knight].map(Some);
        if piece.role != Role::Pawn {
            vec![None]
        } else if to.is_vortex() {
            // V8, T4.
            let prevents = |(_, other): &(Square, Piece)| {
                self.order.contains(&other.owner) && !matches!(other.role, Role::King | Role::Pawn)
            };
            let allowed = !self.pieces().iter().any(prevents) && self.is_empty(castle_behind(from));
            [None].into_iter().chain(roles.into_iter().filter(|_| allowed)).collect()
        } else if !self.variant.is_round() && matches!(to.rank(), Some(0 | 7)) {
            roles.to_vec() // P5
        } else {
            vec![None]
        }
    }

    /// P5: the capture uses no portal.
    pub(super) fn en_passant_captures(&self) -> Vec<Move> {
        let Some(to) = self.en_passant else { return Vec::new() };
        let back = -self.forward(self.turn);
        [(1, back), (-1, back)]
            .into_iter()
            .filter_map(|offset| self.shift(to, offset))
            .filter(|&from| self.at(from) == Some(Piece::new(self.turn, Role::Pawn)))
            .map(|from| Move::new(from, to))
            .collect()
    }

    /// P8.
    pub(super) fn castling_move(&self, wing: Wing) -> Option<Move> {
        let files = castling_files(wing);
        let on = |file| home(self.turn, file);
        let allowed = self.castling.contains(&(self.turn, wing))
            && files.between.iter().all(|&file| self.is_empty(on(file)))
            && [KING_FILE, files.crossed, files.king_to]
                .iter()
                .all(|&file| self.attackers(on(file), self.turn).is_empty());
        allowed.then(|| Move::new(on(KING_FILE), on(files.king_to)))
    }

    /// P6, P7.
    fn portal_moves(&self) -> Vec<Move> {
        let Some([white, black]) = self.portals else { return Vec::new() };
        if self.resting.contains(&self.turn) {
            return Vec::new();
        }
        let from = if self.turn == Player::White { white } else { black };
        self.variant
            .squares()
            .filter(|&to| self.is_empty(to))
            .map(|to| Move::new(from, to))
            .collect()
    }
}

/// V8: the space of the Castle on a pawn's file.
pub(super) fn castle_behind(pawn: Square) -> Square {
    square(pawn.file().expect("no pawn stays in the Vortex"), 0)
}
