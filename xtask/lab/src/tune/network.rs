//! Trains the network, and the terms along with it.

use std::array::from_fn;

use fastrand::Rng;
use vorchess_core::Position;
use vorchess_core::board::with_cpu_features;
use vorchess_engine::lab::{
    CENTIPAWNS_PER_OUTPUT, FULLY_ON, INPUTS, NEURONS, Network, ROWS, Weights, network_inputs,
};

use super::adam::{Moments, early_boost};
use super::counts::{Counts, Pair, pairs_of, with_pairs};
use super::games::{Lesson, chance};

const EPOCHS: usize = 8;
const BATCH: usize = 4_096;
const FIRST_STEP_SIZE: f32 = 0.007;
/// The same for the terms, in centipawns.
const FIRST_STEP_OF_TERMS: f32 = 0.5;
/// Divided by the number of positions: how hard a weight is drawn to those of the next squares, and
/// to nothing. The first is what lets the network learn from so few games.
const SMOOTHING: f32 = 3_500_000.0;
const DECAY: f32 = 450_000.0;

const BIAS: usize = INPUTS;
const OUTPUTS: usize = INPUTS + 1;
/// What an output weight of 1 is stored as.
const OUTPUT_UNIT: f32 = 64.0;
const CENTIPAWNS: f32 = OUTPUT_UNIT * CENTIPAWNS_PER_OUTPUT as f32;

type Row = [f32; NEURONS];
/// For the network, and for the terms.
type Gradient = (Vec<Row>, Vec<Pair>);

/// All from the mover's side.
struct Sample {
    inputs: [u16; 32],
    men: u8,
    views: [u8; 2],
    counts: Counts,
    label: f32,
}

impl Sample {
    fn of(position: &Position, label: f32) -> Sample {
        let (inputs, views) = network_inputs(position).expect("a position of chess");
        let seats = [position.turn().index(), 1 - position.turn().index()];
        Sample {
            inputs: from_fn(|man| inputs.get(man).map_or(0, |&input| input as u16)),
            men: inputs.len() as u8,
            views: seats.map(|seat| views[seat] as u8),
            counts: Counts::of(position),
            label,
        }
    }

    #[inline(always)]
    fn rows(&self, view: usize) -> impl Iterator<Item = usize> {
        let inputs = self.inputs[..self.men.into()].iter();
        inputs.map(move |&input| usize::from(input ^ u16::from(self.views[view])))
    }
}

/// The terms of `weights`, adjusted to a new network, and the bytes of that.
pub(super) fn fit(lessons: &[Lesson], persistence: f32, weights: &Weights) -> (Weights, Vec<u8>) {
    let mut samples = Vec::new();
    for lesson in lessons {
        lesson.for_each_label(persistence, |position, label| {
            samples.push(Sample::of(position, label));
        });
    }
    let mut random = Rng::with_seed(samples.len() as u64);
    let (mut rows, mut moments) =
        (first_rows(&mut random), vec![Moments::default(); ROWS * NEURONS]);
    let mut pairs = pairs_of(weights);
    let mut term_moments = vec![Moments::default(); 2 * pairs.len()];
    let [smoothing, decay] = [SMOOTHING, DECAY].map(|pull| (pull / samples.len() as f32).min(8.0));
    let batches = samples.len().div_ceil(BATCH);
    for epoch in 0..EPOCHS {
        random.shuffle(&mut samples);
        for (step, batch) in (epoch * batches..).zip(samples.chunks(BATCH)) {
            let left = 1.0 - step as f32 / (EPOCHS * batches) as f32;
            let (step_size, boost) = (FIRST_STEP_SIZE * left, early_boost(step));
            let (gradient, term_gradient) = gradient(&rows, &pairs, batch);
            let terms = pairs.as_flattened_mut().iter_mut().zip(&mut term_moments);
            for ((weight, moments), &slope) in terms.zip(term_gradient.as_flattened()) {
                *weight -= FIRST_STEP_OF_TERMS * left * boost * moments.direction(slope);
            }
            smooth(&mut rows, step_size * smoothing);
            for (place, weight) in rows.as_flattened_mut().iter_mut().enumerate() {
                let uphill = boost * moments[place].direction(gradient.as_flattened()[place]);
                let limit = f32::from(i8::MAX) / unit(place / NEURONS);
                *weight = (*weight - step_size * (uphill + decay * *weight)).clamp(-limit, limit);
            }
        }
    }
    let (mut fitted, bytes) = (with_pairs(weights, &pairs), to_bytes(&rows));
    fitted.network = Some(Network::from_bytes(&bytes));
    (fitted, bytes)
}

