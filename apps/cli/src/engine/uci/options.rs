//! The options that `uci` lists and `setoption` changes.

use std::time::Duration;

use vorchess_core::{HouseRules, Variant};
use vorchess_engine::Level;

use super::thinker::Job;
use crate::engine::search::{DEFAULT_HASH, MOST_HASH, MOST_LINES, MOST_THREADS};
use crate::output::outln;

/// How the protocol writes a string with nothing in it.
const EMPTY: &str = "<empty>";

pub(super) enum Setting {
    Variant(Result<Variant, String>),
    HouseRules(Result<HouseRules, String>),
    /// A change that the thinking thread must make.
    Engine(Job),
    Lines(usize),
    Level(Level),
    Seed(Option<u64>),
    MoveOverhead(Duration),
    ShowWdl(bool),
    ForPoints(bool),
    /// Only tells a GUI that `go ponder` is understood.
    Ponder,
}

/// An option that is a whole number.
struct Spin {
    name: &'static str,
    default: u32,
    least: u32,
    most: u32,
    setting: fn(u32) -> Setting,
}

const SPINS: [Spin; 6] = [
    Spin {
        name: "Threads",
        default: 1,
        least: 1,
        most: MOST_THREADS as u32,
        setting: |threads| Setting::Engine(Job::Threads(threads as usize)),
    },
    Spin {
        name: "Hash",
        default: DEFAULT_HASH,
        least: 1,
        most: MOST_HASH,
        setting: |megabytes| Setting::Engine(Job::Hash(megabytes as usize)),
    },
    Spin {
        name: "MultiPV",
        default: 1,
        least: 1,
        most: MOST_LINES as u32,
        setting: |lines| Setting::Lines(lines as usize),
    },
    Spin {
        name: "Skill Level",
        default: Level::STRONGEST.number() as u32,
        least: Level::WEAKEST.number() as u32,
        most: Level::STRONGEST.number() as u32,
        setting: |number| Setting::Level(Level::new(number as u8).unwrap_or(Level::STRONGEST)),
    },
    Spin {
        name: "Seed",
        default: 0,
        least: 0,
        most: i32::MAX as u32,
        setting: |seed| Setting::Seed((seed > 0).then_some(seed.into())),
    },
    Spin {
        name: "Move Overhead",
        default: 0,
        least: 0,
        most: 10_000,
        setting: |millis| Setting::MoveOverhead(Duration::from_millis(millis.into())),
    },
];

/// An option that is true or false, and false by default.
struct Check {
    name: &'static str,
    setting: fn(bool) -> Setting,
}

const CHECKS: [Check; 3] = [
    Check { name: "Ponder", setting: |_| Setting::Ponder },
    Check { name: "UCI_ShowWDL", setting: Setting::ShowWdl },
    Check { name: "Play For Points", setting: Setting::ForPoints },
];

/// The answer to `uci`.
pub(super) fn introduce() {
    outln!("id name vorchess {}", env!("CARGO_PKG_VERSION"));
    outln!("id author the vorchess contributors");
    let variants = Variant::ALL.map(|variant| format!(" var {variant}")).concat();
    outln!("option name UCI_Variant type combo default chess{variants}");
    outln!("option name HouseRules type string default {EMPTY}");
    for Spin { name, default, least, most, .. } in SPINS {
        outln!("option name {name} type spin default {default} min {least} max {most}");
    }
    for Check { name, .. } in CHECKS {
        outln!("option name {name} type check default false");
    }
    outln!("option name Clear Hash type button");
    outln!("uciok");
}

impl Setting {
    /// Reads the words after `setoption`. Letter case does not matter.
    pub(super) fn parse(words: &[&str]) -> Result<Setting, String> {
        let ["name", words @ ..] = words else {
            return Err("expected: setoption name NAME [value VALUE]".into());
        };
        let mut parts = words.splitn(2, |&word| word == "value").map(|part| part.join(" "));
        let (name, value) = (parts.next().unwrap_or_default(), parts.next().unwrap_or_default());
        if let Some(spin) = SPINS.iter().find(|spin| spin.name.eq_ignore_ascii_case(&name)) {
            let Spin { name, least, most, .. } = *spin;
            let number = value.parse().ok().filter(|number| (least..=most).contains(number));
            let problem =
                || format!("{name} is a number from {least} to {most}, not \"{value:.40}\"");
            return number.map(spin.setting).ok_or_else(problem);
        }
        if let Some(check) = CHECKS.iter().find(|check| check.name.eq_ignore_ascii_case(&name)) {
            let problem = |_| format!("{} is true or false, not \"{value:.40}\"", check.name);
            return value.to_ascii_lowercase().parse().map(check.setting).map_err(problem);
        }
        match name.to_ascii_lowercase().as_str() {
            "uci_variant" => {
                Ok(Setting::Variant(value.parse().map_err(|error| format!("{error}"))))
            }
            "houserules" => {
                let list = value.strip_prefix(EMPTY).unwrap_or(&value);
                Ok(Setting::HouseRules(list.parse().map_err(|error| format!("{error:.200}"))))
            }
            "clear hash" => Ok(Setting::Engine(Job::Forget)),
            _ => Err(format!("there is no option \"{name:.40}\"")),
        }
    }
}
