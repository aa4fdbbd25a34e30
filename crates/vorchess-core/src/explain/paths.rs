//! Every way by which a piece could get from one square to another, walked step by step.

use super::Route;
use crate::{HouseRule, HouseRules, Piece, Player, Position, Role, Setup, Square, Variant};

/// Files and ranks.
type Step = (i8, i8);

/// Once round the largest ring, which is longer than any way through the portals.
const LONGEST_ROUTE: usize = 25;

const STRAIGHT: [Step; 4] = [(0, 1), (1, 0), (-1, 0), (0, -1)];
const DIAGONAL: [Step; 4] = [(1, 1), (-1, 1), (1, -1), (-1, -1)];

/// What a walk needs to know of a board, which need not be a valid position.
pub(super) trait Men {
    fn variant(&self) -> Variant;
    fn house_rules(&self) -> HouseRules;
    fn piece_at(&self, square: Square) -> Option<Piece>;
    fn portal(&self, owner: Player) -> Option<Square>;
}

impl Men for Position {
    fn variant(&self) -> Variant {
        Position::variant(self)
    }

    fn house_rules(&self) -> HouseRules {
        Position::house_rules(self)
    }

    fn piece_at(&self, square: Square) -> Option<Piece> {
        Position::piece_at(self, square)
    }

    fn portal(&self, owner: Player) -> Option<Square> {
        Position::portal(self, owner)
    }
}

impl Men for Setup {
    fn variant(&self) -> Variant {
        self.variant
    }

    fn house_rules(&self) -> HouseRules {
        self.house_rules
    }

    fn piece_at(&self, square: Square) -> Option<Piece> {
        self.pieces.get(&square).copied()
    }

    fn portal(&self, owner: Player) -> Option<Square> {
        let found = self.portals.iter().find(|&(_, &its_owner)| its_owner == owner);
        found.filter(|_| self.variant.has_portals()).map(|(&square, _)| square)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Portals {
    Used,
    Ignored,
}

/// What a way may end on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Gait {
    Any,
    PawnPush,
    PawnCapture,
}

impl Gait {
    pub(super) fn allows(self, capture: bool) -> bool {
        self != if capture { Gait::PawnPush } else { Gait::PawnCapture }
    }
}

pub(super) struct Way {
    pub(super) route: Route,
    pub(super) gait: Gait,
    /// The first piece that stands before the destination.
    pub(super) obstacle: Option<Square>,
}

/// The ways of the piece on `from` that reach `to`, open or not, the shortest first.
pub(super) fn ways(position: &Position, from: Square, to: Square, portals: Portals) -> Vec<Way> {
    let mut ways = Vec::new();
    Walker::new(position, from, to, portals).for_each_way(|way| ways.push(way));
    ways.sort_by_key(|way| way.route.squares.len());
    ways
}

/// The first of [`ways`] that is open, and fit for a capture or for a quiet move.
pub(super) fn open_way(men: &impl Men, from: Square, to: Square, captures: bool) -> Option<Way> {
    let mut best: Option<Way> = None;
    let walker = Walker { only_open: true, ..Walker::new(men, from, to, Portals::Used) };
    walker.for_each_way(|way| {
        let is_shorter = |best: &Way| way.route.squares.len() < best.route.squares.len();
        if way.gait.allows(captures) && best.as_ref().is_none_or(is_shorter) {
            best = Some(way);
        }
    });
    best
}

struct Walker<'a, M> {
    men: &'a M,
    variant: Variant,
    from: Square,
    to: Square,
    /// Where the portals stand, if they are used.
    portals: Option<(Square, Square)>,
    /// Whether a walk is given up at an obstacle.
    only_open: bool,
}

