use std::fmt;
use std::str::FromStr;

use crate::{Player, Scoring, Square};

/// One of the five games.
///
/// ```
/// use vorchess_core::Variant;
///
/// let variant: Variant = "vorchess3".parse()?;
/// assert_eq!((variant.name(), variant.squares().count()), ("VorChess 3", 121));
/// # Ok::<(), vorchess_core::UnknownVariant>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Variant {
    /// Two players on 5 rings of 16 files.
    #[default]
    VorChess,
    /// Three players on 5 rings of 24 files.
    VorChess3,
    /// Chess with two portals, each resting for a turn after it moves.
    Vortex,
    /// Chess with two portals that may move on every turn.
    VortexFree,
    /// Orthodox chess.
    Chess,
}

impl Variant {
    /// Every variant. The list may grow.
    pub const ALL: [Variant; 5] = [
        Variant::VorChess,
        Variant::VorChess3,
        Variant::Vortex,
        Variant::VortexFree,
        Variant::Chess,
    ];

    /// The id used in flags, files and routes, such as `vortex-free`.
    pub const fn id(self) -> &'static str {
        ["vorchess", "vorchess3", "vortex", "vortex-free", "chess"][self as usize]
    }

    /// The name shown to people, such as `Vortex Chess Free`.
    pub const fn name(self) -> &'static str {
        ["VorChess", "VorChess 3", "Vortex Chess", "Vortex Chess Free", "Chess"][self as usize]
    }

    /// The players who start a game.
    pub const fn players(self) -> &'static [Player] {
        match self {
            Variant::VorChess3 => &Player::ALL,
            _ => &[Player::White, Player::Black],
        }
    }

    /// Whether the board is round, with a Castle and a Vortex.
    pub const fn is_round(self) -> bool {
        matches!(self, Variant::VorChess | Variant::VorChess3)
    }

    /// Whether each side has a portal.
    pub const fn has_portals(self) -> bool {
        matches!(self, Variant::Vortex | Variant::VortexFree)
    }

    /// How many files the board has.
    pub const fn files(self) -> u8 {
        match self {
            Variant::VorChess => 16,
            Variant::VorChess3 => 24,
            _ => 8,
        }
    }

    /// How many ranks or rings the board has, not counting the Vortex.
    pub const fn ranks(self) -> u8 {
        if self.is_round() { 5 } else { 8 }
    }

    /// Whether the board has this square.
    #[inline]
    pub const fn contains(self, square: Square) -> bool {
        match square.coords() {
            Some((file, rank)) => file < self.files() && rank < self.ranks(),
            None => self.is_round(),
        }
    }

    /// Whether this square is in the Castle, the outer ring of a round board (V1).
    pub fn is_castle(self, square: Square) -> bool {
        self.is_round() && self.contains(square) && square.rank() == Some(0)
    }

    /// Every square, rank by rank from `a1`, and the Vortex last.
    pub fn squares(self) -> impl Iterator<Item = Square> {
        (0..self.ranks())
            .flat_map(move |rank| (0..self.files()).map(move |file| Square::at(file, rank)))
            .chain(self.is_round().then_some(Square::VORTEX))
    }

    /// How the variant is scored unless an organiser chooses otherwise (V15, P10).
    pub const fn scoring(self) -> Scoring {
        if self.is_round() { Scoring::TwoOneZero } else { Scoring::OneHalfZero }
    }
}

/// The [id](Variant::id).
impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.id())
    }
}

/// A name that is none of the five variants'.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "unknown variant {0:?}: the variants are vorchess, vorchess3, vortex, vortex-free and chess"
)]
pub struct UnknownVariant(String);

/// Reads an id or a name, ignoring letter case, spaces and punctuation.
impl FromStr for Variant {
    type Err = UnknownVariant;

    fn from_str(text: &str) -> Result<Variant, UnknownVariant> {
        Variant::ALL
            .into_iter()
            .find(|v| [v.id(), v.name()].into_iter().any(|name| essence(name).eq(essence(text))))
            .ok_or_else(|| UnknownVariant(text.to_owned()))
    }
}

/// A name without its letter case, spaces and punctuation.
pub(crate) fn essence(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|c| c.is_alphanumeric()).map(|c| c.to_ascii_lowercase())
}
