//! A position as the terms see it.

use vorchess_core::board::prefetch;
use vorchess_core::{Player, Position};
use vorchess_engine::lab::{Weights, features, phase, winnable_shares};

/// An opening and an ending weight.
pub(super) type Pair = [f32; 2];

pub(super) fn pairs_of(weights: &Weights) -> Vec<Pair> {
    weights.to_pairs().into_iter().map(|pair| pair.map(|weight| weight as f32)).collect()
}

pub(super) fn with_pairs(weights: &Weights, pairs: &[Pair]) -> Weights {
    let mut changed = weights.clone();
    changed.set_pairs(pairs.iter().map(|pair| pair.map(|weight| weight.round() as i32)));
    changed
}

/// All from the mover's side.
pub(super) struct Counts {
    /// The slots that apply more often to one player, and by how much.
    pub(super) slots: Box<[(u16, i16)]>,
    /// The share of the opening weights.
    pub(super) phase: f32,
    /// How much of a lead counts, if it is the mover's and if it is the other's.
    pub(super) winnable: [f32; 2],
}

impl Counts {
    pub(super) fn of(position: &Position) -> Counts {
        let (features, mut totals) = (features(position), [0; Weights::MOST_SLOTS]);
        for feature in &features {
            let count = i16::from(feature.count);
            totals[usize::from(feature.slot)] +=
                if feature.player == position.turn() { count } else { -count };
        }
        let slots = features.iter().filter_map(|feature| {
            let total = std::mem::take(&mut totals[usize::from(feature.slot)]);
            (total != 0).then_some((feature.slot, total))
        });
        let mut winnable = winnable_shares(position);
        if position.turn() != Player::White {
            winnable.reverse();
        }
        Counts { slots: slots.collect::<Vec<_>>()[..].into(), phase: phase(position), winnable }
    }

    #[inline(always)]
    pub(super) fn prefetch(&self) {
        self.slots.iter().step_by(16).for_each(prefetch);
    }

    #[inline(always)]
    pub(super) fn lead(&self, pairs: &[Pair]) -> f32 {
        let mut sums = [0.0; 2];
        for &(slot, count) in &self.slots {
            let [opening, ending] = pairs[usize::from(slot)];
            sums = [sums[0] + opening * f32::from(count), sums[1] + ending * f32::from(count)];
        }
        sums[0] * self.phase + sums[1] * (1.0 - self.phase)
    }

    #[inline(always)]
    pub(super) fn winnable_share(&self, lead: f32) -> f32 {
        self.winnable[usize::from(lead < 0.0)]
    }

    /// `slope` is that of the error against the lead.
    #[inline(always)]
    pub(super) fn add_gradient(&self, gradient: &mut [Pair], slope: f32) {
        let slopes = [slope * self.phase, slope * (1.0 - self.phase)];
        for &(slot, count) in &self.slots {
            let [opening, ending] = &mut gradient[usize::from(slot)];
            *opening += slopes[0] * f32::from(count);
            *ending += slopes[1] * f32::from(count);
        }
    }
}
