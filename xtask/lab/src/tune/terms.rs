//! Fits the weights of the terms, so that the lead in them predicts the labels.

use vorchess_engine::lab::Weights;

use super::adam::{Moments, early_boost};
use super::counts::{Counts, Pair, pairs_of, with_pairs};
use super::games::{CENTIPAWNS_PER_LOGIT, Lesson, chance};

const STEPS: usize = 1_500;
const BATCH: usize = 8_192;
const FIRST_STEP_SIZE: f32 = 1.5;
/// Positions of one game are so alike that about this many of them are one observation.
const POSITIONS_PER_OBSERVATION: f32 = 5.0;
/// Features take much room, so beyond this many positions some are passed over.
const MOST_SAMPLES: usize = 1_500_000;

struct Sample {
    counts: Counts,
    /// What the network adds, which stays as it is.
    correction: f32,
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
                let correction = start.correction(position) as f32;
                samples.push(Sample { counts: Counts::of(position), correction, label });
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
    with_pairs(start, &pairs)
}

/// Of the mean cross-entropy.
fn gradient(batch: &[Sample], pairs: &[Pair]) -> Vec<Pair> {
    let mut gradient = vec![[0.0; 2]; pairs.len()];
    for Sample { counts, correction, label } in batch {
        let lead = counts.lead(pairs) + correction;
        let share = counts.winnable_share(lead);
        let error = share * (chance(share * lead) - label);
        counts.add_gradient(&mut gradient, error / (CENTIPAWNS_PER_LOGIT * batch.len() as f32));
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
        let sample = |count: i16| Sample {
            counts: Counts { slots: [(3, -count)].into(), phase: 1.0, winnable: [1.0; 2] },
            correction: 0.0,
            label: chance(-400.0 * f32::from(count)),
        };
        let samples: Vec<_> = (0..200).map(|number| sample(number % 2)).collect();
        let fitted = descend(&samples, 1e-3, &guessed, &guessed).to_pairs();
        assert!((400..=410).contains(&fitted[3][0]), "{:?}", fitted[3]);
        assert_eq!(fitted[4], guessed.to_pairs()[4]);
    }
}
