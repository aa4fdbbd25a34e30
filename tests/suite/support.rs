//! What several groups of tests share.

use std::collections::BTreeMap;

use vorchess_core::{Position, Ruleset, Setup};
pub(crate) use vorchess_notation::long::write as long;

/// A setup as its variant and FEN.
pub(crate) fn describe(setup: &Setup) -> String {
    let fen = vorchess_notation::fen::write_setup(setup);
    format!("{} {} {fen:?}", setup.variant, setup.house_rules)
}

/// `count` for the usual rules, and a share of it for each of the many combinations of house rules.
pub(crate) fn sample_size(ruleset: Ruleset, count: usize) -> usize {
    if ruleset.house_rules().is_empty() { count } else { count.div_ceil(7) }
}

/// A position as its variant and FEN.
pub(crate) fn fen(position: &Position) -> String {
    describe(&position.to_setup())
}

pub(crate) fn sorted<T: Ord>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut items: Vec<T> = items.into_iter().collect();
    items.sort();
    items
}

/// Counts the kinds of case that a random test met, so that it cannot pass by missing them.
#[derive(Debug, Default)]
pub(crate) struct Census(BTreeMap<&'static str, usize>);

impl Census {
    pub(crate) fn note(&mut self, kind: &'static str, happened: bool) {
        *self.0.entry(kind).or_default() += usize::from(happened);
    }

    #[track_caller]
    pub(crate) fn require(&self, least: usize, kinds: &[&str]) {
        for kind in kinds {
            let count = self.0.get(kind).copied().unwrap_or(0);
            assert!(count >= least, "the sample has too few cases of {kind:?}: {self:#?}");
        }
    }
}
