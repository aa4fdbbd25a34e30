//! H1 to H5: the other readings of the publications, which players may switch on.

use std::fmt;
use std::str::FromStr;

use crate::Variant;
use crate::variant::essence;

/// Another reading of one rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum HouseRule {
    /// H1: any piece in the Castle may slide along it.
    FreeCastle,
    /// H2: pawns do not bar the Vortex.
    PawnsNeverBar,
    /// H3: a rook, bishop or queen with an open line to the Vortex bars it.
    SafeEntry,
    /// H4: dead pieces bar the Vortex to everyone.
    DeadPiecesBar,
    /// H5: White's portal moves on odd-numbered moves, and Black's on even-numbered ones.
    ScheduledPortals,
}

impl HouseRule {
    /// Every house rule, in the order of the manual.
    pub const ALL: &[HouseRule] = &[
        HouseRule::FreeCastle,
        HouseRule::PawnsNeverBar,
        HouseRule::SafeEntry,
        HouseRule::DeadPiecesBar,
        HouseRule::ScheduledPortals,
    ];

    /// The id used in flags, files and routes, such as `free-castle`.
    pub const fn id(self) -> &'static str {
        ["free-castle", "pawns-never-bar", "safe-entry", "dead-pieces-bar", "scheduled-portals"]
            [self as usize]
    }

    /// The name shown to people, such as `Free Castle`.
    pub const fn name(self) -> &'static str {
        ["Free Castle", "Pawns never bar", "Safe entry", "Dead pieces bar", "Scheduled portals"]
            [self as usize]
    }

    /// What it changes, in one sentence.
    pub const fn summary(self) -> &'static str {
        match self {
            HouseRule::FreeCastle => {
                "Any piece in the Castle, the king too, may slide along it over empty spaces."
            }
            HouseRule::PawnsNeverBar => "A pawn on ring 5 does not keep a king out of the Vortex.",
            HouseRule::SafeEntry => {
                "A rook, bishop or queen outside the Castle with an open line to the Vortex bars it."
            }
            HouseRule::DeadPiecesBar => {
                "The pieces of a player who is out go on barring the Vortex until they are captured."
            }
            HouseRule::ScheduledPortals => {
                "White's portal moves only on odd-numbered moves, and Black's only on even ones."
            }
        }
    }

    /// Its id in the manual, such as `H1`.
    pub const fn rule(self) -> &'static str {
        ["H1", "H2", "H3", "H4", "H5"][self as usize]
    }

    /// The id of the ruling that it departs from, such as `V11`.
    pub const fn departs_from(self) -> &'static str {
        ["V11", "V13", "V13", "T4", "P7"][self as usize]
    }

    /// Whether `variant` has this switch.
    pub const fn applies_to(self, variant: Variant) -> bool {
        match self {
            HouseRule::FreeCastle | HouseRule::PawnsNeverBar | HouseRule::SafeEntry => {
                variant.is_round()
            }
            HouseRule::DeadPiecesBar => matches!(variant, Variant::VorChess3),
            HouseRule::ScheduledPortals => matches!(variant, Variant::Vortex),
        }
    }
}

/// The [id](HouseRule::id).
impl fmt::Display for HouseRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.id())
    }
}

/// Reads an id or a name, ignoring letter case, spaces and punctuation.
impl FromStr for HouseRule {
    type Err = HouseRuleError;

    fn from_str(text: &str) -> Result<HouseRule, HouseRuleError> {
        let mut rules = HouseRule::ALL.iter().copied();
        rules
            .find(|rule| essence(rule.id()).eq(essence(text)))
            .ok_or_else(|| HouseRuleError::Unknown(text.trim().to_owned()))
    }
}

/// A set of house rules. It is written as their ids with commas between.
///
/// ```
/// use vorchess_core::{HouseRule, HouseRules};
///
/// let house: HouseRules = "safe-entry, Free Castle".parse()?;
/// assert!(house.contains(HouseRule::SafeEntry));
/// assert_eq!(house.to_string(), "free-castle,safe-entry");
/// # Ok::<(), vorchess_core::HouseRuleError>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct HouseRules(u8);

impl HouseRules {
    /// The rules as the manual rules them.
    pub const NONE: HouseRules = HouseRules(0);

    /// Every switch that `variant` has.
    pub fn offered_by(variant: Variant) -> HouseRules {
        HouseRule::ALL.iter().copied().filter(|rule| rule.applies_to(variant)).collect()
    }

    /// The same set with `rule` in it.
    #[must_use]
    pub const fn with(self, rule: HouseRule) -> HouseRules {
        HouseRules(self.0 | 1 << rule as u8)
    }

    /// Whether `rule` is in force.
    #[inline(always)]
    pub const fn contains(self, rule: HouseRule) -> bool {
        self.0 & 1 << rule as u8 != 0
    }

    /// Whether none is in force.
    #[inline(always)]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The rules in force, in the order of the manual.
    pub fn iter(self) -> impl Iterator<Item = HouseRule> {
        HouseRule::ALL.iter().copied().filter(move |&rule| self.contains(rule))
    }

    /// One bit for each rule, from H1 upward.
    #[doc(hidden)]
    pub const fn bits(self) -> u8 {
        self.0
    }
}

impl From<HouseRule> for HouseRules {
    fn from(rule: HouseRule) -> HouseRules {
        HouseRules::NONE.with(rule)
    }
}

impl FromIterator<HouseRule> for HouseRules {
    fn from_iter<I: IntoIterator<Item = HouseRule>>(rules: I) -> HouseRules {
        rules.into_iter().fold(HouseRules::NONE, HouseRules::with)
    }
}

/// Nothing at all for the empty set.
impl fmt::Display for HouseRules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.iter().map(HouseRule::id).collect::<Vec<_>>().join(","))
    }
}

impl fmt::Debug for HouseRules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}

/// Reads ids or names in any order, with commas or semicolons between. `-` and `none` are no rule.
impl FromStr for HouseRules {
    type Err = HouseRuleError;

    fn from_str(text: &str) -> Result<HouseRules, HouseRuleError> {
        let is_rule = |name: &&str| !matches!(&*name.trim().to_lowercase(), "" | "-" | "none");
        text.split([',', ';']).filter(is_rule).map(HouseRule::from_str).collect()
    }
}

/// A house rule that cannot be switched on.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum HouseRuleError {
    /// No house rule has this name.
    #[error("unknown house rule {:?}: the house rules are {}", .0, listed(HouseRule::ALL.iter().copied()))]
    Unknown(String),
    /// The rule belongs to another variant.
    #[error("{} is not a house rule of {}, which has {}", .0, .1.name(), listed(HouseRules::offered_by(*.1).iter()))]
    Foreign(HouseRule, Variant),
}

fn listed(rules: impl Iterator<Item = HouseRule>) -> String {
    let ids: Vec<&str> = rules.map(HouseRule::id).collect();
    if ids.is_empty() { "none".to_owned() } else { ids.join(", ") }
}
