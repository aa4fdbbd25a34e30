//! The weights of a network, and the file that they are kept in.
//!
//! A file is rows of [`NEURONS`] signed bytes: one for each input, the bias, the opening's outputs
//! by turns to wait, and the ending's. Each byte is stored as its wrapping difference from the row
//! before, which compresses better.

use std::array::from_fn;

use super::{NEURONS, Row};
use crate::eval::OPENING;

/// What differs in size between the networks of two boards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    /// How many inputs there are.
    pub inputs: usize,
    /// How many players start.
    pub seats: usize,
}

impl Shape {
    /// How many rows a file has.
    pub const fn rows(self) -> usize {
        self.inputs + 1 + 2 * self.seats
    }

    /// The rows of the outputs for a player with so many `turns_to_wait`: opening, then ending.
    pub const fn output_rows(self, turns_to_wait: usize) -> [usize; 2] {
        let opening = self.inputs + 1 + turns_to_wait;
        [opening, opening + self.seats]
    }
}

/// More than any board has, and a power of two so that indexing needs no check.
const MOST_ROWS: usize = 4_096;

/// The weights of one board's network.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Network {
    shape: Shape,
    rows: Box<[Row<i8>; MOST_ROWS]>,
    pub(super) bias: Row<i16>,
    /// By phase, then by turns to wait.
    outputs: Vec<[Row<i16>; 3]>,
}

impl Network {
    /// Reads a file. `None` if it has not the size of `shape`.
    pub fn from_bytes(shape: Shape, bytes: &[u8]) -> Option<Network> {
        let mut weights: Vec<i8> = bytes.iter().map(|byte| byte.cast_signed()).collect();
        for place in NEURONS..weights.len() {
            weights[place] = weights[place].wrapping_add(weights[place - NEURONS]);
        }
        (weights.len() == shape.rows() * NEURONS).then(|| Network::from_weights(shape, &weights))
    }

    /// Takes the rows of a file, one after the other, as they are meant.
    pub fn from_weights(shape: Shape, weights: &[i8]) -> Network {
        let mut rows: Vec<_> = weights.as_chunks().0.iter().map(|&row| Row(row)).collect();
        rows.resize(MOST_ROWS, Row([0; NEURONS]));
        let blend = |phase: i32, wait: usize, neuron: usize| {
            let [opening, ending] = shape.output_rows(wait).map(|it| i32::from(rows[it].0[neuron]));
            (opening * phase + ending * (OPENING - phase) + OPENING / 2).div_euclid(OPENING) as i16
        };
        let outputs = (0..=OPENING)
            .map(|phase| from_fn(|wait| Row(from_fn(|neuron| blend(phase, wait, neuron)))))
            .collect();
        let bias = Row(rows[shape.inputs].0.map(i16::from));
        Network { shape, rows: rows.try_into().expect("it has that many"), bias, outputs }
    }

    /// Its size.
    #[cfg(feature = "lab")]
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// What [`Network::from_weights`] took.
    #[cfg(feature = "lab")]
    pub fn to_weights(&self) -> Vec<i8> {
        self.rows[..self.shape.rows()].iter().flat_map(|row| row.0).collect()
    }

    /// Writes a file.
    #[cfg(feature = "lab")]
    pub fn to_bytes(&self) -> Vec<u8> {
        let weights = self.to_weights();
        let before = std::iter::repeat_n(&0, NEURONS).chain(&weights);
        weights
            .iter()
            .zip(before)
            .map(|(it, &last)| it.wrapping_sub(last).cast_unsigned())
            .collect()
    }

    #[inline(always)]
    pub(super) fn row(&self, input: usize) -> &Row<i8> {
        &self.rows[input % MOST_ROWS]
    }

    #[inline(always)]
    pub(super) fn outputs(&self, phase: i32) -> &[Row<i16>; 3] {
        &self.outputs[phase as usize]
    }
}
