//! Fits the weights of the terms, so that White's lead in them predicts the labels.

use vorchess_core::Player;
use vorchess_engine::lab::{Feature, Weights, features, phase, winnable_shares};

use super::adam::{Moments, early_boost};
use super::games::{CENTIPAWNS_PER_LOGIT, Lesson, chance};

const STEPS: usize = 1_500;
const BATCH: usize = 8_192;
const FIRST_STEP_SIZE: f32 = 1.5;
/// Positions of one game are so alike that about this many of them are one observation.
const POSITIONS_PER_OBSERVATION: f32 = 5.0;
/// Features take much room, so beyond this many positions some are passed over.
const MOST_SAMPLES: usize = 1_500_000;

type Pair = [f32; 2];

struct Sample {
    features: Box<[Feature]>,
    /// The share of the opening weights.
    phase: f32,
    /// How much of a lead counts, if it is White's and if it is Black's.
    winnable: [f32; 2],
    label: f32,
}

/// Improves on `start`. Where the games say little, a weight stays near its guess.
pub(super) fn fit(
    lessons: &[Lesson],
    persistence: f32,
    start: &Weights,
    guessed: &Weights,
) -> Weights {
    let positions: usize = lessons.iter().map(Lesson::labels).sum();
    let (mut samples, mut random) = (Vec::new(), fastrand::Rng::with_seed(positions as u64));
    for lesson in lessons {
        lesson.for_each_label(persistence, |position, label| {
            if random.usize(..positions) < MOST_SAMPLES {
                let (features, winnable) = (features(position).into(), winnable_shares(position));
                samples.push(Sample { features, phase: phase(position), winnable, label });
            }
        });
    }
    random.shuffle(&mut samples);
    descend(&samples, POSITIONS_PER_OBSERVATION / positions as f32, start, guessed)
}

fn descend(samples: &[Sample], prior_weight: f32, start: &Weights, guessed: &Weights) -> Weights {
    let (mut pairs, guesses) = (pairs_of(start), pairs_of(guessed));
    let mut moments = vec![Moments::default(); 2 * pairs.len()];
    let batches = samples.chunks_exact(BATCH.min(samples.len()).max(1)).cycle().take(STEPS);
    for (step, batch) in batches.enumerate() {
        let gradient = gradient(batch, &pairs);
        let step_size =
            FIRST_STEP_SIZE * (1.0 - step as f32 / STEPS as f32).powi(2) * early_boost(step);
        for (slot, weight) in pairs.as_flattened_mut().iter_mut().enumerate() {
            let guess = guesses.as_flattened()[slot];
            let doubt = 15.0 + 0.3 * guess.abs();
            let slope =
                gradient.as_flattened()[slot] + prior_weight * (*weight - guess) / (doubt * doubt);
            *weight -= step_size * moments[slot].direction(slope);
        }
    }
    let mut fitted = guessed.clone();
    fitted.set_pairs(pairs.into_iter().map(|pair| pair.map(|weight| weight.round() as i32)));
    fitted
}

fn pairs_of(weights: &Weights) -> Vec<Pair> {
    weights.to_pairs().into_iter().map(|pair| pair.map(|weight| weight as f32)).collect()
}

fn count_for_white(feature: &Feature) -> f32 {
    f32::from(if feature.player == Player::White { feature.count } else { -feature.count })
}

/// Of the mean cross-entropy.
fn gradient(batch: &[Sample], pairs: &[Pair]) -> Vec<Pair> {
    let mut gradient = vec![[0.0; 2]; pairs.len()];
    for sample in batch {
        let worth = |feature: &Feature| {
            let [opening, ending] = pairs[usize::from(feature.slot)];
            count_for_white(feature) * (ending + sample.phase * (opening - ending))
        };
        let lead: f32 = sample.features.iter().map(worth).sum();
        let share = sample.winnable[usize::from(lead < 0.0)];
        let error = share * (chance(share * lead) - sample.label)
            / (CENTIPAWNS_PER_LOGIT * batch.len() as f32);
        for feature in &sample.features {
            let slope = error * count_for_white(feature);
            let [opening, ending] = &mut gradient[usize::from(feature.slot)];
            *opening += slope * sample.phase;
            *ending += slope * (1.0 - sample.phase);
        }
    }
    gradient
}

#[cfg(test)]
mod tests {
    use vorchess_core::Variant;

    use super::*;

    #[test]
    fn a_planted_weight_is_found() {
        let guessed = Weights::guessed(Variant::VorChess);
        let sample = |count: i8| Sample {
            features: [Feature { player: Player::Black, slot: 3, count }].into(),
            phase: 1.0,
            winnable: [1.0; 2],
            label: chance(-400.0 * f32::from(count)),
        };
        let samples: Vec<_> = (0..200).map(|number| sample(number as i8 % 2)).collect();
        let fitted = descend(&samples, 1e-3, &guessed, &guessed).to_pairs();
        assert!((400..=410).contains(&fitted[3][0]), "{:?}", fitted[3]);
        assert_eq!(fitted[4], guessed.to_pairs()[4]);
    }
}