impl<M: Men> Walker<'_, M> {
    fn new(men: &M, from: Square, to: Square, portals: Portals) -> Walker<'_, M> {
        let pair = men.portal(Player::White).zip(men.portal(Player::Black));
        let portals = pair.filter(|_| portals == Portals::Used);
        Walker { men, variant: men.variant(), from, to, portals, only_open: false }
    }

    fn for_each_way(&self, visit: impl FnMut(Way)) {
        let Some(piece) = self.men.piece_at(self.from) else { return };
        if self.men.house_rules().contains(HouseRule::FreeCastle)
            && self.variant.is_castle(self.from)
            && self.variant.is_castle(self.to)
        {
            let slide = |across| self.walk(None, (across, 0), usize::MAX, Gait::Any);
            return [1, -1].into_iter().filter_map(slide).for_each(visit);
        }
        let (steps, limit): (&[[Step; 4]], _) = match piece.role {
            Role::Pawn => return self.pawn_ways(piece.owner).for_each(visit),
            Role::Knight => return self.knight_ways().for_each(visit),
            Role::Bishop => (&[DIAGONAL], usize::MAX),
            Role::Rook => (&[STRAIGHT], usize::MAX),
            Role::Queen => (&[STRAIGHT, DIAGONAL], usize::MAX),
            Role::King => (&[STRAIGHT, DIAGONAL], 1),
        };
        let steps = steps.as_flattened().iter();
        steps.filter_map(|&step| self.walk(None, step, limit, Gait::Any)).for_each(visit);
    }

    /// V7, P5.
    fn pawn_ways(&self, owner: Player) -> impl Iterator<Item = Way> {
        let ascends = self.variant.is_round() || owner == Player::White;
        let (ahead, home) = if ascends { (1, 1) } else { (-1, 6) };
        let steps = if self.from.rank() == Some(home) { 2 } else { 1 };
        let captures = [1, -1].into_iter().filter(|_| !self.to.is_vortex());
        captures
            .filter_map(move |across| self.walk(None, (across, ahead), 1, Gait::PawnCapture))
            .chain(self.walk(None, (0, ahead), steps, Gait::PawnPush))
    }

    /// P3: a straight step over anything, then a diagonal one.
    fn knight_ways(&self) -> impl Iterator<Item = Way> {
        let leaps =
            DIAGONAL.into_iter().flat_map(|step| [((0, step.1), step), ((step.0, 0), step)]);
        leaps.filter_map(|(straight, diagonal)| {
            self.walk(Some(self.neighbour(self.from, straight)?), diagonal, 1, Gait::Any)
        })
    }

    /// Up to `limit` steps, starting from `over` if the piece has leapt there.
    fn walk(&self, over: Option<Square>, step: Step, limit: usize, gait: Gait) -> Option<Way> {
        // Most walks lead nowhere, so nothing is allocated until one arrives.
        let (mut squares, mut length) = ([self.from; LONGEST_ROUTE], 1);
        let mut pass = |square: Square| {
            squares[length] = square;
            length += 1;
            length - 1
        };
        let (mut transit, mut obstacle) = (None, None);
        let mut here = over.inspect(|&over| _ = pass(over)).unwrap_or(self.from);
        for _ in 0..limit {
            here = self.neighbour(here, step)?;
            if let Some(exit) = self.exit(here) {
                transit = Some(pass(here));
                pass(exit);
                here = self.neighbour(exit, step).filter(|&next| self.exit(next).is_none())?;
            }
            let last = pass(here);
            if here == self.from {
                return None;
            } else if here == self.to {
                let route = Route { squares: squares[..=last].to_vec(), transit };
                return Some(Way { route, gait, obstacle });
            }
            obstacle = obstacle.or(self.men.piece_at(here).map(|_| here));
            if self.only_open && obstacle.is_some() {
                return None;
            }
        }
        None
    }

    /// The other portal, if one stands on `entry`.
    fn exit(&self, entry: Square) -> Option<Square> {
        let (white, black) = self.portals?;
        (entry == white).then_some(black).or((entry == black).then_some(white))
    }

    /// V4, V5: files wrap round, the Vortex is ring 6 of each, and nothing leaves it.
    fn neighbour(&self, square: Square, (across, ahead): Step) -> Option<Square> {
        let variant = self.variant;
        let (file, rank) = square.coords()?;
        let rank = rank.checked_add_signed(ahead)?;
        let file = match variant.is_round() {
            true if rank == variant.ranks() => return Some(Square::VORTEX),
            true => (file + variant.files()).checked_add_signed(across)? % variant.files(),
            false => file.checked_add_signed(across)?,
        };
        Square::new(file, rank).filter(|&next| variant.contains(next))
    }
}
