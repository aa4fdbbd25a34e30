//! What the network sees of a round board.
//!
//! Files count from the viewer's king, and each player has two views, one the mirror of the other.
//! So a position has the same value however it is turned or reflected.

use vorchess_core::board::{Bits, Board, Round};
use vorchess_core::{Player, Role};

use super::format::Network;
use super::{Accumulator, Row, centipawns, turns_to_wait};

/// The Castle and the four rings of the field.
pub const RINGS: usize = 5;
/// By role, owner and ring.
pub const KINDS_OF_MEN: usize = 6 * 2 * RINGS;
/// By the king's ring and how many men bar it, up to three.
const RACES: usize = RINGS * 4;
/// By how many of the viewer's men bar, up to three; whether pawns may promote; whether three are in.
const GUARDS: usize = 4 * 2 * 2;

/// The inputs for men come first: by whether the viewer's king has left the Castle, by kind, and by
/// files from that king.
pub(crate) const fn inputs(files: u8) -> usize {
    2 * KINDS_OF_MEN * files as usize + RACES + GUARDS
}

/// Where the men of those still in stand: who is there at all, who is an enemy, and the three bits
/// of each role.
#[derive(Clone, Copy, Default)]
struct Men([u128; 5]);

impl Men {
    #[inline(always)]
    fn of<const FILES: u8>(round: &Round<FILES>, viewer: Player) -> Men {
        let [rooks, kings] = [round.role(Role::Rook), round.role(Role::King)];
        Men([
            (round.army(viewer) | round.enemies(viewer)) & !u128::bit(Round::<FILES>::VORTEX),
            round.enemies(viewer),
            round.role(Role::Knight) | rooks | kings,
            round.role(Role::Bishop) | rooks,
            round.role(Role::Queen) | kings,
        ])
    }

    #[inline(always)]
    fn differences(&self, other: &Men) -> u128 {
        (0..5).fold(0, |spaces, plane| spaces | (self.0[plane] ^ other.0[plane]))
    }

    /// Visits the input in each view of every man on `spaces`.
    #[inline(always)]
    fn for_each<const FILES: u8>(
        &self,
        spaces: u128,
        king: King<FILES>,
        mut visit: impl FnMut([usize; 2]),
    ) {
        let files = usize::from(FILES);
        // A word at a time, since shifting 128 bits is slow.
        for first in [0, 64] {
            let planes = self.0.map(|plane| (plane >> first) as u64);
            for bit in ((spaces >> first) as u64 & planes[0]).ones() {
                let plane = |plane: usize| (planes[plane] >> bit & 1) as usize;
                let man = plane(1) | plane(2) << 1 | plane(3) << 2 | plane(4) << 3;
                let (file, ring) = coords::<FILES>(first + bit);
                let kind = usize::from(king.ring > 0) * KINDS_OF_MEN + man * RINGS + ring;
                let apart = [files + file - king.file, files + king.file - file];
                visit([kind * files + apart[0] % files, kind * files + apart[1] % files]);
            }
        }
    }
}

#[inline(always)]
fn coords<const FILES: u8>(space: u8) -> (usize, usize) {
    let (file, ring) =
        if space < 4 * FILES { (space / 4, space % 4 + 1) } else { (space % FILES, 0) };
    (file.into(), ring.into())
}

#[derive(Clone, Copy)]
struct King<const FILES: u8> {
    file: usize,
    ring: usize,
}

impl<const FILES: u8> King<FILES> {
    #[inline(always)]
    fn of(round: &Round<FILES>, player: Player) -> Self {
        let (file, ring) = coords::<FILES>((round.army(player) & round.role(Role::King)).first());
        King { file, ring }
    }

    /// The inputs that tell how the race stands, which both views share.
    #[inline(always)]
    fn situation(self, round: &Round<FILES>, player: Player) -> [usize; 2] {
        let few = |men: u128| men.count().min(3) as usize;
        let guard = few(round.barring_men(player))
            + 4 * usize::from(round.preventing_promotion().any())
            + 8 * usize::from(round.players().len() == 3);
        let first = inputs(FILES) - RACES - GUARDS;
        [first + 4 * self.ring + few(round.barring(player)), first + RACES + guard]
    }
}

/// For each player and each place of their king, the last men seen and both views' sums.
pub(crate) struct RoundSums(Vec<(Men, [Row<i16>; 2])>);

impl RoundSums {
    #[inline(always)]
    fn correction<const FILES: u8>(
        &mut self,
        network: &Network,
        round: &Round<FILES>,
        player: Player,
        phase: i32,
    ) -> i32 {
        let (men, king) = (Men::of(round, player), King::of(round, player));
        let place = 2 * player.index() + usize::from(king.ring > 0);
        let last = &mut self.0[place * usize::from(FILES) + king.file];
        let (changed, [mut plain, mut mirrored]) = (men.differences(&last.0), last.1);
        last.0.for_each(
            changed,
            king,
            #[inline(always)]
            |inputs| {
                plain.combine(network.row(inputs[0]), i16::wrapping_sub);
                mirrored.combine(network.row(inputs[1]), i16::wrapping_sub);
            },
        );
        men.for_each(
            changed,
            king,
            #[inline(always)]
            |inputs| {
                plain.combine(network.row(inputs[0]), i16::wrapping_add);
                mirrored.combine(network.row(inputs[1]), i16::wrapping_add);
            },
        );
        *last = (men, [plain, mirrored]);

        for input in king.situation(round, player) {
            plain.combine(network.row(input), i16::wrapping_add);
            mirrored.combine(network.row(input), i16::wrapping_add);
        }
        let weights = &network.outputs(phase)[turns_to_wait(round, player)];
        centipawns(plain.output(weights) + mirrored.output(weights))
    }
}

impl<const FILES: u8> Accumulator<Round<FILES>> for RoundSums {
    fn new(network: &Network) -> RoundSums {
        let (files, players) = (usize::from(FILES), usize::from(FILES / 8));
        RoundSums(vec![(Men::default(), [network.bias; 2]); players * 2 * files])
    }

    #[inline(always)]
    fn corrections(&mut self, network: &Network, round: &Round<FILES>, phase: i32) -> [i32; 3] {
        let mut corrections = [0; 3];
        for &player in round.players() {
            corrections[player.index()] = self.correction(network, round, player, phase);
        }
        corrections
    }

    #[cfg(any(test, feature = "lab"))]
    fn views(round: &Round<FILES>, player: Player) -> Vec<Vec<usize>> {
        let king = King::of(round, player);
        let mut views = vec![king.situation(round, player).to_vec(); 2];
        Men::of(round, player).for_each(u128::MAX, king, |inputs| {
            views.iter_mut().zip(inputs).for_each(|(view, input)| view.push(input));
        });
        views
    }
}
