//! The moves of a record as they are read.

use vorchess_notation::pgn::{NodeId, Record};
use vorchess_study::comment_words;

/// A piece of the move text.
pub(crate) enum Token {
    Move(NodeId, String),
    Comment(String),
    Open,
    Close,
}

/// The tree in the order of PGN. It keeps its own stack, as variations may nest deeply.
pub(super) fn move_text(record: &Record) -> Vec<Token> {
    enum Step {
        Ply(NodeId),
        After(NodeId),
        Bracket(Token),
    }
    let comment =
        |text: &str| Some(comment_words(text)).filter(|it| !it.is_empty()).map(Token::Comment);
    let mut text = Vec::from_iter(comment(&record.notes(NodeId::ROOT).comment));
    let mut steps = vec![Step::After(NodeId::ROOT)];
    while let Some(step) = steps.pop() {
        match step {
            Step::Bracket(token) => text.push(token),
            Step::After(node) => {
                let children: Vec<NodeId> = record.children(node).collect();
                let Some((&main, others)) = children.split_first() else { continue };
                steps.push(Step::After(main));
                for &other in others.iter().rev() {
                    steps.extend([Step::Bracket(Token::Close), Step::After(other)]);
                    steps.extend([Step::Ply(other), Step::Bracket(Token::Open)]);
                }
                steps.push(Step::Ply(main));
            }
            Step::Ply(node) => {
                let notes = record.notes(node);
                let before = record.position(record.parent(node).unwrap_or(node));
                text.extend(comment(&notes.before));
                let mut shown = match text.last() {
                    _ if before.turn() == before.players()[0] => {
                        format!("{}.", before.move_number())
                    }
                    Some(Token::Move(..)) => String::new(),
                    _ => format!("{}...", before.move_number()),
                };
                shown.extend(record.san(node));
                shown.extend(notes.nags.iter().filter_map(|nag| nag.symbol()));
                text.push(Token::Move(node, shown));
                text.extend(comment(&notes.comment));
            }
        }
    }
    text
}
