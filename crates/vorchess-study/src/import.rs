//! Reading whatever is pasted or dropped on an analysis board.

use std::collections::BTreeMap;
use std::io::Read;

use crate::Error;
use serde::Serialize;
use vorchess_core::{HouseRules, Ruleset, Variant};
use vorchess_notation::pgn::{PgnError, Reader, Record};
use vorchess_notation::unpack::{Unpacker, is_gzip};
use vorchess_notation::{fen, text};
use vorchess_protocol::{HouseRuleId, VariantId, house_ids};

/// What a gzipped file may hold.
const UNPACKED_MIB: u64 = 4;
// The smallest games and tags take a hundred times their size in memory, and explaining a fault
// takes as long as reading a game, so a limit on bytes is not enough.
const MOST_GAMES: usize = 50_000;
const MOST_TAGS: usize = 250_000;
const MOST_FAULTS: usize = 2_000;

/// What to assume where a file does not say.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Reading {
    /// The game of records that name none.
    pub variant: Variant,
    /// Never read them as chess instead, even if that makes more sense of them.
    pub exact: bool,
    /// The house rules of a FEN, as far as its game has them. A PGN names its own.
    pub house_rules: HouseRules,
}

impl Reading {
    /// From the options of a request, where `house` is a list with commas.
    pub fn new(
        variant: Option<VariantId>,
        exact: Option<bool>,
        house: Option<&str>,
    ) -> Result<Reading, Error> {
        Ok(Reading {
            variant: variant.map(|id| id.0).unwrap_or_default(),
            exact: exact.unwrap_or_default(),
            house_rules: house.unwrap_or_default().parse()?,
        })
    }
}

impl From<Variant> for Reading {
    fn from(variant: Variant) -> Reading {
        Reading { variant, ..Reading::default() }
    }
}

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
        /// The house rules in force.
        #[serde(default)]
        house: Vec<HouseRuleId>,
        /// As canonical PGN.
        pgn: String,
        /// Its tags.
        tags: BTreeMap<String, String>,
        /// The length of its main line.
        plies: u32,
        /// The game that it was taken for, if it names none.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        assumed_variant: Option<VariantId>,
    },
    /// It cannot.
    Refused {
        /// Why, and where.
        message: String,
        /// The game that it was taken for, if it names none.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        assumed_variant: Option<VariantId>,
    },
}

/// The positions of FEN or EPD lines, or the games of a PGN file, gzipped or not and in any
/// encoding that the notation allows.
///
/// If a file holds too many to open at once, the last entry says so.
pub fn import(bytes: &[u8], reading: impl Into<Reading>) -> Result<Vec<ImportedGame>, Error> {
    import_with(bytes, reading.into(), &|| false, |games| games.collect())
}

/// The same for a host that must mind its time and memory. No further game is read once
/// `should_stop` says so, and `collect` takes each as it is read. It is called a second time if the
/// file turns out to be of chess.
pub fn import_with<T>(
    bytes: &[u8],
    reading: Reading,
    should_stop: &dyn Fn() -> bool,
    collect: impl Fn(&mut dyn Iterator<Item = ImportedGame>) -> T,
) -> Result<T, Error> {
    let Reading { variant, exact, .. } = reading;
    let text = unpack(bytes)?;
    if fen::looks_like_fen(&text) {
        return positions(&text, reading, should_stop, collect);
    }
    let read = |untagged| {
        Reader::new(text.as_bytes()).with_variant(untagged).take_while(|_| !should_stop())
    };
    // A doubt is a fault that may come only from reading a game as the wrong variant.
    let is_doubt =
        |game: &Result<Record, PgnError>| game.as_ref().is_err_and(PgnError::is_variant_assumed);
    let (mut doubts, mut entries) = (0, 0);
    let counted = read(variant).inspect(|game| doubts += usize::from(is_doubt(game)));
    let described = within_limits(counted.map(|game| describe(game, variant)));
    let mut games = collect(&mut described.inspect(|_| entries += 1));
    if doubts > 0 && !exact && variant != Variant::Chess {
        let faults = read(Variant::Chess).take(entries).filter(Result::is_err);
        if faults.take(MOST_FAULTS + 1).filter(is_doubt).take(doubts).count() < doubts {
            drop(games);
            let described = read(Variant::Chess).map(|game| describe(game, Variant::Chess));
            games = collect(&mut within_limits(described));
        }
    }
    if entries == 0 {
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
fn positions<T>(
    text: &str,
    reading: Reading,
    should_stop: &dyn Fn() -> bool,
    collect: impl Fn(&mut dyn Iterator<Item = ImportedGame>) -> T,
) -> Result<T, Error> {
    let read = |text: &str| -> Result<ImportedGame, Error> {
        let shown = fen::guess_variant(text)
            .filter(|it| !(it.has_portals() && reading.variant.has_portals()));
        let variant = shown.unwrap_or(reading.variant);
        let house_rules = reading.house_rules.iter().filter(|rule| rule.applies_to(variant));
        let start = fen::parse_under(Ruleset::new(variant, house_rules.collect())?, text)?;
        // Only the games with portals share a board.
        Ok(opened(&Record::new(start), variant.has_portals()))
    };
    if text.lines().filter(|line| fen::looks_like_fen(line)).nth(1).is_none() {
        return Ok(collect(&mut std::iter::once(read(text)?)));
    }
    let lines = (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty());
    Ok(collect(&mut within_limits(lines.take_while(|_| !should_stop()).map(|(number, line)| {
        read(line).unwrap_or_else(|error| ImportedGame::Refused {
            message: format!("line {number}: {error}"),
            assumed_variant: None,
        })
    }))))
}

fn within_limits(
    mut games: impl Iterator<Item = ImportedGame>,
) -> impl Iterator<Item = ImportedGame> {
    let (mut number, mut tag_count, mut faults, mut is_cut) = (0, 0, 0, false);
    std::iter::from_fn(move || {
        let game = if is_cut { return None } else { games.next()? };
        number += 1;
        match &game {
            ImportedGame::Game { tags, .. } => tag_count += tags.len(),
            ImportedGame::Refused { .. } => faults += 1,
        }
        is_cut = number > MOST_GAMES || tag_count > MOST_TAGS || faults > MOST_FAULTS;
        if !is_cut {
            return Some(game);
        }
        let message = format!(
            "game {number} and all after it are left out: split the file, so that no part has more \
             than {MOST_GAMES} games, {MOST_TAGS} tags or {MOST_FAULTS} faulty games"
        );
        Some(ImportedGame::Refused { message, assumed_variant: None })
    })
}

fn describe(game: Result<Record, PgnError>, untagged: Variant) -> ImportedGame {
    match game {
        Ok(record) => opened(&record, record.tags().get("Variant").is_none()),
        Err(error) => {
            let hint = error.hint().map(|hint| format!("; {hint}")).unwrap_or_default();
            ImportedGame::Refused {
                message: format!("{error}{hint}"),
                assumed_variant: error.is_variant_assumed().then_some(VariantId(untagged)),
            }
        }
    }
}

fn opened(record: &Record, is_variant_assumed: bool) -> ImportedGame {
    let variant = VariantId(record.variant());
    ImportedGame::Game {
        variant,
        house: house_ids(record.start().house_rules()),
        pgn: record.to_string(),
        tags: record.tags().iter().map(|(name, value)| (name.into(), value.into())).collect(),
        plies: record.main_line().count() as u32,
        assumed_variant: is_variant_assumed.then_some(variant),
    }
}
