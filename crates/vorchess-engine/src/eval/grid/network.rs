//! A small neural network that corrects the sum of the square board's terms.
//!
//! Each player's view of the men feeds the same layer of neurons. A neuron's sum is clipped and
//! squared, then weighed by whether the view is the mover's, and by the phase.

use std::array::from_fn;

use vorchess_core::board::{Bits, Board, Grid};
use vorchess_core::{Player, Role};

use crate::eval::OPENING;

/// The width of the layer.
pub const NEURONS: usize = 64;
/// By role, owner and square, from the highest bits to the lowest.
pub const INPUTS: usize = 6 * 2 * 64;
/// The inputs, the bias, then the outputs: the mover's and the other's in the opening, and in the ending.
pub const ROWS: usize = INPUTS + 5;
/// The sum at which a neuron is fully on.
pub const FULLY_ON: i16 = 255;
/// The centipawns that a neuron which is fully on gives for each unit of its output weight.
pub const CENTIPAWNS_PER_OUTPUT: i32 = 5;

const QUEENSIDE: u64 = 0x0F0F_0F0F_0F0F_0F0F;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(64))]
struct Row<T>([T; NEURONS]);

/// The weights of the network.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Network {
    /// Padded to a power of two, so that indexing needs no check.
    rows: Box<[Row<i8>; ROWS.next_power_of_two()]>,
    /// By phase: for the mover's view, and for the other's.
    outputs: Vec<[Row<i16>; 2]>,
}

impl Network {
    /// Reads [`ROWS`] rows of [`NEURONS`] signed bytes. Each is stored as its wrapping difference
    /// from the row before, which compresses better.
    ///
    /// # Panics
    /// If there are more or fewer.
    pub fn from_bytes(bytes: &[u8]) -> Network {
        assert_eq!(bytes.len(), ROWS * NEURONS, "the size of a network");
        let mut rows = Box::new([Row([0; NEURONS]); ROWS.next_power_of_two()]);
        let mut weights = [0; NEURONS];
        for (row, bytes) in rows.iter_mut().zip(bytes.as_chunks::<NEURONS>().0) {
            weights = from_fn(|neuron| bytes[neuron].wrapping_add(weights[neuron]));
            row.0 = weights.map(u8::cast_signed);
        }
        let blend = |phase: i32, view: usize, neuron: usize| {
            let [opening, ending] =
                [1, 3].map(|row| i32::from(rows[INPUTS + row + view].0[neuron]));
            (opening * phase + ending * (OPENING - phase) + OPENING / 2).div_euclid(OPENING) as i16
        };
        let outputs = (0..=OPENING)
            .map(|phase| from_fn(|view| Row(from_fn(|neuron| blend(phase, view, neuron)))))
            .collect();
        Network { rows, outputs }
    }
}

/// Where the men stand: who is there at all, who is Black's, and the three bits of each role.
#[derive(Clone, Copy, Default)]
pub(crate) struct Men([u64; 5]);

impl Men {
    #[inline(always)]
    fn of<const PORTALS: bool>(grid: &Grid<PORTALS>) -> Men {
        let [rooks, kings] = [grid.role(Role::Rook), grid.role(Role::King)];
        Men([
            grid.army(Player::White) | grid.army(Player::Black),
            grid.army(Player::Black),
            grid.role(Role::Knight) | rooks | kings,
            grid.role(Role::Bishop) | rooks,
            grid.role(Role::Queen) | kings,
        ])
    }

    /// The inputs for the men on `squares`, before a view is applied.
    #[inline(always)]
    pub(crate) fn inputs(&self, squares: u64) -> impl Iterator<Item = usize> {
        (squares & self.0[0]).ones().map(|square| {
            let bit = |plane: usize| (self.0[plane] >> square & 1) as usize;
            usize::from(square) | bit(1) << 6 | bit(2) << 7 | bit(3) << 8 | bit(4) << 9
        })
    }

    #[inline(always)]
    fn differences(&self, other: &Men) -> u64 {
        (0..5).fold(0, |squares, plane| squares | (self.0[plane] ^ other.0[plane]))
    }
}

