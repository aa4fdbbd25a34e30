//! Going through a game move by move, and writing what the engine thinks into its record.

use miette::{IntoDiagnostic, Result};
use serde::{Serialize, Serializer};
use serde_json::{Map, Value, json};
use vorchess_core::{Game, Ply, Position};
use vorchess_engine::Engine;
use vorchess_notation::pgn::{NodeId, Record};
use vorchess_notation::{long, san};
use vorchess_study::Opinion;

use super::json::line_json;
use crate::engine::search::{Effort, progress_bar, stopwatch};
use crate::output::{self, outln};

/// Reviews the main line, and prints the game as PGN or as a line of JSON.
pub(super) fn print(
    mut record: Record,
    engine: &mut Engine,
    effort: Effort,
    json: bool,
) -> Result<()> {
    let nodes: Vec<NodeId> = record.main_line().collect();
    let bar = progress_bar(nodes.len() as u64, "moves");
    let mut game = Game::from_position(record.start().clone());
    let mut opinions = Vec::new();
    engine.clear();
    for (number, node) in (1..).zip(nodes) {
        let Some(ply) = record.ply(node) else { continue };
        if let Ply::Move(mv) = ply
            && let Some(opinion) =
                Opinion::of(mv, &game, engine, &effort.limits(None), &stopwatch())
        {
            opinion.annotate(&mut record, node);
            if json {
                opinions.push((number, opinion));
            }
        }
        game.replay(ply).into_diagnostic()?;
        bar.inc(1);
    }
    bar.finish_and_clear();

    if record.tags().get("Annotator").is_none() {
        record.tags_mut().set("Annotator", "vorchess");
    }
    if !json {
        outln!("{record}");
        return Ok(());
    }
    output::json(&Review {
        variant: record.variant().id(),
        tags: record.tags().iter().map(|(name, value)| (name.to_owned(), value.into())).collect(),
        moves: Moves { game: &game, opinions: &opinions },
        pgn: record.to_string(),
    })
}

#[derive(Serialize)]
struct Review<'a> {
    variant: &'static str,
    tags: Map<String, Value>,
    moves: Moves<'a>,
    pgn: String,
}

/// Made into JSON one at a time, because a move takes kilobytes as a [`Value`].
struct Moves<'a> {
    game: &'a Game,
    /// Each with the number of its ply, from 1.
    opinions: &'a [(usize, Opinion)],
}

impl Serialize for Moves<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let before = |ply: usize| &self.game.positions()[ply - 1];
        let moves = self.opinions.iter().map(|(ply, it)| opinion_json(it, *ply, before(*ply)));
        serializer.collect_seq(moves)
    }
}

fn opinion_json(opinion: &Opinion, ply: usize, before: &Position) -> Value {
    let mv = opinion.played.moves[0];
    json!({
        "ply": ply,
        "player": before.turn().id(),
        "san": san::write(before, mv),
        "long": long::write(mv),
        "depth": opinion.depth,
        "judgement": opinion.slip().map(|slip| slip.to_string().to_lowercase()),
        "played": line_json(before, &opinion.played),
        "best": line_json(before, &opinion.best),
    })
}
