//! The answer of the endgame tables at the root, where no search is needed.

use vorchess_core::{Game, Move};
use vorchess_endgame::{Tablebase, Value, Verdict};

use crate::stakes::Stakes;
use crate::{Limits, Line, Report, Score};

/// The best lines of a position whose tables are at hand.
pub(crate) fn report(tablebase: &Tablebase, game: &Game, limits: &Limits) -> Option<Report> {
    let mut moves = tablebase.moves(game)?;
    let nodes = moves.len() as u64;
    let is_asked_for = |(mv, _): &(Move, Verdict)| limits.root_moves.contains(mv);
    if moves.iter().any(is_asked_for) {
        moves.retain(is_asked_for);
    }
    let stakes = Stakes::new(game.position(), limits.scoring);
    let line_of = |&(mv, verdict): &(Move, Verdict)| line(tablebase, game, mv, verdict);
    let mut wins = moves.iter().map(line_of).take_while(|it| matches!(it.score, Score::Win(_)));
    if let Some(place) = wins.position(|line| !stakes.is_second_best(game.position(), &line)) {
        moves[..=place].rotate_right(1);
    }
    let lines: Vec<Line> = moves.iter().take(limits.lines.max(1)).map(line_of).collect();
    let depth = lines.first()?.moves.len() as u32;
    Some(Report { depth, selective_depth: depth, nodes, hash_permille: 0, lines })
}

fn line(tablebase: &Tablebase, game: &Game, first: Move, verdict: Verdict) -> Line {
    let score = match verdict.in_play() {
        Value::Win(_) => Score::Win(verdict.moves().into()),
        Value::Draw => Score::Centipawns(0),
        Value::Loss(_) => Score::Loss(verdict.moves().into()),
    };
    let mut moves = vec![first];
    if verdict.in_play() != Value::Draw {
        moves
            .extend(game.position().after(first).iter().flat_map(|next| tablebase.best_line(next)));
    }
    Line { score, moves, verdict: Some(verdict) }
}
