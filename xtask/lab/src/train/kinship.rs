//! Which inputs are alike. Learning them together is what lets a network learn from so few games.

use vorchess_core::Variant;
use vorchess_engine::lab::{KINDS_OF_MEN, RINGS};

/// The square board's inputs that end in a square: twelve kinds of men, then two of portals.
const SQUARE_PLANES: [usize; 2] = [12, 14];

pub(super) struct Kinship {
    /// Pairs of inputs for the same man on neighbouring spaces, which are drawn towards each other.
    pub(super) neighbours: Vec<[usize; 2]>,
    /// Sets of inputs that have a part of their weights in common.
    pub(super) families: Vec<Vec<usize>>,
}

impl Kinship {
    pub(super) fn of(variant: Variant) -> Kinship {
        if variant.is_round() {
            Kinship::round(8 * variant.players().len())
        } else {
            Kinship::square(SQUARE_PLANES[usize::from(variant != Variant::Chess)])
        }
    }

    fn square(planes: usize) -> Kinship {
        let beside = (0..64 * planes).filter(|input| input % 8 < 7).map(|it| [it, it + 1]);
        let ahead = (0..64 * planes).filter(|input| input % 64 < 56).map(|it| [it, it + 8]);
        Kinship { neighbours: beside.chain(ahead).collect(), families: Vec::new() }
    }

    fn round(files: usize) -> Kinship {
        let half = KINDS_OF_MEN * files;
        let beside =
            (0..2 * half).map(|input| [input, input - input % files + (input + 1) % files]);
        let on_ring = |kind: usize| kind * files..(kind + 1) * files;
        let by_bucket = (0..2 * KINDS_OF_MEN).map(|kind| on_ring(kind).collect());
        let by_ring = (0..KINDS_OF_MEN)
            .map(|kind| on_ring(kind).chain(on_ring(kind + KINDS_OF_MEN)).collect());
        let by_man = (0..half).step_by(RINGS * files).map(|first| {
            (first..first + RINGS * files).flat_map(|input| [input, input + half]).collect()
        });
        let families = by_bucket.chain(by_ring).chain(by_man).collect();
        Kinship { neighbours: beside.collect(), families }
    }
}
