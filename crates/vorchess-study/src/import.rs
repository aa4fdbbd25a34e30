//! Reading whatever is pasted or dropped on an analysis board.

use std::collections::BTreeMap;

use serde::Serialize;
use vorchess_core::Variant;
use vorchess_notation::pgn::{PgnError, Reader, Record};
use vorchess_notation::{fen, text};
use vorchess_table::{Refusal, VariantId};

/// A FEN has a slash between any two rows, and the lowest board has six.
const FEWEST_SLASHES: usize = 5;

/// A game of a file, or why it cannot be read.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum ImportedGame {
    /// It can be opened.
    Game {
        /// Which game it is.
        variant: VariantId,
        /// As canonical PGN.
        pgn: String,
        /// Its tags.
        tags: BTreeMap<String, String>,
        /// The length of its main line.
        plies: u32,
    },
    /// It cannot.
    Refused {
        /// Why, and where.
        message: String,
    },
}

/// The position of a FEN or the games of a PGN file, in any encoding that the notation allows.
///
/// Games that name no variant are read as `variant`, or as chess if that makes more sense of them.
pub fn import(bytes: &[u8], variant: Variant) -> Result<Vec<ImportedGame>, Refusal> {
    let text = text::decode(bytes);
    if text.split_whitespace().next().is_some_and(looks_like_board) {
        let shown =
            fen::guess_variant(&text).filter(|it| !(it.has_portals() && variant.has_portals()));
        let position = fen::parse(shown.unwrap_or(variant), &text);
        let position = position.map_err(|error| Refusal::Invalid(error.to_string()))?;
        return Ok(vec![describe(Ok(Record::new(position)))]);
    }
    let (mut games, doubts) = read(&text, variant);
    if doubts > 0 && variant != Variant::Chess {
        let (as_chess, fewer) = read(&text, Variant::Chess);
        if fewer < doubts {
            games = as_chess;
        }
    }
    if games.is_empty() {
        return Err(Refusal::Invalid("this is neither a FEN nor a game in PGN".to_owned()));
    }
    Ok(games)
}

fn looks_like_board(word: &str) -> bool {
    word.matches('/').count() >= FEWEST_SLASHES && !word.contains(':')
}

/// The games, and how many of them may have failed only for being read as `untagged`.
fn read(text: &str, untagged: Variant) -> (Vec<ImportedGame>, usize) {
    let mut doubts = 0;
    let games = Reader::new(text.as_bytes()).with_variant(untagged).inspect(|game| {
        doubts += usize::from(game.as_ref().is_err_and(PgnError::is_variant_assumed));
    });
    (games.map(describe).collect(), doubts)
}

fn describe(game: Result<Record, PgnError>) -> ImportedGame {
    match game {
        Ok(record) => ImportedGame::Game {
            variant: VariantId(record.variant()),
            pgn: record.to_string(),
            tags: record.tags().iter().map(|(name, value)| (name.into(), value.into())).collect(),
            plies: record.main_line().count() as u32,
        },
        Err(error) => {
            let hint = error.hint().map(|hint| format!("; {hint}")).unwrap_or_default();
            ImportedGame::Refused { message: format!("{error}{hint}") }
        }
    }
}
