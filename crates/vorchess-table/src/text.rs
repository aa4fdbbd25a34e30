//! The notation, with its errors turned into refusals.

use vorchess_core::{Move, Position, Variant};
pub(crate) use vorchess_notation::fen::write as fen;
pub(crate) use vorchess_notation::long::write as long;
pub(crate) use vorchess_notation::san::{among as san, write_ply as ply};

use crate::Refusal;

pub(crate) fn read_fen(variant: Variant, text: &str) -> Result<Position, Refusal> {
    vorchess_notation::fen::parse(variant, text)
        .map_err(|error| Refusal::Invalid(error.to_string()))
}

pub(crate) fn read_move(position: &Position, text: &str) -> Result<Move, Refusal> {
    vorchess_notation::parse_move(position, text)
        .map_err(|error| Refusal::IllegalMove(error.to_string()))
}
