//! Finds the first rule that an illegal move breaks.

use super::effects::promotion_space;
use super::paths::{Men, Portals, Way, ways};
use crate::board::{Board, Internals, squares_of};
use crate::position::on_board;
use crate::{
    HouseRule, HouseRules, IllegalMove, Move, Piece, Position, Role, Square, Violation, Wing,
};

type Verdict = Result<(), Violation>;

impl Position {
    /// Whether `mv` is legal, and if not, why.
    ///
    /// ```
    /// use vorchess_core::{Move, Position, Variant};
    ///
    /// let start = Position::new(Variant::VorChess);
    /// let refusal = start.check_move(Move::new("a1".parse()?, "p1".parse()?)).unwrap_err();
    /// assert_eq!(refusal.to_string(), "a piece in the Castle cannot be captured (rule V9)");
    /// # Ok::<(), vorchess_core::ParseSquareError>(())
    /// ```
    pub fn check_move(&self, mv: Move) -> Result<(), IllegalMove> {
        if self.is_legal(mv) {
            return Ok(());
        }
        // A move that breaks no other rule can only be leaving its king attacked.
        let violation = self.check_rules(mv).err();
        let violation =
            violation.unwrap_or_else(|| Violation::KingAttacked(self.checkers_after(mv)));
        Err(match self.house_rule_against(mv, &violation) {
            Some(house_rule) => IllegalMove::by_house_rule(violation, house_rule),
            None => IllegalMove::new(violation, self.variant()),
        })
    }

    /// The house rule that forbids a move which the usual rules allow.
    fn house_rule_against(&self, mv: Move, violation: &Violation) -> Option<HouseRule> {
        let allows = |rules| self.with_house_rules(rules).is_ok_and(|it| it.is_legal(mv));
        match violation {
            Violation::PortalOffSchedule(_) => Some(HouseRule::ScheduledPortals),
            Violation::Barred(_) => {
                let in_force = self.house_rules();
                let without = |rule| in_force.iter().filter(|&other| other != rule).collect();
                let decisive = in_force.iter().find(|&rule| allows(without(rule)));
                // Two rules may each bar the Vortex, so that dropping either changes nothing.
                let sufficient = || in_force.iter().find(|&rule| !allows(rule.into()));
                decisive.or_else(|| sufficient().filter(|_| allows(HouseRules::NONE)))
            }
            _ => None,
        }
    }

    fn check_rules(&self, mv: Move) -> Verdict {
        if let Some(outcome) = self.outcome() {
            return Err(Violation::GameOver(outcome));
        }
        if let Some(square) = [mv.from, mv.to].into_iter().find(|&s| !self.variant().contains(s)) {
            return Err(Violation::OffBoard(square));
        }
        let Some(Piece { owner, role }) = self.piece_at(mv.from) else {
            return self.check_portal_move(mv);
        };
        require(self.is_in(owner), Violation::Dead(role, mv.from))?;
        require(owner == self.turn(), Violation::NotYours(role, mv.from, owner))?;
        require(mv.from != mv.to, Violation::NoMovement)?;

        let ways = ways(self, mv.from, mv.to, Portals::Used);
        let castling =
            Wing::ALL.into_iter().find(|wing| wing.king_move(owner) == Move::new(mv.from, mv.to));
        match castling {
            Some(wing) if role == Role::King && ways.is_empty() && !self.variant().is_round() => {
                self.check_castling(wing)?;
            }
            _ => {
                self.check_way(role, mv, &ways)?;
                self.check_destination(role, mv)?;
            }
        }
        self.check_promotion(role, mv)
    }

    /// P6, P7, H5.
    fn check_portal_move(&self, mv: Move) -> Verdict {
        let owner = self.portal_at(mv.from).ok_or(Violation::NothingThere(mv.from))?;
        require(owner == self.turn(), Violation::NotYourPortal(mv.from))?;
        let is_scheduled = self.house_rules().contains(HouseRule::ScheduledPortals);
        let resting = if is_scheduled {
            Violation::PortalOffSchedule(owner)
        } else {
            Violation::PortalResting
        };
        require(!self.is_resting(owner), resting)?;
        require(mv.from != mv.to, Violation::NoMovement)?;
        require(self.is_empty(mv.to), Violation::PortalTargetTaken(mv.to))?;
        require(mv.promotion.is_none(), Violation::NotAPromotion)
    }

    fn check_way(&self, role: Role, mv: Move, candidates: &[Way]) -> Verdict {
        let Some(shortest) = candidates.first() else {
            let plain = ways(self, mv.from, mv.to, Portals::Ignored);
            let mut passed = plain.iter().flat_map(|way| &way.route.squares).copied();
            return Err(match passed.find(|&square| self.portal_at(square).is_some()) {
                None => Violation::Unreachable(role, mv.from, mv.to),
                Some(_) if self.portal_at(mv.to).is_some() => Violation::OntoPortal(mv.to),
                Some(portal) => Violation::Diverted(portal),
            });
        };
        let victim = self.piece_at(mv.to);
        let captures = victim.is_some() || (role == Role::Pawn && self.is_en_passant(mv));
        let suitable = || candidates.iter().filter(|way| way.gait.allows(captures));
        if suitable().any(|way| way.obstacle.is_none()) {
            return Ok(());
        }
        let obstacle = suitable().next().unwrap_or(shortest).obstacle;
        Err(match (obstacle.and_then(|square| self.named(square)), victim) {
            (Some((role, square)), _) => Violation::Blocked(role, square),
            (None, Some(victim)) => Violation::PawnBlocked(victim.role, mv.to),
            (None, None) => Violation::NothingToCapture(mv.to),
        })
    }

