//! Turns the standings of VorChess 3 into the lead of the player at the root.

use vorchess_core::board::Bits;
use vorchess_core::{Player, Role};

use super::LARGEST_VALUE;
use crate::search_board::{SearchBoard, mix};

/// An opponent further than this behind the other counts no less, nor does one who is out.
const HOPELESS: i32 = 1_200;
/// What an opponent's loss counts, in percent: from what it takes off their mean to a little over all of it.
const LOSS_PERCENTS: [i32; 2] = [50, 120];
/// For each officer out of the Castle, while the others can be left to fight each other.
const EXPOSURE: i32 = 25;
/// For each ring that the king has come, once it is time to march.
const MARCH: i32 = 70;
/// Against more force than this, a king in the field is soon mated.
const MOST_FORCE_TO_MARCH_AGAINST: i32 = 5;

/// How a player weighs a trade with one opponent while the other looks on.
#[derive(Clone, Copy)]
pub(crate) enum Trading {
    /// As if there were no third player.
    Eager,
    /// By what it does to their share of all that is left.
    Wary,
}

pub(super) struct Viewpoint {
    root: Player,
    /// The mean standing of the opponents when the search began, and what their losses from then on
    /// count. `None` if only one was left.
    opposition: Option<(i32, i32)>,
    /// What is left of [`EXPOSURE`], which fades as the root outgrows the others.
    exposure: i32,
}

impl Viewpoint {
    pub(super) fn new<B: SearchBoard>(
        root: &B,
        standings: [i32; 3],
        trading: Trading,
    ) -> Viewpoint {
        let [least, most] = LOSS_PERCENTS;
        let opposition = (root.players().len() == 3).then(|| {
            let mean = opposition(root, root.turn(), standings);
            let percent = match trading {
                Trading::Eager => 100,
                Trading::Wary => 50 * standings[root.turn().index()] / mean.max(100),
            };
            (mean, percent.clamp(least, most))
        });
        let exposure = match (trading, opposition) {
            (Trading::Wary, Some((_, percent))) => EXPOSURE * (most - percent) / (most - least),
            _ => 0,
        };
        Viewpoint { root: root.turn(), opposition, exposure }
    }

    pub(super) fn salt(&self) -> u64 {
        let (mean, percent) = self.opposition.unwrap_or_default();
        mix(self.root as u64 + 4 * percent as u64, mean as u64)
    }

    /// For the camp of the player to move.
    #[inline(always)]
    pub(super) fn lead<B: SearchBoard>(&self, board: &B, standings: [i32; 3]) -> i32 {
        let own = standings[self.root.index()];
        let lead = match self.opposition {
            Some((at_first, percent)) => {
                let lost = 2 * (at_first - opposition(board, self.root, standings));
                let exposed = (board.officers(self.root) & B::OPEN_GROUND).count() as i32;
                own - at_first + lost * percent / 100 - self.exposure * exposed
            }
            None => 2 * own - standings.iter().sum::<i32>(),
        } + march(board, self.root);
        if board.turn() == self.root { lead } else { -lead }
    }
}

/// The mean standing of the two who began against `root`.
#[inline(always)]
fn opposition<B: SearchBoard>(board: &B, root: Player, standings: [i32; 3]) -> i32 {
    let (mut stronger, mut weaker) = (-LARGEST_VALUE, -LARGEST_VALUE);
    for player in board.players().iter().filter(|&&player| player != root) {
        let standing = standings[player.index()];
        (stronger, weaker) = (stronger.max(standing), weaker.max(stronger.min(standing)));
    }
    stronger.midpoint(weaker.max(stronger - HOPELESS))
}

/// Pieces in the Castle cannot be won (V9), so only the king's march makes them come out and fight.
#[inline(always)]
fn march<B: SearchBoard>(board: &B, root: Player) -> i32 {
    let majors = board.role(Role::Rook) | board.role(Role::Queen);
    let officers = majors | board.role(Role::Knight) | board.role(Role::Bishop);
    let force = |men: B::Set| ((men & officers).count() + (men & majors).count()) as i32;
    let (theirs, king) = (force(board.enemies(root)), board.army(root) & board.role(Role::King));
    if theirs > MOST_FORCE_TO_MARCH_AGAINST || !king.any() {
        return 0;
    }
    let ring = board.square_of(king.first()).coords().map_or(0, |(_, ring)| i32::from(ring));
    MARCH * ring * (force(board.army(root)) - theirs + 2).clamp(0, 4) / 4
}

#[cfg(test)]
mod tests {
    use vorchess_core::board::{AnyBoard, Round};
    use vorchess_core::{Position, Setup, Variant};

    use super::*;

    fn board(setup: &Setup) -> Round<24> {
        match Position::from_setup(setup).unwrap().board() {
            AnyBoard::VorChess3(round) => *round,
            other => panic!("{other:?}"),
        }
    }

    #[test]
    fn an_even_trade_is_welcome_only_to_one_who_outweighs_both_others() {
        let start = board(&Setup::start(Variant::VorChess3));
        let gain = |own: i32, trading| {
            let viewpoint = Viewpoint::new(&start, [own, 1_000, 1_000], trading);
            viewpoint.lead(&start, [own - 200, 800, 1_000])
                - viewpoint.lead(&start, [own, 1_000, 1_000])
        };
        assert_eq!([1_000, 2_000, 3_000].map(|own| gain(own, Trading::Wary)), [-100, 0, 40]);
        assert_eq!(gain(1_000, Trading::Eager), 0);
    }

    #[test]
    fn an_officer_in_the_field_is_a_worry_only_to_one_who_is_outweighed() {
        let mut setup = Setup::start(Variant::VorChess3);
        let home = board(&setup);
        let knight = setup.pieces.remove(&"b1".parse().unwrap()).unwrap();
        setup.pieces.insert("c3".parse().unwrap(), knight);
        let cost = |own: i32, trading| {
            let standings = [own, 1_000, 1_000];
            let viewpoint = Viewpoint::new(&home, standings, trading);
            viewpoint.lead(&home, standings) - viewpoint.lead(&board(&setup), standings)
        };
        assert_eq!([1_000, 3_000].map(|own| cost(own, Trading::Wary)), [EXPOSURE, 0]);
        assert_eq!(cost(1_000, Trading::Eager), 0);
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
