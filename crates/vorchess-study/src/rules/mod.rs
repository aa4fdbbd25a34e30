//! Each variant's rules in brief, with the publisher's sentences told from our rulings.

mod examples;
mod plain;
mod text;

use serde::Serialize;
use vorchess_core::{HouseRule, HouseRules, Outcome, Player, Reason, Variant};
use vorchess_protocol::{Color, HouseRuleId, ReasonId, Score, VariantId, colors};

pub(crate) use examples::example_picture;
pub use examples::{HouseExample, house_example};

/// The rules of a variant in brief.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct RulesView {
    /// The game.
    pub variant: VariantId,
    /// What it is, in a few words.
    pub motto: &'static str,
    /// Its armies.
    pub players: Vec<Color>,
    /// It is played on a round board, with the Vortex in the middle.
    pub has_vortex: bool,
    /// It is played with portals.
    pub has_portals: bool,
    /// The rules.
    pub topics: Vec<Topic>,
    /// How its moves are typed.
    pub typing: &'static str,
    /// The house rules that it offers.
    pub house: Vec<HouseRuleView>,
    /// The ways in which a game at a real board ends.
    pub endings: Vec<EndingView>,
}

/// A way for a game to end, and what it scores by default.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct EndingView {
    /// What ends it.
    pub reason: ReasonId,
    /// It has a winner.
    pub decisive: bool,
    /// What the winner scores, or else each player.
    pub points: Score,
}

fn endings(variant: Variant) -> Vec<EndingView> {
    let wins = [Reason::Vortex, Reason::Checkmate, Reason::Resignation, Reason::Time];
    let wins = wins.into_iter().filter(|&it| it != Reason::Vortex || variant.is_round());
    let draws = [Reason::Agreement, Reason::Stalemate, Reason::Repetition, Reason::FiftyMoves];
    let draws = draws.into_iter().chain((!variant.is_round()).then_some(Reason::Material));
    let view = |outcome: Outcome| EndingView {
        reason: ReasonId(outcome.reason),
        decisive: outcome.winner.is_some(),
        points: Score(variant.scoring().points(outcome, Player::White)),
    };
    wins.map(|it| Outcome::win(Player::White, it))
        .chain(draws.map(Outcome::draw))
        .map(view)
        .collect()
}

/// A paragraph of the rules.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Topic {
    /// One word.
    pub title: &'static str,
    /// The ids of the manual's rules that it sums up, such as `V9-V11`. It may be empty.
    pub rules: &'static str,
    /// The text.
    pub sentences: Vec<Sentence>,
}

/// One or more sentences from the same source.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Sentence {
    /// The text.
    pub text: &'static str,
    /// It is this project's decision, where the publication is silent or can be read in two ways.
    pub ruling: bool,
    /// The switch that chooses the other reading.
    pub house: Option<HouseRuleId>,
}

/// A switch. Its picture is the art `house-ID.svg`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct HouseRuleView {
    /// Its id.
    pub id: HouseRuleId,
    /// Its name.
    pub name: &'static str,
    /// What it changes, in one sentence.
    pub summary: &'static str,
    /// What its picture shows.
    pub example: &'static str,
}

impl RulesView {
    /// The rules of `variant`.
    pub fn new(variant: Variant) -> RulesView {
        let text::Summary { motto, typing, topics } = match variant {
            Variant::VorChess => text::vorchess(),
            Variant::VorChess3 => text::vorchess3(),
            Variant::Vortex => text::vortex(),
            Variant::VortexFree => text::vortex_free(),
            _ => text::chess(),
        };
        let house = HouseRules::offered_by(variant).iter().map(HouseRuleView::new).collect();
        RulesView {
            variant: VariantId(variant),
            motto,
            players: colors(variant.players()),
            has_vortex: variant.is_round(),
            has_portals: variant.has_portals(),
            topics,
            typing,
            house,
            endings: endings(variant),
        }
    }
}

impl HouseRuleView {
    fn new(rule: HouseRule) -> HouseRuleView {
        let example = examples::of(rule).map_or("", |example| example.caption);
        HouseRuleView { id: HouseRuleId(rule), name: rule.name(), summary: rule.summary(), example }
    }
}
