//! The evaluation in floating point, and the gradient of its error.

use std::array::from_fn;
use std::sync::Arc;

use vorchess_core::board::with_cpu_features;
use vorchess_engine::lab::{
    CENTIPAWNS_PER_LOGIT, CENTIPAWNS_PER_OUTPUT, FULLY_ON, NEURONS, Network, Shape, Weights,
};

use super::sample::Sample;

/// What an output weight of 1 is stored as.
const OUTPUT_UNIT: f32 = 64.0;
const CENTIPAWNS: f32 = OUTPUT_UNIT * CENTIPAWNS_PER_OUTPUT as f32;

pub(super) type Row = [f32; NEURONS];

#[inline(always)]
pub(super) fn add(sum: &mut Row, row: &Row, times: f32) {
    for neuron in 0..NEURONS {
        sum[neuron] += times * row[neuron];
    }
}

/// What a weight of 1 in `row` is stored as.
pub(super) fn unit(shape: Shape, row: usize) -> f32 {
    if row <= shape.inputs { FULLY_ON.into() } else { OUTPUT_UNIT }
}

pub(super) fn rows_of(shape: Shape, network: &Network) -> Vec<Row> {
    let weights = network.to_weights();
    let rows = weights.as_chunks::<NEURONS>().0.iter().enumerate();
    rows.map(|(row, weights)| weights.map(|it| f32::from(it) / unit(shape, row))).collect()
}

/// The weights, or a slope for each.
pub(super) struct Model {
    pub(super) shape: Shape,
    pub(super) rows: Vec<Row>,
    /// Of the terms: for the opening and for the ending.
    pub(super) pairs: Vec<[f32; 2]>,
}

/// What a model makes of a sample, by seat.
struct Pass {
    /// Each view's neurons, clipped.
    on: [[Row; 2]; 3],
    /// Their output weights at the sample's phase.
    outputs: [Row; 3],
    standings: [f32; 3],
}

impl Model {
    pub(super) fn new(shape: Shape, rows: Vec<Row>, terms: &Weights) -> Model {
        let pairs = terms.to_pairs().into_iter().map(|pair| pair.map(|weight| weight as f32));
        Model { shape, rows, pairs: pairs.collect() }
    }

    /// `weights` with all that this model holds, rounded.
    pub(super) fn stored_in(&self, mut weights: Weights) -> Weights {
        weights.set_pairs(self.pairs.iter().map(|pair| pair.map(|it| it.round() as i32)));
        let rows = self.rows.iter().enumerate();
        let rounded: Vec<i8> = rows
            .flat_map(|(row, weights)| weights.map(|it| (it * unit(self.shape, row)).round() as i8))
            .collect();
        weights.network = Some(Arc::new(Network::from_weights(self.shape, &rounded)));
        weights
    }

    #[inline(always)]
    fn forward(&self, sample: &Sample, pass: &mut Pass) {
        let shares = [sample.phase, 1.0 - sample.phase];
        for wait in 0..sample.seats.into() {
            let (seat, mut outputs) = (sample.seat(wait), [0.0; NEURONS]);
            for (row, share) in self.shape.output_rows(wait).into_iter().zip(shares) {
                add(&mut outputs, &self.rows[row], share);
            }
            let mut lanes = [0.0; 8];
            for (view, inputs) in seat.views.enumerate() {
                let mut on = self.rows[self.shape.inputs];
                for &input in inputs {
                    add(&mut on, &self.rows[usize::from(input)], 1.0);
                }
                for sum in &mut on {
                    *sum = sum.clamp(0.0, 1.0);
                }
                for (on, outputs) in on.as_chunks::<8>().0.iter().zip(outputs.as_chunks::<8>().0) {
                    for lane in 0..8 {
                        lanes[lane] += on[lane] * on[lane] * outputs[lane];
                    }
                }
                pass.on[wait][view] = on;
            }
            let mut sums = [0.0; 2];
            for &[slot, count] in seat.slots {
                let (pair, count) = (self.pairs[usize::from(slot)], f32::from(count.cast_signed()));
                sums = [sums[0] + pair[0] * count, sums[1] + pair[1] * count];
            }
            pass.outputs[wait] = outputs;
            pass.standings[wait] =
                sums[0] * shares[0] + sums[1] * shares[1] + CENTIPAWNS * lanes.iter().sum::<f32>();
        }
    }

    /// Of the error over `batch`, up to a factor that Adam ignores.
    pub(super) fn gradient(&self, batch: &[Sample]) -> Model {
        let (rows, pairs) =
            (vec![[0.0; NEURONS]; self.rows.len()], vec![[0.0; 2]; self.pairs.len()]);
        let (mut gradient, mut pass) = (Model { shape: self.shape, rows, pairs }, Pass::EMPTY);
        with_cpu_features(
            #[inline(always)]
            || {
                for (place, sample) in batch.iter().enumerate() {
                    batch[(place + 4) % batch.len()].prefetch();
                    self.forward(sample, &mut pass);
                    for (wait, slope) in pass.slopes(sample).take(sample.seats.into()).enumerate() {
                        gradient.add_slopes(sample, &pass, wait, slope);
                    }
                }
            },
        );
        gradient
    }

