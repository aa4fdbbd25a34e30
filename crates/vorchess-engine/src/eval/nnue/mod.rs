//! A small neural network for each board, which corrects the sum of its terms.
//!
//! Each player's view of the position feeds the same layer of neurons. A neuron's sum is clipped and
//! squared, weighed by the phase and by how soon that player moves, and added to their standing.
//! All of it is whole numbers in plain loops, which the compiler turns into AVX2, NEON or wasm SIMD,
//! so every machine gets the same result.

pub(crate) mod built_in;
pub(crate) mod format;
pub(crate) mod grid;
pub(crate) mod round;

use vorchess_core::Player;

use self::format::Network;
use crate::search_board::SearchBoard;

/// The width of the layer.
pub const NEURONS: usize = 64;
/// The sum at which a neuron is fully on.
pub const FULLY_ON: i16 = 255;
/// The centipawns that a neuron which is fully on gives for each unit of its output weight.
pub const CENTIPAWNS_PER_OUTPUT: i32 = 5;

/// The neurons' sums for positions seen lately. The next one differs in a few men, so little is
/// added and taken away.
pub(crate) trait Accumulator<B> {
    fn new(network: &Network) -> Self;

    /// What the network adds to each player's standing, in centipawns.
    fn corrections(&mut self, network: &Network, board: &B, phase: i32) -> [i32; 3];

    /// The inputs that are on in each view of `player`, for the trainer.
    #[cfg(any(test, feature = "lab"))]
    fn views(board: &B, player: Player) -> Vec<Vec<usize>>;
}

/// How many others move before `player`.
#[inline(always)]
pub(crate) fn turns_to_wait<B: SearchBoard>(board: &B, player: Player) -> usize {
    usize::from(player != board.turn())
        * (1 + usize::from(B::FOR_THREE && player != board.next_player()))
}

#[inline(always)]
fn centipawns(output: i32) -> i32 {
    output / (i32::from(FULLY_ON).pow(2) / CENTIPAWNS_PER_OUTPUT)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(64))]
struct Row<T>([T; NEURONS]);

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
    use vorchess_core::board::{Bits, Stage, with_cpu_features};
    use vorchess_core::{Position, Variant};

    use super::*;
    use crate::search_board::{list_moves, on_board};

    /// Straight from the definition, with nothing carried over.
    fn plain<B: SearchBoard>(network: &Network, board: &B, phase: i32) -> [i32; 3] {
        let mut corrections = [0; 3];
        for &player in board.players() {
            let weights = &network.outputs(phase)[turns_to_wait(board, player)];
            let mut total = 0;
            for inputs in B::Accumulator::views(board, player) {
                for neuron in 0..NEURONS {
                    let rows = inputs.iter().map(|&input| i32::from(network.row(input).0[neuron]));
                    let sum = rows.sum::<i32>() + i32::from(network.bias.0[neuron]);
                    total += sum.clamp(0, FULLY_ON.into()).pow(2) * i32::from(weights.0[neuron]);
                }
            }
            corrections[player.index()] = centipawns(total);
        }
        corrections
    }

    fn carry_through_a_game<B: SearchBoard>(start: &B, random: &mut fastrand::Rng) {
        let shape = B::KIND.shape();
        let weights = (0..shape.rows() * NEURONS).map(|_| random.i8(-30..40));
        let network = Network::from_weights(shape, &weights.collect::<Vec<_>>());
        let (mut board, mut carried, mut seen) = (*start, B::Accumulator::new(&network), vec![]);
        while seen.len() < 400 && board.winner().is_none() {
            let fast = with_cpu_features(
                #[inline(always)]
                || carried.corrections(&network, &board, 10),
            );
            assert_eq!(fast, plain(&network, &board, 10));
            seen.push(fast);
            let Some(mv) = random.choice(list_moves(&board, Stage::All, B::Set::FULL)) else {
                break;
            };
            board.play(mv);
        }
        seen.dedup();
        assert!(seen.len() > 50, "{seen:?}");
    }

    #[test]
    fn sums_carried_through_a_game_equal_the_plain_ones() {
        let mut random = fastrand::Rng::with_seed(3);
        for variant in Variant::ALL {
            on_board!(Position::new(variant), board => carry_through_a_game(board, &mut random));
        }
    }
}
