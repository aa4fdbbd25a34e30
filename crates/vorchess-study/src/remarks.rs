//! The sentences that a review adds to a move's comment. A later review replaces them.

use vorchess_core::Player;
use vorchess_endgame::Value;
use vorchess_notation::pgn::{Nag, Notes};

use crate::opinion::Slip;
use crate::{Evaluation, Fact};

/// `Red +0.35.`
pub(crate) fn add_value(notes: &mut Notes, evaluation: Evaluation) {
    add(notes, &format!("{} {evaluation}.", evaluation.viewpoint));
}

pub(crate) fn remove_value(notes: &mut Notes, mover: Player) {
    let mover = mover.to_string();
    remove(notes, |&[name, value]| name == mover && value.strip_suffix('.').is_some_and(is_value));
}

/// `Blunder: d4 was better (+0.35).`, and the slip's glyph.
pub(crate) fn add_slip(notes: &mut Notes, slip: Slip, better: &str, evaluation: Evaluation) {
    // A person's own judgement of the move is left to stand.
    if !notes.nags.iter().any(|nag| (Nag::GOOD..=Nag::DUBIOUS).contains(nag)) {
        notes.nags.push(slip.nag());
    }
    add(notes, &format!("{slip}: {better} was better ({evaluation})."));
}

/// `[Loses the rook to the bishop on c3.]`, straight after the slip. The brackets mark its ends.
pub(crate) fn add_reason(notes: &mut Notes, reason: &Fact) {
    add(notes, &format!("[{reason}]"));
}

fn remove_reason(notes: &mut Notes) {
    let comment = &notes.comment;
    let reason = comment.find(" was better (").and_then(|slip| {
        let start = slip + comment[slip..].find(").")? + ").".len();
        let length = comment[start..].strip_prefix(" [")?.find(".]")?;
        Some(start..start + length + " [.]".len())
    });
    reason.into_iter().for_each(|range| notes.comment.replace_range(range, ""));
}

/// `This throws the win away.`
pub(crate) fn add_thrown_away(notes: &mut Notes, result: Value) {
    add(notes, &format!("This throws the {} away.", result.id()));
}

pub(crate) fn remove_slip(notes: &mut Notes) {
    remove_reason(notes);
    remove(notes, |words| matches!(words, ["This", "throws", "the", "win" | "draw", "away."]));
    for slip in [Slip::Blunder, Slip::Mistake, Slip::Inaccuracy] {
        let label = format!("{slip}:");
        let is_remark = |&[first, _, was, better, value]: &[&str; 5]| {
            let value = value.strip_prefix('(').and_then(|it| it.strip_suffix(")."));
            [first, was, better] == [label.as_str(), "was", "better"] && value.is_some_and(is_value)
        };
        if remove(notes, is_remark) {
            notes.nags.retain(|&nag| nag != slip.nag());
        }
    }
}

fn add(notes: &mut Notes, text: &str) {
    notes.comment = format!("{} {text}", notes.comment).trim_start().to_owned();
}

/// Removes every run of words that is a remark, and tells whether there was one.
fn remove<const N: usize>(notes: &mut Notes, is_remark: impl Fn(&[&str; N]) -> bool) -> bool {
    let (mut kept, mut has_found) = (Vec::new(), false);
    for word in notes.comment.split_whitespace() {
        kept.push(word);
        if kept.last_chunk().is_some_and(&is_remark) {
            kept.truncate(kept.len() - N);
            has_found = true;
        }
    }
    if has_found {
        notes.comment = kept.join(" ");
    }
    has_found
}

/// Whether `text` is as a [`Evaluation`] prints.
fn is_value(text: &str) -> bool {
    let is_number = |digits: &str| digits.parse::<i32>().is_ok();
    match text.split_once('.') {
        Some((pawns, hundredths)) => {
            is_number(pawns) && hundredths.len() == 2 && is_number(hundredths)
        }
        None => text.strip_prefix('#').is_some_and(is_number),
    }
}
