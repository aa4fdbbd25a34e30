//! The weights of one board, and the text files they are kept in.
//!
//! A line is a term's name and then `opening,ending` for each of its entries. `#` starts a comment.

use std::array::from_fn;
use std::sync::{Arc, LazyLock};

use super::nnue::format::Network;
use super::terms::{self, Term};
use crate::search_board::BoardKind;

/// More than any board needs, and a power of two so that indexing needs no check.
pub(crate) const CAPACITY: usize = 512;

/// More than any piece reaches, and a power of two too.
const MOST_SPACES: usize = 64;

static BUILT_IN: [LazyLock<Weights>; 4] = [
    LazyLock::new(|| {
        Weights::parse(BoardKind::VorChess, include_str!("../../weights/vorchess.txt"))
    }),
    LazyLock::new(|| {
        Weights::parse(BoardKind::VorChess3, include_str!("../../weights/vorchess3.txt"))
    }),
    LazyLock::new(|| Weights::parse(BoardKind::Vortex, include_str!("../../weights/vortex.txt"))),
    LazyLock::new(|| Weights::parse(BoardKind::Chess, include_str!("../../weights/chess.txt"))),
];

/// An opening and an ending weight for every entry of every term of a board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Weights {
    pub(crate) kind: BoardKind,
    packed: [i32; CAPACITY],
    /// Both mobility terms added up, by officer and spaces reached.
    mobility: [[i32; MOST_SPACES]; 4],
    /// What corrects their sum in an experiment. The built-in networks are kept apart.
    pub network: Option<Arc<Network>>,
}

#[inline(always)]
pub(super) fn unpack(packed: i32) -> [i32; 2] {
    [(packed as i16).into(), (packed + 0x8000) >> 16]
}

impl Weights {
    pub(crate) fn built_in(kind: BoardKind) -> &'static Weights {
        &BUILT_IN[kind as usize]
    }

    pub(crate) fn terms(&self) -> &'static [Term] {
        match self.kind {
            BoardKind::VorChess | BoardKind::VorChess3 => terms::round::ALL,
            BoardKind::Vortex | BoardKind::Chess => terms::grid::ALL,
        }
    }

    /// Reads one of this crate's own files, which a test checks. A term left out weighs nothing.
    pub(crate) fn parse(kind: BoardKind, text: &str) -> Weights {
        let mut weights =
            Weights { kind, packed: [0; CAPACITY], mobility: [[0; MOST_SPACES]; 4], network: None };
        let mut pairs = [[0; 2]; CAPACITY];
        for line in text.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
            let mut words = line.split_whitespace();
            let name = words.next().unwrap_or_default();
            let term =
                *weights.terms().iter().find(|term| term.name == name).expect("a known term");
            assert_eq!(words.clone().count(), term.len, "the number of weights of {name}");
            for (index, pair) in words.enumerate() {
                let (opening, ending) = pair.split_once(',').expect("two weights");
                pairs[term.slot(index)] = [opening, ending].map(|w| w.parse().expect("a number"));
            }
        }
        weights.set_pairs(pairs);
        weights
    }

    /// Replaces the opening and ending weights of the first slots.
    pub fn set_pairs(&mut self, pairs: impl IntoIterator<Item = [i32; 2]>) {
        for (packed, [opening, ending]) in self.packed.iter_mut().zip(pairs) {
            *packed = opening + (ending << 16);
        }
        let terms = match self.kind {
            BoardKind::VorChess | BoardKind::VorChess3 => terms::round::MOBILITY_TERMS,
            BoardKind::Vortex | BoardKind::Chess => terms::grid::MOBILITY_TERMS,
        };
        self.mobility = from_fn(|officer| {
            from_fn(|spaces| {
                let entries = terms.entries(officer, spaces as u32).into_iter();
                entries.map(|(term, index, count)| self.packed(term.slot(index)) * count).sum()
            })
        });
    }

    #[inline(always)]
    pub(super) fn mobility(&self, officer: usize, spaces: u32) -> i32 {
        self.mobility[officer][spaces as usize % MOST_SPACES]
    }

    #[inline(always)]
    pub(super) fn packed(&self, slot: usize) -> i32 {
        self.packed[slot % CAPACITY]
    }

    #[cfg(feature = "lab")]
    pub(crate) fn get(&self, slot: usize) -> [i32; 2] {
        unpack(self.packed[slot])
    }
}