    /// P5: only a pawn beside the one that has just passed captures it.
    fn is_en_passant(&self, mv: Move) -> bool {
        self.en_passant() == Some(mv.to) && !ways(self, mv.from, mv.to, Portals::Ignored).is_empty()
    }

    fn check_destination(&self, role: Role, mv: Move) -> Verdict {
        check_landing(self, Piece::new(self.turn(), role), mv)?;
        let takes_king = self.piece_at(mv.to).is_some_and(|victim| victim.role == Role::King);
        require(!takes_king, Violation::KingCapture)?;
        if role == Role::King {
            let barring = self.all_named(self.barring(self.turn()));
            require(!mv.to.is_vortex() || barring.is_empty(), Violation::Barred(barring))?;
        }
        Ok(())
    }

    /// V8, P5.
    fn check_promotion(&self, role: Role, mv: Move) -> Verdict {
        let on_last_rank = !self.variant().is_round() && matches!(mv.to.rank(), Some(0 | 7));
        let may_promote = role == Role::Pawn && (on_last_rank || mv.to.is_vortex());
        let Some(promotion) = mv.promotion else {
            return require(!(may_promote && on_last_rank), Violation::MustPromote);
        };
        require(may_promote, Violation::NotAPromotion)?;
        require(Role::PROMOTIONS.contains(&promotion), Violation::PromotionRole(promotion))?;
        if on_last_rank {
            return Ok(());
        }
        let is_officer =
            |piece: Piece| self.is_in(piece.owner) && Role::PROMOTIONS.contains(&piece.role);
        if let Some((square, officer)) = self.pieces().find(|&(_, piece)| is_officer(piece)) {
            return Err(Violation::PromotionTooEarly(officer.role, square));
        }
        let space = promotion_space(mv.from);
        require(self.is_empty(space), Violation::PromotionSpaceTaken(space))
    }

    /// P8.
    fn check_castling(&self, wing: Wing) -> Verdict {
        let (king, rook) = (wing.king_move(self.turn()), wing.rook_move(self.turn()));
        require(
            self.to_setup().castling.contains(&(self.turn(), wing)),
            Violation::NoCastlingRight,
        )?;
        let corridor = king.from.min(rook.from)..king.from.max(rook.from);
        let mut between = self.variant().squares().filter(|square| {
            square.rank() == king.from.rank()
                && corridor.contains(square)
                && *square != corridor.start
        });
        if let Some(square) = between.find(|&square| !self.is_empty(square)) {
            return Err(Violation::CastlingBlocked(square));
        }
        require(!self.is_check(), Violation::CastlingAttacked(king.from))?;
        for square in [rook.to, king.to] {
            let is_safe = self.checkers_after(Move::new(king.from, square)).is_empty();
            require(is_safe, Violation::CastlingAttacked(square))?;
        }
        Ok(())
    }

    /// Who would attack the mover's king after a move that breaks no other rule.
    fn checkers_after(&self, mv: Move) -> Vec<(Role, Square)> {
        self.all_named(on_board!(self.board(), board => {
            let mut next = *board;
            if let Some(raw) = board.to_raw(mv) {
                next.shift(raw);
            }
            squares_of(&next, next.checkers(self.turn()))
        }))
    }

    fn is_empty(&self, square: Square) -> bool {
        self.piece_at(square).is_none() && self.portal_at(square).is_none()
    }

    fn named(&self, square: Square) -> Option<(Role, Square)> {
        self.piece_at(square).map(|piece| (piece.role, square))
    }

    fn all_named(&self, squares: Vec<Square>) -> Vec<(Role, Square)> {
        squares.into_iter().filter_map(|square| self.named(square)).collect()
    }
}

/// V9 to V11: what the two ends of a move forbid, wherever the other men stand.
pub(super) fn check_landing(men: &impl Men, mover: Piece, mv: Move) -> Verdict {
    let [from_castle, to_castle] = [mv.from, mv.to].map(|end| men.variant().is_castle(end));
    if let Some(victim) = men.piece_at(mv.to) {
        require(victim.owner != mover.owner, Violation::OwnPiece(victim.role, mv.to))?;
        require(!to_castle, Violation::CaptureInCastle)?;
        require(!from_castle, Violation::CaptureFromCastle)?;
    }
    require(mover.role != Role::King || from_castle || !to_castle, Violation::KingReturns)
}

fn require(holds: bool, violation: Violation) -> Verdict {
    if holds { Ok(()) } else { Err(violation) }
}
