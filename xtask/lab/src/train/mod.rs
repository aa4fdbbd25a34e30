//! Trains a network, and the terms along with it.

mod adam;
mod heritage;
mod kinship;
mod model;
mod sample;

use std::array::from_fn;

use fastrand::Rng;
use indicatif::ProgressBar;
use vorchess_core::Variant;
use vorchess_engine::lab::{NEURONS, Network, Shape, Weights, shape};

use self::adam::{Moments, early_boost};
pub(crate) use self::heritage::parent;
use self::kinship::Kinship;
use self::model::{Model, Row, add, rows_of, unit};
use self::sample::Sample;
use crate::datagen::Lesson;
use crate::selfplay::in_parallel;

const BATCH: usize = 4_096;
/// One of so many games is not learned from, and measures the error.
const HELD_OUT: usize = 40;
/// A sample takes some 500 bytes, so the games beyond this many positions are passed over.
const MOST_SAMPLES: usize = 12_000_000;
/// For the terms, in centipawns.
const FIRST_STEP_OF_TERMS: f32 = 0.5;

/// How a board is trained.
#[derive(Clone, Copy)]
pub(crate) struct Recipe {
    /// See [`Lesson::for_each_label`].
    pub(crate) persistence: f32,
    pub(crate) epochs: usize,
    pub(crate) first_step: f32,
    /// Divided by the number of positions: how hard a weight is drawn to its neighbours'.
    pub(crate) smoothing: f32,
    /// The same, to where it started.
    pub(crate) decay: f32,
}

/// The positions of some games.
pub(crate) struct Corpus {
    variant: Variant,
    learned: Vec<Sample>,
    held_out: Vec<Sample>,
}

impl Corpus {
    /// `lessons` has the newest first.
    pub(crate) fn of(variant: Variant, lessons: &[Lesson], persistence: f32) -> Corpus {
        let totals = lessons.iter().scan(0, |total, lesson| {
            *total += lesson.labels();
            Some(*total)
        });
        let count = totals.take_while(|&total| total <= MOST_SAMPLES).count();
        let games = in_parallel(&ProgressBar::hidden(), count as u64, |game| {
            let mut samples = Vec::new();
            lessons[game as usize].for_each_label(persistence, |position, label| {
                samples.push(Sample::of(position, label));
            });
            samples
        });
        let mut corpus = Corpus { variant, learned: Vec::new(), held_out: Vec::new() };
        for (game, samples) in games.into_iter().enumerate() {
            let part =
                if game % HELD_OUT == 1 { &mut corpus.held_out } else { &mut corpus.learned };
            part.extend(samples);
        }
        corpus
    }

    pub(crate) fn positions(&self) -> usize {
        self.learned.len()
    }

    /// The mean squared error of `weights` on the games that are held out.
    pub(crate) fn error(&self, weights: &Weights) -> f64 {
        let shape = shape(self.variant);
        let silent = || vec![[0.0; NEURONS]; shape.rows()];
        let rows = weights.network.as_ref().map_or_else(silent, |it| rows_of(shape, it));
        Model::new(shape, rows, weights).error(&self.held_out)
    }

    /// A new network, and `terms` adjusted to it. It starts from `prior`, or from nothing.
    pub(crate) fn fit(
        &mut self,
        recipe: &Recipe,
        terms: &Weights,
        prior: Option<&Network>,
    ) -> Weights {
        let (shape, mut random) = (shape(self.variant), Rng::with_seed(self.positions() as u64));
        let mut parts = Parts::new(self.variant, prior, &mut random);
        let mut model = Model::new(shape, parts.rows(shape), terms);
        let mut term_moments = vec![Moments::default(); 2 * model.pairs.len()];
        let pulls =
            [recipe.smoothing, recipe.decay].map(|it| (it / self.positions() as f32).min(8.0));
        let batches = self.positions().div_ceil(BATCH);
        for epoch in 0..recipe.epochs {
            random.shuffle(&mut self.learned);
            for (step, batch) in (epoch * batches..).zip(self.learned.chunks(BATCH)) {
                let left = 1.0 - step as f32 / (recipe.epochs * batches) as f32;
                let (gradient, boost) = (model.gradient(batch), early_boost(step));
                let terms = model.pairs.as_flattened_mut().iter_mut().zip(&mut term_moments);
                for ((weight, moments), &slope) in terms.zip(gradient.pairs.as_flattened()) {
                    *weight -= FIRST_STEP_OF_TERMS * left * boost * moments.direction(slope);
                }
                parts.step(gradient.rows, recipe.first_step * left, boost, pulls);
                model.rows = parts.rows(shape);
            }
        }
        model.stored_in(terms.clone())
    }
}

/// A network's weights as sums: where each row started, how far it has come, and its families.
struct Parts {
    prior: Vec<Row>,
    /// One for each row, then one for each family.
    learned: Vec<Row>,
    moments: Vec<[Moments; NEURONS]>,
    kinship: Kinship,
}

impl Parts {
    fn new(variant: Variant, prior: Option<&Network>, random: &mut Rng) -> Parts {
        let (shape, kinship) = (shape(variant), Kinship::of(variant));
        let nothing = [0.0; NEURONS];
        let mut learned = vec![nothing; shape.rows() + kinship.families.len()];
        let mut prior = prior.map_or_else(Vec::new, |it| heritage::inherited(variant, it));
        if prior.is_empty() {
            // Every neuron starts partly on, and weighs alike whoever is to move.
            let mut noise = |width: f32| -> Row { from_fn(|_| width * (random.f32() - 0.5)) };
            learned.fill_with(|| noise(0.06));
            learned[shape.inputs] = [0.3; NEURONS];
            learned[shape.inputs + 1..shape.rows()].fill(noise(0.1));
            prior = vec![nothing; shape.rows()];
        }
        let moments = vec![[Moments::default(); NEURONS]; learned.len()];
        Parts { prior, learned, moments, kinship }
    }

    /// Within what a byte can store.
    fn rows(&self, shape: Shape) -> Vec<Row> {
        let (mut rows, shared) = (self.prior.clone(), &self.learned[shape.rows()..]);
        for (family, shared) in self.kinship.families.iter().zip(shared) {
            family.iter().for_each(|&input| add(&mut rows[input], shared, 1.0));
        }
        for (place, row) in rows.iter_mut().enumerate() {
            let limit = f32::from(i8::MAX) / unit(shape, place);
            *row = from_fn(|it| (row[it] + self.learned[place][it]).max(-limit).min(limit));
        }
        rows
    }

    fn step(&mut self, mut slopes: Vec<Row>, size: f32, boost: f32, [smoothing, decay]: [f32; 2]) {
        for family in &self.kinship.families {
            let mut sum = [0.0; NEURONS];
            family.iter().for_each(|&input| add(&mut sum, &slopes[input], 1.0));
            slopes.push(sum);
        }
        for &[first, second] in &self.kinship.neighbours {
            let gap: Row = from_fn(|it| self.learned[second][it] - self.learned[first][it]);
            add(&mut self.learned[first], &gap, size * smoothing);
            add(&mut self.learned[second], &gap, -size * smoothing);
        }
        let weights = self.learned.as_flattened_mut().iter_mut();
        let slopes = self.moments.as_flattened_mut().iter_mut().zip(slopes.as_flattened());
        for (weight, (moments, &slope)) in weights.zip(slopes) {
            *weight -= size * (boost * moments.direction(slope) + decay * *weight);
        }
    }
}
