//! Going through a game move by move, and writing what the engine thinks into its record.

use miette::Result;
use serde::{Serialize, Serializer};
use serde_json::{Map, Value, json};
use vorchess_core::{Game, Position};
use vorchess_engine::Engine;
use vorchess_notation::pgn::Record;
use vorchess_notation::{long, san};
use vorchess_study::{Fact, Opinion, ReviewSummary, Reviewer};

use super::json::line_json;
use crate::engine::search::{Effort, progress_bar, stopwatch};
use crate::output::{self, outln};
use crate::ruleset::house_ids;
use crate::tablebase;

/// Reviews the main line, and prints the game as PGN or as a line of JSON.
pub(super) fn print(
    mut record: Record,
    engine: &mut Engine,
    effort: Effort,
    json: bool,
) -> Result<()> {
    let game = record.to_game();
    game.positions().iter().for_each(tablebase::prepare);
    let mut reviewer = Reviewer::new(&record, effort.limits(None));
    let bar = progress_bar(reviewer.plies() as u64, "moves");
    let (mut opinions, mut reviews) = (Vec::new(), Vec::new());
    engine.clear();
    while let Some(judged) = reviewer.judge_next(engine, &stopwatch()) {
        judged.opinion.annotate(&mut record, judged.node);
        bar.set_position(judged.ply as u64);
        reviews.extend(json.then(|| judged.review()));
        opinions.extend(json.then_some((judged.ply, judged.opinion)));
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
        house: house_ids(record.start().ruleset()),
        tags: record.tags().iter().map(|(name, value)| (name.to_owned(), value.into())).collect(),
        moves: Moves { game: &game, opinions: &opinions },
        summary: ReviewSummary::of(&reviews),
        pgn: record.to_string(),
    })
}

#[derive(Serialize)]
struct Review<'a> {
    variant: &'static str,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    house: Vec<&'static str>,
    tags: Map<String, Value>,
    moves: Moves<'a>,
    summary: ReviewSummary,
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
        "reason": opinion.fault.as_ref().map(Fact::to_string),
        "played": line_json(before, &opinion.played),
        "best": line_json(before, &opinion.best),
    })
}
