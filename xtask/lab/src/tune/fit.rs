//! Fits the weights by Adam, so that the softmax of the players' standings predicts the labels.

use vorchess_engine::lab::Weights;

use super::samples::Sample;

/// A lead of so many centipawns multiplies a player's odds by e.
const CENTIPAWNS_PER_LOGIT: f32 = 170.0;
const STEPS: usize = 1_500;
const BATCH: usize = 8_192;
const FIRST_STEP_SIZE: f32 = 1.5;
/// Positions of one game are so alike that about this many of them are one observation.
const POSITIONS_PER_OBSERVATION: f32 = 5.0;

type Pair = [f32; 2];

pub(super) fn chances(standings: [f32; 3], is_in: [bool; 3]) -> [f32; 3] {
    let standings = [0, 1, 2].map(|seat| if is_in[seat] { standings[seat] } else { f32::MIN });
    let best = standings.into_iter().fold(f32::MIN, f32::max);
    let odds = standings.map(|standing| ((standing - best) / CENTIPAWNS_PER_LOGIT).exp());
    odds.map(|own| own / odds.iter().sum::<f32>())
}

/// The players' chances, and the share of the standings that counted.
fn predict(sample: &Sample, pairs: &[Pair]) -> ([f32; 3], f32) {
    let mut standings = [0.0; 3];
    for feature in &sample.features {
        let [opening, ending] = pairs[usize::from(feature.slot)];
        standings[feature.player.index()] +=
            f32::from(feature.count) * (ending + sample.phase * (opening - ending));
    }
    let share = sample.winnable[usize::from(standings[0] < standings[1])];
    (chances(standings.map(|standing| share * standing), sample.is_in), share)
}

fn pairs_of(weights: &Weights) -> Vec<Pair> {
    weights.to_pairs().into_iter().map(|pair| pair.map(|weight| weight as f32)).collect()
}

/// The mean cross-entropy.
pub(super) fn loss(samples: &[Sample], weights: &Weights) -> f64 {
    let pairs = pairs_of(weights);
    let surprise = |sample: &Sample| -> f64 {
        let (predicted, _) = predict(sample, &pairs);
        (0..3).map(|seat| f64::from(-sample.label[seat] * predicted[seat].max(1e-9).ln())).sum()
    };
    samples.iter().map(surprise).sum::<f64>() / samples.len() as f64
}

/// Improves on `start`. Where the games say little, a weight stays near its guess.
pub(super) fn fit(samples: &mut [Sample], start: &Weights, guessed: &Weights) -> Weights {
    fastrand::Rng::with_seed(samples.len() as u64).shuffle(samples);
    let (mut pairs, guesses) = (pairs_of(start), pairs_of(guessed));
    let mut moments = vec![Moments::default(); 2 * pairs.len()];
    let prior_weight = POSITIONS_PER_OBSERVATION / samples.len() as f32;

    for (step, batch) in
        samples.chunks_exact(BATCH.min(samples.len()).max(1)).cycle().take(STEPS).enumerate()
    {
        let gradient = gradient(batch, &pairs);
        let step_size = FIRST_STEP_SIZE * (1.0 - step as f32 / STEPS as f32).powi(2);
        for (slot, weight) in pairs.as_flattened_mut().iter_mut().enumerate() {
            let guess = guesses.as_flattened()[slot];
            let doubt = 15.0 + 0.3 * guess.abs();
            let slope =
                gradient.as_flattened()[slot] + prior_weight * (*weight - guess) / (doubt * doubt);
            *weight -= step_size * moments[slot].direction(slope, step);
        }
    }
    let mut fitted = start.clone();
    fitted.set_pairs(pairs.into_iter().map(|pair| pair.map(|weight| weight.round() as i32)));
    fitted
}

fn gradient(batch: &[Sample], pairs: &[Pair]) -> Vec<Pair> {
    let mut gradient = vec![[0.0; 2]; pairs.len()];
    for sample in batch {
        let (predicted, share) = predict(sample, pairs);
        let errors = [0, 1, 2].map(|seat| {
            share * (predicted[seat] - sample.label[seat])
                / (CENTIPAWNS_PER_LOGIT * batch.len() as f32)
        });
        for feature in &sample.features {
            let slope = errors[feature.player.index()] * f32::from(feature.count);
            let [opening, ending] = &mut gradient[usize::from(feature.slot)];
            *opening += slope * sample.phase;
            *ending += slope * (1.0 - sample.phase);
        }
    }
    gradient
}

#[derive(Clone, Copy, Default)]
struct Moments {
    mean: f32,
    square: f32,
}

impl Moments {
    fn direction(&mut self, slope: f32, step: usize) -> f32 {
        const DECAYS: [f32; 2] = [0.9, 0.995];
        self.mean += (1.0 - DECAYS[0]) * (slope - self.mean);
        self.square += (1.0 - DECAYS[1]) * (slope * slope - self.square);
        let [mean_share, square_share] = DECAYS.map(|decay| 1.0 - decay.powi(step as i32 + 1));
        self.mean / mean_share / ((self.square / square_share).sqrt() + 1e-12)
    }
}

#[cfg(test)]
mod tests {
    use vorchess_core::{Player, Variant};
    use vorchess_engine::lab::Feature;

    use super::*;

    #[test]
    fn a_planted_weight_is_found() {
        let guessed = Weights::guessed(Variant::VorChess);
        let sample = |count: i8| Sample {
            features: [Feature { player: Player::White, slot: 3, count }].into(),
            phase: 1.0,
            winnable: [1.0; 2],
            is_in: [true, true, false],
            label: chances([400.0 * f32::from(count), 0.0, 0.0], [true, true, false]),
        };
        let mut samples: Vec<_> = (0..1_200).map(|number| sample(number as i8 % 2)).collect();
        let fitted = fit(&mut samples, &guessed, &guessed).to_pairs();
        assert!((400..=430).contains(&fitted[3][0]), "{:?}", fitted[3]);
        assert_eq!(fitted[4], guessed.to_pairs()[4]);
    }
}
