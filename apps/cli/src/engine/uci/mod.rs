//! `vorchess uci`. This thread reads commands and never waits for a search; another one thinks.

mod go;
mod info;
mod options;
mod position;
mod thinker;

use std::io::BufRead;
use std::time::Duration;

use miette::{IntoDiagnostic, Result};
use vorchess_core::{Game, HouseRules, Position, Ruleset, Variant};
use vorchess_engine::Level;

use self::go::Go;
pub(super) use self::go::clock_words;
use self::info::complain;
use self::options::Setting;
use self::thinker::{Job, Search, Thinker};
use super::lines::lines;
use crate::occasion::random_seed;

pub(super) fn run(input: impl BufRead) -> Result<()> {
    let mut session = Session::new(Thinker::start().into_diagnostic()?);
    for line in lines(input) {
        match line {
            Ok(line) if session.obey(&line) == Flow::Quit => break,
            Ok(_) => {}
            Err(error) => session.set_game(Err(error.to_string())),
        }
    }
    session.thinker.finish();
    Ok(())
}

#[derive(PartialEq, Eq)]
enum Flow {
    Continue,
    Quit,
}

struct Session {
    thinker: Thinker,
    /// After bad input these three hold its error, so that no other game is played by mistake.
    variant: Result<Variant, String>,
    house_rules: Result<HouseRules, String>,
    game: Result<Game, String>,
    lines: usize,
    level: Level,
    seed: Option<u64>,
    move_overhead: Duration,
    shows_wdl: bool,
    plays_for_points: bool,
}

impl Session {
    fn new(thinker: Thinker) -> Session {
        Session {
            thinker,
            variant: Ok(Variant::Chess),
            house_rules: Ok(HouseRules::NONE),
            game: Ok(Game::new(Variant::Chess)),
            lines: 1,
            level: Level::STRONGEST,
            seed: None,
            move_overhead: Duration::ZERO,
            shows_wdl: false,
            plays_for_points: false,
        }
    }

    fn obey(&mut self, line: &str) -> Flow {
        let words: Vec<&str> = line.split_whitespace().collect();
        // The protocol has an engine skip unknown words and try the rest of the line.
        for (index, &command) in words.iter().enumerate() {
            let rest = &words[index + 1..];
            match command {
                "uci" => options::introduce(),
                "isready" => self.thinker.confirm_ready(),
                "setoption" => self.set(Setting::parse(rest)),
                "ucinewgame" => self.thinker.send(Job::Forget),
                "position" => {
                    self.set_game(self.ruleset().and_then(|it| position::read(it, rest)));
                }
                "go" => self.go(rest),
                "stop" => self.thinker.stop(),
                "ponderhit" => self.thinker.ponder_hit(),
                "debug" | "register" => {}
                "quit" => {
                    self.thinker.stop();
                    return Flow::Quit;
                }
                _ => continue,
            }
            return Flow::Continue;
        }
        if let Some(word) = words.first() {
            complain(format_args!("unknown command {word:.40}"));
        }
        Flow::Continue
    }

    fn set(&mut self, setting: Result<Setting, String>) {
        match setting {
            Ok(Setting::Variant(variant)) if variant != self.variant || variant.is_err() => {
                self.variant = variant;
                self.start_over();
            }
            Ok(Setting::HouseRules(rules)) if rules != self.house_rules || rules.is_err() => {
                self.house_rules = rules;
                self.start_over();
            }
            Ok(Setting::Variant(_) | Setting::HouseRules(_) | Setting::Ponder) => {}
            Ok(Setting::Engine(job)) => self.thinker.send(job),
            Ok(Setting::Lines(lines)) => self.lines = lines,
            Ok(Setting::Level(level)) => self.level = level,
            Ok(Setting::Seed(seed)) => self.seed = seed,
            Ok(Setting::MoveOverhead(overhead)) => self.move_overhead = overhead,
            Ok(Setting::ShowWdl(shows)) => self.shows_wdl = shows,
            Ok(Setting::ForPoints(plays)) => self.plays_for_points = plays,
            Err(problem) => complain(problem),
        }
    }

    fn ruleset(&self) -> Result<Ruleset, String> {
        Ruleset::new(self.variant.clone()?, self.house_rules.clone()?).map_err(|it| it.to_string())
    }

    fn start_over(&mut self) {
        self.set_game(self.ruleset().map(Position::start).map(Game::from_position));
    }

    fn set_game(&mut self, game: Result<Game, String>) {
        self.game = game.inspect_err(|problem| complain(problem));
    }

    fn go(&mut self, words: &[&str]) {
        let mut go = Go::parse(words, self.game.as_ref().ok().map(Game::position));
        go.allow_for(self.move_overhead);
        let seed = self.seed.unwrap_or_else(random_seed);
        let (game, lines, level) = (self.game.clone(), self.lines, self.level);
        let Session { shows_wdl, plays_for_points, .. } = *self;
        self.thinker.search(Search { game, go, lines, level, seed, shows_wdl, plays_for_points });
    }
}
