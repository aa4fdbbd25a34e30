//! Scores and lines as scripts are shown them.

use serde_json::{Value, json};
use vorchess_core::Position;
use vorchess_engine::Line;
use vorchess_notation::pgn::Eval;
use vorchess_notation::{long, san};
use vorchess_study::Evaluation;

fn evaluation_json(Evaluation { viewpoint, eval }: Evaluation) -> Value {
    match eval {
        Eval::Centipawns(lead) => json!({"for": viewpoint.id(), "centipawns": lead}),
        Eval::WinIn(moves) => json!({"for": viewpoint.id(), "win_in": moves}),
    }
}

/// A line of the engine's from `start`, with its score and its moves in both forms.
pub(super) fn line_json(start: &Position, line: &Line) -> Value {
    let mut position = start.clone();
    let short = line.moves.iter().map_while(|&mv| {
        let text = san::write(&position, mv);
        position.play(mv).ok().map(|()| text)
    });
    let mut object = json!({
        "score": evaluation_json(Evaluation::new(start, line.score)),
        "san": short.collect::<Vec<_>>(),
        "long": line.moves.iter().map(|&mv| long::write(mv)).collect::<Vec<_>>(),
    });
    if let Some(verdict) = line.verdict {
        object["verdict"] = verdict.in_words(start.turn()).into();
    }
    object
}
