//! The tests that cross crates, in one binary so that they link once.

/// Turns `fn $check(Variant)` into one test for each variant.
macro_rules! for_each_variant {
    ($check:ident) => {
        for_each_variant!($check: vorchess VorChess, vorchess3 VorChess3, vortex Vortex,
            vortex_free VortexFree, chess Chess);
    };
    ($check:ident: $($name:ident $variant:ident),+) => {
        mod $check {
            $(#[test]
            fn $name() {
                super::$check(vorchess_core::Variant::$variant);
            })+
        }
    };
}

/// Turns `fn $check(Ruleset)` into tests of each variant: one of the usual rules, and one of every
/// combination of its house rules.
macro_rules! for_each_ruleset {
    ($check:ident) => {
        for_each_ruleset!($check: vorchess VorChess, vorchess3 VorChess3, vortex Vortex,
            vortex_free VortexFree, chess Chess; vorchess VorChess, vorchess3 VorChess3, vortex Vortex);
    };
    ($check:ident: $($name:ident $variant:ident),+; $($house_name:ident $house_variant:ident),+) => {
        mod $check {
            $(#[test]
            fn $name() {
                super::$check(vorchess_core::Variant::$variant.into());
            })+

            mod with_house_rules {
                use vorchess_core::{Ruleset, Variant};
                $(#[test]
                fn $house_name() {
                    let all = Ruleset::combinations(Variant::$house_variant);
                    all.into_iter().skip(1).for_each(super::super::$check);
                })+
            }
        }
    };
}

mod cozy;
mod endings;
mod explanations;
mod house_rules;
mod notation;
mod properties;
mod reference;
mod rules;
mod support;
mod vectors;
