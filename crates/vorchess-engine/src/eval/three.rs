//! Turns the standings of VorChess 3 into the lead of the player at the root.

use vorchess_core::board::Bits;
use vorchess_core::{Player, Role};

use crate::search_board::{SearchBoard, mix};

/// What two equal opponents weigh beyond one: the lead that doubles a player's odds.
const SECOND_OPPONENT: i32 = 118;
/// What the weaker opponent adds to the stronger, at every [`GAP_STEP`] of the gap between them:
/// `170 * ln(1 + exp(-gap / 170))`, so that a lead stays the logarithm of the odds of winning.
const WEAKER_OPPONENT: [i32; 17] =
    [SECOND_OPPONENT, 89, 66, 48, 34, 24, 17, 12, 8, 6, 4, 3, 2, 1, 1, 0, 0];
const GAP_STEP: i32 = 64;
/// What an eager player gets for each unit of force that the others lose, besides its worth: against
/// one, and against two.
const EAGERNESS: [i32; 2] = [40, 160];
/// The same for each of their pawns, which would bar the Vortex to the last.
const EAGERNESS_FOR_PAWNS: i32 = 60;
/// What it gives to have an officer out of the Castle, where none can be traded (V9).
const SORTIE: i32 = 50;
/// And for each ring that its king has come.
const HASTE: i32 = 55;
/// For each ring that the king has come, once it is time to march.
const MARCH: i32 = 70;
/// Against more force than this, a king in the field is soon mated.
const MOST_FORCE_TO_MARCH_AGAINST: i32 = 5;
/// A king with no more force than this beside it is hunted.
const MOST_FORCE_OF_THE_HUNTED: i32 = 1;
/// For each flight that a hunted king has lost: along ring 5, and elsewhere.
const FLIGHTS: [i32; 2] = [70, 25];
/// For each file by which a king or a knight has neared it.
const APPROACH: i32 = 10;
/// For having put one of two such kings out, which is more than the chase was worth.
const KILL: i32 = 300;

/// How a player weighs a trade with one opponent while the other looks on.
#[derive(Clone, Copy)]
pub(crate) enum Trading {
    /// Glad of every trade and of every step inwards, so that the game goes somewhere.
    Eager,
    /// By what it does to their chance of winning.
    Wary,
}

pub(super) struct Viewpoint {
    root: Player,
    /// One of [`EAGERNESS`], for a player who is eager.
    eagerness: Option<i32>,
    /// Makes a level position at the root worth nothing, as a draw is.
    level: i32,
}

impl Viewpoint {
    pub(super) fn new<B: SearchBoard>(root: &B, trading: Trading) -> Viewpoint {
        let has_three = root.players().len() == 3;
        let is_eager = B::FOR_THREE && matches!(trading, Trading::Eager);
        let eagerness = is_eager.then_some(EAGERNESS[usize::from(has_three)]);
        let level = SECOND_OPPONENT * i32::from(has_three)
            - eagerness.map_or(0, |eagerness| progress(root, root.turn(), eagerness));
        Viewpoint { root: root.turn(), eagerness, level }
    }

    pub(super) fn salt(&self) -> u64 {
        mix(self.root as u64, self.level as u64)
    }

    /// For the camp of the player to move.
    #[inline(always)]
    pub(super) fn lead<B: SearchBoard>(&self, board: &B, standings: [i32; 3]) -> i32 {
        let mut lead = standings[self.root.index()] - opposition(board, self.root, standings)
            + self.level
            + march(board, self.root)
            + hunt(board, self.root);
        if let Some(eagerness) = self.eagerness {
            lead += progress(board, self.root, eagerness);
        }
        if board.turn() == self.root { lead } else { -lead }
    }
}

/// The standing of one player who would be as hard to beat as the opponents of `root`.
#[inline(always)]
fn opposition<B: SearchBoard>(board: &B, root: Player, standings: [i32; 3]) -> i32 {
    let opponents = board.players().iter().filter(|&&player| player != root);
    let both = |first: i32, second: i32| {
        let gap = (first - second).abs().min(15 * GAP_STEP);
        let (step, part) = ((gap / GAP_STEP) as usize, gap % GAP_STEP);
        let added = WEAKER_OPPONENT[step] * (GAP_STEP - part) + WEAKER_OPPONENT[step + 1] * part;
        first.max(second) + added / GAP_STEP
    };
    opponents.map(|player| standings[player.index()]).reduce(both).unwrap_or(0)
}

/// One for each minor piece among `men`, and two for each major one.
#[inline(always)]
fn force<B: SearchBoard>(board: &B, men: B::Set) -> i32 {
    let majors = board.role(Role::Rook) | board.role(Role::Queen);
    let officers = majors | board.role(Role::Knight) | board.role(Role::Bishop);
    ((men & officers).count() + (men & majors).count()) as i32
}

/// The rings that the king of `player` has come from the Castle.
#[inline(always)]
fn rings_come<B: SearchBoard>(board: &B, player: Player) -> i32 {
    let king = board.army(player) & board.role(Role::King) & B::OPEN_GROUND;
    king.ones().find_map(|king| board.square_of(king).coords()).map_or(0, |(_, ring)| ring.into())
}

