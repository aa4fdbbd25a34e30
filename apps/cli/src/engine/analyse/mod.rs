//! `vorchess analyse`: the best lines of a position, or a review of whole games.

mod json;
mod review;

use std::path::PathBuf;
use std::time::Duration;

use miette::{Result, miette};
use serde_json::json;
use vorchess_core::{Game, Ply, Position};
use vorchess_engine::{Engine, Host, Report};
use vorchess_notation::{fen, san};
use vorchess_study::{Evaluation, solved_moves};

use self::json::line_json;
use super::search::{Effort, MOST_LINES, Resources, Stopwatch};
use crate::output::{self, note, outln};
use crate::position::PositionArgs;
use crate::report::Usage;
use crate::ruleset::with_house;
use crate::tablebase;

const POSITION_MILLIS: u32 = 3000;
const REVIEW_MILLIS: u32 = 200;

#[derive(clap::Args)]
#[command(after_help = "Without a limit, a position gets 3 s and each move of a game 200 ms.")]
pub(crate) struct Args {
    /// Moves to play first, or files that end in .pgn or .pgn.gz
    #[arg(value_name = "MOVE")]
    moves: Vec<String>,
    #[command(flatten)]
    position: PositionArgs,
    /// Print these games with evaluations, mistakes and better lines
    #[arg(long, value_name = "FILE", num_args = 1..)]
    pgn: Vec<PathBuf>,
    #[command(flatten)]
    effort: Effort,
    /// Go on until interrupted
    #[arg(long, conflicts_with_all = ["movetime", "nodes", "depth"])]
    infinite: bool,
    /// Show so many best lines of a position
    #[arg(long, alias = "multipv", value_name = "N", default_value_t = 1)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=i64::from(MOST_LINES)))]
    lines: u16,
    #[command(flatten)]
    resources: Resources,
    /// Print a line of JSON for each depth, or for each game
    #[arg(long)]
    json: bool,
}

impl Args {
    pub(super) fn run(mut self) -> Result<()> {
        let is_file = |word: &mut String| {
            let name = word.to_ascii_lowercase();
            name.ends_with(".pgn") || name.ends_with(".pgn.gz")
        };
        self.pgn.extend(self.moves.extract_if(.., is_file).map(PathBuf::from));
        let mut engine = self.resources.engine()?;
        if self.pgn.is_empty() {
            return self.analyse(&self.position.game(&self.moves)?, &mut engine);
        }
        if !self.moves.is_empty() || self.position.fen.is_some() || self.infinite || self.lines > 1
        {
            let problem = "moves, --fen, --infinite and --lines are for a position, not a PGN file";
            return Err(Usage(problem.into()).into());
        }
        let effort = self.effort.or_movetime(REVIEW_MILLIS);
        crate::files::for_each_game(&self.pgn, self.position.asked(), |record| {
            review::print(record, &mut engine, effort, self.json)
        })
    }

    fn analyse(&self, game: &Game, engine: &mut Engine) -> Result<()> {
        let position = game.position();
        if let Some(outcome) = position.outcome() {
            return Err(miette!("there is nothing to analyse: {outcome}"));
        }
        if let Some(outcome) = game.outcome() {
            note!("In a game this is the end: {outcome}.");
        }
        tablebase::prepare(position);
        if !self.json && show_solved(game, engine) {
            return Ok(());
        }
        let effort =
            if self.infinite { self.effort } else { self.effort.or_movetime(POSITION_MILLIS) };
        if !self.json {
            outln!(
                "{} to move; scores are for {}.",
                position.turn(),
                Evaluation::viewpoint(position)
            );
            outln!("depth   score   time       nodes  line");
        }
        let mut last_lines = Vec::new();
        let mut host = Stopwatch::reporting(|report: &Report, time| {
            self.show(position, report, time, false);
            last_lines.clone_from(&report.lines);
        });
        let limits = effort.limits(None).lines(self.lines.into());
        let Some(report) = engine.search(game, &limits, &mut host) else { return Ok(()) };
        let time = host.elapsed();
        if self.json || report.lines != last_lines {
            self.show(position, &report, time, true);
        }
        if !self.json {
            let evaluation = Evaluation::new(position, report.lines[0].score);
            outln!("Best move: {} ({evaluation})", san::write(position, report.best_move()));
        }
        Ok(())
    }

    fn show(&self, position: &Position, report: &Report, time: Duration, is_final: bool) {
        if self.json {
            let lines = report.lines.iter().map(|line| line_json(position, line));
            let object = json!({
                "fen": fen::write(position),
                "turn": position.turn().id(),
                "depth": report.depth,
                "nodes": report.nodes,
                "time_ms": time.as_millis(),
                "final": is_final,
                "lines": lines.collect::<Vec<_>>(),
            });
            let object = with_house(object, position.ruleset());
            return output::json(&object).expect("a value is always valid JSON");
        }
        for (index, line) in report.lines.iter().enumerate() {
            let evaluation = Evaluation::new(position, line.score);
            let moves = san::line(position, line.moves.iter().copied().map(Ply::Move));
            if index == 0 {
                let (depth, seconds, nodes) = (report.depth, time.as_secs_f64(), report.nodes);
                outln!("{depth:>5} {evaluation:>7} {seconds:>5.1}s {nodes:>11}  {moves}");
            } else {
                outln!("{evaluation:>13}{:21}{moves}", "");
            }
        }
    }
}

/// Lists every move with its verdict, if the ending is solved.
fn show_solved(game: &Game, engine: &Engine) -> bool {
    let solved = solved_moves(game, engine.tablebase());
    let Some(best) = solved.first() else { return false };
    outln!("{} to move, in a solved ending.", game.position().turn());
    solved.iter().for_each(|mv| outln!("  {:<8}{}", mv.san, mv.verdict));
    outln!("Best move: {} ({})", best.san, best.verdict);
    true
}
