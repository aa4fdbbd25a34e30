//! Choosing a variant and house rules on the command line.

use std::ffi::OsStr;

use clap::builder::{PossibleValue, TypedValueParser};
use miette::Result;
use serde_json::Value;
use vorchess_core::{HouseRule, HouseRules, Ruleset, Variant};
use vorchess_saves::AskedRules;

use crate::report::Usage;

/// `--house`, for `#[command(flatten)]` beside each `--variant`.
#[derive(clap::Args, Clone, Copy, Debug)]
pub(crate) struct HouseArgs {
    /// House rules, with commas between
    #[arg(long, value_name = "LIST", value_parser = HouseParser)]
    house: Option<HouseRules>,
}

impl HouseArgs {
    pub(crate) fn asked(self, variant: Option<Variant>) -> AskedRules {
        AskedRules { variant, house_rules: self.house }
    }

    /// Those of a new game, which is VorChess unless `variant` is another.
    pub(crate) fn ruleset(self, variant: Option<Variant>) -> Result<Ruleset> {
        Ok(self.asked(variant).ruleset().map_err(|error| Usage(error.to_string()))?)
    }
}

/// The field `house` of JSON output, which is left out where it would be empty.
pub(crate) fn house_ids(ruleset: Ruleset) -> Vec<&'static str> {
    ruleset.house_rules().iter().map(HouseRule::id).collect()
}

/// `object` with the field `house`, if there are house rules.
pub(crate) fn with_house(mut object: Value, ruleset: Ruleset) -> Value {
    if !ruleset.house_rules().is_empty() {
        object["house"] = house_ids(ruleset).into();
    }
    object
}

/// Reads a variant's id or name in any letter case, and lists the ids in help and completions.
#[derive(Clone)]
pub(crate) struct VariantParser;

impl TypedValueParser for VariantParser {
    type Value = Variant;

    fn parse_ref(
        &self,
        command: &clap::Command,
        argument: Option<&clap::Arg>,
        value: &OsStr,
    ) -> Result<Variant, clap::Error> {
        let parse = |text: &str| text.parse::<Variant>();
        parse.parse_ref(command, argument, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(Variant::ALL.into_iter().map(|variant| PossibleValue::new(variant.id()))))
    }
}

/// Reads a list of house rules, and lists their ids in help and completions.
#[derive(Clone)]
struct HouseParser;

impl TypedValueParser for HouseParser {
    type Value = HouseRules;

    fn parse_ref(
        &self,
        command: &clap::Command,
        argument: Option<&clap::Arg>,
        value: &OsStr,
    ) -> Result<HouseRules, clap::Error> {
        (|text: &str| text.parse::<HouseRules>()).parse_ref(command, argument, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(HouseRule::ALL.iter().map(|rule| PossibleValue::new(rule.id()))))
    }
}