    /// `slope` is that of the error against the standing of the seat `wait`.
    #[inline(always)]
    fn add_slopes(&mut self, sample: &Sample, pass: &Pass, wait: usize, slope: f32) {
        let (seat, shares) = (sample.seat(wait), [sample.phase, 1.0 - sample.phase]);
        for &[slot, count] in seat.slots {
            let (pair, count) =
                (&mut self.pairs[usize::from(slot)], f32::from(count.cast_signed()));
            *pair = [pair[0] + slope * shares[0] * count, pair[1] + slope * shares[1] * count];
        }
        for (inputs, on) in seat.views.zip(&pass.on[wait]) {
            let (mut squares, mut slopes) = ([0.0; NEURONS], [0.0; NEURONS]);
            for neuron in 0..NEURONS {
                squares[neuron] = slope * on[neuron] * on[neuron];
                let of_sum = 2.0 * slope * on[neuron] * pass.outputs[wait][neuron];
                slopes[neuron] = if on[neuron] < 1.0 { of_sum } else { 0.0 };
            }
            for (row, share) in self.shape.output_rows(wait).into_iter().zip(shares) {
                add(&mut self.rows[row], &squares, share);
            }
            add(&mut self.rows[self.shape.inputs], &slopes, 1.0);
            for &input in inputs {
                add(&mut self.rows[usize::from(input)], &slopes, 1.0);
            }
        }
    }

    /// The mean squared difference between the mover's chances and their labels.
    pub(super) fn error(&self, samples: &[Sample]) -> f64 {
        let mut pass = Pass::EMPTY;
        let errors = samples.iter().map(|sample| {
            self.forward(sample, &mut pass);
            f64::from(pass.chances(sample)[0] - sample.label[0]).powi(2)
        });
        errors.sum::<f64>() / samples.len() as f64
    }
}

impl Pass {
    const EMPTY: Pass =
        Pass { on: [[[0.0; NEURONS]; 2]; 3], outputs: [[0.0; NEURONS]; 3], standings: [0.0; 3] };

    #[inline(always)]
    fn winnable(&self, sample: &Sample) -> f32 {
        sample.winnable[usize::from(self.standings[0] < self.standings[1])]
    }

    #[inline(always)]
    fn chances(&self, sample: &Sample) -> [f32; 3] {
        let scale = self.winnable(sample) / CENTIPAWNS_PER_LOGIT as f32;
        let odds: [f32; 3] = from_fn(|wait| match wait < sample.seats.into() {
            true => (scale * (self.standings[wait] - self.standings[0])).min(30.0).exp(),
            false => 0.0,
        });
        odds.map(|own| own / (odds[0] + odds[1] + odds[2]))
    }

    /// Of the error against each standing. It lies between the squared error and the cross-entropy,
    /// so that positions which are all but decided still teach a little.
    #[inline(always)]
    fn slopes(&self, sample: &Sample) -> impl Iterator<Item = f32> + use<> {
        let chances = self.chances(sample);
        let doubt = (1.0 - chances.iter().map(|chance| chance * chance).sum::<f32>()) / 2.0;
        let weight = self.winnable(sample) * (doubt + 0.08);
        from_fn::<_, 3, _>(|wait| weight * (chances[wait] - sample.label[wait])).into_iter()
    }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;
    use vorchess_core::{Position, Variant};
    use vorchess_engine::Engine;
    use vorchess_engine::lab::shape;

    use super::*;
    use crate::selfplay::{BOARDS, opening};

    fn middlegame_and_model(variant: Variant) -> (Position, Model) {
        let (mut random, shape) = (Rng::with_seed(1), shape(variant));
        let game = opening(Position::new(variant), &mut Engine::new(), &mut random);
        let mut stored = |row| f32::from(random.i8(-25..30)) / unit(shape, row);
        let rows = (0..shape.rows()).map(|row| from_fn(|_| stored(row))).collect();
        (game.position().clone(), Model::new(shape, rows, &Weights::of(variant)))
    }

    fn lead(model: &Model, sample: &Sample) -> f32 {
        let mut pass = Pass::EMPTY;
        model.forward(sample, &mut pass);
        pass.standings[0] - pass.standings[1]
    }

    #[test]
    fn the_engine_computes_what_was_trained() {
        for variant in BOARDS {
            let (position, model) = middlegame_and_model(variant);
            let standings = model.stored_in(Weights::of(variant)).standings(&position);
            let (mover, seats) = (position.turn().index(), variant.players().len());
            let played = (standings[mover] - standings[(mover + 1) % seats]) as f32;
            let trained = lead(&model, &Sample::of(&position, [0.0; 3]));
            assert!((trained - played).abs() < 25.0, "{variant}: {trained}, but {played} in play");
        }
    }

    #[test]
    fn a_step_down_the_gradient_favours_the_winner() {
        for variant in BOARDS {
            let (position, mut model) = middlegame_and_model(variant);
            let samples = [Sample::of(&position, from_fn(|it| f32::from(it == 1)))];
            let (before, slopes) = (model.error(&samples), model.gradient(&samples));
            for (row, slopes) in model.rows.iter_mut().zip(&slopes.rows) {
                add(row, slopes, -0.01);
            }
            let between = model.error(&samples);
            let terms = model.pairs.as_flattened_mut().iter_mut();
            terms.zip(slopes.pairs.as_flattened()).for_each(|(weight, slope)| *weight -= slope);
            assert!(before > between && between > model.error(&samples), "{variant}");
        }
    }
}
