//! What the app remembers from one run to the next.

use std::collections::BTreeSet;
use std::ops::Not;

use serde::{Deserialize, Serialize};
use vorchess_client::Server;
use vorchess_core::{HouseRule, Player, Role, Ruleset, Variant};
use vorchess_protocol::{Color, HouseRuleId, RoleId, VariantId};
use vorchess_saves::DEFAULT_LEVEL;
use vorchess_table::TimeControl;

const NAMELESS: &str = "Anonymous";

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
    #[serde(skip_serializing_if = "Not::not")]
    pub(crate) computer_resigns: bool,
    pub(crate) clock: TimeControl,
    pub(crate) unrolled: bool,
    pub(crate) pieces: Pieces,
    pub(crate) name: String,
    /// The men that a new game begins without.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) odds: Vec<RoleId>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) odds_giver: Option<Color>,
    #[serde(skip_serializing_if = "Not::not")]
    pub(crate) threats: bool,
    #[serde(skip_serializing_if = "Not::not")]
    pub(crate) no_bell: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) server: Option<String>,
    #[serde(skip_serializing_if = "Not::not")]
    pub(crate) no_bots: bool,
    #[serde(skip_serializing_if = "Not::not")]
    pub(crate) rated: bool,
    /// The seat to take in a game that the user creates; by lot if there is none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) side: Option<Color>,
    /// Such a game is listed in the lobby.
    #[serde(skip_serializing_if = "Not::not")]
    pub(crate) public: bool,
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub(crate) lessons_done: BTreeSet<String>,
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
            name: NAMELESS.to_owned(),
            odds: Vec::new(),
            odds_giver: None,
            threats: false,
            no_bell: false,
            server: None,
            no_bots: false,
            rated: false,
            side: None,
            public: false,
            lessons_done: BTreeSet::new(),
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

    /// Empty until the user has chosen one.
    pub(crate) fn given_name(&self) -> &str {
        if self.name == NAMELESS { "" } else { &self.name }
    }

    pub(crate) fn server(&self) -> Option<Server> {
        self.server.as_ref()?.parse().ok()
    }

    pub(crate) fn side(&self) -> Option<Color> {
        self.side.filter(|side| self.variant.0.players().contains(&side.0))
    }

    pub(crate) fn men_given(&self) -> Vec<Role> {
        self.odds.iter().map(|man| man.0).collect()
    }

    /// As chosen, or else the first army that the computer has.
    pub(crate) fn odds_giver(&self) -> Player {
        let mut players = self.variant.0.players().iter().copied();
        let chosen = players.clone().find(|&player| self.odds_giver == Some(Color(player)));
        chosen.or(players.find(|player| self.levels[player.index()] > 0)).unwrap_or(Player::White)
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