/// Every neuron starts partly on, and weighs for one player what it weighs against the other.
fn first_rows(random: &mut Rng) -> Vec<Row> {
    let mut noise = |width: f32| -> Row { from_fn(|_| width * (random.f32() - 0.5)) };
    let mut rows: Vec<Row> = (0..INPUTS).map(|_| noise(0.06)).collect();
    let own = noise(0.1);
    let other = own.map(|weight| -weight);
    rows.extend([[0.3; NEURONS], own, other, own, other]);
    rows
}

/// What a weight of 1 in `row` is stored as.
fn unit(row: usize) -> f32 {
    if row < OUTPUTS { FULLY_ON.into() } else { OUTPUT_UNIT }
}

fn to_bytes(rows: &[Row]) -> Vec<u8> {
    let byte = |row: usize, weight: f32| ((weight * unit(row)).round() as i8).cast_unsigned();
    let rows = rows.iter().enumerate();
    let mut bytes: Vec<u8> =
        rows.flat_map(|(row, weights)| weights.map(|it| byte(row, it))).collect();
    for place in (NEURONS..bytes.len()).rev() {
        bytes[place] = bytes[place].wrapping_sub(bytes[place - NEURONS]);
    }
    bytes
}

/// Moves the weights of each pair of neighbouring squares towards each other by `share`.
fn smooth(rows: &mut [Row], share: f32) {
    for input in 0..INPUTS {
        let (file, rank) = (input % 8, input / 8 % 8);
        let neighbours = [(file < 7).then_some(input + 1), (rank < 7).then_some(input + 8)];
        for neighbour in neighbours.into_iter().flatten() {
            let gap: Row = from_fn(|neuron| rows[neighbour][neuron] - rows[input][neuron]);
            add(&mut rows[input], &gap, share);
            add(&mut rows[neighbour], &gap, -share);
        }
    }
}

#[inline(always)]
fn add(sum: &mut Row, row: &Row, times: f32) {
    for neuron in 0..NEURONS {
        sum[neuron] += times * row[neuron];
    }
}

/// One view's neurons, clipped, and their output weights at the sample's phase.
#[inline(always)]
fn layer(rows: &[Row], sample: &Sample, view: usize) -> (Row, Row) {
    let (mut on, mut outputs) = (rows[BIAS], [0.0; NEURONS]);
    for row in sample.rows(view) {
        add(&mut on, &rows[row], 1.0);
    }
    for sum in &mut on {
        *sum = sum.clamp(0.0, 1.0);
    }
    add(&mut outputs, &rows[OUTPUTS + view], sample.counts.phase);
    add(&mut outputs, &rows[OUTPUTS + 2 + view], 1.0 - sample.counts.phase);
    (on, outputs)
}

#[inline(always)]
fn correction(layers: &[(Row, Row); 2]) -> f32 {
    let mut lanes = [0.0; 8];
    for (on, outputs) in layers {
        for (on, outputs) in on.as_chunks::<8>().0.iter().zip(outputs.as_chunks::<8>().0) {
            for lane in 0..8 {
                lanes[lane] += on[lane] * on[lane] * outputs[lane];
            }
        }
    }
    CENTIPAWNS * lanes.iter().sum::<f32>()
}

/// Of the squared error, up to a factor that Adam ignores.
fn gradient(rows: &[Row], pairs: &[Pair], batch: &[Sample]) -> Gradient {
    let mut gradient = (vec![[0.0; NEURONS]; ROWS], vec![[0.0; 2]; pairs.len()]);
    with_cpu_features(
        #[inline(always)]
        || {
            for (place, sample) in batch.iter().enumerate() {
                batch[(place + 4) % batch.len()].counts.prefetch();
                add_gradient(&mut gradient, rows, pairs, sample);
            }
        },
    );
    gradient
}