/// A position as the network sees it.
#[derive(Clone, Copy)]
pub(crate) struct Features {
    pub(crate) men: Men,
    /// XORed into an input, White's and Black's: each sees themselves as White, with the king on the right.
    pub(crate) views: [usize; 2],
    mover: Player,
}

impl Features {
    #[inline(always)]
    pub(crate) fn of<const PORTALS: bool>(grid: &Grid<PORTALS>) -> Features {
        let mirror =
            |player| 7 * usize::from((grid.role(Role::King) & grid.army(player) & QUEENSIDE).any());
        let views = [mirror(Player::White), mirror(Player::Black) ^ 56 ^ 64];
        Features { men: Men::of(grid), views, mover: grid.turn() }
    }
}

/// The neurons' sums for the last position seen with the kings on each pair of wings. The next one
/// differs in a few men, so little is added and taken away.
pub(crate) struct Accumulators<'a> {
    network: &'a Network,
    last: [(Men, [Row<i16>; 2]); 4],
}

impl<'a> Accumulators<'a> {
    pub(crate) fn new(network: &'a Network) -> Accumulators<'a> {
        let bias = Row(network.rows[INPUTS].0.map(i16::from));
        Accumulators { network, last: [(Men::default(), [bias; 2]); 4] }
    }

    /// In centipawns, for the mover.
    #[inline(always)]
    pub(crate) fn correction(
        &mut self,
        Features { men, views, mover }: Features,
        phase: i32,
    ) -> i32 {
        let rows = &self.network.rows;
        let last = &mut self.last[(views[0] & 1) | (views[1] & 2)];
        let (changed, mut sums) = (men.differences(&last.0), last.1);
        for input in last.0.inputs(changed) {
            for (sums, view) in sums.iter_mut().zip(views) {
                sums.combine(&rows[(input ^ view) % rows.len()], i16::wrapping_sub);
            }
        }
        for input in men.inputs(changed) {
            for (sums, view) in sums.iter_mut().zip(views) {
                sums.combine(&rows[(input ^ view) % rows.len()], i16::wrapping_add);
            }
        }
        *last = (men, sums);

        let (outputs, mover) = (&self.network.outputs[phase as usize], mover.index() & 1);
        let total = last.1[0].output(&outputs[mover]) + last.1[1].output(&outputs[1 - mover]);
        total / (i32::from(FULLY_ON).pow(2) / CENTIPAWNS_PER_OUTPUT)
    }
}

impl Row<i16> {
    #[inline(always)]
    fn combine(&mut self, weights: &Row<i8>, with: impl Fn(i16, i16) -> i16) {
        for neuron in 0..NEURONS {
            self.0[neuron] = with(self.0[neuron], weights.0[neuron].into());
        }
    }

    /// Multiplied in this order, the first product fits 16 bits, which processors do many at a time.
    #[inline(always)]
    fn output(&self, weights: &Row<i16>) -> i32 {
        let mut total = 0;
        for neuron in 0..NEURONS {
            let on = self.0[neuron].clamp(0, FULLY_ON);
            total += i32::from(on * weights.0[neuron]) * i32::from(on);
        }
        total
    }
}

#[cfg(test)]
mod tests {
    use vorchess_core::board::AnyBoard;
    use vorchess_core::{Position, Variant};

    use super::*;

    #[test]
    fn sums_carried_through_a_game_equal_fresh_ones() {
        let mut random = fastrand::Rng::with_seed(3);
        let bytes: Vec<u8> =
            (0..ROWS * NEURONS).map(|_| random.i8(-30..40).cast_unsigned()).collect();
        let network = Network::from_bytes(&bytes);
        let (mut carried, mut values) = (Accumulators::new(&network), Vec::new());
        let mut position = Position::new(Variant::Chess);
        while let Some(mv) = random.choice(position.legal_moves().into_iter().collect::<Vec<_>>())
            && values.len() < 300
        {
            position.play(mv).unwrap();
            let AnyBoard::Chess(grid) = position.board() else { panic!("not chess") };
            values.push(carried.correction(Features::of(grid), 10));
            assert_eq!(
                values.last(),
                Some(&Accumulators::new(&network).correction(Features::of(grid), 10))
            );
        }
        values.dedup();
        assert!(values.len() > 50, "{values:?}");
    }
}
