//! What a review has found, as the rows of a list.

use vorchess_study::MoveReview;

use super::review::Review;
use super::row::{Choice, Row};

pub(super) fn rows(review: &Review) -> Result<Vec<Row>, &'static str> {
    let summary = review.summary.as_ref().ok_or(match review.is_engine_on() {
        true => "the engine has not gone through the whole game yet.",
        false => "switch the engine on with e, to have the game reviewed.",
    })?;
    let variant = review.record.variant();
    let node = |ply: u32| review.main_line.get(ply as usize).map(|step| step.node);
    let choice = |ply| node(ply).map_or(Choice::Nothing, Choice::Node);
    let name = |ply| node(ply).map_or(String::new(), |node| review.move_name(node));
    let players = summary.players.iter().map(|it| {
        let slips = format!(
            "blunders {}, mistakes {}, inaccuracies {}",
            it.blunders, it.mistakes, it.inaccuracies
        );
        Row::new(format!("{}: {}%", it.color.0, it.accuracy), slips, Choice::Nothing)
    });
    let turns = summary.turning_points.iter().map(|it| {
        Row::new(format!("{}  {}", name(it.ply), it.text), "", choice(it.ply)).about(&it.text)
    });
    let practice = summary.practise.iter().map(|it| {
        Row::new(&it.title, format!("puzzles for {}", it.color.0), Choice::Theme(variant, it.theme))
    });
    let mistake = |it: &MoveReview| {
        let reason = it.reason.clone().unwrap_or_default();
        let title = format!("{}  {}. {reason}", name(it.ply), it.slip?);
        Some(Row::new(title, "", choice(it.ply)).about(reason))
    };
    let mistakes = review.mistakes().filter_map(|(_, it)| mistake(it));
    Ok(Row::sections([
        ("Accuracy", players.collect()),
        ("Turning points", turns.collect()),
        ("To practise", practice.collect()),
        ("Every mistake", mistakes.collect()),
    ]))
}
