use std::io::Read;

use vorchess_core::{HouseRuleError, HouseRules, Ruleset, Variant};
use vorchess_notation::pgn::{PgnError, Reader, Record};

/// The variant and the house rules that the user has named, which may be neither.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct AskedRules {
    /// The game.
    pub variant: Option<Variant>,
    /// The house rules.
    pub house_rules: Option<HouseRules>,
}

impl AskedRules {
    /// Those of a new game, which is VorChess unless another is named.
    pub fn ruleset(self) -> Result<Ruleset, HouseRuleError> {
        self.or(Variant::default().into())
    }

    /// `usual`, in whatever has not been named.
    pub fn or(self, usual: Ruleset) -> Result<Ruleset, HouseRuleError> {
        let variant = self.variant.unwrap_or(usual.variant());
        Ruleset::new(variant, self.house_rules.unwrap_or(usual.house_rules()))
    }

    /// Reads games, and takes these rules for a tag that one lacks. Without either it is chess.
    ///
    /// It is not generic, so that the reader is compiled once, here, where it is optimised.
    pub fn games<'a>(
        self,
        source: Box<dyn Read + 'a>,
    ) -> Box<dyn Iterator<Item = Result<Record, PgnError>> + 'a> {
        let reader = Reader::new(source).with_variant(self.variant.unwrap_or(Variant::Chess));
        Box::new(reader.with_house_rules(self.house_rules.unwrap_or_default()))
    }
}

impl From<Ruleset> for AskedRules {
    fn from(ruleset: Ruleset) -> AskedRules {
        AskedRules { variant: Some(ruleset.variant()), house_rules: Some(ruleset.house_rules()) }
    }
}