#[inline(always)]
fn add_gradient(
    (gradient, of_terms): &mut Gradient,
    rows: &[Row],
    pairs: &[Pair],
    sample: &Sample,
) {
    let layers = [layer(rows, sample, 0), layer(rows, sample, 1)];
    let lead = sample.counts.lead(pairs) + correction(&layers);
    let share = sample.counts.winnable_share(lead);
    let predicted = chance(share * lead);
    // The floor keeps it learning from positions that are all but decided.
    let error = share * (predicted - sample.label) * (predicted * (1.0 - predicted) + 0.08);
    sample.counts.add_gradient(of_terms, error);
    for (view, (on, outputs)) in layers.iter().enumerate() {
        let (mut squares, mut slopes) = ([0.0; NEURONS], [0.0; NEURONS]);
        for neuron in 0..NEURONS {
            squares[neuron] = error * on[neuron] * on[neuron];
            let slope = 2.0 * error * on[neuron] * outputs[neuron];
            slopes[neuron] = if on[neuron] < 1.0 { slope } else { 0.0 };
        }
        add(&mut gradient[OUTPUTS + view], &squares, sample.counts.phase);
        add(&mut gradient[OUTPUTS + 2 + view], &squares, 1.0 - sample.counts.phase);
        add(&mut gradient[BIAS], &slopes, 1.0);
        for row in sample.rows(view) {
            add(&mut gradient[row], &slopes, 1.0);
        }
    }
}

#[cfg(test)]
mod tests {
    use vorchess_core::Variant;

    use super::*;

    const FENS: [&str; 2] = [
        "r1bq1rk1/pp2bppp/2n1pn2/2pp4/3P1B2/2P1PN2/PPQN1PPP/2KR1B1R b - - 0 9",
        "2kr3r/ppp2pp1/2nb1n1p/8/3P4/2N1BN2/PP3PPP/R4RK1 w - - 0 14",
    ];

    fn position(fen: &str) -> Position {
        vorchess_notation::fen::parse(Variant::Chess, fen).unwrap()
    }

    fn lead(rows: &[Row], pairs: &[Pair], sample: &Sample) -> f32 {
        sample.counts.lead(pairs) + correction(&[layer(rows, sample, 0), layer(rows, sample, 1)])
    }

    #[test]
    fn the_engine_computes_what_was_trained() {
        let mut random = Rng::with_seed(1);
        let mut stored = |row| f32::from(random.i8(-25..35)) / unit(row);
        let rows: Vec<Row> = (0..ROWS).map(|row| from_fn(|_| stored(row))).collect();
        let mut weights = Weights::guessed(Variant::Chess);
        weights.network = Some(Network::from_bytes(&to_bytes(&rows)));
        for position in FENS.map(position) {
            let trained = lead(&rows, &pairs_of(&weights), &Sample::of(&position, 0.5));
            let played = weights.evaluate(&position) as f32;
            assert!(weights.correction(&position).abs() > 50, "the network has no say");
            assert!((trained - played).abs() < 16.0, "{trained} in training, {played} in play");
        }
    }

    #[test]
    fn a_step_down_the_gradient_brings_the_lead_nearer_the_label() {
        let mut rows = first_rows(&mut Rng::with_seed(1));
        let mut pairs = pairs_of(&Weights::guessed(Variant::Chess));
        let samples = [Sample::of(&position(FENS[1]), 1.0)];
        let (before, slopes) =
            (lead(&rows, &pairs, &samples[0]), gradient(&rows, &pairs, &samples));
        for (row, slopes) in rows.iter_mut().zip(&slopes.0).take(INPUTS) {
            add(row, slopes, -1.0);
        }
        let between = lead(&rows, &pairs, &samples[0]);
        assert!(between > before + 0.1);
        for (weight, slope) in pairs.as_flattened_mut().iter_mut().zip(slopes.1.as_flattened()) {
            *weight -= slope;
        }
        assert!(lead(&rows, &pairs, &samples[0]) > between + 0.1);
    }
}
