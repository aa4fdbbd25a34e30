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

mod cozy;
mod endings;
mod explanations;
mod notation;
mod properties;
mod reference;
mod rules;
mod support;
mod vectors;
