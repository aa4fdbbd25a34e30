//! The options that an outside engine offers, and whether a match's settings fit them.
//!
//! Engines tend to ignore a bad setting, and the match would then measure the wrong opponent.

use std::ops::RangeInclusive;

use vorchess_core::{HouseRules, Ruleset, Variant};

const VARIANT: &str = "UCI_Variant";
const HOUSE_RULES: &str = "HouseRules";

/// Why an engine cannot be set up. The text follows the engine's name.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Unfit {
    #[error("has no option {0}")]
    NoOption(String),
    #[error("takes a whole number from {} to {} for {name}, not {value:?}", range.start(), range.end())]
    Spin { name: String, range: RangeInclusive<i64>, value: String },
    #[error("takes true or false for {name}, not {value:?}")]
    Check { name: String, value: String },
    #[error("takes one of {} for {name}, not {value:?}", choices.join(", "))]
    Combo { name: String, choices: Vec<String>, value: String },
    #[error("takes no value for {0}, which is a button: write option.{0}=")]
    Button(String),
    #[error("does not offer {0} in its {VARIANT} option")]
    NoVariant(Variant),
    #[error("cannot play {game} with option.{VARIANT}={set}: --variant chooses the game")]
    OtherVariant { game: Variant, set: Variant },
    #[error("cannot play by house rules, since it has no option {HOUSE_RULES}")]
    NoHouseRules,
    #[error("cannot take option.{HOUSE_RULES}={0}: --house chooses the house rules")]
    OtherHouseRules(HouseRules),
}

enum Kind {
    Spin(RangeInclusive<i64>),
    Check,
    Combo(Vec<String>),
    Button,
    /// Also any type that the protocol does not know.
    Text,
}

struct Offer {
    name: String,
    kind: Kind,
}

#[derive(Default)]
pub(super) struct Offers(Vec<Offer>);

impl Offers {
    /// Takes note of a line of the answer to `uci`, if it offers an option.
    pub(super) fn hear(&mut self, line: &str) {
        self.0.extend(Offer::parse(line));
    }

    /// The commands that choose `ruleset` and then make the `settings`.
    pub(super) fn commands(
        &self,
        ruleset: Ruleset,
        settings: &[(String, String)],
    ) -> Result<Vec<String>, Unfit> {
        let (variant, house_rules) = (ruleset.variant(), ruleset.house_rules());
        let choice = self.find(VARIANT).and_then(|offer| offer.command(variant.id()).ok());
        if choice.is_none() && variant != Variant::Chess {
            return Err(Unfit::NoVariant(variant));
        }
        let house = (!house_rules.is_empty()).then(|| {
            self.find(HOUSE_RULES).ok_or(Unfit::NoHouseRules)?.command(&house_rules.to_string())
        });
        let command = |(name, value): &(String, String)| {
            let offer = self.find(name).ok_or_else(|| Unfit::NoOption(name.clone()))?;
            match (value.parse(), value.parse()) {
                (Ok(set), _) if name.eq_ignore_ascii_case(VARIANT) && set != variant => {
                    Err(Unfit::OtherVariant { game: variant, set })
                }
                (_, Ok(set)) if name.eq_ignore_ascii_case(HOUSE_RULES) && set != house_rules => {
                    Err(Unfit::OtherHouseRules(set))
                }
                _ => offer.command(value),
            }
        };
        choice.into_iter().map(Ok).chain(house).chain(settings.iter().map(command)).collect()
    }

    fn find(&self, name: &str) -> Option<&Offer> {
        self.0.iter().find(|offer| offer.name.eq_ignore_ascii_case(name))
    }
}

impl Offer {
    fn parse(line: &str) -> Option<Offer> {
        let words: Vec<&str> = line.split_whitespace().collect();
        let words = words.strip_prefix(&["option", "name"])?;
        let (name, details) = words.split_at(words.iter().position(|&word| word == "type")?);
        let bound = |key| details.iter().skip_while(|&&word| word != key).nth(1)?.parse().ok();
        // A choice may have spaces in it, and the default may come anywhere.
        let choices = details.split(|&word| word == "var").skip(1);
        let choices = choices.filter_map(|words| words.split(|&word| word == "default").next());
        let choices: Vec<String> = choices.map(|words| words.join(" ")).collect();
        let kind = match *details.get(1)? {
            "spin" => {
                Kind::Spin(bound("min").unwrap_or(i64::MIN)..=bound("max").unwrap_or(i64::MAX))
            }
            "check" => Kind::Check,
            "combo" if !choices.is_empty() => Kind::Combo(choices),
            "button" => Kind::Button,
            _ => Kind::Text,
        };
        Some(Offer { name: name.join(" "), kind })
    }

    /// Spells the name and the value as the engine does, since not all are as lenient as they should be.
    fn command(&self, value: &str) -> Result<String, Unfit> {
        let (name, value) = (self.name.clone(), value.to_owned());
        let value = match &self.kind {
            Kind::Spin(range) => match value.parse::<i64>() {
                Ok(number) if range.contains(&number) => number.to_string(),
                _ => return Err(Unfit::Spin { name, range: range.clone(), value }),
            },
            Kind::Check => match value.to_ascii_lowercase().parse::<bool>() {
                Ok(is_on) => is_on.to_string(),
                Err(_) => return Err(Unfit::Check { name, value }),
            },
            Kind::Combo(choices) => match choices.iter().find(|it| it.eq_ignore_ascii_case(&value))
            {
                Some(choice) => choice.clone(),
                None => return Err(Unfit::Combo { name, choices: choices.clone(), value }),
            },
            Kind::Button if value.is_empty() => return Ok(format!("setoption name {name}")),
            Kind::Button => return Err(Unfit::Button(name)),
            Kind::Text => value,
        };
        Ok(format!("setoption name {name} value {value}"))
    }
}

#[test]
fn a_setting_must_fit_its_option() {
    let mut offers = Offers::default();
    for line in [
        "id name type",
        "option name UCI_Elo type spin default 1350 min 1350 max 2850",
        "option  name  Contempt  type  spin  max 9  min -9",
        "option name Use Book type check default false",
        "option name Style type combo var Very Solid default Risky var Risky",
        "option name Clear Hash type button",
        "option name Log type string default var min",
    ] {
        offers.hear(line);
    }
    for (name, value, expected) in [
        ("uci_elo", "2850", "setoption name UCI_Elo value 2850"),
        ("UCI_Elo", "2900", "takes a whole number from 1350 to 2850 for UCI_Elo, not \"2900\""),
        ("Contempt", "-9", "setoption name Contempt value -9"),
        ("Contempt", "1.5", "takes a whole number from -9 to 9 for Contempt, not \"1.5\""),
        ("use book", "True", "setoption name Use Book value true"),
        ("Use Book", "1", "takes true or false for Use Book, not \"1\""),
        ("Style", "very solid", "setoption name Style value Very Solid"),
        ("Style", "Solid", "takes one of Very Solid, Risky for Style, not \"Solid\""),
        ("Clear Hash", "", "setoption name Clear Hash"),
        (
            "Clear Hash",
            "no",
            "takes no value for Clear Hash, which is a button: write option.Clear Hash=",
        ),
        ("Log", "A b.txt", "setoption name Log value A b.txt"),
        ("Book", "x", "has no option Book"),
    ] {
        let commands = offers.commands(Variant::Chess.into(), &[(name.into(), value.into())]);
        assert_eq!(commands.map_or_else(|why| why.to_string(), |all| all.concat()), expected);
    }
}
