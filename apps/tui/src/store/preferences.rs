//! What the app remembers from one run to the next.

use serde::{Deserialize, Serialize};
use vorchess_core::{HouseRule, Ruleset, Variant};
use vorchess_protocol::{HouseRuleId, VariantId};
use vorchess_saves::DEFAULT_LEVEL;
use vorchess_table::TimeControl;

/// How pieces are drawn where the terminal allows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Pieces {
    /// Figurines until the window is large enough.
    Pictures,
    Figurines,
    Letters,
}

impl Pieces {
    pub(crate) const ALL: [Pieces; 3] = [Pieces::Pictures, Pieces::Letters, Pieces::Figurines];
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Preferences {
    pub(crate) variant: VariantId,
    /// The switches that are on, in whichever games have them.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) house: Vec<HouseRuleId>,
    /// The computer's level for White, Black and Red, or 0 for a human.
    pub(crate) levels: [u8; 3],
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub(crate) computer_resigns: bool,
    pub(crate) clock: TimeControl,
    pub(crate) unrolled: bool,
    pub(crate) pieces: Pieces,
    pub(crate) name: String,
}

impl Default for Preferences {
    fn default() -> Preferences {
        Preferences {
            variant: VariantId(Variant::default()),
            house: Vec::new(),
            levels: [0, DEFAULT_LEVEL.number(), DEFAULT_LEVEL.number()],
            computer_resigns: false,
            clock: TimeControl::Unlimited,
            unrolled: false,
            pieces: Pieces::Pictures,
            name: "Anonymous".to_owned(),
        }
    }
}

impl Preferences {
    /// The rules of a new game.
    pub(crate) fn ruleset(&self) -> Ruleset {
        let variant = self.variant.0;
        let fitting = self.house.iter().map(|id| id.0).filter(|rule| rule.applies_to(variant));
        Ruleset::new(variant, fitting.collect()).unwrap_or(variant.into())
    }

    pub(crate) fn toggle(&mut self, rule: HouseRule) {
        if self.house.extract_if(.., |id| id.0 == rule).count() == 0 {
            self.house.push(HouseRuleId(rule));
        }
    }
}

/// Minutes and seconds of increment, such as `5+3`.
pub(crate) fn clock_name(clock: TimeControl) -> String {
    match clock {
        TimeControl::Increment { initial_ms, increment_ms } => {
            let minutes = (f64::from(initial_ms) / 600.0).round() / 100.0;
            format!("{minutes}+{}", f64::from(increment_ms) / 1000.0)
        }
        TimeControl::DaysPerMove { days } => format!("{days}d a move"),
        _ => "None".to_owned(),
    }
}
