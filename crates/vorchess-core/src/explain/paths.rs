//! Every way by which a piece could get from one square to another, walked step by step.

use super::Route;
use crate::{Player, Position, Role, Square};

/// Files and ranks.
type Step = (i8, i8);

/// Once round the largest ring, which is longer than any way through the portals.
const LONGEST_ROUTE: usize = 25;

const STRAIGHT: [Step; 4] = [(0, 1), (1, 0), (-1, 0), (0, -1)];
const DIAGONAL: [Step; 4] = [(1, 1), (-1, 1), (1, -1), (-1, -1)];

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
    let Some(piece) = position.piece_at(from) else { return Vec::new() };
    let walker = Walker { position, from, to, portals };
    let slides = |steps: &[Step], limit: usize| {
        steps.iter().filter_map(|&step| walker.walk(None, step, limit, Gait::Any)).collect()
    };
    let mut ways: Vec<Way> = match piece.role {
        Role::Pawn => walker.pawn_ways(piece.owner),
        Role::Knight => walker.knight_ways(),
        Role::Bishop => slides(&DIAGONAL, usize::MAX),
        Role::Rook => slides(&STRAIGHT, usize::MAX),
        Role::Queen => slides(&[STRAIGHT, DIAGONAL].concat(), usize::MAX),
        Role::King => slides(&[STRAIGHT, DIAGONAL].concat(), 1),
    };
    ways.sort_by_key(|way| way.route.squares.len());
    ways
}

struct Walker<'a> {
    position: &'a Position,
    from: Square,
    to: Square,
    portals: Portals,
}

impl Walker<'_> {
    /// V7, P5.
    fn pawn_ways(&self, owner: Player) -> Vec<Way> {
        let ascends = self.position.variant().is_round() || owner == Player::White;
        let (ahead, home) = if ascends { (1, 1) } else { (-1, 6) };
        let steps = if self.from.rank() == Some(home) { 2 } else { 1 };
        let captures = [1, -1].into_iter().filter(|_| !self.to.is_vortex());
        captures
            .filter_map(|across| self.walk(None, (across, ahead), 1, Gait::PawnCapture))
            .chain(self.walk(None, (0, ahead), steps, Gait::PawnPush))
            .collect()
    }

    /// P3: a straight step over anything, then a diagonal one.
    fn knight_ways(&self) -> Vec<Way> {
        let leaps =
            DIAGONAL.into_iter().flat_map(|step| [((0, step.1), step), ((step.0, 0), step)]);
        leaps
            .filter_map(|(straight, diagonal)| {
                self.walk(Some(self.neighbour(self.from, straight)?), diagonal, 1, Gait::Any)
            })
            .collect()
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
            obstacle = obstacle.or(self.position.piece_at(here).map(|_| here));
        }
        None
    }

    /// The other portal, if one stands on `entry`.
    fn exit(&self, entry: Square) -> Option<Square> {
        let owner = self.position.portal_at(entry).filter(|_| self.portals == Portals::Used)?;
        self.position.portal(owner.opponent())
    }

    /// V4, V5: files wrap round, the Vortex is ring 6 of each, and nothing leaves it.
    fn neighbour(&self, square: Square, (across, ahead): Step) -> Option<Square> {
        let variant = self.position.variant();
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
