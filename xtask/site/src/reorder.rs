//! Puts a wasm module's similar functions side by side, which changes nothing but their numbers.
//!
//! Generic code is compiled once for each board and type, and gzip looks back only 32 KiB.

use std::collections::HashMap;
use std::convert::Infallible;

use anyhow::Result;
use wasm_encoder::reencode::{Error, Reencode};
use wasm_encoder::{CodeSection, FunctionSection, Module};
use wasmparser::{CodeSectionReader, FunctionSectionReader, Parser, Payload, TypeRef};

pub(crate) fn by_likeness(module: &[u8]) -> Result<Vec<u8>> {
    let (mut imported, mut bodies) = (0, Vec::new());
    for payload in Parser::new(0).parse_all(module) {
        match payload? {
            Payload::ImportSection(imports) => {
                for import in imports.into_imports() {
                    imported += usize::from(matches!(import?.ty, TypeRef::Func(_)));
                }
            }
            Payload::CodeSectionEntry(body) => bodies.push(body.as_bytes()),
            _ => {}
        }
    }
    let order = chain(&bodies);
    let mut numbers: Vec<u32> = (0..).take(imported + order.len()).collect();
    for (new, &old) in order.iter().enumerate() {
        numbers[imported + old] = (imported + new) as u32;
    }
    let mut reordered = Module::new();
    Renumbering { order, numbers }.parse_core_module(&mut reordered, Parser::new(0), module)?;
    Ok(reordered.finish())
}

/// An order in which each body is followed by the one most like it of those that are left.
fn chain(bodies: &[&[u8]]) -> Vec<usize> {
    let samples: Vec<Vec<u64>> = bodies.iter().map(|body| sample(body)).collect();
    let mut holders = HashMap::<u64, Vec<usize>>::new();
    for (index, runs) in samples.iter().enumerate() {
        runs.iter().for_each(|&run| holders.entry(run).or_default().push(index));
    }
    let mut left: Vec<usize> = (0..bodies.len()).rev().collect();
    let mut order = Vec::from_iter(left.pop());
    while let Some(&last) = order.last().filter(|_| !left.is_empty()) {
        let mut shared = vec![0; bodies.len()];
        samples[last].iter().flat_map(|run| &holders[run]).for_each(|&other| shared[other] += 1);
        let likeness = |other: usize| {
            let together = samples[last].len() + samples[other].len() - shared[other];
            (shared[other] << 16) / together.max(1)
        };
        let best = (0..left.len()).max_by_key(|&place| likeness(left[place]));
        order.extend(best.map(|place| left.remove(place)));
    }
    order
}

/// A body's runs of eight bytes: all of a short one's, and the same quarter of any other's.
fn sample(body: &[u8]) -> Vec<u64> {
    let runs = body.array_windows().map(|&run| u64::from_le_bytes(run));
    let is_chosen =
        |run: &u64| body.len() < 200 || run.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 62 == 0;
    let mut runs: Vec<u64> = runs.filter(is_chosen).collect();
    runs.sort_unstable();
    runs.dedup();
    runs
}

struct Renumbering {
    /// The old place of each function that the module defines.
    order: Vec<usize>,
    /// The new number of every function, imported ones first.
    numbers: Vec<u32>,
}

impl Reencode for Renumbering {
    type Error = Infallible;

    fn function_index(&mut self, old: u32) -> Result<u32, Error> {
        Ok(self.numbers[old as usize])
    }

    fn parse_function_section(
        &mut self,
        functions: &mut FunctionSection,
        section: FunctionSectionReader<'_>,
    ) -> Result<(), Error> {
        let types = section.into_iter().collect::<Result<Vec<_>, _>>()?;
        for &old in &self.order {
            functions.function(types[old]);
        }
        Ok(())
    }

    fn parse_code_section(
        &mut self,
        code: &mut CodeSection,
        section: CodeSectionReader<'_>,
    ) -> Result<(), Error> {
        let bodies = section.into_iter().collect::<Result<Vec<_>, _>>()?;
        let mut order = self.order.clone().into_iter();
        order.try_for_each(|old| self.parse_function_body(code, bodies[old].clone()))
    }
}

#[test]
fn like_bodies_become_neighbours() {
    let bodies =
        ["the quick brown fox", "0123456789abcdef", "the quick brown dog", "", "0123456789"];
    assert_eq!(chain(&bodies.map(str::as_bytes)), [0, 2, 1, 4, 3]);
}
