//! A network that starts from a simpler board's needs far fewer games.

use vorchess_core::Variant;
use vorchess_engine::lab::{KINDS_OF_MEN, NEURONS, Network, RINGS, shape};

use super::model::{Row, rows_of};

/// The game whose network that of `variant` starts from.
pub(crate) fn parent(variant: Variant) -> Option<Variant> {
    match variant {
        Variant::Vortex => Some(Variant::Chess),
        Variant::VorChess3 => Some(Variant::VorChess),
        _ => None,
    }
}

/// The rows for `variant` that do most nearly what `network` does, its own or its parent's.
pub(super) fn inherited(variant: Variant, network: &Network) -> Vec<Row> {
    let (old, new) = (network.shape(), shape(variant));
    let rows = rows_of(old, network);
    let mut inherited = match variant {
        Variant::VorChess3 if old != new => on_a_wider_ring(&rows[..old.inputs]),
        _ => rows[..old.inputs].to_vec(),
    };
    inherited.resize(new.inputs, [0.0; NEURONS]);
    inherited.push(rows[old.inputs]);
    for stage in 0..2 {
        inherited.extend(
            (0..new.seats).map(|wait| rows[old.output_rows(wait.min(old.seats - 1))[stage]]),
        );
    }
    inherited
}

/// Whatever is eight files from the king or more is just far, and each of two enemies counts half.
fn on_a_wider_ring(inputs: &[Row]) -> Vec<Row> {
    let (men, situations) = inputs.split_at(2 * KINDS_OF_MEN * 16);
    let wider = men.chunks(16).enumerate().flat_map(|(kind, ring)| {
        let share = if kind / RINGS % 2 == 1 { 0.5 } else { 1.0 };
        let nearest = |file: usize| if file < 16 { file.min(8) } else { file - 8 };
        (0..24).map(move |file| ring[nearest(file)].map(|weight| share * weight))
    });
    wider.chain(situations.iter().copied()).collect()
}
