//! House rules, wherever a screen has to show them.

use ratatui::style::Style;
use vorchess_core::{HouseRule, HouseRules};

use super::flow::Flow;

/// Nothing, if there are none.
pub(super) fn names(flow: &mut Flow, house_rules: HouseRules) {
    let names: Vec<&str> = house_rules.iter().map(HouseRule::name).collect();
    if !names.is_empty() {
        flow.text(&format!("House rules: {}", names.join(", ")), Style::new().italic());
    }
}

/// A sentence on each.
pub(super) fn summaries(flow: &mut Flow, house_rules: HouseRules) {
    for rule in house_rules.iter() {
        flow.text(rule.summary(), Style::new());
    }
}
