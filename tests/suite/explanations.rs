//! Whatever the core says about a move must be true of the reference model.

use vorchess_core::{
    HouseRule, Move, Piece, Position, Role, Ruleset, Setup, Square, Variant, Violation, Wing,
};
use vorchess_tests::random;
use vorchess_tests::reference::{Gait, Model, home, square};

use crate::support::{Census, fen, long, sample_size, sorted};

for_each_ruleset!(refusals_are_truthful);
for_each_ruleset!(routes_and_effects_are_sound);

fn refusals_are_truthful(ruleset: Ruleset) {
    let variant = ruleset.variant();
    let mut census = Census::default();
    for position in random::positions(ruleset, sample_size(ruleset, 140)) {
        let model = Model::new(&position.to_setup());
        let legal = model.legal_moves();
        for mv in attempts(&position, &model) {
            let verdict = position.check_move(mv);
            let is_legal = legal.contains(&mv);
            assert_eq!(verdict.is_ok(), is_legal, "{} in {}", long(mv), fen(&position));
            let Err(refusal) = verdict else { continue };
            let claim = Claim { position: &position, model: &model, mv };
            let violation = refusal.violation();
            assert!(claim.holds(violation), "{} in {}: {refusal}", long(mv), fen(&position));
            census.note("blocked", matches!(violation, Violation::Blocked(..)));
            census.note("check", matches!(violation, Violation::KingAttacked(_)));
            census.note("barred", matches!(violation, Violation::Barred(_)));
            census.note("diverted", matches!(violation, Violation::Diverted(_)));
            census.note("castling", matches!(violation, Violation::CastlingAttacked(_)));
        }
    }
    if !ruleset.house_rules().is_empty() {
        return census.require(1, &["blocked", "check"]);
    }
    census
        .require(1, &["blocked", "check", if variant.is_round() { "barred" } else { "castling" }]);
    census.require(usize::from(variant.has_portals()), &["diverted"]);
}

/// Every pair of squares that starts on the mover's own, and some of every other kind.
fn attempts(position: &Position, model: &Model) -> Vec<Move> {
    let strangers = [square(23, 7), square(8, 0), square(0, 5), Square::VORTEX];
    let squares: Vec<Square> = position.variant().squares().chain(strangers).collect();
    let mut moves = Vec::new();
    for &from in &squares {
        let owner = model.at(from).map(|piece| piece.owner).or(model.portal_at(from));
        let stride = if owner == Some(position.turn()) { 1 } else { 37 };
        moves.extend(squares.iter().step_by(stride).map(|&to| Move::new(from, to)));
    }
    for mv in model.candidates() {
        if model.at(mv.from).is_some_and(|piece| matches!(piece.role, Role::Pawn | Role::King)) {
            moves.extend(Role::ALL.map(|role| mv.promoting(role)));
        }
    }
    moves
}

/// An illegal move, and the facts that the reason given for it is held against.
struct Claim<'a> {
    position: &'a Position,
    model: &'a Model,
    mv: Move,
}

