use std::fmt;

use crate::{HouseRule, HouseRuleError, HouseRules, Variant};

/// All the rules of a game: a variant, and house rules that belong to it.
///
/// ```
/// use vorchess_core::{Position, Ruleset, Variant};
///
/// let scheduled = Ruleset::new(Variant::Vortex, "scheduled-portals".parse()?)?;
/// assert_eq!(Position::start(scheduled).ruleset(), scheduled);
///
/// let refusal = Ruleset::new(Variant::Chess, "free-castle".parse()?).unwrap_err();
/// assert_eq!(refusal.to_string(), "free-castle is not a house rule of Chess, which has none");
/// # Ok::<(), vorchess_core::HouseRuleError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Ruleset {
    pub(crate) variant: Variant,
    pub(crate) house_rules: HouseRules,
}

impl Ruleset {
    /// Refuses a house rule that `variant` does not have.
    pub fn new(variant: Variant, house_rules: HouseRules) -> Result<Ruleset, HouseRuleError> {
        match house_rules.iter().find(|rule| !rule.applies_to(variant)) {
            Some(rule) => Err(HouseRuleError::Foreign(rule, variant)),
            None => Ok(Ruleset { variant, house_rules }),
        }
    }

    /// `variant` under every combination of its house rules, beginning with none.
    pub fn combinations(variant: Variant) -> Vec<Ruleset> {
        let with = |all: Vec<Ruleset>, rule: HouseRule| {
            let more =
                all.iter().map(|it| Ruleset { house_rules: it.house_rules.with(rule), ..*it });
            all.iter().copied().chain(more).collect()
        };
        HouseRules::offered_by(variant).iter().fold(vec![variant.into()], with)
    }

    /// The game.
    pub const fn variant(self) -> Variant {
        self.variant
    }

    /// The house rules in force.
    pub const fn house_rules(self) -> HouseRules {
        self.house_rules
    }
}

/// For people: `VorChess`, or `VorChess with free-castle,safe-entry`.
impl fmt::Display for Ruleset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.house_rules.is_empty() {
            return f.pad(self.variant.name());
        }
        f.pad(&format!("{} with {}", self.variant.name(), self.house_rules))
    }
}

/// The variant without house rules.
impl From<Variant> for Ruleset {
    fn from(variant: Variant) -> Ruleset {
        Ruleset { variant, house_rules: HouseRules::NONE }
    }
}
