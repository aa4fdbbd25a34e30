//! A player of a match, as the command line describes it.

use std::fmt;
use std::path::Path;
use std::str::FromStr;
use std::time::Duration;

use vorchess_engine::Level;

use crate::engine::search::{Effort, MOST_HASH, MOST_THREADS, Resources};

/// What a player that can use any amount of time gets when nothing limits it.
const DEFAULT_MILLIS: u32 = 100;
const DEEPEST_MATERIAL_SEARCH: u32 = 8;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Entrant {
    pub(crate) name: String,
    pub(crate) kind: Kind,
    pub(crate) effort: Effort,
    pub(crate) clock: Option<TimeControl>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Kind {
    Engine(Resources),
    /// One below the strongest, which is [`Kind::Engine`].
    Level(Level),
    Material {
        depth: u32,
    },
    Outside(Program),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Program {
    pub(crate) path: String,
    pub(crate) args: Vec<String>,
    pub(crate) options: Vec<(String, String)>,
}

impl Entrant {
    /// Whether it is given a rating that the protocol tells it to ignore.
    pub(crate) fn ignores_its_elo(&self) -> bool {
        let Kind::Outside(Program { options, .. }) = &self.kind else { return false };
        let value = |name| options.iter().rfind(|(it, _)| it.eq_ignore_ascii_case(name));
        let is_limited =
            value("UCI_LimitStrength").is_some_and(|(_, value)| value.eq_ignore_ascii_case("true"));
        value("UCI_Elo").is_some() && !is_limited
    }

    /// Takes on the match's limits, unless it has its own. A level's depth and nodes are its own.
    pub(crate) fn inherit(&mut self, effort: Effort, clock: Option<TimeControl>) {
        if !self.effort.is_unlimited() || self.clock.is_some() {
            return;
        }
        self.clock = clock;
        if self.kind.takes_limits() {
            self.effort = if clock.is_some() { effort } else { effort.or_movetime(DEFAULT_MILLIS) };
        }
    }

    fn set(&mut self, key: &str, value: &str) -> Result<(), String> {
        let takes_limits = self.kind.takes_limits();
        match (key, &mut self.kind) {
            ("name", _) if !value.is_empty() => self.name = value.to_owned(),
            ("clock", _) => self.clock = Some(value.parse()?),
            ("movetime", _) if takes_limits => {
                self.effort.movetime = Some(number(key, value, u32::MAX)?);
            }
            ("nodes", _) if takes_limits => self.effort.nodes = Some(number(key, value, u64::MAX)?),
            ("depth", _) if takes_limits => self.effort.depth = Some(number(key, value, u32::MAX)?),
            ("threads", Kind::Engine(resources)) => {
                resources.threads = number(key, value, MOST_THREADS)?;
            }
            ("hash", Kind::Engine(resources)) => resources.hash = number(key, value, MOST_HASH)?,
            ("arg", Kind::Outside(program)) => program.args.push(value.to_owned()),
            (_, Kind::Outside(program)) if let Some(name) = key.strip_prefix("option.") => {
                program.options.push((name.trim().to_owned(), value.trim().to_owned()));
            }
            (_, kind) => {
                let known = match kind {
                    Kind::Engine(_) => "name, clock, movetime, nodes, depth, threads and hash",
                    Kind::Outside(_) => "name, clock, movetime, nodes, depth, arg and option.NAME",
                    Kind::Level(_) | Kind::Material { .. } => "name and clock",
                };
                return Err(format!("cannot set {key}={value}: this player takes {known}"));
            }
        }
        Ok(())
    }
}

impl Kind {
    fn takes_limits(&self) -> bool {
        matches!(self, Kind::Engine(_) | Kind::Outside(_))
    }
}

impl FromStr for Entrant {
    type Err = String;

    fn from_str(text: &str) -> Result<Entrant, String> {
        let mut parts = text.split(',').map(str::trim);
        let head = parts.next().unwrap_or_default();
        let (name, kind) = match head.split_once(':').unwrap_or((head, "")) {
            ("engine", "") => ("engine".to_owned(), Kind::Engine(Resources::DEFAULT)),
            ("level", text) => {
                let level =
                    text.parse().ok().and_then(Level::new).ok_or("levels go from 1 to 8")?;
                let is_whole = level == Level::STRONGEST;
                let kind =
                    if is_whole { Kind::Engine(Resources::DEFAULT) } else { Kind::Level(level) };
                (format!("level {level}"), kind)
            }
            ("material", text) => {
                let depth = number("the depth", text, DEEPEST_MATERIAL_SEARCH)?;
                (format!("material {depth}"), Kind::Material { depth })
            }
            ("uci", path) if let Some(stem) = Path::new(path).file_stem() => {
                let program = Program { path: path.to_owned(), ..Program::default() };
                (stem.to_string_lossy().into_owned(), Kind::Outside(program))
            }
            _ => return Err("a player is engine, level:N, material:DEPTH or uci:PROGRAM".into()),
        };
        let mut entrant = Entrant { name, kind, effort: Effort::default(), clock: None };
        for setting in parts {
            let (key, value) =
                setting.split_once('=').ok_or(format!("{setting:?} is not KEY=VALUE"))?;
            entrant.set(key, value)?;
        }
        Ok(entrant)
    }
}

fn number<N>(what: &str, text: &str, most: N) -> Result<N, String>
where
    N: FromStr + PartialOrd + From<u8> + fmt::Display,
{
    let number = text.parse().ok().filter(|number| *number >= N::from(1) && *number <= most);
    number.ok_or_else(|| format!("{what} is a number from 1 to {most}, not {text:?}"))
}

/// A clock for the whole game. It is written as in PGN: seconds, then any increment.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct TimeControl {
    pub(crate) initial: Duration,
    pub(crate) increment: Duration,
}

impl FromStr for TimeControl {
    type Err = String;

    fn from_str(text: &str) -> Result<TimeControl, String> {
        let seconds = |text: &str| {
            let seconds = text.parse().ok().filter(|seconds| (0.0..1e6).contains(seconds));
            seconds.map(Duration::from_secs_f64)
        };
        let (initial, increment) = text.split_once('+').unwrap_or((text, "0"));
        match (seconds(initial), seconds(increment)) {
            (Some(initial), Some(increment)) if !initial.is_zero() => {
                Ok(TimeControl { initial, increment })
            }
            _ => Err("a clock is SECONDS or SECONDS+INCREMENT, such as 10+0.1".into()),
        }
    }
}

impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}+{}", self.initial.as_secs_f64(), self.increment.as_secs_f64())
    }
}

#[test]
fn a_players_own_limit_replaces_the_matchs_and_levels_take_only_the_clock() {
    let (deep, clock) = (Effort { depth: Some(9), ..Effort::default() }, "5+1".parse().ok());
    let inherited = |text: &str, effort, clock| {
        let mut entrant: Entrant = text.parse().unwrap();
        entrant.inherit(effort, clock);
        (entrant.effort, entrant.clock)
    };
    let none = Effort::default();
    assert_eq!(inherited("uci:x", deep, clock), (deep, clock));
    assert_eq!(inherited("engine,nodes=7", deep, clock), (Effort { nodes: Some(7), ..none }, None));
    assert_eq!(inherited("level:3", deep, clock), (none, clock));
    assert_eq!(inherited("level:8", none, clock), (none, clock));
    assert_eq!(inherited("level:8", none, None), (none.or_movetime(DEFAULT_MILLIS), None));
}
