//! The `info` lines.

use std::fmt::Display;
use std::time::Duration;

use vorchess_core::{Outcome, Position};
use vorchess_engine::{Report, Score};
use vorchess_notation::long;
use vorchess_study::Chances;

use crate::engine::search::nodes_per_second;
use crate::output::outln;

/// Reports bad input in the only way that the protocol has.
pub(super) fn complain(problem: impl Display) {
    outln!("info string error: {problem}");
}

pub(super) fn game_over(outcome: Outcome, shows_wdl: bool) {
    let (unit, chances) =
        if outcome.winner.is_some() { ("mate", [0, 0, 1000]) } else { ("cp", [0, 1000, 0]) };
    outln!("info depth 0 score {unit} 0{}", wdl_words(shows_wdl.then_some(chances)));
}

pub(super) fn lines(report: &Report, time: Duration, wdl_of: Option<&Position>) {
    let Report { depth, selective_depth, nodes, hash_permille, .. } = *report;
    for (number, line) in (1..).zip(&report.lines) {
        let score = match line.score {
            Score::Centipawns(lead) => format!("cp {lead}"),
            Score::Win(moves) => format!("mate {moves}"),
            Score::Loss(moves) => format!("mate -{moves}"),
        };
        let wdl = wdl_words(wdl_of.map(|position| thousandths(position, line.score)));
        let moves: Vec<String> = line.moves.iter().map(|&mv| long::write(mv)).collect();
        outln!(
            "info depth {depth} seldepth {selective_depth} multipv {number} score {score}{wdl} \
             nodes {nodes} nps {} hashfull {hash_permille} time {} pv {}",
            nodes_per_second(nodes, time),
            time.as_millis(),
            moves.join(" ")
        );
    }
}

fn wdl_words(chances: Option<[u32; 3]>) -> String {
    chances.map(|[win, draw, loss]| format!(" wdl {win} {draw} {loss}")).unwrap_or_default()
}

/// Of a win, a draw and a loss.
fn thousandths(position: &Position, score: Score) -> [u32; 3] {
    let Chances { win, draw } = Chances::of_score(position, score);
    let [win, no_loss] = [win, win + draw].map(|chance| (1000.0 * chance).round() as u32);
    [win, no_loss - win, 1000 - no_loss]
}
