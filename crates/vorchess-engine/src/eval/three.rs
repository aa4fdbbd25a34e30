//! Turns the standings of VorChess 3 into the lead of the player at the root.

use vorchess_core::board::Bits;
use vorchess_core::{Player, Role};

use crate::search_board::{SearchBoard, mix};

/// What two equal opponents weigh beyond one: the lead that doubles a player's odds.
const SECOND_OPPONENT: i32 = 118;
/// For each ring that the king has come, once it is time to march.
const MARCH: i32 = 70;
/// Against more force than this, a king in the field is soon mated.
const MOST_FORCE_TO_MARCH_AGAINST: i32 = 7;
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
    /// Keeps its men out of harm's way until it outweighs the others.
    Wary,
}

/// What a player likes for its own sake, beyond what the standings make of it.
#[derive(Clone, Copy, Default)]
struct Taste {
    /// For each unit of force that the others lose.
    their_force: i32,
    /// For each pawn that they lose, which would bar the Vortex to the last.
    their_pawns: i32,
    /// For each unit of its own force.
    own_force: i32,
    /// For each officer in the Castle, where none can be won or traded (V9).
    shelter: i32,
    /// For each ring that its king has come.
    haste: i32,
}

const EAGER: Taste =
    Taste { their_force: 160, their_pawns: 60, own_force: 0, shelter: -50, haste: 55 };
const EAGER_AGAINST_ONE: Taste = Taste { their_force: 40, ..EAGER };
const WARY: Taste = Taste { their_force: 15, their_pawns: 0, own_force: 30, shelter: 28, haste: 0 };
/// The percentages of the others' force between which a wary player's need of shelter fades.
const GROWING_BOLD: [i32; 2] = [50, 120];

impl Taste {
    fn new<B: SearchBoard>(root: &B, trading: Trading) -> Taste {
        match (trading, root.players().len() == 3) {
            (Trading::Eager, true) => EAGER,
            (Trading::Eager, false) => EAGER_AGAINST_ONE,
            (Trading::Wary, true) => {
                let [own, theirs] =
                    [root.army(root.turn()), root.enemies(root.turn())].map(|it| force(root, it));
                let [timid, bold] = GROWING_BOLD;
                let percent = (100 * (own + 1) / (theirs + 2)).clamp(timid, bold);
                Taste { shelter: WARY.shelter * (bold - percent) / (bold - timid), ..WARY }
            }
            (Trading::Wary, false) => Taste::default(),
        }
    }

    #[inline(always)]
    fn of<B: SearchBoard>(&self, board: &B, player: Player) -> i32 {
        self.haste * rings_come(board, player)
            + self.shelter * (board.officers(player) & !B::OPEN_GROUND).count() as i32
            + self.own_force * force(board, board.army(player))
            - self.their_pawns * (board.enemies(player) & board.role(Role::Pawn)).count() as i32
            - self.their_force * force(board, board.enemies(player))
    }
}

pub(super) struct Viewpoint {
    root: Player,
    taste: Taste,
    /// Makes a level position at the root worth nothing, as a draw is.
    level: i32,
}

impl Viewpoint {
    pub(super) fn new<B: SearchBoard>(root: &B, trading: Trading) -> Viewpoint {
        let taste = if B::FOR_THREE { Taste::new(root, trading) } else { Taste::default() };
        let level =
            SECOND_OPPONENT * i32::from(root.players().len() == 3) - taste.of(root, root.turn());
        Viewpoint { root: root.turn(), taste, level }
    }

    pub(super) fn salt(&self) -> u64 {
        mix((self.taste.shelter as u64) << 2 | self.root as u64, self.level as u64)
    }

    /// For the camp of the player to move.
    #[inline(always)]
    pub(super) fn lead<B: SearchBoard>(&self, board: &B, standings: [i32; 3]) -> i32 {
        let lead = standings[self.root.index()] - opposition(board, self.root, standings)
            + self.level
            + self.taste.of(board, self.root)
            + march(board, self.root)
            + hunt(board, self.root);
        if board.turn() == self.root { lead } else { -lead }
    }
}

/// The standing of one player who would be as hard to beat as the opponents of `root`. The weaker
/// counts as much as the stronger, or the engine would trade with the one and fall to the other.
#[inline(always)]
fn opposition<B: SearchBoard>(board: &B, root: Player, standings: [i32; 3]) -> i32 {
    let opponents = board.players().iter().filter(|&&player| player != root);
    let both = |first: i32, second: i32| first.midpoint(second) + SECOND_OPPONENT;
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
    fn an_even_trade_with_either_opponent_loses_half_of_what_is_traded() {
        let start = board(&Setup::start(Variant::VorChess3));
        let lead = |standings| Viewpoint::new(&start, Trading::Wary).lead(&start, standings);
        assert_eq!(lead([1_000, 1_500, 500]), 0);
        assert_eq!([[800, 1_300, 500], [800, 1_500, 300]].map(lead), [-100; 2]);
    }

    #[test]
    fn an_officer_leaves_the_castle_gladly_if_eager_and_freely_if_strong() {
        let gain_of_a_sortie = |mut setup: Setup, trading| {
            let (home, viewpoint) = (board(&setup), Viewpoint::new(&board(&setup), trading));
            let knight = setup.pieces.remove(&"b1".parse().unwrap()).unwrap();
            setup.pieces.insert("c3".parse().unwrap(), knight);
            viewpoint.lead(&board(&setup), [0; 3]) - viewpoint.lead(&home, [0; 3])
        };
        let mut setup = Setup::start(Variant::VorChess3);
        assert_eq!(gain_of_a_sortie(setup.clone(), Trading::Eager), 50);
        assert_eq!(gain_of_a_sortie(setup.clone(), Trading::Wary), -28);
        setup.pieces.retain(|_, piece| piece.owner == Player::White || piece.role == Role::King);
        setup.pieces.insert("j1".parse().unwrap(), Piece::new(Player::Black, Role::Queen));
        assert_eq!(gain_of_a_sortie(setup, Trading::Wary), 0);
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
