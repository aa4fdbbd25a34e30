//! The canonical form of a game.

use std::fmt::{self, Write};

use vorchess_core::{Player, Position, Ruleset, Variant};

use super::tags::ROSTER;
use super::{MAX_TAG_BYTES, NodeId, Record, Tags};
use crate::{fen, san};

const WIDTH: usize = 79;

/// Canonical PGN, ending in one newline. Put an empty line between the games of a file.
impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (name, value) in self.written_tags().iter() {
            write!(f, "[{name} \"")?;
            // A longer tag would lose its whole game when that is read.
            let mut length = name.len() + r#"[ ""]"#.len();
            for c in value.chars().map(printable) {
                let is_escaped = matches!(c, '"' | '\\');
                length += c.len_utf8() + usize::from(is_escaped);
                if length > MAX_TAG_BYTES {
                    break;
                }
                if is_escaped {
                    f.write_char('\\')?;
                }
                f.write_char(c)?;
            }
            f.write_str("\"]\n")?;
        }
        f.write_char('\n')?;
        let mut lines = Lines { out: f, column: 0, word: String::new(), is_open: false };
        self.write_plies(&mut lines)?;
        lines.word(self.result_text())?;
        lines.flush()?;
        f.write_char('\n')
    }
}

pub(super) fn variant_tag(variant: Variant) -> &'static str {
    if variant == Variant::Chess { "Standard" } else { variant.name() }
}

/// The usual start of VorChess 3, unless `order` is no order of play.
pub(super) fn start_in_order(ruleset: Ruleset, order: [Player; 3]) -> Option<Position> {
    Position::with_order(order).ok()?.with_house_rules(ruleset.house_rules()).ok()
}

enum Task {
    /// Write the ply that follows this node, its alternatives, and the rest of the line.
    LineAfter(NodeId),
    /// Write a variation that starts with this node.
    Variation(NodeId),
    Close,
}

impl Record {
    /// The tags in their written order, with those that describe the game made true.
    pub(super) fn written_tags(&self) -> Tags {
        let (start, variant) = (self.start(), self.variant());
        let mut tags = self.tags.clone();
        tags.set("Result", self.result_text());
        if variant != Variant::Chess || tags.get("Variant").is_some() {
            tags.set("Variant", variant_tag(variant));
        }
        let house_rules = start.house_rules();
        tags.set_or_remove(
            "HouseRules",
            (!house_rules.is_empty()).then(|| house_rules.to_string()),
        );
        let order = start.players().try_into().ok();
        if order.is_some() {
            let names: Vec<String> = start.players().iter().map(ToString::to_string).collect();
            tags.set("Order", names.join(" "));
        } else if variant == Variant::VorChess3 {
            tags.remove("Order");
        }
        let usual = order.and_then(|order| start_in_order(start.ruleset(), order));
        let usual = usual.unwrap_or_else(|| Position::start(start.ruleset()));
        let is_usual = *start == usual || start.to_setup() == usual.to_setup();
        let fen = (!is_usual).then(|| fen::write(start));
        tags.set_or_remove("SetUp", fen.as_ref().map(|_| "1"));
        tags.set_or_remove("FEN", fen);

        let mut written = Tags::default();
        let roster = ROSTER.into_iter().filter_map(|name| Some((name, tags.get(name)?)));
        for (name, value) in roster.chain(tags.iter()) {
            written.set(name, value);
        }
        written
    }

