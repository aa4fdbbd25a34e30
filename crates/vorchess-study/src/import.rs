//! Reading whatever is pasted or dropped on an analysis board.

use std::collections::BTreeMap;
use std::io::Read;

use crate::Error;
use serde::Serialize;
use vorchess_core::Variant;
use vorchess_notation::pgn::{PgnError, Reader, Record};
use vorchess_notation::unpack::{Unpacker, is_gzip};
use vorchess_notation::{fen, text};
use vorchess_protocol::VariantId;

/// What a gzipped file may hold.
const UNPACKED_MIB: u64 = 4;
// The smallest games and tags take a hundred times their size in memory, and explaining a fault
// takes as long as reading a game, so a limit on bytes is not enough.
const MOST_GAMES: usize = 50_000;
const MOST_TAGS: usize = 250_000;
const MOST_FAULTS: usize = 2_000;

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

/// The positions of FEN or EPD lines, or the games of a PGN file, gzipped or not and in any
/// encoding that the notation allows.
///
/// Games that name no variant are read as `variant`, or as chess if that makes more sense of them.
/// If a file holds too many to open at once, the last entry says so.
pub fn import(bytes: &[u8], variant: Variant) -> Result<Vec<ImportedGame>, Error> {
    let text = unpack(bytes)?;
    if fen::looks_like_fen(&text) {
        return positions(&text, variant);
    }
    let read = |untagged| Reader::new(text.as_bytes()).with_variant(untagged);
    // A doubt is a fault that may come only from reading a game as the wrong variant.
    let is_doubt =
        |game: &Result<Record, PgnError>| game.as_ref().is_err_and(PgnError::is_variant_assumed);
    let mut doubts = 0;
    let counted = read(variant).inspect(|game| doubts += usize::from(is_doubt(game)));
    let mut games = within_limits(counted.map(describe));
    if doubts > 0 && variant != Variant::Chess {
        let faults = read(Variant::Chess).take(games.len()).filter(Result::is_err);
        if faults.take(MOST_FAULTS + 1).filter(is_doubt).take(doubts).count() < doubts {
            drop(games);
            games = within_limits(read(Variant::Chess).map(describe));
        }
    }
    if games.is_empty() {
        return Err(Error::NothingToImport);
    }
    Ok(games)
}

fn unpack(bytes: &[u8]) -> Result<String, Error> {
    let limit = if is_gzip(bytes) { UNPACKED_MIB << 20 } else { bytes.len() as u64 };
    let mut unpacked = Vec::new();
    match Unpacker::new(bytes).take(limit + 1).read_to_end(&mut unpacked) {
        Ok(length) if length as u64 <= limit => Ok(text::decode(&unpacked)),
        Ok(_) => Err(Error::UnpacksTooLarge(UNPACKED_MIB)),
        Err(error) => Err(Error::Unreadable(error)),
    }
}

/// One position, which may have been wrapped over several lines, or else one on each line.
fn positions(text: &str, variant: Variant) -> Result<Vec<ImportedGame>, Error> {
    let read = |text: &str| {
        let shown =
            fen::guess_variant(text).filter(|it| !(it.has_portals() && variant.has_portals()));
        fen::parse(shown.unwrap_or(variant), text).map(|start| describe(Ok(Record::new(start))))
    };
    if text.lines().filter(|line| fen::looks_like_fen(line)).nth(1).is_none() {
        return Ok(vec![read(text)?]);
    }
    let lines = (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty());
    Ok(within_limits(lines.map(|(number, line)| {
        read(line).unwrap_or_else(|error| ImportedGame::Refused {
            message: format!("line {number}: {error}"),
        })
    })))
}

fn within_limits(games: impl Iterator<Item = ImportedGame>) -> Vec<ImportedGame> {
    let (mut kept, mut tag_count, mut faults) = (Vec::new(), 0, 0);
    for game in games {
        match &game {
            ImportedGame::Game { tags, .. } => tag_count += tags.len(),
            ImportedGame::Refused { .. } => faults += 1,
        }
        if kept.len() == MOST_GAMES || tag_count > MOST_TAGS || faults > MOST_FAULTS {
            let message = format!(
                "game {} and all after it are left out: split the file, so that no part has more \
                 than {MOST_GAMES} games, {MOST_TAGS} tags or {MOST_FAULTS} faulty games",
                kept.len() + 1
            );
            kept.push(ImportedGame::Refused { message });
            break;
        }
        kept.push(game);
    }
    kept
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