impl Claim<'_> {
    fn holds(&self, violation: &Violation) -> bool {
        use Violation as V;
        let Claim { position, model, mv } = *self;
        let (variant, turn) = (position.variant(), position.turn());
        let owner = |square| model.at(square).map(|piece| piece.owner);
        let is_candidate = |mv: Move| model.candidates().contains(&mv);
        let plain = Move::new(mv.from, mv.to);
        let can_promote = || is_candidate(mv.promoting(Role::Queen));
        let is_scheduled = position.house_rules().contains(HouseRule::ScheduledPortals);
        match *violation {
            V::GameOver(outcome) => model.outcome() == Some(outcome),
            V::OffBoard(at) => [mv.from, mv.to].contains(&at) && !variant.contains(at),
            V::NothingThere(at) => at == mv.from && model.is_empty(at),
            V::Dead(role, at) => {
                at == mv.from
                    && self.stands(role, at)
                    && !owner(at).is_some_and(|p| position.is_in(p))
            }
            V::NotYours(role, at, player) => {
                at == mv.from && model.at(at) == Some(Piece::new(player, role)) && player != turn
            }
            V::NoMovement => mv.from == mv.to,
            V::Unreachable(role, from, to) => {
                Move::new(from, to) == plain
                    && self.moves(role)
                    && self.approaches(model).is_empty()
            }
            V::Blocked(role, at) => self.stands(role, at) && self.is_in_the_way(at),
            V::OwnPiece(role, at) => at == mv.to && model.at(at) == Some(Piece::new(turn, role)),
            V::NothingToCapture(at) => {
                at == mv.to && model.at(at).is_none() && self.approaches_by(Gait::Capture)
            }
            V::PawnBlocked(role, at) => {
                let ahead = at == mv.to || self.is_in_the_way(at);
                self.stands(role, at) && ahead && self.approaches_by(Gait::Step)
            }
            V::CaptureInCastle => variant.is_castle(mv.to) && self.is_capture(),
            V::CaptureFromCastle => variant.is_castle(mv.from) && self.is_capture(),
            V::KingReturns => {
                self.moves(Role::King) && variant.is_castle(mv.to) && !variant.is_castle(mv.from)
            }
            V::KingCapture => self.stands(Role::King, mv.to) && self.is_capture(),
            V::Barred(ref pieces) => {
                self.moves(Role::King)
                    && mv.to.is_vortex()
                    && self.names(pieces, &model.barring(turn))
            }
            V::KingAttacked(ref pieces) => {
                (is_candidate(mv) || can_promote() || is_candidate(plain))
                    && self.names(pieces, &model.refuters(mv))
            }
            V::MustPromote => mv.promotion.is_none() && !is_candidate(mv) && can_promote(),
            V::NotAPromotion => mv.promotion.is_some() && !can_promote(),
            V::PromotionRole(role) => {
                mv.promotion == Some(role) && matches!(role, Role::King | Role::Pawn)
            }
            V::PromotionTooEarly(role, at) => {
                let is_living = owner(at).is_some_and(|player| position.is_in(player));
                self.stands(role, at) && is_living && !matches!(role, Role::King | Role::Pawn)
            }
            V::PromotionSpaceTaken(at) => {
                variant.is_castle(at) && at.file() == mv.from.file() && model.at(at).is_some()
            }
            V::NoCastlingRight => {
                let has_right = |wing: Wing| {
                    wing.king_move(turn) == plain
                        && position.to_setup().castling.contains(&(turn, wing))
                };
                self.moves(Role::King) && !Wing::ALL.into_iter().any(has_right)
            }
            V::CastlingBlocked(at) => self.is_on_wing(at, [5, 6], [1, 3]) && !model.is_empty(at),
            V::CastlingAttacked(at) => {
                self.is_on_wing(at, [4, 6], [2, 4]) && !model.attackers(at, turn).is_empty()
            }
            V::OntoPortal(at) => at == mv.to && model.portal_at(at).is_some(),
            V::Diverted(at) => {
                let direct = self.approaches(&model.without_portals());
                model.portal_at(at).is_some() && direct.iter().any(|(way, _)| way.contains(&at))
            }
            V::NotYourPortal(at) => at == mv.from && model.portal_at(at).is_some_and(|p| p != turn),
            V::PortalResting => self.is_resting_portal() && !is_scheduled,
            V::PortalOffSchedule(owner) => {
                self.is_resting_portal() && is_scheduled && owner == turn
            }
            V::PortalTargetTaken(at) => {
                model.portal_at(mv.from).is_some() && at == mv.to && !model.is_empty(at)
            }
            _ => panic!("teach this test when {violation:?} is true"),
        }
    }

    fn stands(&self, role: Role, at: Square) -> bool {
        self.model.at(at).is_some_and(|piece| piece.role == role)
    }

    fn moves(&self, role: Role) -> bool {
        self.model.at(self.mv.from) == Some(Piece::new(self.position.turn(), role))
    }

    fn is_resting_portal(&self) -> bool {
        let turn = self.position.turn();
        self.model.portal_at(self.mv.from) == Some(turn)
            && self.model.to_setup().resting.contains(&turn)
    }

    fn is_capture(&self) -> bool {
        self.model.at(self.mv.to).is_some_and(|victim| victim.owner != self.position.turn())
    }

    /// Whether `pieces` are exactly those on `squares`, and there is one.
    fn names(&self, pieces: &[(Role, Square)], squares: &[Square]) -> bool {
        !pieces.is_empty()
            && pieces.iter().all(|&(role, at)| self.stands(role, at))
            && sorted(pieces.iter().map(|&(_, at)| at)) == squares
    }

    /// For each line that leads to the destination, the squares before it.
    fn approaches(&self, model: &Model) -> Vec<(Vec<Square>, Gait)> {
        approaches(model, self.mv)
    }

    fn approaches_by(&self, gait: Gait) -> bool {
        self.approaches(self.model).iter().any(|&(_, by)| by == gait)
    }

    /// Whether a piece on `at` blocks a line to the destination, while no other line is open.
    fn is_in_the_way(&self, at: Square) -> bool {
        let ways = self.approaches(self.model);
        let is_open = |(way, gait): &(Vec<Square>, Gait)| {
            *gait == Gait::Free && way.iter().all(|&on| self.model.at(on).is_none())
        };
        ways.iter().any(|(way, _)| way.contains(&at)) && !ways.iter().any(is_open)
    }

    /// Whether the move is an attempt to castle, and `at` lies within that wing's span of files.
    fn is_on_wing(&self, at: Square, king_side: [u8; 2], queen_side: [u8; 2]) -> bool {
        let turn = self.position.turn();
        Wing::ALL.into_iter().zip([king_side, queen_side]).any(|(wing, [first, last])| {
            wing.king_move(turn) == Move::new(self.mv.from, self.mv.to)
                && (first..=last).any(|file| home(turn, file) == at)
        })
    }
}