    fn write_plies(&self, lines: &mut Lines<'_>) -> fmt::Result {
        lines.comment(None.into_iter(), &self.notes(NodeId::ROOT).before)?;
        self.write_notes(NodeId::ROOT, lines)?;
        let mut resumes = true;
        let mut tasks = vec![Task::LineAfter(NodeId::ROOT)];
        while let Some(task) = tasks.pop() {
            match task {
                Task::LineAfter(node) => {
                    let mut children = self.children(node);
                    let Some(next) = children.next() else { continue };
                    resumes = self.write_ply(node, next, resumes, lines)?;
                    tasks.push(Task::LineAfter(next));
                    let first_variation = tasks.len();
                    tasks.extend(children.map(Task::Variation));
                    tasks[first_variation..].reverse();
                }
                Task::Variation(node) => {
                    lines.open('(')?;
                    resumes =
                        self.write_ply(self.parent(node).unwrap_or(node), node, true, lines)?;
                    tasks.extend([Task::Close, Task::LineAfter(node)]);
                }
                Task::Close => {
                    lines.close(')');
                    resumes = true;
                }
            }
        }
        Ok(())
    }

    /// Returns whether a comment followed, so that the next ply needs its number.
    fn write_ply(
        &self,
        parent: NodeId,
        node: NodeId,
        resumes: bool,
        lines: &mut Lines<'_>,
    ) -> Result<bool, fmt::Error> {
        let position = self.position(parent);
        let previous = self.parent(parent).map(|earlier| self.position(earlier));
        let commented = lines.comment(None.into_iter(), &self.notes(node).before)?;
        let text = self.san(node).unwrap_or_default();
        if resumes || commented || san::opens_round(previous, position) {
            lines.word(&format!("{} {text}", san::number(previous, position)))?;
        } else {
            lines.word(&text)?;
        }
        self.write_notes(node, lines)
    }

    fn write_notes(&self, node: NodeId, lines: &mut Lines<'_>) -> Result<bool, fmt::Error> {
        let notes = self.notes(node);
        for nag in &notes.nags {
            lines.word(&nag.to_string())?;
        }
        lines.comment(notes.commands(), &notes.comment)
    }
}

/// Fills lines with words. The last word is held back, so that brackets can be joined to it.
struct Lines<'a> {
    out: &'a mut dyn Write,
    column: usize,
    word: String,
    /// The held word is an opening bracket, which the next word joins.
    is_open: bool,
}

impl Lines<'_> {
    fn word(&mut self, word: &str) -> fmt::Result {
        if !std::mem::take(&mut self.is_open) {
            self.flush()?;
        }
        self.word.push_str(word);
        Ok(())
    }

    fn open(&mut self, bracket: char) -> fmt::Result {
        self.word(bracket.encode_utf8(&mut [0; 4]))?;
        self.is_open = true;
        Ok(())
    }

    fn close(&mut self, bracket: char) {
        self.word.push(bracket);
    }

    /// Returns whether there was anything to write.
    fn comment(
        &mut self,
        commands: impl Iterator<Item = String>,
        text: &str,
    ) -> Result<bool, fmt::Error> {
        let mut commands = commands.peekable();
        if commands.peek().is_none() && text.trim().is_empty() {
            return Ok(false);
        }
        self.open('{')?;
        commands.try_for_each(|command| self.word(&command))?;
        // PGN has no way to escape a closing brace.
        let has_brace = text.contains('}');
        let safe = |c| match c {
            '{' if has_brace => '(',
            '}' => ')',
            _ => printable(c),
        };
        for word in text.split_whitespace() {
            self.word(&word.chars().map(safe).collect::<String>())?;
        }
        self.close('}');
        Ok(true)
    }

    fn flush(&mut self) -> fmt::Result {
        let length = self.word.chars().count();
        if self.column > 0 && self.column + 1 + length > WIDTH {
            self.out.write_char('\n')?;
            self.column = 0;
        }
        // At the start of a line, readers would take these for an escape and a tag.
        if self.column > 0 || self.word.starts_with(['%', '[']) {
            self.out.write_char(' ')?;
            self.column += 1;
        }
        self.out.write_str(&self.word)?;
        self.column += length;
        self.word.clear();
        Ok(())
    }
}

fn printable(c: char) -> char {
    match c {
        '\t' | '\n' | '\r' => ' ',
        _ if c.is_control() => '\u{fffd}',
        _ => c,
    }
}
