//! What can be seen of a position without a search.

use vorchess_core::{Move, Piece, Player, Position, Role, Square};

/// A slide along a ring of so many steps has turned far enough to be overlooked.
const STEPS_ROUND_THE_RING: usize = 3;

/// A piece where it stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Man {
    /// What it is.
    pub piece: Piece,
    /// Where.
    pub square: Square,
}

impl Man {
    pub(super) fn on(position: &Position, square: Square) -> Option<Man> {
        Some(Man { piece: position.piece_at(square)?, square })
    }

    /// The living man that `mv` takes.
    pub(super) fn taken_by(position: &Position, mv: Move) -> Option<Man> {
        let (square, piece) = position.captured(mv)?;
        position.is_in(piece.owner).then_some(Man { piece, square })
    }

    pub(super) fn worth(self) -> i32 {
        worth(self.piece.role)
    }
}

/// How a move or an attack gets there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Way {
    /// As it would in chess.
    Direct,
    /// Along a ring, for three steps or more.
    RoundTheRing,
    /// In at one portal and out of the other.
    ThroughPortals,
}

impl Way {
    pub(super) fn of(position: &Position, mv: Move) -> Way {
        let route = position.route_in_reach(mv);
        let is_along_a_ring = position.variant().is_round() && mv.from.rank() == mv.to.rank();
        match route.transit {
            Some(_) => Way::ThroughPortals,
            None if is_along_a_ring && route.squares.len() > STEPS_ROUND_THE_RING => {
                Way::RoundTheRing
            }
            None => Way::Direct,
        }
    }

    /// That of the check which `attacker` gives to one of the others, if there is one.
    pub(super) fn of_check(position: &Position, attacker: Player) -> Option<Way> {
        let checks = rivals(position, attacker).flat_map(|rival| {
            let checkers = position.checkers(rival).into_iter();
            checkers.filter_map(move |from| Some(Move::new(from, position.king(rival)?)))
        });
        checks
            .filter(|check| position.piece_at(check.from).is_some_and(|it| it.owner == attacker))
            .map(|check| Way::of(position, check))
            .max()
    }
}

/// In pawns. A king is never taken.
pub(super) fn worth(role: Role) -> i32 {
    [1, 3, 3, 5, 9, 0][role.index()]
}

/// The others who are still in.
pub(super) fn rivals(position: &Position, player: Player) -> impl Iterator<Item = Player> {
    position.players().iter().copied().filter(move |&other| other != player)
}

/// The ring of the king of `player`, from 1, on a round board.
pub(super) fn ring_of_king(position: &Position, player: Player) -> Option<u8> {
    Some(position.king(player).filter(|_| position.variant().is_round())?.rank()? + 1)
}

/// Whether the king of `player` could step into the Vortex, given the move.
pub(super) fn could_enter(position: &Position, player: Player) -> bool {
    let entry = position.king(player).map(|king| Move::new(king, Square::VORTEX));
    entry.zip(position.with_turn_of(player)).is_some_and(|(entry, theirs)| theirs.is_legal(entry))
}

pub(super) fn is_won_by(position: &Position, player: Player) -> bool {
    position.outcome().is_some_and(|outcome| outcome.winner == Some(player))
}

/// The moves that end the game in the mover's favour.
pub fn wins_at_once(position: &Position) -> Vec<Move> {
    let legal = position.legal_moves();
    let wins = position.successors(&legal).filter(|(_, next)| is_won_by(next, position.turn()));
    wins.map(|(mv, _)| mv).collect()
}

/// What `mv` takes and promotes to, less what it loses in the Vortex.
pub(super) fn swing(position: &Position, mv: Move) -> i32 {
    let lost = Man::on(position, mv.from).filter(|_| mv.to.is_vortex()).map_or(0, Man::worth);
    let changed = mv.promotion.map_or(-lost, |role| worth(role) - worth(Role::Pawn));
    Man::taken_by(position, mv).map_or(0, Man::worth) + changed
}

/// Static exchange evaluation by legal moves: what `mv` wins once the captures on its square are
/// over, each made with the cheapest man and only if it pays.
pub(super) fn exchange(position: &Position, mv: Move) -> i32 {
    let Ok(next) = position.after(mv) else { return 0 };
    let occupant = next.piece_at(mv.to).filter(|it| !mv.to.is_vortex() && it.role != Role::King);
    let retakes = occupant.into_iter().flat_map(|it| rivals(&next, it.owner)).flat_map(|rival| {
        let theirs = next.with_turn_of(rival);
        let moves = theirs.as_ref().map_or(Vec::new(), |theirs| theirs.moves_to(mv.to));
        moves.into_iter().filter_map(move |retake| Some((theirs.clone()?, retake)))
    });
    let cheapest = retakes.min_by_key(|(theirs, retake)| {
        (theirs.piece_at(retake.from).map(|it| it.role.index()), -swing(theirs, *retake))
    });
    swing(position, mv) - cheapest.map_or(0, |(theirs, retake)| exchange(&theirs, retake).max(0))
}

/// The most that the player to move can win by one exchange.
pub fn best_exchange(position: &Position) -> i32 {
    let gaining = position.legal_moves().into_iter().filter(|&mv| swing(position, mv) > 0);
    gaining.map(|mv| exchange(position, mv)).fold(0, i32::max)
}