/// What an eager player makes of how near the game is to an end.
#[inline(always)]
fn progress<B: SearchBoard>(board: &B, root: Player, eagerness: i32) -> i32 {
    let enemies = board.enemies(root);
    HASTE * rings_come(board, root)
        - eagerness * force(board, enemies)
        - EAGERNESS_FOR_PAWNS * (enemies & board.role(Role::Pawn)).count() as i32
        - SORTIE * (board.officers(root) & !B::OPEN_GROUND).count() as i32
}

/// Pieces in the Castle cannot be won (V9), so only the king's march makes them come out and fight.
#[inline(always)]
fn march<B: SearchBoard>(board: &B, root: Player) -> i32 {
    let theirs = force(board, board.enemies(root));
    if theirs > MOST_FORCE_TO_MARCH_AGAINST {
        return 0;
    }
    MARCH * rings_come(board, root) * (force(board, board.army(root)) - theirs + 2).clamp(0, 4) / 4
}

/// Two kings bar the Vortex in turns for ever unless one is hunted down, which no short search sees.
#[inline(always)]
fn hunt<B: SearchBoard>(board: &B, root: Player) -> i32 {
    if force(board, board.enemies(root)) > MOST_FORCE_OF_THE_HUNTED || !board.officers(root).any() {
        return 0;
    }
    let prey = board.players().iter().filter(|&&player| player != root);
    let tightest = prey.map(|&prey| mating_net(board, root, prey)).fold(0, i32::max);
    tightest + KILL * i32::from(board.players().len() == 2)
}

#[inline(never)]
fn mating_net<B: SearchBoard>(board: &B, hunter: Player, prey: Player) -> i32 {
    let (kings, army) = (board.role(Role::King) & B::OPEN_GROUND, board.army(prey));
    let Some(king) = (kings & army).ones().next() else { return 0 };
    let occupied = board.occupied() ^ B::Set::bit(king);
    let steps = (board.reach(Role::King, king, occupied) & B::OPEN_GROUND & !army).ones();
    let flights = steps.filter(|&to| !(board.attackers(to, occupied) & occupied & !army).any());
    let posts = board.barring_spaces(Role::King);
    let room: i32 = flights.map(|to| FLIGHTS[usize::from(!posts.has(to))]).sum();
    let file = |space| board.square_of(space).file().map_or(0, i32::from);
    // Twelve files are half the ring, and two are near enough.
    let nearness = |from| ((file(from) - file(king)).abs() - 12).abs().min(10);
    let slow = board.army(hunter) & (kings | board.role(Role::Knight)) & B::OPEN_GROUND;
    2 * FLIGHTS[0] + 3 * FLIGHTS[1] - room + APPROACH * slow.ones().map(nearness).sum::<i32>()
}

#[cfg(test)]
mod tests {
    use vorchess_core::board::{AnyBoard, Round};
    use vorchess_core::{Piece, Position, Setup, Variant};

    use super::*;

    fn board(setup: &Setup) -> Round<24> {
        match Position::from_setup(setup).unwrap().board() {
            AnyBoard::VorChess3(round) => *round,
            other => panic!("{other:?}"),
        }
    }

    #[test]
    fn a_lead_is_the_logarithm_of_the_odds_against_both_others() {
        let start = board(&Setup::start(Variant::VorChess3));
        let viewpoint = Viewpoint::new(&start, Trading::Wary);
        for standings in [[0, 0, 0], [-200, -200, 0], [300, 10, 100], [50, -900, 700]] {
            let [own, next, last] = standings.map(|it| (f64::from(it) / 170.0).exp());
            let exact = 170.0 * (2.0 * own / (next + last)).ln();
            assert!((f64::from(viewpoint.lead(&start, standings)) - exact).abs() < 2.0);
        }
    }

    #[test]
    fn a_bare_king_is_approached_the_short_way_round() {
        let hunt_from = |knight: &str| {
            let mut setup = Setup::empty(Variant::VorChess3);
            for (square, owner, role) in [
                (knight, Player::White, Role::Knight),
                ("e1", Player::White, Role::King),
                ("b5", Player::Black, Role::King),
                ("u1", Player::Red, Role::King),
            ] {
                setup.pieces.insert(square.parse().unwrap(), Piece::new(owner, role));
            }
            hunt(&board(&setup), Player::White)
        };
        assert_eq!(["n2", "h2", "w2"].map(hunt_from), [0, 6 * APPROACH, 9 * APPROACH]);
    }

    #[test]
    fn the_king_marches_only_once_the_others_are_weak() {
        let mut setup = Setup::start(Variant::VorChess3);
        let king = setup.pieces.remove(&"e1".parse().unwrap()).unwrap();
        setup.pieces.insert("e3".parse().unwrap(), king);
        assert_eq!(march(&board(&setup), Player::White), 0);
        setup.pieces.retain(|_, piece| {
            piece.owner == Player::White || matches!(piece.role, Role::King | Role::Queen)
        });
        assert_eq!(march(&board(&setup), Player::White), 2 * MARCH);
    }
}
