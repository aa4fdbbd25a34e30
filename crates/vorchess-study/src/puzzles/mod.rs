//! Puzzles: the files that hold them, choosing one, and judging an attempt.

mod attempt;
mod choice;
mod symmetry;
mod worksheet;

use std::fmt;

pub use attempt::{PuzzleRequest, PuzzleView};
pub use choice::{NextPuzzleRequest, ThemeView, ThemesRequest};
use serde::{Deserialize, Serialize};
pub use symmetry::symmetry_key;
use vorchess_core::{Move, Position, Variant};
use vorchess_notation::{fen, long};
use vorchess_protocol::VariantId;
pub use worksheet::{Difficulty, WorksheetPuzzle, WorksheetRequest};

use crate::{Error, Theme, puzzles, themes_of};

/// A position with one good move at each of the solver's turns. It prints as its line of a file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Puzzle {
    /// The variant's id and six characters that follow from the position: `vortex-0a1b2c`.
    pub id: String,
    /// The game.
    pub variant: Variant,
    /// The position, with the solver to move.
    pub fen: String,
    /// The solution with the replies. The first and the last move are the solver's.
    pub moves: Vec<Move>,
    /// An estimate of its difficulty, from which levels of the computer solve it.
    pub rating: u32,
    /// What it is about.
    pub themes: Vec<Theme>,
}

/// A puzzle without its position.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct PuzzleInfo {
    /// What a request or a link calls it.
    pub id: String,
    /// The game.
    pub variant: VariantId,
    /// An estimate of its difficulty, from which levels of the computer solve it.
    pub rating: u32,
    /// What it is about, which may give the answer away.
    pub themes: Vec<Theme>,
    /// It was chosen because it was failed earlier.
    #[serde(default)]
    pub again: bool,
}

impl Puzzle {
    /// The first line of a file of puzzles.
    pub const HEADER: &str = "vorchess puzzles 1";

    /// Gives a solved position its id and its themes.
    pub fn new(position: &Position, moves: Vec<Move>, rating: u32) -> Puzzle {
        let (variant, fen) = (position.variant(), fen::write(position));
        let themes = themes_of(position, &moves);
        Puzzle { id: id_of(variant, &fen), variant, fen, moves, rating, themes }
    }

    /// The puzzle with this id.
    pub fn find(id: &str) -> Result<&'static Puzzle, Error> {
        let variant = id.rsplit_once('-').and_then(|(variant, _)| variant.parse().ok());
        let all = puzzles(variant.ok_or(Error::NoSuchPuzzle)?)?;
        all.iter().find(|puzzle| puzzle.id == id).ok_or(Error::NoSuchPuzzle)
    }

    /// The puzzle that prints as `line`.
    pub fn read(variant: Variant, line: &str) -> Option<Puzzle> {
        let [fen, moves, rating, themes] = line.split(';').collect::<Vec<_>>()[..] else {
            return None;
        };
        Some(Puzzle {
            id: id_of(variant, fen),
            variant,
            fen: fen.to_owned(),
            moves: moves.split(' ').map(long::parse).collect::<Option<_>>()?,
            rating: rating.parse().ok()?,
            themes: themes.split(' ').map(Theme::from_id).collect::<Option<_>>()?,
        })
    }

    pub(crate) fn read_all(variant: Variant, text: &str) -> Option<Vec<Puzzle>> {
        let mut lines = text.lines();
        lines.next().filter(|&first| first == Puzzle::HEADER)?;
        lines.map(|line| Puzzle::read(variant, line)).collect()
    }

    /// Where it starts.
    pub fn position(&self) -> Result<Position, Error> {
        Ok(fen::parse(self.variant, &self.fen)?)
    }

    /// What lists and a person's progress keep of it.
    pub fn info(&self) -> PuzzleInfo {
        let (id, variant, themes) = (self.id.clone(), VariantId(self.variant), self.themes.clone());
        PuzzleInfo { id, variant, rating: self.rating, themes, again: false }
    }
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let moves: Vec<_> = self.moves.iter().map(|&mv| long::write(mv)).collect();
        let themes: Vec<_> = self.themes.iter().map(|theme| theme.id()).collect();
        write!(f, "{};{};{};{}", self.fen, moves.join(" "), self.rating, themes.join(" "))
    }
}

/// Links and stored progress hold ids, so this never changes. It is FNV-1a, cut to 24 bits.
fn id_of(variant: Variant, fen: &str) -> String {
    let hash = (fen.bytes())
        .fold(0x811c_9dc5_u32, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193));
    format!("{}-{:06x}", variant.id(), (hash >> 24) ^ (hash & 0xff_ffff))
}

#[test]
fn an_id_never_changes() {
    // The published FNV-1a of "a" is e40c292c.
    assert_eq!(id_of(Variant::Vortex, "a"), "vortex-0c29c8");
}
