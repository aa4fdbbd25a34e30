//! A position as the trainer keeps it: which weights apply to whom, and each player's chances.

use vorchess_core::board::prefetch;
use vorchess_core::{Player, Position};
use vorchess_engine::lab::{Weights, features, phase, views, winnable_shares};

/// All by seat, which is how many turns a player has to wait.
pub(super) struct Sample {
    /// For each seat in turn: its slots, each followed by a count, and then the inputs of each view.
    words: Box<[u16]>,
    /// How many slots each seat has, and how many inputs in each view.
    lengths: [[u8; 2]; 3],
    views: u8,
    pub(super) seats: u8,
    /// The share of the opening weights.
    pub(super) phase: f32,
    /// How much of a lead counts, if it is the mover's and if it is the other's.
    pub(super) winnable: [f32; 2],
    pub(super) label: [f32; 3],
}

/// The part of a sample that makes one player's standing.
pub(super) struct Seat<'a> {
    pub(super) slots: &'a [[u16; 2]],
    pub(super) views: std::slice::ChunksExact<'a, u16>,
}

impl Sample {
    pub(super) fn of(position: &Position, chances: [f32; 3]) -> Sample {
        let mut seats: Vec<_> =
            position.players().iter().map(|&player| (views(position, player), player)).collect();
        seats.sort_by_key(|((wait, _), _)| *wait);
        // Only differences matter, so counts are kept as those from the mover's, which are often 0.
        let mut counts = [[0i16; 3]; Weights::MOST_SLOTS];
        for feature in features(position) {
            counts[usize::from(feature.slot)][feature.player.index()] += i16::from(feature.count);
        }
        let (mut words, mut lengths, mut label) = (Vec::new(), [[0; 2]; 3], [0.0; 3]);
        for (seat, ((_, views), player)) in seats.iter().enumerate() {
            for (slot, counts) in counts.iter().enumerate() {
                let count = counts[player.index()] - counts[position.turn().index()];
                if count != 0 {
                    words.extend([slot as u16, count.cast_unsigned()]);
                    lengths[seat][0] += 1;
                }
            }
            words.extend(views.iter().flatten().map(|&input| input as u16));
            (lengths[seat][1], label[seat]) = (views[0].len() as u8, chances[player.index()]);
        }
        let mut winnable = winnable_shares(position);
        if position.turn() != Player::White {
            winnable.reverse();
        }
        Sample {
            words: words[..].into(),
            lengths,
            views: seats[0].0.1.len() as u8,
            seats: seats.len() as u8,
            phase: phase(position),
            winnable,
            label,
        }
    }

    #[inline(always)]
    pub(super) fn seat(&self, seat: usize) -> Seat<'_> {
        let sizes = |[slots, inputs]: [u8; 2]| {
            [2 * usize::from(slots), usize::from(self.views) * usize::from(inputs)]
        };
        let first: usize = self.lengths[..seat].iter().flat_map(|&lengths| sizes(lengths)).sum();
        let [slots, inputs] = sizes(self.lengths[seat]);
        let (slots, inputs) = self.words[first..first + slots + inputs].split_at(slots);
        Seat {
            slots: slots.as_chunks().0,
            views: inputs.chunks_exact(self.lengths[seat][1].into()),
        }
    }

    #[inline(always)]
    pub(super) fn prefetch(&self) {
        self.words.iter().step_by(32).for_each(prefetch);
    }
}
