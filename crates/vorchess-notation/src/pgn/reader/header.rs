//! The tags of a game, and the start position that they describe.

use std::io::Read;

use vorchess_core::{HouseRuleError, HouseRules, Player, Position, Ruleset, Variant};

use super::scanner::{Refusal, Scanner};
use super::token;
use crate::fen;
use crate::pgn::write::start_in_order;
use crate::pgn::{MAX_TAGS, PgnErrorKind, Place, Tags};

#[derive(Default)]
pub(super) struct Header {
    pub(super) tags: Tags,
    /// Where the values of the tags that can be refused stand.
    variant_place: Place,
    house_place: Place,
    fen_place: Place,
    order_place: Place,
    pub(super) result_place: Place,
}

impl Header {
    /// Reads the tag that is next. Returns `false`, and leaves it, if it opens another game.
    pub(super) fn read_tag<R: Read>(&mut self, scanner: &mut Scanner<R>) -> Result<bool, Refusal> {
        let text = scanner.window.line();
        let (name, value, length) = match token::tag(text) {
            Ok(tag) => tag,
            Err(kind) => {
                let length = text.len();
                return Err(scanner.refuse(length, kind));
            }
        };
        // A game may have tags and nothing else.
        if self.tags.iter().next().is_some_and(|(first, _)| first.eq_ignore_ascii_case(name)) {
            return Ok(false);
        }
        let mut places = [
            ("Variant", &mut self.variant_place),
            ("HouseRules", &mut self.house_place),
            ("FEN", &mut self.fen_place),
            ("Order", &mut self.order_place),
            ("Result", &mut self.result_place),
        ];
        let place = places.iter_mut().find(|(known, _)| known.eq_ignore_ascii_case(name));
        let start = place.as_ref().and_then(|_| text[..length].rfind(&value));
        let span = start.map_or(0..length, |start| start..start + value.len());
        self.tags.set(name, value);
        if let Some((_, place)) = place {
            **place = scanner.window.place(span);
        }
        if self.tags.iter().len() > MAX_TAGS {
            return Err(scanner.refuse(length, PgnErrorKind::TooManyTags));
        }
        scanner.take(length);
        Ok(true)
    }

    /// The variant that the game names, if it names one.
    pub(super) fn variant(&self) -> Result<Option<Variant>, Refusal> {
        let Some(name) = self.value("Variant") else { return Ok(None) };
        // Lichess calls chess "From Position" when it has a FEN tag.
        let is_chess = ["standard", "normal", "from position"]
            .iter()
            .any(|alias| name.eq_ignore_ascii_case(alias));
        let variant = if is_chess { Ok(Variant::Chess) } else { name.parse() };
        variant.map(Some).map_err(|_| {
            Box::new((self.variant_place.clone(), PgnErrorKind::Variant(crate::quote(name))))
        })
    }

    /// `variant` under the house rules that the game names, or under `untagged` if it has no tag.
    pub(super) fn ruleset(
        &self,
        variant: Variant,
        untagged: HouseRules,
    ) -> Result<Ruleset, Refusal> {
        let (house_rules, place) = match self.tags.get("HouseRules") {
            Some(_) => (self.value("HouseRules").unwrap_or("").parse(), &self.house_place),
            None => (Ok(untagged), &self.variant_place),
        };
        house_rules.and_then(|house_rules| Ruleset::new(variant, house_rules)).map_err(|error| {
            let error = match error {
                HouseRuleError::Unknown(name) => HouseRuleError::Unknown(crate::quote(&name)),
                other => other,
            };
            Box::new((place.clone(), PgnErrorKind::HouseRule(error)))
        })
    }

    /// The start position, unless it is the usual one.
    pub(super) fn start(&self, ruleset: Ruleset) -> Result<Option<Position>, Refusal> {
        let variant = ruleset.variant();
        if let Some(text) = self.tags.get("FEN").filter(|_| self.value("FEN").is_some()) {
            return fen::parse_under(ruleset, text).map(Some).map_err(|error| {
                let mut place = self.fen_place.clone();
                if place.excerpt.get(place.span.clone()) == Some(text) {
                    let (start, part) = (place.span.start, error.span());
                    place.column += text[..part.start].chars().count() as u64;
                    place.span = start + part.start..start + part.end;
                }
                Box::new((place, PgnErrorKind::Fen(error)))
            });
        }
        let Some(names) = self.value("Order").filter(|_| variant == Variant::VorChess3) else {
            return Ok(None);
        };
        let names = names.split(|c: char| !c.is_alphabetic()).filter(|name| !name.is_empty());
        let order: Option<Vec<Player>> = names.map(Player::from_id).collect();
        let start = order.and_then(|order| start_in_order(ruleset, order.try_into().ok()?));
        start.map(Some).ok_or_else(|| Box::new((self.order_place.clone(), PgnErrorKind::Order)))
    }

    /// A tag's value, unless it is blank or `?`.
    fn value(&self, name: &str) -> Option<&str> {
        self.tags.get(name).map(str::trim).filter(|value| !matches!(*value, "" | "?"))
    }
}
