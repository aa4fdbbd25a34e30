use std::fmt;

use serde::{Deserialize, Serialize};
use vorchess_core::{HouseRuleError, HouseRules, Points, Ruleset, Scoring, Variant};

/// Who meets whom. With serde: `round-robin`, `double-round-robin` or `swiss`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Format {
    /// Everyone meets everyone.
    RoundRobin,
    /// Everyone meets everyone twice.
    DoubleRoundRobin,
    /// A set number of rounds, in which like scores meet.
    Swiss,
}

impl Format {
    /// The id used in flags and files, such as `round-robin`.
    pub const fn id(self) -> &'static str {
        match self {
            Format::RoundRobin => "round-robin",
            Format::DoubleRoundRobin => "double-round-robin",
            Format::Swiss => "swiss",
        }
    }

    /// The format with this id, in any letter case.
    pub fn from_id(id: &str) -> Option<Format> {
        [Format::RoundRobin, Format::DoubleRoundRobin, Format::Swiss]
            .into_iter()
            .find(|format| format.id().eq_ignore_ascii_case(id))
    }

    /// The most players that an event can have: 1,000 in a Swiss and 64 in a round robin.
    pub(crate) const fn max_players(self) -> usize {
        match self {
            Format::Swiss => 1000,
            _ => 64,
        }
    }

    /// What a bye scores: 1 in a Swiss and nothing in a round robin.
    pub(crate) const fn bye_points(self) -> Points {
        match self {
            Format::Swiss => Points::from_halves(2),
            _ => Points::ZERO,
        }
    }
}

/// The name shown to people, such as `Round robin`.
impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Format::RoundRobin => "Round robin",
            Format::DoubleRoundRobin => "Double round robin",
            Format::Swiss => "Swiss",
        })
    }
}

/// The organiser's choices.
///
/// ```
/// use vorchess_core::{Scoring, Variant};
/// use vorchess_tournament::{Event, Format, Settings};
///
/// let mut settings = Settings::new(Variant::VorChess, Format::Swiss);
/// settings.rounds = Some(5);
/// settings.scoring = Scoring::OneHalfZero;
/// assert_eq!(Event::new(settings)?.total_rounds(), Some(5));
/// # Ok::<(), vorchess_tournament::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Settings {
    /// The heading of printed sheets. It may be empty.
    pub title: String,
    /// The game, which decides whether a table seats two or three.
    pub variant: Variant,
    /// The house rules of every game.
    pub house_rules: HouseRules,
    /// Who meets whom.
    pub format: Format,
    /// What a result scores.
    pub scoring: Scoring,
    /// How many rounds to play, up to 200. Without it, a Swiss plays enough to halve its first
    /// field down to one player, and a round robin goes on until all have met.
    pub rounds: Option<u32>,
    /// Decides every draw of lots: the same seed, players and results give the same pairings.
    pub seed: u64,
}

impl Settings {
    pub(crate) const MAX_ROUNDS: u32 = 200;
    pub(crate) const MAX_TITLE_LENGTH: usize = 120;

    /// An untitled event with the variant's own scoring and seed 0.
    pub fn new(variant: Variant, format: Format) -> Settings {
        let (house_rules, scoring) = (HouseRules::NONE, variant.scoring());
        Settings {
            title: String::new(),
            variant,
            house_rules,
            format,
            scoring,
            rounds: None,
            seed: 0,
        }
    }

    /// The variant with its house rules. Those of an [`Event`](crate::Event) always fit.
    pub fn ruleset(&self) -> Result<Ruleset, HouseRuleError> {
        Ruleset::new(self.variant, self.house_rules)
    }

    pub(crate) fn seats(&self) -> usize {
        self.variant.players().len()
    }
}