fn approaches(model: &Model, mv: Move) -> Vec<(Vec<Square>, Gait)> {
    let lines = model.lines(mv.from).into_iter();
    lines
        .filter_map(|line| {
            let distance = line.squares.iter().position(|&at| at == mv.to)?;
            Some((line.squares[..distance].to_vec(), line.gait))
        })
        .collect()
}

fn routes_and_effects_are_sound(ruleset: Ruleset) {
    for position in random::positions(ruleset, sample_size(ruleset, 280)) {
        let model = Model::new(&position.to_setup());
        for mv in model.legal_moves() {
            let context = || format!("{} in {}", long(mv), fen(&position));
            check_route(&position, &model, mv, &context);
            check_effects(&position, &model, mv, &context);
        }
    }
}

fn check_route(position: &Position, model: &Model, mv: Move, context: &dyn Fn() -> String) {
    let route = position.route(mv).unwrap_or_else(|why| panic!("{why}: {}", context()));
    let context = || format!("{route:?} of {}", context());
    let [from, ref between @ .., to] = route.squares[..] else { panic!("{}", context()) };
    assert_eq!((from, to), (mv.from, mv.to), "{}", context());
    let Some(piece) = model.at(from) else {
        return assert_eq!((between, route.transit), (&[][..], None), "{}", context());
    };

    let is_portal = |at: &Square| model.portal_at(*at).is_some();
    for (index, pair) in route.squares.windows(2).enumerate() {
        if route.transit == Some(index) {
            assert!(pair.iter().all(is_portal) && pair[0] != pair[1], "{}", context());
        } else {
            assert!(touch(position.variant(), pair[0], pair[1]), "{}", context());
        }
    }
    let is_along_castle = [from, to].iter().all(|&at| position.variant().is_castle(at));
    if piece.role == Role::Knight && !is_along_castle {
        let length = if route.transit.is_some() { 3 } else { 1 };
        assert_eq!(between.len(), length, "{}", context());
    } else if position.castling_wing(mv).is_none() {
        let walked: Vec<Square> = between.iter().copied().filter(|at| !is_portal(at)).collect();
        assert_eq!(between.len() - walked.len(), route.transit.map_or(0, |_| 2), "{}", context());
        let mut ways = approaches(model, mv).into_iter();
        assert!(ways.any(|(way, _)| way == walked), "no such line: {}", context());
        assert!(walked.iter().all(|&at| model.is_empty(at)), "obstructed: {}", context());
    }
}

fn touch(variant: Variant, a: Square, b: Square) -> bool {
    let (Some(a), Some(b)) = (a.coords(), b.coords()) else {
        return a.rank().or(b.rank()) == Some(4);
    };
    let files = a.0.abs_diff(b.0);
    let wraps = variant.is_round() && files + 1 == variant.files();
    a != b && (files <= 1 || wraps) && a.1.abs_diff(b.1) <= 1
}

/// A frontend that only follows the effects must arrive at the right board.
fn check_effects(position: &Position, model: &Model, mv: Move, context: &dyn Fn() -> String) {
    let effects = position.effects(mv).unwrap_or_else(|why| panic!("{why}: {}", context()));
    let context = || format!("{effects:?} of {}", context());
    let (before, after) = (model.to_setup(), model.after(mv).to_setup());
    let mut pieces = before.pieces.clone();

    assert_eq!(pieces.remove(&mv.from), effects.piece, "{}", context());
    if let Some((at, victim)) = effects.captured {
        assert_eq!(pieces.remove(&at), Some(victim), "{}", context());
    }
    if let Some((wing, rook)) = effects.castling {
        assert_eq!(wing.king_move(before.turn), mv, "{}", context());
        assert_eq!(pieces.remove(&rook.from), Some(rook.piece), "{}", context());
        pieces.insert(rook.to, rook.piece);
    }
    let arrival = effects.piece.filter(|_| !effects.lost_in_vortex).map(|piece| (mv.to, piece));
    if let Some((at, piece)) = effects.promoted.or(arrival) {
        assert_eq!(pieces.insert(at, piece), None, "an unreported capture: {}", context());
    }
    pieces
        .retain(|_, piece| piece.role != Role::King || !effects.eliminated.contains(&piece.owner));
    assert_eq!(pieces, after.pieces, "{}", context());

    let king_is_safe = |setup: &Setup| {
        let mut pieces = setup.pieces.iter();
        let king = Piece::new(before.turn, Role::King);
        pieces.any(|(&at, &piece)| piece == king && setup.variant.is_castle(at))
    };
    let leaves = king_is_safe(&before) && !king_is_safe(&after);
    assert_eq!(effects.king_leaves_castle, leaves, "{}", context());
    assert_eq!(effects.eliminated.len() + after.order.len(), before.order.len(), "{}", context());
}
